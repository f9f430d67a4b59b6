//! A component solved by elimination, however slowly it leaks.
//!
//! The values of one way of playing are a system of linear equations. Its states are taken out one by one
//! with no subtraction, so no digits cancel. Then each state switches to a way that does better with those
//! values, until none does. Play begins by taking every way at random, which wins wherever anything can.

use super::ways::{Way, Ways};
use crate::error::{Error, Result, error};
use crate::run::{Progress, go_on};

/// A way must do better by this share to be switched to, so that rounding cannot start a round of switches.
const GAIN: f64 = 1e-14;
const MOST_ROUNDS: usize = 1_000;

/// A gain below this marks a way that must not be taken.
pub const BARRED: f64 = -1e100;

pub fn solve(ways: &Ways, registers: &[f64], progress: &dyn Progress) -> Result<Vec<f64>> {
    let allowed =
        |state| ways.of(state).iter().filter(|way| registers[way.gain as usize] > BARRED).collect::<Vec<_>>();
    let mut play: Vec<_> = (0..ways.states()).map(allowed).collect();
    let mut table = Vec::new();
    let mut values = values_of(&play, ways, registers, &mut table);
    for _ in 0..MOST_ROUNDS {
        let mut has_switched = false;
        for (state, taken) in play.iter_mut().enumerate() {
            let worth = |way: &Way| {
                let links = ways.links(way).iter().map(|&(target, odds)| odds * values[target as usize]);
                (registers[way.gain as usize] + links.sum::<f64>()) * way.repeats
            };
            let best = ways.of(state).iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
            if let Some(best) = best.filter(|best| worth(best) > values[state] + GAIN * values[state].abs())
                && !matches!(taken[..], [only] if std::ptr::eq(only, best))
            {
                (*taken, has_switched) = (vec![best], true);
            }
        }
        if !has_switched {
            return Ok(values);
        }
        go_on(progress)?;
        values = values_of(&play, ways, registers, &mut table);
    }
    Err(too_slow())
}

pub fn too_slow() -> Error {
    error!(
        Limit: "the battle can go round in cycles for too long to work out, past the limit of the work for that; limit the healing with `uses`, or scale hp down"
    )
}

/// `play` has, for each state, the ways that are taken there equally often.
fn values_of(play: &[Vec<&Way>], ways: &Ways, registers: &[f64], table: &mut Vec<f64>) -> Vec<f64> {
    // A row has the odds of each state in the band around its own, then of leaving, and then the gain.
    let (states, [back, ahead]) = (play.len(), ways.band());
    let width = back + 1 + ahead + 2;
    table.clear();
    table.resize(states * width, 0.0);
    for (state, (row, taken)) in table.chunks_exact_mut(width).zip(play).enumerate() {
        for way in taken {
            for &(target, odds) in ways.links(way) {
                row[back + target as usize - state] += odds * way.repeats;
            }
            row[width - 2] += way.leaves * way.repeats;
            row[width - 1] += registers[way.gain as usize] * way.repeats;
        }
    }
    for state in 0..states {
        let (row, later) = table[state * width..].split_at_mut(width);
        let onward = &mut row[back + 1..];
        let moves: f64 = onward[..=ahead].iter().sum();
        if moves < f64::MIN_POSITIVE {
            // It never gets out, which is a loss.
            onward.fill(0.0);
            onward[ahead] = 1.0;
        } else {
            onward.iter_mut().for_each(|odds| *odds /= moves);
        }
        let (to_states, last_two) = onward.split_at(ahead);
        let used = &to_states[..to_states.iter().rposition(|&odds| odds != 0.0).map_or(0, |last| last + 1)];
        for (other, place) in later.chunks_exact_mut(width).zip((0..back).rev()) {
            let odds = other[place];
            if odds > 0.0 {
                for (first, parts) in [(place + 1, used), (width - 2, last_two)] {
                    other[first..].iter_mut().zip(parts).for_each(|(sum, part)| *sum += odds * part);
                }
            }
        }
    }
    let mut values = vec![0.0; states];
    for (state, row) in table.chunks_exact(width).enumerate().rev() {
        let onward = row[back + 1..][..ahead].iter().zip(&values[state + 1..]);
        values[state] = row[width - 1] + onward.map(|(odds, value)| odds * value).sum::<f64>();
    }
    values
}
