//! One boss, fitted to a share of its budget and a number of turns.
//!
//! A boss that fits is left alone, and one stat is changed before two. With two, one of them (hp, if it is there) is
//! always turned to the edge of the share, and the other decides how long that fight is.

use super::dial::{Dial, GRAIN, ends, spend, step_down};
use super::round::{round_below, rounded_down, rounded_up};
use super::subject::{Edit, Subject, edited};
use super::{Tuning, is_of_the_value};
use crate::analysis::balance::edge::NoEdge;
use crate::analysis::balance::opponent::{Found, Opponent};
use crate::combat::{Basis, Figure};
use crate::error::{Error, Result};
use crate::game::{Decimal, Enemy, HP, Range};
use crate::limits;
use crate::search::Loadout;
use std::collections::BTreeMap;

/// Values of the second stat that are tried, where fights are exact and where they are simulated.
const MOST_TRIES: [usize; 2] = [20, 3];
/// Hp values near a fit that are looked at for an item's sake, in a duel and in a battle.
const NEARBY_HP: [u64; 2] = [300, 6];
/// How far a value may be rounded, in percent.
const ROUNDING: i64 = 10;
/// A search that is not exact may miss the win that set the edge. The value then steps down this often.
const MOST_STEPS_DOWN: usize = 3;

/// For each stat that is tuned; `None` leaves it as it is.
pub type Values = [Option<i64>; 2];

/// The cheapest win against a boss.
#[derive(Debug, Clone, Copy)]
pub struct Reached {
    pub cost: Decimal,
    pub budget: Decimal,
    pub turns: Figure,
    pub basis: Basis,
}

impl Reached {
    pub fn share(&self) -> Option<Decimal> {
        (self.budget > Decimal::default())
            .then(|| Decimal::nearest(self.cost.to_f64() / self.budget.to_f64()))
    }
}

/// Values at which the share of the budget buys a win.
#[derive(Debug, Clone)]
pub struct Fit {
    pub values: Values,
    pub loadout: Loadout,
    pub reached: Reached,
    /// By how much the cost and the turns miss what was asked, as a sum of logarithms. It is 0 if they do not.
    pub misfit: f64,
}

/// Why the share of the budget buys no win.
#[derive(Debug)]
pub enum Miss {
    NoEdge(NoEdge),
    NoBudget,
    NoFoeOfItsOwn,
    /// A bounded search found no win within the share, and did not prove that there is none.
    WithinBounds,
    TooLarge(Error),
}

pub struct Fitter<'f, 'a> {
    pub opponent: Opponent<'a>,
    /// With the changes of the bosses before it.
    pub enemy: Enemy,
    pub subject: &'f Subject,
    pub tuning: &'f Tuning,
}

fn with(mut values: Values, which: usize, value: i64) -> Values {
    values[which] = Some(value);
    values
}

impl<'a> Fitter<'_, 'a> {
    pub fn edits(&self, values: Values) -> Vec<Edit> {
        let changed = self.tuning.stats.iter().zip(values).filter_map(|(stat, value)| Some((stat, value?)));
        changed.flat_map(|(stat, value)| self.subject.edits(&self.enemy, stat, value)).collect()
    }

    fn opponent_at(&self, values: Values) -> Result<Opponent<'a>> {
        Ok(self.opponent.against(edited(&self.enemy, &self.edits(values))?))
    }

    fn present(&self, which: usize) -> i64 {
        self.subject.present(&self.enemy, &self.tuning.stats[which])
    }

    /// The cheapest win, if it is within the share, and what the search rests on.
    fn tried(&self, values: Values) -> Result<(Option<Fit>, Basis)> {
        let opponent = self.opponent_at(values)?;
        let most = spend(&opponent, self.tuning.share)?;
        // Only an exact search finds the same win with a cap as a sweep will without one.
        let Found { buy, basis, .. } = if opponent.has_staircase() {
            match opponent.cheapest_win(most)? {
                found if found.basis == Basis::Exact => found,
                _ => opponent.answer()?,
            }
        } else {
            opponent.answer()?
        };
        let Some(buy) = buy.filter(|buy| buy.cost <= most) else { return Ok((None, basis)) };
        let turns = opponent.turns(&buy)?;
        let reached =
            Reached { cost: buy.cost, budget: opponent.budget()?.unwrap_or_default(), turns, basis };
        Ok((Some(Fit { values, loadout: buy.loadout, reached, misfit: self.tuning.misfit(&reached) }), basis))
    }

    /// With one stat turned to its edge, and the other as in `from`.
    fn at_edge(&self, from: Values, which: usize) -> Result<Result<Fit, NoEdge>> {
        let opponent_at = |value| self.opponent_at(with(from, which, value));
        let (stat, present) = (&self.tuning.stats[which], self.present(which));
        let dial = Dial { stat, present, share: self.tuning.share, opponent_at: &opponent_at };
        let (mut value, is_simulated) = match dial.edge() {
            Err(NoEdge::Failed(value, error))
                if (value == present && from == Values::default()) || !is_of_the_value(&error) =>
            {
                return Err(error);
            }
            Err(no_edge) => return Ok(Err(no_edge)),
            Ok(edge) => edge,
        };
        for _ in 0..=MOST_STEPS_DOWN {
            if let Some(mut fit) = self.tried(with(from, which, value))?.0 {
                if is_simulated {
                    fit.reached.basis = Basis::Simulated;
                }
                return Ok(Ok(fit));
            }
            value = step_down(value);
            if value < ends(stat)[0] {
                break;
            }
        }
        Ok(Err(NoEdge::NeverWins))
    }

    /// Whether the bounds leave it open that the boss is within its share as it is. A far lower floor tells nothing.
    fn may_be_within(&self) -> Result<bool> {
        let (found, most) =
            (self.opponent.against(self.enemy.clone()).answer()?, spend(&self.opponent, self.tuning.share)?);
        Ok(found.floor.is_some_and(|floor| (most.micros() / 2..=most.micros()).contains(&floor.micros()))
            && found.buy.is_none_or(|buy| buy.cost > most))
    }

    /// `earlier` is the fit under other prices, which is kept while it serves.
    pub fn fit(&self, earlier: Option<&Fit>) -> Result<Result<Fit, Miss>> {
        if self.opponent.budget()?.is_none() {
            return Ok(Err(Miss::NoBudget));
        }
        if self.subject.foes.is_empty() {
            return Ok(self.tried(Values::default())?.0.ok_or(Miss::NoFoeOfItsOwn));
        }
        if let Some(earlier) = earlier
            && let Some(fit) = self.tried(earlier.values)?.0.filter(|fit| fit.misfit <= earlier.misfit)
        {
            return Ok(Ok(fit));
        }
        let fit =
            if self.tuning.is_plain() { self.at_edge(Values::default(), 0)? } else { self.within_band()? };
        Ok(match fit {
            Ok(fit) if fit.reached.basis == Basis::Bounded && self.may_be_within()? => {
                Err(Miss::WithinBounds)
            }
            fit => fit.map_err(Miss::NoEdge),
        })
    }

    fn within_band(&self) -> Result<Result<Fit, NoEdge>> {
        let (unchanged, basis) = self.tried(Values::default())?;
        let is_rough = basis != Basis::Exact && !self.opponent.has_staircase();
        let (mut fits, mut failure) = (Vec::from_iter(unchanged), None);
        let is_done = |fits: &[Fit]| fits.iter().any(|fit| fit.misfit == 0.0);
        if is_done(&fits) {
            return Ok(Ok(fits.remove(0)));
        }
        let first = self.tuning.stats.iter().position(|stat| stat == HP).unwrap_or(0);
        let alone = self.at_edge(Values::default(), first)?;
        let start = lean(&alone, self.tuning);
        match alone {
            Ok(fit) => fits.push(fit),
            Err(no_edge) => failure = Some(no_edge),
        }
        if self.tuning.stats.len() == 2 {
            if !(is_rough && is_done(&fits)) {
                fits.extend(self.at_edge(Values::default(), 1 - first)?);
            }
            if !is_done(&fits) {
                self.try_both(first, start, MOST_TRIES[usize::from(is_rough)], &mut fits)?;
            }
        }
        let rank = |fit: &Fit| (fit.misfit, self.distance(fit.values));
        let best = fits.into_iter().reduce(|best, fit| if rank(&fit) < rank(&best) { fit } else { best });
        match best {
            Some(fit) if is_rough => Ok(Ok(fit)),
            Some(fit) => self.rounded(fit, first).map(Ok),
            None => Ok(Err(failure.unwrap_or(NoEdge::NeverWins))),
        }
    }

    /// How many stats change, and then by how much.
    fn distance(&self, values: Values) -> (usize, f64) {
        let ratios =
            (0..2).filter_map(|which| Some((1 + values[which]?) as f64 / (1 + self.present(which)) as f64));
        (ratios.clone().count(), ratios.map(|ratio| libm::log(ratio).abs()).sum())
    }

    /// Tries values of the stat that is not `first`, until the fight at `first`'s edge has the right length.
    /// `start` is how that fight leans as the stat is now.
    fn try_both(&self, first: usize, start: f64, tries: usize, fits: &mut Vec<Fit>) -> Result<()> {
        let second = 1 - first;
        // With hp at its edge, a fight lasts as long as the player does, so more of most stats shortens it.
        let way = if self.tuning.stats[first] == HP { 1.0 } else { -1.0 };
        let mut leans = BTreeMap::from([(self.present(second), way * start)]);
        for _ in 0..tries {
            let Some(value) = next_value(&leans) else { break };
            let fit = self.at_edge(with(Values::default(), second, value), first)?;
            leans.insert(value, way * lean(&fit, self.tuning));
            fits.extend(fit);
            if fits.last().is_some_and(|fit| fit.misfit == 0.0) {
                break;
            }
        }
        Ok(())
    }

    /// With the value that is at its edge made as round as it can be while it fits as well.
    fn rounded(&self, fit: Fit, first: usize) -> Result<Fit> {
        let which = if fit.values[first].is_some() { first } else { 1 - first };
        let Some(value) = fit.values[which] else { return Ok(fit) };
        let mut unchanged = fit.values;
        unchanged[which] = None;
        let is_near = (value - value * ROUNDING / 100..=value).contains(&self.present(which));
        let rounder = round_below(value, ROUNDING).filter(|&round| round != value);
        for values in
            is_near.then_some(unchanged).into_iter().chain(rounder.map(|round| with(unchanged, which, round)))
        {
            if let Some(round) = self.tried(values)?.0.filter(|round| round.misfit <= fit.misfit) {
                return Ok(round);
            }
        }
        Ok(fit)
    }

    /// The fit with another hp, at which the cheapest win holds the item at `position`.
    pub fn needing(&self, fit: &Fit, position: usize) -> Result<Option<Fit>> {
        let hp_stat = self.tuning.stats.iter().position(|stat| stat == HP);
        let Some(which) = hp_stat.filter(|_| !self.enemy.is_encounter()) else { return Ok(None) };
        let opponent = self.opponent_at(fit.values)?;
        let near =
            Range::span((opponent.boss_hp / 2).max(1), (opponent.boss_hp * 3 / 2).min(limits::BOSS_HP));
        let near = near.thinned(NEARBY_HP[usize::from(!opponent.has_staircase())]);
        let holds_it = |loadout: &Loadout| loadout.positions.contains(&position);
        let most = spend(&opponent, self.tuning.share)?;
        for (hp, cost, loadout) in opponent.wins_along(&near)?.into_iter().rev() {
            if cost > most || !holds_it(&loadout) {
                continue;
            }
            let value =
                round_below(*hp.end(), ROUNDING).find(|value| hp.contains(value)).unwrap_or(*hp.end());
            let fit = self.tried(with(fit.values, which, value))?.0;
            if let Some(fit) = fit.filter(|fit| fit.misfit == 0.0 && holds_it(&fit.loadout)) {
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }

    /// The turns of the cheapest win before any change or, if there was none, what the present pace would have taken.
    pub fn old_turns(&self, fit: &Fit) -> Result<f64> {
        let was = if fit.reached.basis == Basis::Exact {
            self.opponent.clone()
        } else {
            self.opponent.clone().briefly()
        };
        Ok(match was.cheapest_win(Decimal::MAX)?.buy {
            Some(buy) => self.opponent.turns(&buy)?.to_f64(),
            None => {
                fit.reached.turns.to_f64() * self.opponent.boss_hp as f64
                    / self.opponent_at(fit.values)?.boss_hp as f64
            }
        })
    }
}

/// The logarithm of how many times too long a fight is; negative if it is too short, and 0 if neither.
fn lean(fit: &Result<Fit, NoEdge>, tuning: &Tuning) -> f64 {
    match fit {
        Ok(fit) => tuning.lean(fit.reached.turns),
        Err(NoEdge::NeverWins) => -1.0,
        Err(_) => 1.0,
    }
}

/// The next value to try, given how each so far leans: a positive lean asks for more.
fn next_value(leans: &BTreeMap<i64, f64>) -> Option<i64> {
    let is_new = |value: &i64| (0..=limits::STAT).contains(value) && !leans.contains_key(value);
    let (&nearest, &least) = leans.iter().min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let too_low = leans.iter().rfind(|(_, lean)| **lean > 0.0);
    let too_high =
        leans.iter().find(|(value, lean)| **lean < 0.0 && too_low.is_none_or(|low| *value > low.0));
    // Armor makes the turns change faster than the damage, so a step is the root of the lean, and a little more.
    let factor = |lean: f64| libm::exp((0.1 + lean.abs() / 2.0).min(0.7));
    let guess = match (too_low, too_high) {
        _ if least == 0.0 => None,
        (Some((&low, _)), Some((&high, _))) => {
            let middle = low.midpoint(high);
            Some(rounded_down(middle, GRAIN)).filter(|&round| round > low).or(Some(middle))
        }
        (Some((&low, &lean)), None) => Some(rounded_up((low as f64 * factor(lean)) as i64 + 1, GRAIN)),
        (None, Some((&high, &lean))) => Some(rounded_down((high as f64 / factor(lean)) as i64, GRAIN)),
        (None, None) => None,
    };
    // Where the length is right or jumps past what is right, a value close by may meet another loadout.
    let stride = (nearest * GRAIN / 100).max(1);
    let close_by =
        (1..=leans.len() as i64).flat_map(|steps| [nearest + steps * stride, nearest - steps * stride]);
    guess.into_iter().chain(close_by).find(is_new)
}
