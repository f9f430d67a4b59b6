//! The chance of one loadout against each boss at each level.

use super::level_map::UNKNOWN;
use super::plot::{Key, Plot, Width};
use super::shades::SHADES;
use super::{Scale, basis_in_words};
use crate::analysis::Bout;
use crate::combat::Measured;
use crate::report::data::{LoadoutMap, Subject, odds_in_words};
use itertools::Itertools;

/// Where each shade of a loss ends. A win has the last shade.
const BANDS: [f64; 4] = [0.05, 0.25, 0.5, 0.75];

pub fn draw(subject: &Subject, LoadoutMap { about, levels, cells }: &LoadoutMap, width: Width) -> String {
    let confidence = subject.solver.game.rules.confidence;
    let basis = basis_in_words(cells.iter().flatten().map(Bout::basis));
    let subtitle = format!("With {about}. On the right is the lowest level here that wins{basis}");
    let mut plot = Plot::new("chances", width, "Chance at each level", &subtitle);
    let ends = BANDS.into_iter().filter(|&end| end < confidence.to_f64()).collect_vec();
    let paint = |band: usize| format!(r#"fill="{}""#, SHADES[band]);
    let losses = ends
        .iter()
        .map(|end| format!("Under {}%", 100.0 * end))
        .chain([format!("Under {}", confidence.percentage())]);
    let keys = losses.enumerate().chain([(SHADES.len() - 1, "A win".into())]);
    let mut keys = keys.map(|(band, label)| (Key::Area(paint(band)), label)).collect_vec();
    keys.extend(
        cells
            .iter()
            .flatten()
            .any(|bout| bout.measured().is_none())
            .then(|| (Key::Area(UNKNOWN.into()), "Not legal, or not answered".into())),
    );
    plot.legend(keys);

    let label = |(name, row): (&String, &Vec<Bout>)| {
        let lowest = row.iter().position(|bout| bout.measured().is_some_and(|fight| fight.is_win));
        (name.clone(), lowest.map_or("none".into(), |column| levels[column].to_string()))
    };
    let labels = subject.names.iter().zip(cells).map(label).collect_vec();
    plot.rows(Scale::of_labels("Level", &levels.iter().map(i64::to_string).collect_vec()), &labels);
    for (row, column) in
        (0..cells.len()).flat_map(|row| (0..cells[row].len()).map(move |column| (row, column)))
    {
        let (fill, chance) = match &cells[row][column] {
            Bout::Illegal => (UNKNOWN.into(), "the loadout is not on sale, or not allowed".into()),
            Bout::TooLarge => (UNKNOWN.into(), "not answered".into()),
            Bout::Fought(Measured { chance, is_win, .. }) => {
                let band = ends.partition_point(|&end| end <= chance.value.to_f64());
                (
                    paint(if *is_win { SHADES.len() - 1 } else { band }),
                    odds_in_words(chance.value, chance.margin),
                )
            }
        };
        let (tip, [x, y]) = (
            format!("{} at level {}: {chance}", subject.names[row], levels[column]),
            [column as f64, row as f64],
        );
        plot.spot([plot.at(x, y + 0.06), plot.at(x + 1.0, y + 0.94)], &fill, &tip);
    }
    plot.finish()
}
