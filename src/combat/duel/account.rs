//! One loadout's duel in full, for a person.

use super::evaluator::Evaluator;
use super::fighter::{Attack, Defence, Lead, Timing};
use super::fixed;
use super::odds::{Odds, Standing};
use super::replay::{Duelist, Turn, replay};
use super::striker::{Amount, Striker};
use crate::combat::{Chance, Ending};
use crate::error::Result;
use crate::formula::Number;
use crate::game::{Decimal, Side};

/// What one side does in a turn.
#[derive(Debug, Clone)]
pub struct Hits {
    /// The least and the most that a strike takes when it lands; zero if none can.
    pub least: i64,
    pub most: i64,
    /// `None` without chance: the mean of a strike that lands, and how often one does.
    pub mean_and_odds: Option<(Decimal, Decimal)>,
    /// The least and the most strikes in a turn.
    pub strikes: (i64, i64),
    pub delay: Number,
    pub may_miss: bool,
}

impl Hits {
    fn of(striker: &mut Striker, totals: &[i64], odds: Option<&Odds>) -> Result<Self> {
        let delay = striker.delay(totals)?.clone();
        let [hit, strikes] = striker.amounts(totals, odds)?;
        let (most, most_strikes) = (hit.most(), strikes.most());
        let (Amount::Rolled { outcomes: hit, .. }, Amount::Rolled { outcomes: strikes, .. }) = (hit, strikes)
        else {
            return Ok(Self {
                least: most,
                most,
                mean_and_odds: None,
                strikes: (most_strikes, most_strikes),
                delay,
                may_miss: false,
            });
        };
        let landed = &hit[usize::from(hit[0].0 == 0)..];
        let odds: f64 = landed.iter().map(|(_, odds)| odds).sum();
        let total: f64 = landed.iter().map(|&(damage, odds)| damage as f64 * odds).sum();
        Ok(Self {
            least: landed.first().map_or(0, |(damage, _)| *damage),
            most,
            mean_and_odds: Some((Decimal::nearest(total / odds), Decimal::nearest(odds))),
            strikes: (strikes[0].0, most_strikes),
            delay,
            may_miss: landed.len() < hit.len(),
        })
    }

    /// The least and the most that a turn deals.
    fn extremes(&self) -> [i64; 2] {
        [if self.may_miss { 0 } else { self.least * self.strikes.0 }, self.most * self.strikes.1]
    }
}

pub enum Log {
    Turns(Box<dyn Iterator<Item = Turn>>),
    /// It stops when the fight is as good as over, or else at a limit.
    Standings(Vec<Standing>),
}

#[derive(Debug, Clone)]
pub struct Account {
    pub is_win: bool,
    pub chance: Chance,
    pub unrounded_chance: f64,
    pub ending: Ending,
    /// The player's, then the boss's.
    pub hits: [Hits; 2],
    /// The chance that the player goes first when both are due.
    pub lead: Decimal,
    /// After any potions.
    pub boss_hp: i64,
    pub player_hp: i64,
    timing: Timing,
    standings: Vec<Standing>,
}

impl Evaluator<'_> {
    /// With chance, the log is worked out only if `wants_log`.
    pub fn account(&mut self, totals: &[i64], boss_hp: i64, wants_log: bool) -> Result<Account> {
        let (fighter, simulations) = (self.fighter(totals)?, self.simulations());
        let (defence, body) = (fighter.defence, fighter.body());
        let timing = self.timings[body.guard.timing as usize].clone();
        let standings = match &mut self.odds {
            Some(odds) if wants_log && defence != Defence::DEAD => odds.standings(fighter, &timing, boss_hp),
            _ => Vec::new(),
        };
        let chance = self.chance(fighter, boss_hp)?;
        let unrounded_chance = match &mut self.odds {
            Some(odds) => odds.chance(fighter.attack, defence, boss_hp)?.clamp(0.0, 1.0),
            None => chance.to_f64(),
        };
        let (is_win, ending) = (self.beats(fighter, boss_hp)?, self.ending(fighter, boss_hp)?);
        Ok(Account {
            is_win,
            chance: self.with_basis(chance, simulations),
            unrounded_chance,
            ending,
            hits: [
                Hits::of(&mut self.player, totals, self.odds.as_ref())?,
                Hits::of(&mut self.boss, totals, self.odds.as_ref())?,
            ],
            lead: match timing.lead {
                Lead::Rolled(bits) => Decimal::nearest(f64::from_bits(bits)),
                lead => u32::from(lead == Lead::Player).into(),
            },
            boss_hp,
            player_hp: body.hp,
            timing,
            standings,
        })
    }
}

impl Account {
    pub fn has_chance(&self) -> bool {
        self.hits[0].mean_and_odds.is_some()
    }

    /// Whether the worst luck and the best end alike, which a rounded chance cannot show.
    pub fn is_foregone(&self) -> bool {
        let [[least_dealt, most_dealt], [least_taken, most_taken]] = self.hits.each_ref().map(Hits::extremes);
        let wins = |dealt, taken, if_rolled| {
            let lead = if matches!(self.timing.lead, Lead::Rolled(_)) { if_rolled } else { self.timing.lead };
            let defence = match self.player_hp {
                ..=0 => Defence::DEAD,
                _ if taken == 0 => Defence::ENDLESS,
                hp => fixed::defence(hp, taken, &Timing { lead, ..self.timing.clone() }),
            };
            fixed::reach(Attack(dealt), defence) >= self.boss_hp
        };
        most_taken == 0
            || wins(least_dealt, most_taken, Lead::Boss) == wins(most_dealt, least_taken, Lead::Player)
    }

    pub fn is_lead_rolled(&self) -> bool {
        matches!(self.timing.lead, Lead::Rolled(_))
    }

    /// Whether the fight can at all be won, lost or still going at this line of the log.
    pub fn may_stand(&self, turn: i64) -> [bool; 3] {
        let turns_to_fell = |hp: i64, hits: &Hits| {
            let [least, most] = hits.extremes();
            [most, least].map(|dealt| if dealt > 0 { (hp + dealt - 1) / dealt } else { i64::MAX })
        };
        let [soonest_win, latest_win] = turns_to_fell(self.boss_hp, &self.hits[0]);
        let [soonest_fall, latest_fall] = turns_to_fell(self.player_hp, &self.hits[1]);
        let [boss_leads, player_leads] = [Lead::Boss, Lead::Player].map(|lead| self.timing.lead == lead);
        let blows_before =
            |turn, is_second: bool| self.timing.boss_turns_before(turn)[usize::from(is_second)];
        let blows_so_far = blows_before(turn, true);
        [
            soonest_win <= turn && blows_before(soonest_win, boss_leads) < latest_fall,
            soonest_fall
                <= if latest_win > turn { blows_so_far } else { blows_before(latest_win, !player_leads) },
            latest_win > turn && blows_so_far < latest_fall,
        ]
    }

    /// What a duel without chance leaves the boss.
    pub fn boss_hp_left(&self) -> i64 {
        let dealt = self.ending.turns.rounded().saturating_mul(self.hits[0].most * self.hits[0].strikes.1);
        (self.boss_hp - dealt).max(0)
    }

    pub fn log(&self) -> Log {
        if self.has_chance() {
            return Log::Standings(self.standings.clone());
        }
        let duelist =
            |hp, hits: &Hits| Duelist { hp, damage: hits.most * hits.strikes.1, delay: hits.delay.clone() };
        let sides = [duelist(self.player_hp, &self.hits[0]), duelist(self.boss_hp, &self.hits[1])];
        Log::Turns(Box::new(replay(sides, if self.lead == Decimal::ONE { Side::Player } else { Side::Boss })))
    }
}
