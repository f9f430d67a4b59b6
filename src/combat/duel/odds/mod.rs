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
mod life;
mod race;
mod rows;
mod sampler;
mod vector;
mod waves;

pub use blow::total_of_strikes;

use super::fighter::{Attack, Body, Defence, Fighter, Guard, Timing};
use super::fixed;
use crate::combat::SLACK;
use crate::combat::{Ending, Figure};
use crate::error::{ErrorKind, Result, bail};
use crate::formula::Number;
use crate::game::Decimal;
use crate::limits;
use crate::words::grouped;
pub use blow::{Blow, of_strikes};
pub use curves::Curves;
pub use drawn::Drawn;
use drawn::Duel;
use life::Life;
use race::{Race, Sums};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;
pub use vector::dot;

/// When neither side lands more often than this, a duel is worked out by hits and not by turns.
const RARE: f64 = 0.02;
/// Outcomes and turns kept before an evaluator starts afresh with its next boss, and the most for one boss.
const KEPT_ENTRIES: usize = if cfg!(test) { 200 } else { 3_000_000 };
const MOST_ENTRIES: usize = 30_000_000;
const MOST_REACH: i64 = limits::BOSS_HP * 1_000;
const MOST_BRACKETS: usize = 1 << 20;
const LOG_TURNS: usize = 1_000;

/// The chances that the fight is won, lost and still going, once the player's next turn and any boss's turn due with it are over.
pub type Standing = [Decimal; 3];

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

    /// The mean and the deviation of all the damage dealt before the player falls, a little overstated.
    #[inline]
    fn damage_dealt(&mut self, Attack(blow): Attack, Defence(life): Defence) -> Option<(f64, f64)> {
        let (turns, turn_variance) = self.lives[life as usize].moments(&mut self.curves)?;
        let Blow { unit, mean, variance, .. } = self.curves.blows[blow as usize];
        let total_variance = variance * turns + mean * mean * (turn_variance + 1e-9 * (turns + 1.0).powi(2));
        Some((mean * turns * unit as f64, total_variance.sqrt() * unit as f64))
    }

    /// An hp that is surely beaten, and the most that may be.
    #[inline]
    fn bracket(&mut self, attack: Attack, defence: Defence) -> (i64, i64) {
        self.damage_dealt(attack, defence).map_or((0, MOST_REACH), |(mean, deviation)| {
            let beaten = ((mean - self.sure_deviations[0] * deviation) as i64).clamp(0, MOST_REACH);
            (beaten, ((mean + self.sure_deviations[1] * deviation) as i64).clamp(beaten, MOST_REACH))
        })
    }

    /// Whether the chance may round to `least` or more. It is quicker than [`Self::chance`], and errs only towards yes.
    pub fn may_have_chance(
        &mut self,
        attack: Attack,
        defence: Defence,
        boss_hp: i64,
        least: Decimal,
    ) -> Result<bool> {
        if let Some(chance) = self.foregone(attack, defence, boss_hp) {
            return Ok(Decimal::nearest(chance) >= least);
        }
        match self.damage_dealt(attack, defence) {
            Some((mean, deviation)) if boss_hp as f64 > mean => {
                Ok(Decimal::nearest(1.0 / (1.0 + ((boss_hp as f64 - mean) / deviation).powi(2)) + SLACK)
                    >= least)
            }
            _ if self.simulations() > 0 => self.reaches(attack, defence, boss_hp, least.to_f64() - 1e-6),
            _ => Ok(true),
        }
    }

    /// The reach if every roll were its mean. It is quick, and only a guide.
    #[inline]
    pub fn usual_reach(&self, attack: Attack, defence: Defence) -> f64 {
        if let Some(chance) = self.foregone(attack, defence, 1) {
            return if chance > 0.0 { f64::INFINITY } else { 0.0 };
        }
        let life = &self.lives[defence.0 as usize];
        let mean = |blow: usize| self.curves.blows[blow].mean * self.curves.blows[blow].unit as f64;
        mean(attack.0 as usize) * life.hp as f64 / (mean(life.blow) * life.timing.pace.to_f64())
    }

    pub fn reach(&mut self, attack: Attack, defence: Defence, low: i64, high: i64) -> Result<i64> {
        if let Some(chance) = self.foregone(attack, defence, 1) {
            let reach = if chance > 0.0 { i64::MAX } else { -i64::from(defence == Defence::DEAD) };
            return Ok(reach.clamp(low, high));
        }
        if self.needs_certainty {
            return Ok(self.sure_reach(attack, defence).clamp(low, high));
        }
        let (beaten, most) = self.bracket(attack, defence);
        if beaten >= high || most <= low || beaten == most {
            return Ok(beaten.clamp(low, high));
        }
        if high - 1 == low {
            return Ok(if self.reaches(attack, defence, high, self.confidence)? { high } else { low });
        }
        self.narrow(attack, defence, (beaten, most), low, high)
    }

    /// The reach with the worst luck, against a boss that can hurt the player.
    fn sure_reach(&self, Attack(blow): Attack, Defence(life): Defence) -> i64 {
        let life = &self.lives[life as usize];
        let [ours, theirs] = [blow as usize, life.blow].map(|blow| &self.curves.blows[blow]);
        let turns = fixed::defence(life.hp, theirs.most() * theirs.unit, &life.timing);
        fixed::reach(Attack(ours.least() * ours.unit), turns).min(MOST_REACH)
    }

    pub fn beats(&mut self, attack: Attack, defence: Defence, boss_hp: i64) -> Result<bool> {
        Ok(self.reach(attack, defence, boss_hp - 1, boss_hp)? == boss_hp)
    }

    /// Bisects a bracket around the reach until it is one hp, or outside the window.
    fn narrow(
        &mut self,
        attack: Attack,
        defence: Defence,
        bracket: (i64, i64),
        low: i64,
        high: i64,
    ) -> Result<i64> {
        let (mut beaten, mut most) = self.brackets.get(&(attack, defence.0)).copied().unwrap_or(bracket);
        let simulations = self.simulations();
        // Where the bracket says nothing, this is nearly always beaten, and spares the slow fights just within a limit.
        let likely = ((self.usual_reach(attack, defence) / 2.0) as i64).clamp(low + 1, high).min(most);
        if most == MOST_REACH
            && likely > beaten
            && self.drawn.is_some()
            && self.reaches(attack, defence, likely, self.confidence)?
        {
            beaten = likely;
        }
        while beaten < most.min(high) && most > low {
            // Doubling first keeps a loose bracket from asking about a fight far longer than needed.
            let middle = (beaten + 1).midpoint(most).min(beaten.saturating_mul(2) + 16);
            let hp = middle.clamp(low + 1, high);
            if self.reaches(attack, defence, hp, self.confidence)? { beaten = hp } else { most = hp - 1 }
        }
        if self.brackets.len() > MOST_BRACKETS {
            self.brackets.clear();
        }
        // A later boss must not take a simulated bracket for an exact one.
        if self.simulations() == simulations {
            self.brackets.insert((attack, defence.0), (beaten, most));
        }
        Ok(beaten.clamp(low, high))
    }

    fn reaches(&mut self, attack: Attack, defence: Defence, boss_hp: i64, least: f64) -> Result<bool> {
        let reaches = self.exact_chance(attack, defence, boss_hp).map(|chance| chance >= least);
        self.or_drawn(reaches, (attack, defence.0 as usize), |drawn, duel| {
            drawn.reaches(duel, boss_hp, least)
        })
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

    pub fn ending(&mut self, fighter: Fighter, timing: &Timing, boss_hp: i64) -> Result<Ending> {
        let sums = match self.foregone(fighter.attack, fighter.defence, boss_hp) {
            Some(0.0) => Sums::default(),
            _ if boss_hp == 0 => Sums { odds: 1.0, turns: 0.0, hp_left: fighter.body().hp as f64 },
            _ => {
                let life = self.life(fighter.body().guard, fighter.body().hp, timing);
                let sums = self.sums(fighter.attack, life, boss_hp);
                self.or_drawn(sums, (fighter.attack, life), |drawn, duel| drawn.sums(duel, boss_hp))?
            }
        };
        let [turns, hp_left] = [sums.turns, sums.hp_left]
            .map(|sum| if sums.odds > 10.0 * curves::OVER { sum / sums.odds } else { 0.0 });
        if turns >= limits::FIGURE as f64 {
            bail!(Limit: "a fight's mean length is past the limit of {} turns; lower both sides' hp, or raise their hits", grouped(limits::FIGURE));
        }
        Ok(Ending {
            turns: Figure::Mean(Decimal::nearest(turns)),
            hp_left: Figure::Mean(Decimal::nearest(hp_left)),
        })
    }

    fn sums(&mut self, attack: Attack, life: usize, boss_hp: i64) -> Result<Sums> {
        self.curves.make_room();
        if let Some(race) = self.race(attack, life, boss_hp)? {
            return race.run(&mut self.curves, true);
        }
        let boss = self.curves.find(attack.0 as usize, boss_hp);
        self.extend_until_over(boss, life)?;
        let (life, mut sums) = (&self.lives[life], Sums::default());
        let player = self.curves.find(life.blow, life.hp);
        for (before, stands) in life.stands.iter().enumerate().take(self.curves.all[boss].falls.len()) {
            let falls = self.curves.all[boss].falls[before];
            if falls != 0.0 {
                sums.odds += falls * stands;
                sums.turns += falls * stands * (before + 1) as f64;
                sums.hp_left +=
                    falls * life.at_turn(before + 1, |blows| self.curves.left(player, blows, life.hp))?;
            }
        }
        Ok(sums)
    }

    /// The fighter must have some hp. They stop short of a turn that is past a limit.
    pub fn standings(&mut self, fighter: Fighter, timing: &Timing, boss_hp: i64) -> Vec<Standing> {
        let Body { guard, hp } = fighter.body();
        let blows = [fighter.attack.0, guard.blow].map(|blow| blow as usize);
        if boss_hp == 0 || blows.iter().all(|&blow| self.curves.blows[blow].most() == 0) {
            return Vec::new();
        }
        let life = self.life(guard, hp, timing);
        let (life, curves) = (&self.lives[life], &mut self.curves);
        let (boss, player) = (curves.find(blows[0], boss_hp), curves.find(blows[1], hp));
        let (mut standings, mut won) = (Vec::new(), 0.0);
        let mut standing_at = |turn: usize| -> Result<Standing> {
            let (before, after) = (curves.stands(boss, turn as i64 - 1)?, curves.stands(boss, turn as i64)?);
            won += (before - after) * life.at_turn(turn, |blows| curves.stands(player, blows))?;
            let going = after * curves.stands(player, timing.boss_turns_before(turn as i64)[1])?;
            Ok([won, (1.0 - won - going).max(0.0), going].map(Decimal::nearest))
        };
        for standing @ [.., going] in (1..=LOG_TURNS).map_while(|turn| standing_at(turn).ok()) {
            standings.push(standing);
            if going == Decimal::default() {
                break;
            }
        }
        standings
    }
}
