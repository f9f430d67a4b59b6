//! Telling, before the work is spent, whether many different blows can all be worked out against one boss.

use super::{Blow, Odds};
use crate::combat::duel::fighter::{Attack, Guard};
use crate::limits;
use itertools::Itertools;

/// Totals of damage that are weighed in about one boss's share of work.
const TOTALS_PER_SHARE: f64 = 1e9;
/// What holding one outcome of a blow counts as. It keeps the usual share clear of the limit on those, whatever earlier bosses left.
const TOTALS_PER_OUTCOME: f64 = 50.0;

/// About the likely totals, in the blow's units, when it has taken `hp` or struck for `most_turns`.
fn totals(blow: &Blow, hp: i64, most_turns: f64) -> f64 {
    let hp = (hp / blow.unit) as f64;
    let spread = 16.0 * (blow.variance * most_turns.min(hp / blow.mean)).sqrt();
    let window = (spread + (blow.most() - blow.least()) as f64).min(hp).min(limits::DAMAGE_TOTALS as f64);
    window + TOTALS_PER_OUTCOME * blow.outcomes.len() as f64
}

impl Odds {
    /// `hp` is the player's and the boss's, and `effort` multiplies the share.
    pub fn fit_share(
        &self,
        attacks: &[Attack],
        guards: &[Guard],
        [hp, boss_hp]: [i64; 2],
        effort: f64,
    ) -> bool {
        let at_most = attacks.len() as f64 * boss_hp as f64 + guards.len() as f64 * hp as f64;
        if at_most + TOTALS_PER_OUTCOME * self.entries as f64 <= TOTALS_PER_SHARE * effort {
            return true;
        }
        let blow = |number: i64| &self.curves.blows[number as usize];
        let dealt = attacks.iter().map(|attack| attack.0).unique().map(blow);
        let taken = guards.iter().map(|guard| guard.blow).unique().map(blow).collect_vec();
        let usual = taken.iter().map(|blow| blow.mean * blow.unit as f64).sum::<f64>() / taken.len() as f64;
        let turns = hp.max(1) as f64 / usual;
        let of_player = dealt.map(|blow| totals(blow, boss_hp, turns));
        of_player.chain(taken.iter().map(|blow| totals(blow, hp, f64::INFINITY))).sum::<f64>()
            <= TOTALS_PER_SHARE * effort
    }
}
