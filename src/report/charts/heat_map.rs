//! The cheapest win over the boss's hp and one more stat.

use super::plot::{Key, Plot, Width};
use super::{PLOT_HEIGHT, Scale, bosses_with, from_to, hp_in_words, spans};
use crate::game::Decimal;
use crate::report::answers::Stretch;
use crate::report::survey::Survey;
use crate::words::capitalized;
use itertools::Itertools;
use std::collections::BTreeMap;

/// They rise in lightness, so that they read without colour too, and the first stands out from a dark page.
const SHADES: [&str; 7] = ["#6f5fc6", "#4680c8", "#2a9db5", "#35b58b", "#7cc75c", "#c5d23c", "#fde04a"];

/// The least and the most cost of each shade, chosen so that the shades cover about equal areas.
fn bands(lines: &[&[Stretch]]) -> Vec<(Decimal, Decimal)> {
    let mut areas = BTreeMap::<Decimal, u128>::new();
    for (from, to, stretch) in lines.iter().flat_map(|line| spans(line)) {
        if let Some(cost) = stretch.answer.win_cost {
            *areas.entry(cost).or_default() += u128::from(to - from);
        }
    }
    let (mut bands, mut left, mut filled) =
        (Vec::<(Decimal, Decimal)>::new(), areas.values().sum::<u128>(), 0);
    for (cost, area) in areas {
        let shades_left = (SHADES.len() + 1 - bands.len()) as u128;
        match bands.last_mut() {
            Some(band) if filled * shades_left < left => band.1 = cost,
            _ => {
                bands.push((cost, cost));
                left -= std::mem::take(&mut filled);
            }
        }
        filled += area;
    }
    bands
}

pub fn draw(survey: &Survey, unit: &str, width: Width) -> String {
    let slice = survey.slice();
    let subtitle =
        format!("The cheapest win for the game's own player, against {}", bosses_with(&slice.fixed));
    let mut plot = Plot::new("heat", width, &format!("{} needed to win", capitalized(unit)), &subtitle);
    let (bands, hatching) = (bands(&slice.lines), plot.hatching());
    let paint =
        |band: usize| format!(r#"fill="{}""#, SHADES[band * (SHADES.len() - 1) / (bands.len() - 1).max(1)]);
    let prices =
        bands.iter().enumerate().map(|(band, &(low, high))| (Key::Area(paint(band)), from_to(low, high)));
    plot.legend(prices.chain([(Key::Area(hatching.clone()), "No loadout wins".into())]));

    let up = slice.across.map_or(Scale { ticks: Vec::new(), ..Scale::up_to("", 0.0) }, |(name, axis)| {
        Scale::of_stat(name, axis)
    });
    plot.axes(Scale::of_hp(&survey.grid.hp), up, PLOT_HEIGHT);
    plot.shows_bosses(slice.across.map(|(name, _)| name), &slice.fixed);
    for (row, line) in slice.lines.iter().enumerate() {
        let stat =
            slice.across.map_or(String::new(), |(name, axis)| format!(", {} {name}", axis.value(row as u64)));
        let band_of = |stretch: &Stretch| {
            stretch.answer.win_cost.map(|cost| bands.partition_point(|band| band.1 < cost))
        };
        for (band, cells) in &spans(line).chunk_by(|(_, _, stretch)| band_of(stretch)) {
            let cells = cells.collect_vec();
            let (from, to) = (cells[0].0, cells[cells.len() - 1].1);
            let costs =
                cells.iter().filter_map(|(_, _, stretch)| stretch.answer.win_cost).minmax().into_option();
            let costs = costs
                .map_or("no loadout wins".into(), |(low, high)| format!("{} {unit}", from_to(low, high)));
            let tip = format!("{}{stat}: {costs}", hp_in_words(&survey.grid.hp, from, to));
            let corners = [plot.at(from as f64, row as f64), plot.at(to as f64, row as f64 + 1.0)];
            plot.spot(corners, &band.map_or(hatching.clone(), paint), &tip);
        }
    }
    plot.finish()
}
