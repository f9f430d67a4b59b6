//! How far the greedy plan falls behind the best.

use super::plot::{CLEAR, Ink, Plot, Width};
use super::{PLOT_HEIGHT, Scale};
use crate::game::Potions;
use crate::report::data::PotionPlans;
use crate::words::counted;
use itertools::Itertools;

const MOST_BARS: usize = 250;

pub fn draw(potions: &Potions, plans: &PotionPlans, width: Width) -> String {
    let subtitle = match plans.greedy_misses {
        0 => format!("Nothing, with up to {} of a colour: greedy is always best", plans.max),
        _ => format!(
            "Greedy play takes one potion of every colour left, round after round. For each number of potions, the inventory where it does worst (up to {} of a colour)",
            plans.max
        ),
    };
    let mut plot = Plot::new("potions", width, "What greedy potion play loses", &subtitle);
    let (gaps, unit) = (&plans.widest_gaps, potions.unit());
    let widest = gaps.iter().map(|solved| solved.gap().to_f64()).fold(0.0, f64::max);
    plot.axes(
        Scale::between("Potions in the inventory", -0.5, gaps.len() as f64 - 0.5, 1.0),
        Scale::up_to(if potions.minimize { "Extra cost" } else { "Damage lost (% of boss hp)" }, widest),
        PLOT_HEIGHT,
    );
    plot.horizontal_grid();
    let per_bar = gaps.len().div_ceil(MOST_BARS);
    for (bar, group) in gaps.chunks(per_bar).enumerate() {
        let Some(worst) = group.iter().max_by_key(|solved| solved.gap()) else { continue };
        let (from, wide) = ((bar * per_bar) as f64 - 0.5, group.len() as f64);
        let corners = [plot.at(from + 0.1 * wide, 0.0), plot.at(from + 0.9 * wide, worst.gap().to_f64())];
        plot.rectangle(corners, &Ink::Blue.fill());
        let tip = format!(
            "{} ({}): best {}{unit}, greedy {}{unit}, a gap of {}",
            counted(worst.shape.iter().sum::<u32>(), "potion"),
            worst.shape.iter().join(" "),
            worst.total,
            worst.greedy,
            worst.gap()
        );
        plot.spot(plot.column(from, from + wide), CLEAR, &tip);
    }
    plot.finish()
}
