//! Potions, which open the fight.

use crate::game::Decimal;
use num_integer::Integer;

/// The share of a boss's hp that potions take before the duel, kept as the fraction that is left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    left: i64,
    of: i64,
}

/// A boss's hp, and the potions that strike it first.
#[derive(Debug, Clone, Copy)]
pub struct BossHp {
    pub full: i64,
    pub opening: Opening,
}

impl BossHp {
    #[inline]
    pub fn left(self) -> i64 {
        self.opening.hp_left(self.full)
    }
}

impl Opening {
    pub const NONE: Self = Self { left: 1, of: 1 };

    pub fn of_percent(percent: Decimal) -> Self {
        let all = Decimal::from(100).micros();
        let left = (all - percent.micros()).max(0);
        let common = left.gcd(&all);
        Self { left: left / common, of: all / common }
    }

    #[inline]
    pub fn on(self, boss_hp: i64) -> BossHp {
        BossHp { full: boss_hp, opening: self }
    }

    /// The hp that a boss has left. What the potions take is rounded down.
    #[inline]
    pub fn hp_left(self, boss_hp: i64) -> i64 {
        if self.of == 1 {
            return boss_hp * self.left;
        }
        (boss_hp as u128 * self.left as u128).div_ceil(self.of as u128) as i64
    }

    /// A reach with the potions, capped at `i128::MAX`, which stands for no limit. A dead player has none.
    pub fn stretch_exactly(self, reach: i128) -> i128 {
        match reach.checked_mul(self.of.into()) {
            _ if reach < 0 => 0,
            Some(product) => product.checked_div(self.left.into()).unwrap_or(i128::MAX),
            None => i128::MAX,
        }
    }

    /// [`Self::stretch_exactly`], capped at `i64::MAX`.
    #[inline]
    pub fn stretch(self, reach: i64) -> i64 {
        // 64-bit division is several times faster, and nearly always enough.
        match reach.checked_mul(self.of) {
            Some(product @ 0..) => product.checked_div(self.left).unwrap_or(i64::MAX),
            _ => self.stretch_exactly(reach.into()).try_into().unwrap_or(i64::MAX),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretching_is_exact_beyond_64_bits() {
        let opening = Opening::of_percent("0.000001".parse().unwrap());
        assert_eq!(opening.stretch(99_999_999_000_000), 100_000_000_000_000);
        assert_eq!(opening.hp_left(100_000_000_000_001), 99_999_999_000_001);
        assert_eq!([i64::MAX, -1].map(|reach| opening.stretch(reach)), [i64::MAX, 0]);
    }
}
