//! The cheapest win over boss hp and damage.

use super::{PLOT_HEIGHT, cells_axis, gold, merged, spans};
use crate::report::plot::{Ink, Key, Plot, label_width};
use crate::report::survey::Survey;
use crate::words::{capitalized, grouped};
use itertools::Itertools;

/// Points along the viridis scale, whose lightness rises evenly, so that it reads without colour too.
const VIRIDIS: [[f64; 3]; 5] =
    [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];
const SHADES: usize = 48;
const SHADE_WIDTH: f64 = 4.0;

fn paint(shade: usize) -> String {
    let along = shade as f64 / (SHADES - 1) as f64 * (VIRIDIS.len() - 1) as f64;
    let (below, above) = (VIRIDIS[along.floor() as usize], VIRIDIS[along.ceil() as usize]);
    let channels = below
        .iter()
        .zip(above)
        .map(|(below, above)| format!("{:02x}", (below + (above - below) * along.fract()) as u8));
    format!(r##"fill="#{}""##, channels.format(""))
}

pub fn draw(survey: &Survey, unit: &str) -> String {
    let (armor, lines) = survey.middle_armor();
    let mut plot = Plot::new(
        "heat",
        &format!("{} needed to win", capitalized(unit)),
        &format!("The cheapest winning loadout, against bosses with {} armor", grouped(armor)),
    );
    let costs = lines.iter().flatten().filter_map(|step| step.win).map(|win| win.cost());
    let (low, high) = costs.minmax().into_option().unwrap_or_default();
    let shade = |cost: f64| {
        ((cost - low.to_f64()) / (high.to_f64() - low.to_f64()).max(1e-6) * (SHADES - 1) as f64).round()
            as usize
    };

    let labels = [low, high].map(|cost| format!("{} {unit}", grouped(cost)));
    let (start, y) = (22.0 + label_width(labels[..1].iter()), plot.bottom + 14.0);
    let end = start + SHADES as f64 * SHADE_WIDTH;
    for step in 0..SHADES {
        let x = start + step as f64 * SHADE_WIDTH;
        plot.rectangle((x, y - 7.0), (x + SHADE_WIDTH, y + 7.0), &paint(if low == high { 0 } else { step }));
    }
    plot.text((16.0, y + 4.5), Ink::Text, "", &labels[0]);
    plot.text((end + 6.0, y + 4.5), Ink::Text, "", &labels[1]);
    plot.legend(end + label_width(labels[1..].iter()), &[(Key::Area(plot.hatching()), "No loadout wins")]);

    plot.axes(
        cells_axis("Boss hp", &survey.grid.hp),
        cells_axis("Boss damage", &survey.grid.damage),
        PLOT_HEIGHT,
        false,
    );
    for (row, steps) in lines.iter().enumerate() {
        for (from, to, shade) in
            merged(spans(steps).map(|(from, to, step)| (from, to, gold(step.win).map(shade))))
        {
            plot.rectangle(
                plot.at(from, row as f64),
                plot.at(to, row as f64 + 1.0),
                &shade.map_or(plot.hatching(), paint),
            );
        }
    }
    plot.finish()
}
