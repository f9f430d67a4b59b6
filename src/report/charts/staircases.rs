//! The cheapest win and the dearest loss along hp, and the band between them.

use super::plot::{CLEAR, Ink, Key, Plot, Width};
use super::{PLOT_HEIGHT, Scale, bosses_with, cost_scale, hp_in_words, price, spans};
use crate::game::Decimal;
use crate::report::data::GridSweep;
use crate::report::data::HpRun;
use itertools::Itertools;

/// More steps than this are thinner than a pixel, so only some get a tip.
const MOST_TIPS: usize = 400;

/// The runs of hp indices over which the cheapest win and the dearest loss cost the same.
fn steps(line: &[HpRun]) -> Vec<(u64, u64, [Option<Decimal>; 2])> {
    let costs =
        spans(line).map(|(from, to, HpRun { answer, .. })| (from, to, [answer.win_cost, answer.loss_cost]));
    costs.coalesce(|a, b| if a.2 == b.2 { Ok((a.0, b.1, a.2)) } else { Err((a, b)) }).collect()
}

pub fn draw(grid_sweep: &GridSweep, unit: &str, width: Width) -> String {
    let mut slice = grid_sweep.slice();
    // The line with the most steps has the most to show.
    let row = slice.lines.iter().position_max_by_key(|line| steps(line).len()).unwrap_or(0);
    let steps = steps(slice.lines[row]);
    if let Some((name, axis)) = slice.across {
        slice.fixed.insert(0, (name, axis.value(row as u64).to_string()));
    }
    let subtitle = format!("The game's own player, against {}", bosses_with(&slice.fixed));
    let mut plot = Plot::new("stairs", width, "Where money alone does not decide", &subtitle);
    let paints = [Ink::Blue.stroke(2.5), Ink::Orange.dashed()];
    plot.legend([
        (Key::Line(paints[0].clone()), "Cheapest win"),
        (Key::Line(paints[1].clone()), "Dearest loss"),
        (Key::Area(Ink::Band.fill()), "Can win or lose"),
        (Key::Area(plot.hatching()), "No loadout wins"),
    ]);
    plot.axes(
        Scale::of_hp(&grid_sweep.grid.hp),
        cost_scale(unit, steps.iter().flat_map(|step| step.2)),
        PLOT_HEIGHT,
    );
    plot.shows_bosses(None, &slice.fixed);

    for &(from, to, costs) in &steps {
        let (from, to) = (from as f64, to as f64);
        match costs {
            [Some(win), Some(loss)] if loss > win => {
                plot.rectangle([plot.at(from, win.to_f64()), plot.at(to, loss.to_f64())], &Ink::Band.fill())
            }
            [None, _] => plot.rectangle(plot.column(from, to), &plot.hatching()),
            _ => {}
        }
    }
    plot.horizontal_grid();
    for (side, paint) in paints.iter().enumerate() {
        let corners = steps.iter().filter_map(|&(from, to, costs)| {
            costs[side].map(|cost| [from, to].map(|index| plot.at(index as f64, cost.to_f64())))
        });
        plot.line(corners.flatten().collect_vec(), paint);
    }
    for &(from, to, [win, loss]) in steps.iter().step_by(steps.len().div_ceil(MOST_TIPS)) {
        let hp = hp_in_words(&grid_sweep.grid.hp, from, to);
        let tip = format!("{hp}: cheapest win {}, dearest loss {}", price(win, unit), price(loss, unit));
        plot.spot(plot.column(from as f64, to as f64), CLEAR, &tip);
    }
    plot.finish()
}
