//! What each member's stats, and each item beyond its stats, add to a loadout's strength: a ridge regression.
//!
//! It learns from differences between loadouts that met the same luck. A dear sword's large effect then tells of a
//! cheap one's, which is too small to measure. Old differences fade, since the slopes change as the search moves.

use crate::search::Loadout;
use crate::search::shop::racks::Racks;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// How much the largest bonus to a stat, and an item beyond its stats, may be expected to add.
const STAT_SPREAD: f64 = 1.0;
const ITEM_SPREAD: f64 = 0.08;
/// The weight that a difference keeps with each new survey.
const FADING: f64 = 0.55;
const LEAST_WEIGHT: f64 = 0.05;
const SWEEPS: usize = 60;

/// Each feature that is not 0.
type Features = Vec<(usize, f64)>;

#[derive(Clone)]
struct Difference {
    features: Features,
    gain: f64,
    precision: f64,
    weight: f64,
}

#[derive(Clone, Default)]
pub struct Regression {
    /// By owner and position. Features are scaled so that each slope's prior is a standard normal.
    of_wares: FxHashMap<(usize, usize), Features>,
    slopes: Vec<f64>,
    differences: Vec<Difference>,
}

impl Regression {
    pub fn new(racks: &Racks) -> Self {
        let schema = &racks.solver.schema;
        let wares = racks
            .racks
            .iter()
            .flat_map(|rack| rack.wares.iter().map(|(position, _)| (rack.owner, *position)))
            .collect_vec();
        let largest = (0..schema.fighting)
            .map(|digit| {
                wares.iter().map(|(_, position)| schema.row(*position)[digit].abs()).max().unwrap_or(0)
            })
            .collect_vec();
        let first_item = (racks.solver.game.shared_owner() + 1) * schema.fighting;
        let features = |(index, &(owner, position)): (usize, &(usize, usize))| {
            let stats = schema
                .row(position)
                .iter()
                .zip(&largest)
                .enumerate()
                .filter(|(_, (amount, _))| **amount != 0);
            let stats = stats.map(|(digit, (&amount, &largest))| {
                (owner * schema.fighting + digit, STAT_SPREAD * amount as f64 / largest as f64)
            });
            ((owner, position), stats.chain([(first_item + index, ITEM_SPREAD)]).collect())
        };
        Self {
            of_wares: wares.iter().enumerate().map(features).collect(),
            slopes: vec![0.0; first_item + wares.len()],
            differences: Vec::new(),
        }
    }

    /// What an owner's item adds.
    pub fn gain(&self, copy: (usize, usize)) -> f64 {
        self.of_wares
            .get(&copy)
            .into_iter()
            .flatten()
            .map(|&(feature, amount)| self.slopes[feature] * amount)
            .sum()
    }

    pub fn strength(&self, loadout: &Loadout) -> f64 {
        loadout.copies().map(|copy| self.gain(copy)).sum()
    }

    pub fn fade(&mut self) {
        self.differences.iter_mut().for_each(|difference| difference.weight *= FADING);
        self.differences.retain(|difference| difference.weight >= LEAST_WEIGHT);
    }

    /// Says that `to` is stronger than `from` by `gain`, with this standard error.
    pub fn observe(&mut self, from: &Loadout, to: &Loadout, gain: f64, error: f64) {
        let of = |loadout: &Loadout, sign: f64| {
            loadout
                .copies()
                .filter_map(|copy| self.of_wares.get(&copy))
                .flatten()
                .map(|&(feature, amount)| (feature, sign * amount))
                .collect_vec()
        };
        let all = of(to, 1.0).into_iter().chain(of(from, -1.0)).into_grouping_map().sum();
        let features = all
            .into_iter()
            .filter(|(_, amount)| amount.abs() > 1e-9)
            .sorted_by_key(|(feature, _)| *feature)
            .collect();
        // A large step strays further from a straight line.
        let precision = 1.0 / (error * error + (0.15 * gain).powi(2) + 1e-5);
        self.differences.push(Difference { features, gain, precision, weight: 1.0 });
    }

    /// By coordinate descent, from the slopes as they were.
    pub fn fit(&mut self) {
        let mut columns = vec![Vec::new(); self.slopes.len()];
        let mut residuals = Vec::new();
        for (row, Difference { features, gain, precision, weight }) in self.differences.iter().enumerate() {
            features
                .iter()
                .for_each(|&(feature, amount)| columns[feature].push((row, amount, precision * weight)));
            residuals.push(
                gain - features.iter().map(|&(feature, amount)| self.slopes[feature] * amount).sum::<f64>(),
            );
        }
        for _ in 0..SWEEPS {
            for (slope, column) in self.slopes.iter_mut().zip(&columns) {
                let pull: f64 =
                    column.iter().map(|&(row, amount, weight)| weight * amount * residuals[row]).sum();
                let step = (pull - *slope)
                    / (1.0 + column.iter().map(|&(_, amount, weight)| weight * amount * amount).sum::<f64>());
                *slope += step;
                column.iter().for_each(|&(row, amount, _)| residuals[row] -= step * amount);
            }
        }
    }
}
