//! How long the player lives, in the player's own turns.

use super::blow::Blow;
use super::curves::{Curves, OVER, too_long};
use crate::combat::duel::fighter::Timing;
use crate::error::Result;
use crate::limits;

/// A life expected to be longer than this is not worked out to its end just to bound a fight.
const LONGEST_BOUNDED: f64 = 5_000.0;

pub struct Life {
    pub blow: usize,
    pub hp: i64,
    pub timing: Timing,
    /// The odds of standing at each of the player's turns, from the first.
    pub stands: Vec<f64>,
    pub is_complete: bool,
    /// `None` until they are asked for.
    moments: Option<Option<(f64, f64)>>,
}

impl Life {
    pub fn new(blow: usize, hp: i64, timing: Timing) -> Self {
        Self { blow, hp, timing, stands: Vec::new(), is_complete: false, moments: None }
    }

    /// The mean of `value`, which is given the boss's turns so far, when the player's `turn`-th comes.
    pub fn at_turn(&self, turn: usize, mut value: impl FnMut(i64) -> Result<f64>) -> Result<f64> {
        let [if_first, if_second] = self.timing.boss_turns_before(turn as i64);
        Ok(self.timing.lead.odds() * value(if_first)? + (1.0 - self.timing.lead.odds()) * value(if_second)?)
    }

    /// Works the life out for `turns`, or to its end.
    pub fn extend(&mut self, curves: &mut Curves, turns: usize) -> Result<()> {
        let curve = curves.find(self.blow, self.hp);
        while !self.is_complete && self.stands.len() < turns {
            if self.stands.len() >= limits::TURNS {
                return Err(too_long());
            }
            let stands = self.at_turn(self.stands.len() + 1, |blows| curves.stands(curve, blows))?;
            self.stands.push(stands);
            self.is_complete = stands < OVER;
        }
        Ok(())
    }

    /// Whether the player would on average still stand when either side has had the most turns that are worked out.
    pub fn outlasts_limit(&self, curves: &Curves) -> bool {
        let Blow { mean, unit, .. } = curves.blows[self.blow];
        self.hp as f64
            > mean * unit as f64 * (limits::TURNS as f64 + 1.0) * self.timing.pace.to_f64().min(1.0)
    }

    /// The mean and the variance of the player's turns; `None` for a very long life, and for one past a limit.
    #[inline]
    pub fn moments(&mut self, curves: &mut Curves) -> Option<(f64, f64)> {
        if self.moments.is_none() {
            self.moments = Some(self.work_out_moments(curves));
        }
        self.moments.flatten()
    }

    fn work_out_moments(&mut self, curves: &mut Curves) -> Option<(f64, f64)> {
        let blow = &curves.blows[self.blow];
        let hp = (self.hp / blow.unit + 1) as f64;
        let blows = 2.0 * hp / blow.capped(hp as i64).mean + 30.0 / blow.odds_of_landing();
        if blows.max(blows / self.timing.pace.to_f64()) > LONGEST_BOUNDED {
            return None;
        }
        self.extend(curves, usize::MAX).ok()?;
        let mean: f64 = self.stands.iter().sum();
        let square: f64 =
            (0..).zip(&self.stands).map(|(before, odds)| f64::from(2 * before + 1) * odds).sum();
        Some((mean, (square - mean * mean).max(0.0)))
    }
}
