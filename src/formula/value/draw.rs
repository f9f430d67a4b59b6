//! One throw of each kind. More luck never gives less, so rivals that meet the same luck meet like rolls.

use crate::formula::Dice;
use fastrand::Rng;

/// From 0 to `most`, or 0 if that is below it.
#[inline]
pub fn up_to(luck: &mut Rng, most: i64) -> i64 {
    ((u128::from(luck.u64(..)) * (most.max(0) as u128 + 1)) >> 64) as i64
}

#[inline]
pub fn chance(luck: &mut Rng, odds: f64) -> bool {
    const ALL: u64 = 1 << 53;
    ((!luck.u64(..) >> 11) as i64 as f64) < odds * ALL as f64
}

#[inline]
pub fn dice(luck: &mut Rng, Dice { sides, count }: Dice) -> i64 {
    (0..count).map(|_| 1 + up_to(luck, i64::from(sides) - 1)).sum()
}
