//! A duel in which both sides almost always miss, worked out by hits landed, since the turns are too many.
//!
//! Rounds in which neither lands change nothing, so they are skipped. What remains is a walk over
//! (the player's hits, the boss's hits), each step of which stands for the same mean number of rounds.

use super::curves::{Curves, too_long};
use crate::error::Result;

/// Pairs of hit counts: a fraction of a second.
const MOST_STATES: usize = 50_000_000;

/// The odds of a win, and its turns and hp left weighted by those odds.
#[derive(Default)]
pub struct Sums {
    pub odds: f64,
    pub turns: f64,
    pub hp_left: f64,
}

pub struct Race {
    /// The curves of the boss and of the player, by hits that land.
    pub curves: [usize; 2],
    /// The odds that the player's turn lands, and that the boss's does.
    pub landing: [f64; 2],
    pub lead: f64,
    pub player_hp: i64,
}

impl Race {
    pub fn run(&self, curves: &mut Curves, wants_hp_left: bool) -> Result<Sums> {
        let ([boss, player], [ours, theirs]) = (self.curves, self.landing);
        let some = ours + theirs - ours * theirs;
        let [only_ours, only_theirs, both] =
            [ours * (1.0 - theirs), theirs * (1.0 - ours), ours * theirs].map(|odds| odds / some);
        curves.extend(boss, usize::MAX)?;
        if theirs > 0.0 {
            curves.extend(player, usize::MAX)?;
        }
        let hits_taken = curves.all[player].falls.len() + 1;
        if hits_taken * curves.all[boss].falls.len() > MOST_STATES {
            return Err(too_long());
        }

        // By hits taken so far: the odds that the player's next hit lands in the next step, on its feet.
        let finish =
            |now: f64, after: f64| (only_ours + both * self.lead) * now + both * (1.0 - self.lead) * after;
        let (mut strikes, mut hp_left) = (Vec::new(), vec![0.0; hits_taken]);
        for (taken, hp_left) in (0..).zip(&mut hp_left) {
            strikes.push(finish(curves.stands(player, taken)?, curves.stands(player, taken + 1)?));
            if wants_hp_left {
                let mut left = |taken| curves.left(player, taken, self.player_hp);
                *hp_left = finish(left(taken)?, left(taken + 1)?);
            }
        }

        // By hits taken: the odds that the walk gets there, and its steps weighted by those odds.
        let (mut sums, mut entering) = (Sums::default(), vec![[0.0; 2]; hits_taken + 1]);
        entering[0][0] = 1.0;
        for &fatal in &curves.all[boss].falls {
            let mut before = [0.0; 2];
            for taken in 0..hits_taken {
                let [odds, steps] = [0, 1].map(|part| entering[taken][part] + only_theirs * before[part]);
                let leaving = [odds, steps + odds];
                sums.odds += fatal * odds * strikes[taken];
                sums.turns += fatal * leaving[1] * strikes[taken] / some;
                sums.hp_left += fatal * odds * hp_left[taken];
                entering[taken] = [0, 1].map(|part| only_ours * leaving[part] + both * before[part]);
                before = leaving;
            }
        }
        Ok(sums)
    }
}
