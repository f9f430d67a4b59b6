//! What runs along one side of a chart: its ends, and where its labels go.

use crate::game::{Axis, Decimal, Range, Stride};
use crate::report::data::round_step;
use crate::words::grouped;

/// The values at the two ends, and labelled ticks between them.
pub struct Scale {
    pub title: String,
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// From exactly `low` to `high`, with round ticks at least `finest` apart.
    pub fn between(title: &str, low: f64, high: f64, finest: f64) -> Self {
        let high = high.max(low + finest);
        let ticks = if high.abs() < 1e6 { 7.0 } else { 4.0 };
        let step = round_step(((high - low) / ticks).max(finest));
        let places = (0..6).take_while(|&places| step * 10_f64.powi(places) < 0.99).count();
        let ticks =
            ((low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64).map(|tick| tick as f64 * step);
        Self {
            title: title.into(),
            low,
            high,
            ticks: ticks.map(|tick| (tick, grouped(format!("{tick:.places$}")))).collect(),
        }
    }

    /// From zero to a little above `most`.
    pub fn up_to(title: &str, most: f64) -> Self {
        Self::between(title, 0.0, if most > 0.0 { most * 1.06 } else { 1.0 }, 1e-6)
    }

    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Indices, with one cell for each value, so that uneven ranges work too.
    pub fn of_hp(range: &Range) -> Self {
        let ticks = range.as_stride().and_then(|stride| round_ticks(stride, 1.0));
        Self::of_cells("Boss hp", range.len(), ticks, |index| grouped(range.value(index)))
    }

    /// The same for any other stat of the boss.
    pub fn of_stat(name: &str, axis: &Axis) -> Self {
        let ticks = match axis {
            Axis::Numbers(range) => {
                range.as_stride().and_then(|stride| round_ticks(stride, Decimal::ONE.micros() as f64))
            }
            Axis::Listed(_) => None,
        };
        Self::of_cells(&format!("Boss {name}"), axis.len(), ticks, |index| axis.value(index).to_string())
    }

    /// A cell for each label.
    pub fn of_labels(title: &str, labels: &[String]) -> Self {
        let ticks = labels.iter().enumerate().map(|(index, label)| (index as f64 + 0.5, label.clone()));
        Self { title: title.into(), low: 0.0, high: labels.len() as f64, ticks: ticks.collect() }
    }

    fn of_cells(
        title: &str,
        cells: u64,
        ticks: Option<Vec<(f64, String)>>,
        label: impl Fn(u64) -> String,
    ) -> Self {
        let spread = (0..cells).step_by(cells.div_ceil(8) as usize);
        let ticks = ticks.unwrap_or_else(|| spread.map(|index| (index as f64 + 0.5, label(index))).collect());
        Self { title: title.into(), low: 0.0, high: cells as f64, ticks }
    }
}

/// Round values, placed among the cells of a stride that counts in parts of `one`. `None` if it holds fewer than two.
fn round_ticks(stride: Stride, one: f64) -> Option<Vec<(f64, String)>> {
    let [first, last, step] = [stride.first, stride.last(), stride.step].map(|value| value as f64 / one);
    let ticks = Scale::between("", first, last, step).ticks;
    let in_cells = |(value, label)| ((value - first) / step + 0.5, label);
    (stride.count > 1 && ticks.len() > 1).then(|| ticks.into_iter().map(in_cells).collect())
}
