//! How long the player lives, in the player's own turns.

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
    moments: Moments,
}

#[derive(Clone, Copy)]
enum Moments {
    Unasked,
    TooLong,
    Known(f64, f64),
}

impl Life {
    pub fn new(blow: usize, hp: i64, timing: Timing) -> Self {
        Self { blow, hp, timing, stands: Vec::new(), is_complete: false, moments: Moments::Unasked }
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

    /// The mean and the variance of the player's turns; `None` for a very long life.
    #[inline]
    pub fn moments(&mut self, curves: &mut Curves) -> Result<Option<(f64, f64)>> {
        if matches!(self.moments, Moments::Unasked) {
            self.moments = self.work_out_moments(curves)?;
        }
        Ok(if let Moments::Known(mean, variance) = self.moments { Some((mean, variance)) } else { None })
    }

    fn work_out_moments(&mut self, curves: &mut Curves) -> Result<Moments> {
        let blow = &curves.blows[self.blow];
        let hp = (self.hp / blow.unit + 1) as f64;
        let blows = 2.0 * hp / blow.capped(hp as i64).mean + 30.0 / blow.odds_of_landing();
        if blows.max(blows / self.timing.pace.to_f64()) > LONGEST_BOUNDED {
            return Ok(Moments::TooLong);
        }
        self.extend(curves, usize::MAX)?;
        let mean: f64 = self.stands.iter().sum();
        let square: f64 =
            (0..).zip(&self.stands).map(|(before, odds)| f64::from(2 * before + 1) * odds).sum();
        Ok(Moments::Known(mean, (square - mean * mean).max(0.0)))
    }
}
