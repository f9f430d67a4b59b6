//! The most hp that a fighter beats, from bounds on what it deals and as few chances as they leave to work out.

use super::{Blow, Odds};
use crate::combat::SLACK;
use crate::combat::duel::fighter::{Attack, Defence};
use crate::combat::duel::fixed;
use crate::error::Result;
use crate::game::Decimal;
use crate::limits;

const MOST_REACH: i64 = limits::BOSS_HP * 1_000;
const MOST_BRACKETS: usize = 1 << 20;

impl Odds {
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
}
