//! The edge along one whole number: a value that wins while the next does not.
//!
//! The search goes outward from the present value until a win and a loss lie on either side, and then halves the
//! gap. Where more is harder, that ends at the greatest value that wins.

use crate::error::Error;
use crate::limits;

/// The first stride is the present value over this. Shorter ones stay nearer, and take more fights.
const FIRST_STRIDES: i64 = 8;
/// Strides double within this many times the present value. Beyond it they leap, to reach a stat's limit soon.
const NEAR: i64 = 8;
const LEAP: i64 = 64;

#[derive(Debug)]
pub enum NoEdge {
    NeverWins,
    AlwaysWins,
    MoreIsEasier,
    /// At this value.
    Failed(i64, Error),
}

pub type Wins<'a> = &'a dyn Fn(i64) -> Result<bool, Error>;

fn at(value: i64, wins: Wins) -> Result<bool, NoEdge> {
    wins(value).map_err(|error| NoEdge::Failed(value, error))
}

/// From `start` towards `end`: the last value tried whose outcome is `is_win`, and the first whose is not.
fn gallop(start: i64, end: i64, is_win: bool, wins: Wins) -> Result<Option<[i64; 2]>, NoEdge> {
    let (mut same, mut stride) = (start, (start / FIRST_STRIDES).max(1));
    while same != end {
        // Zero is tried last and apart, since a formula may divide by it.
        let next = if end > same {
            (same + stride).min(end)
        } else {
            (same - stride).max(end).max(i64::from(same > 1))
        };
        if at(next, wins)? != is_win {
            return Ok(Some([same, next]));
        }
        same = next;
        stride =
            stride.saturating_mul(if same > NEAR * (start + NEAR) { LEAP } else { 2 }).min(limits::BOSS_HP);
    }
    Ok(None)
}

/// The edge near `present`. With `may_help`, more may be easier, so both ways are tried.
pub fn edge(present: i64, [lowest, highest]: [i64; 2], may_help: bool, wins: Wins) -> Result<i64, NoEdge> {
    let above = |win| gallop(win, highest, true, wins);
    let below = |loss| Ok(gallop(loss, lowest, false, wins)?.map(|[loss, win]| [win, loss]));
    let is_win = at(present, wins)?;
    let miss = if is_win { NoEdge::AlwaysWins } else { NoEdge::NeverWins };
    let [mut win, mut loss] = match if is_win { above(present)? } else { below(present)? } {
        Some(gap) => gap,
        None if !may_help => return Err(miss),
        None if is_win => {
            let [_, loss] = gallop(present, lowest, true, wins)?.ok_or(miss)?;
            below(loss)?.ok_or(NoEdge::MoreIsEasier)?
        }
        None => {
            let [_, win] = gallop(present, highest.min(NEAR * (present + NEAR)), false, wins)?.ok_or(miss)?;
            above(win)?.ok_or(NoEdge::MoreIsEasier)?
        }
    };
    while win + 1 < loss {
        let middle = win.midpoint(loss);
        if at(middle, wins)? { win = middle } else { loss = middle }
    }
    Ok(win)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_wins_while_the_next_value_does_not() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let (present, greatest) = (random.i64(0..200), random.i64(-1..=5000));
            let found = edge(present, [0, 5000], true, &|value| Ok(value <= greatest)).ok();
            assert_eq!(found, Some(greatest).filter(|value| (0..5000).contains(value)));

            let outcomes: Vec<_> = (0..=300).map(|_| random.bool()).collect();
            if let Ok(value) = edge(present, [0, 300], true, &|value| Ok(outcomes[value as usize])) {
                assert!(outcomes[value as usize] && !outcomes[value as usize + 1]);
            }
        }
    }

    #[test]
    fn a_band_of_wins_is_found_from_either_side() {
        for present in [0, 25, 90] {
            assert_eq!(
                edge(present, [0, 1000], true, &|value| Ok((10..=40).contains(&value))).ok(),
                Some(40)
            );
        }
        assert!(matches!(edge(5, [0, 1000], true, &|value| Ok(value > 9)), Err(NoEdge::MoreIsEasier)));
    }
}
