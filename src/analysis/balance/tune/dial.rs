//! One stat of one boss, turned up as far as a share of the budget still buys a win.
//!
//! Without chance a search of the shop is quick, and the value is halved in on. With chance, a search costs as much as
//! hundreds of single fights. So it climbs: take the loadout with the best chance, raise the value as far as that one
//! loadout wins, and search again just past there. The loadout that is best near the edge usually reaches it.

use super::round::{rounded_down, rounded_up};
use crate::analysis::balance::edge::{NoEdge, edge};
use crate::analysis::balance::trial::{Buy, Trial};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Decimal, HP};
use crate::limits;
use std::cell::RefCell;
use std::collections::HashMap;

/// Searches after which a climb gives way to halving.
const MOST_CLIMBS: usize = 12;
/// A simulated fight cannot tell values apart that are within this many percent.
pub const GRAIN: i64 = 5;

pub struct Dial<'d, 'a> {
    pub stat: &'d str,
    pub present: i64,
    pub share: Decimal,
    pub trial_at: &'d dyn Fn(i64) -> Result<Trial<'a>>,
}

/// That share of the boss's budget.
pub fn spend(trial: &Trial, share: Decimal) -> Result<Decimal> {
    let budget = trial.budget()?.unwrap_or_default();
    let micros = i128::from(budget.micros()) * i128::from(share.micros());
    let micros = micros.div_euclid(Decimal::ONE.micros().into());
    Ok(Decimal::from_micros(micros.clamp(-1, Decimal::MAX.micros().into()) as i64))
}

impl Dial<'_, '_> {
    pub fn ends(&self) -> [i64; 2] {
        if self.stat == HP { [1, limits::BOSS_HP] } else { [0, limits::STAT] }
    }

    pub fn edge(&self) -> Result<i64, NoEdge> {
        let failed = |error| NoEdge::Failed(self.present, error);
        let trial = (self.trial_at)(self.present).map_err(failed)?;
        if self.stat == HP && trial.has_staircase() {
            return match spend(&trial, self.share).and_then(|most| trial.most_hp(most)).map_err(failed)? {
                Some(0) => Err(NoEdge::NeverWins),
                Some(hp) if hp < limits::BOSS_HP.into() => Ok(hp as i64),
                _ => Err(NoEdge::AlwaysWins),
            };
        }
        if trial.has_chance()
            && let Some(value) = self.climb()?
        {
            return Ok(value);
        }
        edge(self.present, self.ends(), self.stat != HP, &|value| {
            let trial = (self.trial_at)(value)?;
            trial.has_win(spend(&trial, self.share)?)
        })
    }

    /// `None` if it found no edge, which one in the other direction or at a stat's limit may explain.
    fn climb(&self) -> Result<Option<i64>, NoEdge> {
        let [lowest, highest] = self.ends();
        let (mut win, mut loss, mut value) = (None, None, self.present);
        for _ in 0..MOST_CLIMBS {
            let failed = |error| NoEdge::Failed(value, error);
            let trial = (self.trial_at)(value).map_err(failed)?;
            let found = spend(&trial, self.share).and_then(|most| trial.best_chance(most)).map_err(failed)?;
            let Some(buy) = found.buy else { return Ok(None) };
            let (chance, is_rough) = (buy.chance.value, found.basis == Basis::Simulated);
            let reach = if chance > Decimal::default() { self.reach(&buy, value, is_rough)? } else { None };
            if reach < Some(value) {
                loss = Some(value);
            }
            win = win.max(reach);
            loss = loss.filter(|&loss| Some(loss) > win);

            // Where every good loadout is sure to win, or none can, the best chance says nothing of which is best.
            let is_telling = chance < Decimal::ONE && reach.is_some();
            let next =
                |win: i64| if is_rough { rounded_up(win + 1 + win * GRAIN / 100, GRAIN) } else { win + 1 };
            let is_near = |win: i64| is_rough && is_telling && (value - win).abs() * 100 <= 3 * GRAIN * value;
            value = match (win, loss) {
                (Some(win), _) if is_near(win) || loss.is_some_and(|loss| loss <= next(win)) => {
                    return Ok(Some(win));
                }
                (Some(win), _) if is_telling => next(win),
                (Some(win), Some(loss)) => win.midpoint(loss),
                (Some(win), None) => 2 * win + 1,
                (None, _) if value > lowest => value / 2,
                (None, _) => return Ok(None),
            };
            if value > highest {
                return Ok(None);
            }
        }
        Ok(None)
    }

    /// The edge for one loadout and its play, near `from`.
    fn reach(&self, buy: &Buy, from: i64, is_rough: bool) -> Result<Option<i64>, NoEdge> {
        let snapped = |value| if is_rough { rounded_down(value, GRAIN) } else { value };
        let known = RefCell::new(HashMap::new());
        let wins = |value| {
            let value = snapped(value);
            if let Some(&wins) = known.borrow().get(&value) {
                return Ok(wins);
            }
            // The budget and the stage may read the stat.
            let trial = (self.trial_at)(value)?;
            let is_within = buy.cost <= spend(&trial, self.share)?;
            let wins = is_within && trial.is_legal(&buy.loadout)? && trial.beats(buy)?;
            known.borrow_mut().insert(value, wins);
            Ok(wins)
        };
        match edge(from, self.ends(), false, &wins) {
            Ok(value) => Ok(Some(snapped(value))),
            Err(NoEdge::AlwaysWins) => Ok(Some(self.ends()[1])),
            // One loadout's fight far from the edge may be past a limit that no search would have met.
            Err(NoEdge::Failed(value, error)) if value != from && super::is_of_the_value(&error) => {
                Ok(known.into_inner().into_iter().filter_map(|(value, wins)| wins.then_some(value)).max())
            }
            Err(failure @ NoEdge::Failed(..)) => Err(failure),
            Err(_) => Ok(None),
        }
    }
}
