//! Settling a fight from sketches of the player's blow, which have a few outcomes in place of hundreds.
//!
//! A blow rounded up wins at least as often as the true one, and rounded down at most as often. Where
//! most loadouts have a blow of their own, that spares working nearly all of them out in full.

use super::blow::Blow;
use super::{Odds, SLACK};
use crate::combat::duel::fighter::{Attack, Defence};
use crate::error::Result;

/// About how many steps a sketch takes from no damage to the most.
const STEPS: i64 = 32;
/// A finer step saves too little to pay for two sketches.
const LEAST_STEP: i64 = 4;

/// With `extra` added to each outcome, and then rounded down to a multiple of `step`.
fn rounded(blow: &Blow, step: i64, extra: i64) -> Blow {
    let mut outcomes: Vec<(i64, f64)> = Vec::new();
    for &(damage, odds) in &blow.outcomes {
        let damage = (damage + extra) / step * step * blow.unit;
        match outcomes.last_mut() {
            Some((last, sum)) if *last == damage => *sum += odds,
            _ => outcomes.push((damage, odds)),
        }
    }
    Blow::new(&outcomes)
}

impl Odds {
    /// Whether the player wins, if the sketches leave no doubt and the true curve is not at hand.
    pub(in crate::combat::duel) fn sketched_verdict(
        &mut self,
        Attack(blow): Attack,
        defence: Defence,
        boss_hp: i64,
    ) -> Result<Option<bool>> {
        let blow = blow as usize;
        let step = self.curves.blows[blow].most() / STEPS;
        if step < LEAST_STEP || self.curves.is_known(blow, boss_hp) {
            return Ok(None);
        }
        let mut chance = |extra| {
            let sketch = match self.sketches.get(&(blow, extra)) {
                Some(&sketch) => sketch,
                None => self.number(rounded(&self.curves.blows[blow], step, extra))?,
            };
            self.sketches.insert((blow, extra), sketch);
            self.chance(Attack(sketch as i64), defence, boss_hp).map(|chance| chance - self.confidence)
        };
        if chance(step - 1)? < -SLACK {
            return Ok(Some(false));
        }
        Ok((chance(0)? > SLACK).then_some(true))
    }
}
