//! What a plan says of one state, in four bytes.

use crate::game::Decimal;

const CHANCE_BITS: u32 = 20;

/// From the lowest bits: the chance in millionths, whether there is any hope, and the choice.
#[derive(Debug, Clone, Copy, Default)]
pub struct PolicyEntry(u32);

impl PolicyEntry {
    #[inline]
    pub fn new(choice: usize, chance: f64, has_hope: bool) -> Self {
        Self(
            ((choice as u32) << 1 | u32::from(has_hope)) << CHANCE_BITS
                | Decimal::nearest(chance).micros() as u32,
        )
    }

    /// Its place among the node's choices.
    pub fn choice(self) -> usize {
        (self.0 >> CHANCE_BITS >> 1) as usize
    }

    pub fn has_hope(self) -> bool {
        self.0 >> CHANCE_BITS & 1 == 1
    }

    pub fn chance(self) -> Decimal {
        Decimal::from_micros((self.0 & ((1 << CHANCE_BITS) - 1)).into())
    }
}
