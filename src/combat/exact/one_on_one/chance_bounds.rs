//! What the solutions so far have shown of each fighter's chance.

use super::graph::HpRange;
use super::loadouts::Fighter;
use crate::game::Decimal;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// A bound is trusted only this far from the confidence, so that it never settles what rounding could tip.
pub const MARGIN: f64 = 1e-10;
/// ChanceBounds that are kept before starting afresh.
const MOST_KNOWN: usize = 1 << 24;

/// What one solution is for: the first foe's full hp, and the values that it may have after potions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question {
    pub full: i64,
    pub left: HpRange,
}

/// What a chance is known to lie between.
#[derive(Debug, Clone, Copy)]
pub struct ChanceBounds {
    pub low: f64,
    pub high: f64,
}

impl ChanceBounds {
    pub const NONE: Self = Self { low: 0.0, high: 1.0 };

    pub fn exactly(chance: f64) -> Self {
        Self { low: chance, high: chance }
    }

    pub fn exact(self) -> Option<f64> {
        (self.low >= self.high).then_some(self.low)
    }

    pub fn rounded(self) -> Option<Decimal> {
        let margin = if self.exact().is_some() { 0.0 } else { MARGIN };
        [self.low - margin, self.high + margin].map(Decimal::nearest).into_iter().all_equal_value().ok()
    }
}

impl Question {
    /// Where the answers are in the first value table. If potions fell the first foe, the next arrives from the first column.
    pub fn columns(self) -> HpRange {
        HpRange::new(self.left.low.max(1), self.left.high.max(1))
    }
}

#[derive(Default)]
pub struct Known {
    /// By the first foe's hp after potions.
    bounds: FxHashMap<(Fighter, Question), Vec<ChanceBounds>>,
    size: usize,
}

impl Known {
    pub fn of(&self, fighter: Fighter, question: Question) -> Option<&[ChanceBounds]> {
        self.bounds.get(&(fighter, question)).map(Vec::as_slice)
    }

    pub fn learn(&mut self, fighter: Fighter, question: Question, found: impl Iterator<Item = ChanceBounds>) {
        let known = self.bounds.entry((fighter, question)).or_insert_with(|| {
            self.size += question.left.len() + 8;
            vec![ChanceBounds::NONE; question.left.len()]
        });
        for (known, found) in known.iter_mut().zip(found).filter(|(known, _)| known.exact().is_none()) {
            *known = found.exact().map_or(
                ChanceBounds { low: known.low.max(found.low), high: known.high.min(found.high) },
                ChanceBounds::exactly,
            );
        }
    }

    pub fn make_room(&mut self) {
        if self.size > MOST_KNOWN {
            *self = Self::default();
        }
    }
}
