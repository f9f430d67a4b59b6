//! How one duel goes: its mean length, the hp that a win leaves, and the odds turn by turn.

use super::race::Sums;
use super::{Odds, curves};
use crate::combat::duel::fighter::{Attack, Body, Fighter, Timing};
use crate::combat::{Ending, Figure};
use crate::error::{Result, bail};
use crate::game::Decimal;
use crate::limits;
use crate::words::grouped;

const LOG_TURNS: usize = 1_000;

/// The chances that the fight is won, lost and still going, once the player's next turn and any boss's turn due with it are over.
pub type Standing = [Decimal; 3];

impl Odds {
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
