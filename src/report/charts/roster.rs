//! The cost curve along the roster.

use super::{PLOT_HEIGHT, cost_keys, gold, gold_axis, merged};
use crate::report::plot::{Axis, Ink, Key, Plot, shortened};
use crate::report::survey::RosterAnswers;
use itertools::Itertools;

/// With more bosses than this, the axis has numbers in place of names.
const MOST_NAMES: usize = 26;

pub fn draw(RosterAnswers { rows, left_out }: &RosterAnswers, unit: &str) -> String {
    let subtitle = if *left_out > 0 {
        format!("The first {} bosses", rows.len())
    } else {
        "Each boss at the player's level for that fight".into()
    };
    let mut plot = Plot::new("roster", "Cost along the roster", &subtitle);
    plot.legend(
        0.0,
        &cost_keys().into_iter().chain([(Key::Area(plot.hatching()), "No loadout wins")]).collect_vec(),
    );

    let is_named = rows.len() <= MOST_NAMES;
    let mut bosses = Axis::between("Boss, in roster order", 0.5, rows.len() as f64 + 0.5, 1.0);
    if is_named {
        bosses.ticks = rows
            .iter()
            .zip(1..)
            .map(|((row, _, _), place)| (f64::from(place), shortened(&row.name, 18)))
            .collect();
    }
    plot.axes(bosses, gold_axis(unit, rows.iter().map(|(_, _, step)| step)), PLOT_HEIGHT, is_named);
    let placed = rows.iter().zip(1..).map(|((_, _, step), place)| (f64::from(place), step));
    for (from, to, _) in
        merged(placed.clone().map(|(place, step)| (place - 0.5, place + 0.5, step.win.is_none())))
            .filter(|span| span.2)
    {
        plot.column(from, to, &plot.hatching());
    }
    plot.horizontal_grid();
    for (side, ink, paint) in [(1, Ink::Orange, Ink::Orange.dashed()), (0, Ink::Blue, Ink::Blue.stroke(2.5))]
    {
        let points = placed
            .clone()
            .map(|(place, step)| gold([step.win, step.loss][side]).map(|cost| plot.at(place, cost)))
            .collect_vec();
        // A line through hundreds of bosses is a scribble.
        for unbroken in points.split(Option::is_none).filter(|run| is_named && run.len() > 1) {
            plot.line(unbroken.iter().flatten().copied(), &paint);
        }
        points
            .into_iter()
            .flatten()
            .for_each(|point| plot.dot(point, if is_named { 3.5 } else { 2.2 }, &ink.fill()));
    }
    plot.finish()
}
