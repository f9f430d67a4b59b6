//! The duel with chance. It is worked out, and only [`drawn`] where that is past a limit.
//!
//! The two sides are independent. So the chance of a win is a dot product: for each of the player's
//! turns, the odds that the boss falls in it, times the odds that the player still stands to take it.
//! With a boss of 2 hp and a player who hits for 1 half the time, and stands with odds 1, 1, 1/2, 0:
//!
//! ```text
//! turn      1     2     3     4
//! falls     0    1/4   1/4   3/16
//! stands    1     1    1/2    0      chance = 1/4 + 1/8
//! ```
//!
//! Equal blows share a number, and so their curves, across loadouts and across bosses.

mod blow;
mod circle;
mod curves;
mod drawn;
mod ending;
mod forecast;
mod life;
mod race;
mod reach;
mod rows;
mod sampler;
mod vector;
mod waves;

pub use blow::{Blow, of_strikes, total_of_strikes};
pub use curves::Curves;
pub use drawn::Drawn;
pub use ending::Standing;
pub use vector::dot;

use super::fighter::{Attack, Defence, Guard, Timing};
use crate::combat::SLACK;
use crate::error::{ErrorKind, Result, bail};
use crate::formula::Number;
use crate::game::Decimal;
use crate::limits;
use blow::{THIN_BANDS, thinned};
use drawn::Duel;
use life::Life;
use race::Race;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;

/// When neither side lands more often than this, a duel is worked out by hits and not by turns.
const RARE: f64 = 0.02;
/// Outcomes and turns kept before an evaluator starts afresh with its next boss, and the most for one boss.
const KEPT_ENTRIES: usize = if cfg!(test) { 200 } else { 3_000_000 };
const MOST_ENTRIES: usize = 30_000_000;
/// From here on, a wide hit is only kept thinned.
const CROWDED_ENTRIES: usize = MOST_ENTRIES / 10 * 9;

pub struct Odds {
    confidence: f64,
    /// Whether a win must be certain, which no float can tell.
    needs_certainty: bool,
    /// How many standard deviations below its mean a total is sure to be met, and how many above to be missed.
    sure_deviations: [f64; 2],
    curves: Curves,
    /// By a hash of the outcomes.
    blow_numbers: FxHashMap<u64, usize>,
    lives: Vec<Life>,
    life_numbers: FxHashMap<(Guard, i64), usize>,
    /// For an attack and a life: an hp that is beaten, and one that may be the last that is.
    brackets: FxHashMap<(Attack, i64), (i64, i64)>,
    entries: usize,
    /// `None` where the odds must be exact.
    pub drawn: Option<Drawn>,
}

impl Odds {
    pub fn new(confidence: Decimal, serves_many: bool, drawn: Option<Drawn>) -> Self {
        let needs_certainty = confidence == Decimal::ONE;
        let confidence = confidence.to_f64() - SLACK;
        // Cantelli: a total is `k` deviations to one side of its mean with odds of at most 1 / (1 + k²).
        let sure_deviations =
            [1.0 - confidence - SLACK / 2.0, confidence - SLACK / 2.0].map(|odds| (1.0 / odds - 1.0).sqrt());
        let (blow_numbers, lives, life_numbers, brackets, entries) = Default::default();
        let curves = Curves::new(serves_many);
        Self {
            confidence,
            needs_certainty,
            sure_deviations,
            curves,
            blow_numbers,
            lives,
            life_numbers,
            brackets,
            entries,
            drawn,
        }
    }

    /// How many answers have been simulated.
    #[inline]
    pub fn simulations(&self) -> u64 {
        self.drawn.as_ref().map_or(0, |drawn| drawn.answers)
    }

    /// Whether a hit with too many values may be taken in steps. A certain win rests on the very worst of them.
    pub fn may_coarsen(&self) -> bool {
        self.drawn.is_some() && !self.needs_certainty
    }

    /// What was worked out or, if that is past a limit, what `draw` makes of the duel.
    #[inline]
    fn or_drawn<T>(
        &mut self,
        worked_out: Result<T>,
        (Attack(attack), life): (Attack, usize),
        draw: impl FnOnce(&mut Drawn, &Duel) -> T,
    ) -> Result<T> {
        match (worked_out, &mut self.drawn) {
            (Err(error), Some(drawn)) if error.kind() == ErrorKind::Limit => {
                drawn.answers += 1;
                let life = (life, &self.lives[life]);
                Ok(draw(drawn, &Duel { blows: &self.curves.blows, attack: attack as usize, life }))
            }
            (worked_out, _) => worked_out,
        }
    }

    pub fn is_full(&self) -> bool {
        self.entries > KEPT_ENTRIES
    }

    pub fn clear(&mut self) {
        self.curves.clear();
        self.drawn.iter_mut().for_each(Drawn::clear);
        (self.blow_numbers, self.lives, self.life_numbers, self.brackets, self.entries) = Default::default();
    }

    fn keep(&mut self, entries: usize) -> Result<()> {
        self.entries += entries;
        if self.entries > MOST_ENTRIES {
            bail!(Limit: "the loadouts have too many different rolls to hold for one boss; round the stats, or scale hits and hp down");
        }
        Ok(())
    }

    /// The number of a turn's blow. One that `is_coarse` has only some of its values, so can only be drawn.
    pub fn blow(&mut self, hit: &[(i64, f64)], strikes: &[(i64, f64)], is_coarse: bool) -> Result<i64> {
        let blow = match strikes {
            _ if self.entries > CROWDED_ENTRIES && hit.len() > 2 * THIN_BANDS && self.drawn.is_some() => {
                Blow::in_parts(&thinned(hit), strikes)
            }
            _ if is_coarse => Blow::in_parts(hit, strikes),
            [(1, _)] => Blow::new(hit),
            _ => match blow::of_strikes(self.curves.arch, hit, strikes) {
                Err(_) if self.drawn.is_some() => Blow::in_parts(hit, strikes),
                total => Blow::new(&total?),
            },
        };
        self.number(blow).map(|number| number as i64)
    }

    fn number(&mut self, blow: Blow) -> Result<usize> {
        let mut hasher = FxHasher::with_seed(blow.unit as usize);
        blow.outcomes.iter().for_each(|&(damage, odds)| hasher.write_u64(damage as u64 ^ odds.to_bits()));
        let blows = &mut self.curves.blows;
        if let Some(&number) =
            self.blow_numbers.get(&hasher.finish()).filter(|&&number| blows[number] == blow)
        {
            return Ok(number);
        }
        let (number, entries) =
            (blows.len(), blow.parts.as_ref().map_or(&blow, |parts| &parts[0]).outcomes.len() + 8);
        self.blow_numbers.insert(hasher.finish(), number);
        blows.push(blow);
        self.keep(entries).map(|()| number)
    }

    /// `hp` must be above zero.
    #[inline]
    pub fn defence(&mut self, guard: Guard, hp: i64, timing: &Timing) -> Defence {
        if self.curves.blows[guard.blow as usize].most() == 0 {
            return Defence::ENDLESS;
        }
        Defence(self.life(guard, hp, timing) as i64)
    }

    /// The number of the life of a player with some hp, even one that cannot be hurt.
    #[inline]
    fn life(&mut self, guard: Guard, hp: i64, timing: &Timing) -> usize {
        *self.life_numbers.entry((guard, hp)).or_insert_with(|| {
            self.lives.push(Life::new(guard.blow as usize, hp, timing.clone()));
            self.entries += 24;
            self.lives.len() - 1
        })
    }

    /// The chance of a fight that needs no working out.
    #[inline]
    fn foregone(&self, Attack(blow): Attack, defence: Defence, boss_hp: i64) -> Option<f64> {
        match defence {
            Defence::DEAD => Some(0.0),
            _ if boss_hp == 0 => Some(1.0),
            _ if self.curves.blows[blow as usize].most() == 0 => Some(0.0),
            Defence::ENDLESS => Some(1.0),
            _ => None,
        }
    }

    pub fn chance(&mut self, attack: Attack, defence: Defence, boss_hp: i64) -> Result<f64> {
        let chance = self.exact_chance(attack, defence, boss_hp);
        self.or_drawn(chance, (attack, defence.0 as usize), |drawn, duel| drawn.chance(duel, boss_hp))
    }

    pub fn exact_chance(&mut self, attack: Attack, defence: Defence, boss_hp: i64) -> Result<f64> {
        if let Some(chance) = self.foregone(attack, defence, boss_hp) {
            return Ok(chance);
        }
        self.curves.make_room();
        let life = defence.0 as usize;
        if let Some(race) = self.race(attack, life, boss_hp)? {
            return Ok(race.run(&mut self.curves, false)?.odds);
        }
        let curve = self.curves.find(attack.0 as usize, boss_hp);
        self.extend_until_over(curve, life)?;
        Ok(vector::dot(self.curves.arch, &self.curves.all[curve].falls, &self.lives[life].stands))
    }

    /// Works both sides out for as long as the shorter lasts.
    #[inline]
    fn extend_until_over(&mut self, curve: usize, life: usize) -> Result<()> {
        if self.curves.outlasts_limit(curve) && self.lives[life].outlasts_limit(&self.curves) {
            return Err(curves::too_long());
        }
        loop {
            let (boss, player) = (&self.curves.all[curve], &mut self.lives[life]);
            let (falls, stands) = (boss.falls.len(), player.stands.len());
            if (boss.is_complete && falls <= stands) || (player.is_complete && stands <= falls) {
                return Ok(());
            }
            let further = |turns: usize| (turns + turns / 4 + 4).min(limits::TURNS).max(turns + 1);
            if falls < stands || (falls == stands && !boss.is_complete) {
                self.curves.extend(curve, stands.max(falls + 1).min(further(falls)))?;
            } else {
                let turns = if boss.is_complete { falls } else { further(stands) };
                // Only the very next turn is sure to be needed.
                player
                    .extend(&mut self.curves, turns)
                    .or_else(|error| if player.stands.len() > stands { Ok(()) } else { Err(error) })?;
                self.keep((self.lives[life].stands.len() - stands) / 2)?;
            }
        }
    }

    /// `Some` if both sides almost always miss, and a round is a turn for each.
    #[inline]
    fn race(&mut self, Attack(blow): Attack, life: usize, boss_hp: i64) -> Result<Option<Race>> {
        let life = &self.lives[life];
        let [ours, theirs] = [blow as usize, life.blow].map(|blow| &self.curves.blows[blow]);
        let is_rare =
            |blow: &Blow| blow.parts.is_none() && blow.least() == 0 && blow.outcomes[0].1 > 1.0 - RARE;
        if !is_rare(ours) || !is_rare(theirs) || (life.timing.pace != Number::ONE && theirs.most() > 0) {
            return Ok(None);
        }
        let (landing, lead, player_hp) =
            ([ours, theirs].map(Blow::odds_of_landing), life.timing.lead.odds(), life.hp);
        let [ours, theirs] = [ours, theirs].map(|blow| match blow.landed() {
            [] => blow.clone(),
            landed => Blow::new(
                &landed.iter().map(|&(damage, odds)| (damage * blow.unit, odds)).collect::<Vec<_>>(),
            ),
        });
        let (ours, theirs) = (self.number(ours)?, self.number(theirs)?);
        let curves = [self.curves.find(ours, boss_hp), self.curves.find(theirs, player_hp)];
        Ok(Some(Race { curves, landing, lead, player_hp }))
    }
}
