//! The cheapest win and the dearest loss along hp, and the band between them.

use super::{PLOT_HEIGHT, cells_axis, cost_keys, gold, gold_axis, merged, spans};
use crate::duel::Step;
use crate::report::plot::{Ink, Key, Plot};
use crate::report::survey::Survey;
use crate::words::grouped;
use itertools::Itertools;

pub fn draw(survey: &Survey, unit: &str) -> String {
    let (armor, lines) = survey.middle_armor();
    // The line with the most steps has the most to show.
    let variety =
        |steps: &Vec<Step>| steps.iter().map(|step| (gold(step.win), gold(step.loss))).dedup().count();
    let damage = lines.iter().position_max_by_key(variety).unwrap_or(0);
    let (steps, damage) = (&lines[damage], survey.grid.damage.value(damage as u64));

    let subtitle = format!("Against bosses with {} damage and {} armor", grouped(damage), grouped(armor));
    let mut plot = Plot::new("stairs", "Where money alone does not decide", &subtitle);
    let areas =
        [(Key::Area(Ink::Band.fill()), "Can win or lose"), (Key::Area(plot.hatching()), "No loadout wins")];
    plot.legend(0.0, &cost_keys().into_iter().chain(areas).collect_vec());
    plot.axes(cells_axis("Boss hp", &survey.grid.hp), gold_axis(unit, steps.iter()), PLOT_HEIGHT, false);

    let costs = merged(spans(steps).map(|(from, to, step)| (from, to, [gold(step.win), gold(step.loss)])))
        .collect_vec();
    for &(from, to, costs) in &costs {
        match costs {
            [Some(win), Some(loss)] if loss > win => {
                plot.rectangle(plot.at(from, win), plot.at(to, loss), &Ink::Band.fill())
            }
            [None, _] => plot.column(from, to, &plot.hatching()),
            _ => {}
        }
    }
    plot.horizontal_grid();
    for (side, paint) in [Ink::Blue.stroke(2.5), Ink::Orange.dashed()].iter().enumerate() {
        let corners = costs.iter().filter_map(|&(from, to, costs)| {
            costs[side].map(|cost| [plot.at(from, cost), plot.at(to, cost)])
        });
        plot.line(corners.flatten().collect_vec(), paint);
    }
    plot.finish()
}
