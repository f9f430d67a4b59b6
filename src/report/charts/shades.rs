//! Colours for the cost of a win, chosen so that each covers about the same area of a chart.

use super::from_to;
use super::plot::{Key, Plot};
use crate::game::Decimal;
use std::collections::BTreeMap;

/// They rise in lightness, so that they read without colour too, and the first stands out from a dark page.
pub const SHADES: [&str; 7] = ["#6f5fc6", "#4680c8", "#2a9db5", "#35b58b", "#7cc75c", "#c5d23c", "#fde04a"];

pub struct Shades {
    /// The least and the most cost of each shade.
    bands: Vec<(Decimal, Decimal)>,
    /// The paint of no win.
    hatching: String,
}

impl Shades {
    /// `cells` are costs, each with the area that it covers.
    pub fn new(plot: &Plot, cells: impl Iterator<Item = (Decimal, u64)>) -> Self {
        let mut areas = BTreeMap::<Decimal, u128>::new();
        cells.for_each(|(cost, area)| *areas.entry(cost).or_default() += u128::from(area));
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
        Self { bands, hatching: plot.hatching() }
    }

    pub fn band(&self, cost: Option<Decimal>) -> Option<usize> {
        cost.map(|cost| self.bands.partition_point(|band| band.1 < cost))
    }

    pub fn paint(&self, band: Option<usize>) -> String {
        let shade = |band: usize| SHADES[band * (SHADES.len() - 1) / (self.bands.len() - 1).max(1)];
        band.map_or(self.hatching.clone(), |band| format!(r#"fill="{}""#, shade(band)))
    }

    pub fn keys(&self) -> Vec<(Key, String)> {
        let prices =
            self.bands.iter().enumerate().map(|(band, &(low, high))| (Some(band), from_to(low, high)));
        let keys = prices.chain([(None, "No win".into())]);
        keys.map(|(band, label)| (Key::Area(self.paint(band)), label)).collect()
    }
}
