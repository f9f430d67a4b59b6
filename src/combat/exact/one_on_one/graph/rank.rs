//! Telling that one kernel is no worse for the player than another, so that a bound over many scripts needs only the best.
//!
//! Where no formula reads a side's hp, that hp only decides when the side falls, and more of it never hurts that side.
//! Two kernels that differ only in how much of it they take can then be ranked by their odds of taking at most each amount.

use super::kernel::{HpRange, Kernel, KernelTerm, Map, PLAYER, To};

/// Sums of odds that are meant to be equal may differ by this.
const ROUNDING: f64 = 1e-15;

/// `full` is the most hp on this axis. No formula may read that hp, and the two must have the same exits.
pub fn is_no_worse(one: &Kernel, other: &Kernel, axis: usize, full: i64) -> bool {
    let (gentle, harsh) = if axis == PLAYER { (one, other) } else { (other, one) };
    let (Some(gentle), Some(harsh)) = (losses(gentle, axis, full), losses(harsh, axis, full)) else {
        return false;
    };
    let odds_up_to = |losses: &[Loss], most: &Loss| -> f64 {
        losses.iter().filter(|loss| loss.rest == most.rest && loss.hp <= most.hp).map(|loss| loss.odds).sum()
    };
    one.open == other.open
        && harsh.iter().all(|most| odds_up_to(&gentle, most) + ROUNDING >= odds_up_to(&harsh, most))
}

/// A term that takes some hp from whoever has more than that.
struct Loss {
    hp: i64,
    odds: f64,
    /// All else that it does.
    rest: (HpRange, Map, To),
}

/// The terms in which this axis's side still stands; `None` unless each is a plain loss.
fn losses(kernel: &Kernel, axis: usize, full: i64) -> Option<Vec<Loss>> {
    let fall = if axis == PLAYER { To::Lost } else { To::Won };
    let loss = |term: &KernelTerm| match term.maps[axis] {
        Map::Shift(shift) if term.area.0[axis] == HpRange::new(1 - shift, full) => Some(Loss {
            hp: -shift,
            odds: term.odds,
            rest: (term.area.0[1 - axis], term.maps[1 - axis], term.to),
        }),
        _ => None,
    };
    kernel.terms.iter().filter(|term| term.to != fall).map(loss).collect()
}
