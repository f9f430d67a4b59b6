//! A 99% interval that holds however few fights there are, and however near the chance is to 0 or 1.
//!
//! By Chernoff's bound, `n` fights with the chance `p` win a share `q` or further from it with odds of at most
//! `exp(-n KL(q, p))`. The fights are looked at a few times, at counts that are fixed beforehand, and each look
//! gets its share of the 1%. A chance near 0 or 1 is settled at an early look.

use crate::combat::{Basis, Chance, RISK};
use crate::error::Result;
use crate::game::Decimal;
use std::ops::Range;

/// Each look, as a share of the fights that an even chance needs.
const LOOKS: [f64; 5] = [0.003, 0.022, 0.15, 0.42, 1.0];

/// What `n KL` may come to on one side, at one look.
fn allowance() -> f64 {
    libm::log(2.0 * LOOKS.len() as f64 / RISK)
}

fn divergence(share: f64, chance: f64) -> f64 {
    let part = |share: f64, chance: f64| if share > 0.0 { share * libm::log(share / chance) } else { 0.0 };
    part(share, chance) + part(1.0 - share, 1.0 - chance)
}

/// The farther of the interval's ends from the share that was won.
fn half_width(wins: u64, fights: u64) -> f64 {
    let share = wins as f64 / fights as f64;
    let reach = |end: f64| {
        let (mut inside, mut outside) = (share, end);
        for _ in 0..40 {
            let middle = inside.midpoint(outside);
            *if fights as f64 * divergence(share, middle) <= allowance() {
                &mut inside
            } else {
                &mut outside
            } = middle;
        }
        (outside - share).abs()
    };
    reach(0.0).max(reach(1.0))
}

/// What some fights came to.
pub struct Played {
    pub wins: u64,
    /// Whether they took so long that there must be no more.
    pub are_last: bool,
}

impl From<u64> for Played {
    fn from(wins: u64) -> Self {
        Self { wins, are_last: false }
    }
}

/// `play` plays the fights with these numbers. It goes on until the chance is within `margin`, or is clearly on one side of `needed`.
pub fn measure<P: Into<Played>>(
    margin: f64,
    needed: Option<f64>,
    mut play: impl FnMut(Range<u64>) -> Result<P>,
) -> Result<Chance> {
    // Pinsker's inequality makes this many enough for any chance.
    let most = allowance() / (2.0 * margin * margin);
    let (mut fights, mut wins) = (0, 0);
    for look in LOOKS {
        let until = (look * most).ceil() as u64;
        let played = play(std::mem::replace(&mut fights, until)..until)?.into();
        wins += played.wins;
        let is_clear =
            |needed: f64| fights as f64 * divergence(wins as f64 / fights as f64, needed) > allowance();
        if half_width(wins, fights) <= margin || needed.is_some_and(is_clear) || played.are_last {
            break;
        }
    }
    let most_width = if (fights as f64) < most { 1.0 } else { margin };
    let margin = Decimal::from_micros((half_width(wins, fights).min(most_width) * 1e6).ceil() as i64);
    Ok(Chance {
        value: Decimal::nearest(wins as f64 / fights as f64),
        basis: Basis::Simulated,
        margin,
        fights,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_cover_the_truth_as_often_as_they_claim() {
        let mut random = fastrand::Rng::with_seed(1);
        for truth in [0.003, 0.05, 0.5, 0.9, 0.995] {
            let mut is_covered = |_: &u32| {
                let chance =
                    measure(0.06, None, |fights| Ok(fights.filter(|_| random.f64() < truth).count() as u64))
                        .unwrap();
                assert!(chance.margin.to_f64() <= 0.06);
                (chance.value.to_f64() - truth).abs() <= chance.margin.to_f64()
            };
            assert!((0..1_000).filter(&mut is_covered).count() >= 990, "{truth}");
        }
    }
}
