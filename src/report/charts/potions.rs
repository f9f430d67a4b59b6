//! The best plan against the greedy one.

use super::PLOT_HEIGHT;
use crate::game::Potions;
use crate::report::plans::Plans;
use crate::report::plot::{Axis, Ink, Key, Plot};
use itertools::Itertools;

const MOST_POINTS: usize = 600;

pub fn draw(potions: &Potions, plans: &Plans) -> String {
    let subtitle = format!(
        "For each number of potions, the inventory where greedy does worst (up to {} of a colour)",
        plans.max
    );
    let mut plot = Plot::new("potions", "Best potion plan against greedy", &subtitle);
    let (best_paint, greedy_paint) = (Ink::Blue.stroke(2.5), Ink::Orange.dashed());
    let keys = [
        (Key::Line(best_paint.clone()), "Best plan"),
        (Key::Line(greedy_paint.clone()), "Greedy, round by round"),
        (Key::Area(Ink::Band.fill()), "The difference"),
    ];
    plot.legend(0.0, &keys);

    let gaps = &plans.widest_gaps;
    let most = gaps.iter().map(|solved| solved.total.max(solved.greedy).to_f64()).fold(0.0, f64::max);
    let totals = Axis::up_to(if potions.minimize { "Cost" } else { "Damage (% of boss hp)" }, most);
    plot.axes(
        Axis::between("Potions in the inventory", 0.0, (gaps.len() - 1) as f64, 1.0),
        totals,
        PLOT_HEIGHT,
        false,
    );
    let shown = gaps.iter().enumerate().step_by(gaps.len().div_ceil(MOST_POINTS));
    let (best, greedy): (Vec<_>, Vec<_>) = shown
        .map(|(count, solved)| {
            [solved.total, solved.greedy].map(|total| plot.at(count as f64, total.to_f64())).into()
        })
        .unzip();
    plot.line(best.iter().chain(greedy.iter().rev()).copied().collect_vec(), &Ink::Band.fill());
    plot.horizontal_grid();
    plot.line(best, &best_paint);
    plot.line(greedy, &greedy_paint);
    plot.finish()
}
