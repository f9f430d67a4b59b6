//! One loadout in a few words, and the answer for a run of hp values.

use crate::game::Decimal;
use std::num::NonZero;

/// A loadout that the search which found it can write out. Picks are ordered by the tie rule: the
/// lowest cost (or, among dearest losses, the highest), the fewest items, the earliest in the shop.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pick {
    /// In millionths; negated if `is_dearest`.
    pub(super) cost: i64,
    pub(super) items: u32,
    /// The gear's two parts and the potions, each numbered so that lower is earlier in the shop.
    pub(super) parts: [u32; 3],
    pub(super) is_dearest: bool,
    /// Its number among a searcher's finds, if it is from a sample.
    pub(super) find: Option<NonZero<u32>>,
}

impl Pick {
    pub fn cost(self) -> Decimal {
        Decimal::from_micros(self.cost.abs())
    }

    /// Both together. Each part must come from only one of them.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        let ([a, b, c], [d, e, f]) = (self.parts, other.parts);
        Self {
            cost: self.cost + other.cost,
            items: self.items + other.items,
            parts: [a + d, b + e, c + f],
            ..self
        }
    }
}

/// What holds for a run of hp values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    /// The index after the run's last hp value. It starts where the step before ends.
    pub end: u64,
    /// The wins and the losses; `None` from a search that does not count.
    pub counts: Option<(u128, u128)>,
    pub win: Option<Pick>,
    pub loss: Option<Pick>,
    /// Where the win may not be the cheapest: a cost below which nothing wins, if that was needed and anything may win.
    pub floor: Option<Decimal>,
}
