//! The cheapest win over the boss's hp and one more stat.

use super::plot::{Plot, Width};
use super::shades::Shades;
use super::{PLOT_HEIGHT, Scale, basis_in_words, bosses_with, from_to, hp_in_words, spans};
use crate::report::data::GridSweep;
use crate::report::data::HpRun;
use crate::words::capitalized;
use itertools::Itertools;

pub fn draw(grid_sweep: &GridSweep, unit: &str, width: Width) -> String {
    let slice = grid_sweep.slice();
    let basis = basis_in_words(slice.lines.iter().copied().flatten().map(|run| run.answer.basis));
    let subtitle =
        format!("The cheapest win for the game's own player, against {}{basis}", bosses_with(&slice.fixed));
    let mut plot = Plot::new("heat", width, &format!("{} needed to win", capitalized(unit)), &subtitle);
    let cells = slice.lines.iter().flat_map(|line| spans(line));
    let shades =
        Shades::new(&plot, cells.filter_map(|(from, to, run)| Some((run.answer.win_cost?, to - from))));
    plot.legend(shades.keys());

    let up = slice.across.map_or(Scale { ticks: Vec::new(), ..Scale::up_to("", 0.0) }, |(name, axis)| {
        Scale::of_stat(name, axis)
    });
    plot.axes(Scale::of_hp(&grid_sweep.grid.hp), up, PLOT_HEIGHT);
    plot.shows_bosses(slice.across.map(|(name, _)| name), &slice.fixed);
    for (row, line) in slice.lines.iter().enumerate() {
        let stat =
            slice.across.map_or(String::new(), |(name, axis)| format!(", {name} {}", axis.value(row as u64)));
        let band_of = |run: &HpRun| shades.band(run.answer.win_cost);
        for (band, cells) in &spans(line).chunk_by(|(_, _, run)| band_of(run)) {
            let cells = cells.collect_vec();
            let (from, to) = (cells[0].0, cells[cells.len() - 1].1);
            let costs = cells.iter().filter_map(|(_, _, run)| run.answer.win_cost).minmax().into_option();
            let is_open = cells.iter().any(|(.., run)| run.gap.is_some());
            let costs = costs
                .map_or(if is_open { "no win found" } else { "no loadout wins" }.into(), |(low, high)| {
                    format!("{} {unit}", from_to(low, high))
                });
            let tip = format!("{}{stat}: {costs}", hp_in_words(&grid_sweep.grid.hp, from, to));
            let corners = [plot.at(from as f64, row as f64), plot.at(to as f64, row as f64 + 1.0)];
            plot.spot(corners, &shades.paint(band), &tip);
        }
    }
    plot.finish()
}
