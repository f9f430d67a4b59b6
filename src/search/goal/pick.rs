//! One loadout in a few words.

use crate::game::Decimal;
use std::num::NonZero;

/// A loadout that the search which found it can write out. Picks are ordered by the tie rule: the
/// lowest cost (or, among dearest losses, the highest), the fewest items, the earliest in the shop.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pick {
    /// In millionths; negated if `is_dearest`.
    pub(in crate::search) cost: i64,
    pub(in crate::search) items: u32,
    /// The gear's two parts and the potions, each numbered so that lower is earlier in the shop.
    pub(in crate::search) parts: [u32; 3],
    pub(in crate::search) is_dearest: bool,
    /// Its number among a searcher's finds, if it is from a sample.
    pub(in crate::search) find: Option<NonZero<u32>>,
}

impl Pick {
    pub fn cost(self) -> Decimal {
        Decimal::from_micros(self.cost.abs())
    }

    /// Both together. Each part must come from only one of them.
    #[inline]
    pub(in crate::search) fn and(self, other: Self) -> Self {
        let ([a, b, c], [d, e, f]) = (self.parts, other.parts);
        Self {
            cost: self.cost + other.cost,
            items: self.items + other.items,
            parts: [a + d, b + e, c + f],
            ..self
        }
    }
}
