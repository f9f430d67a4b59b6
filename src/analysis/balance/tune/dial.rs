//! One stat of one boss, turned up as far as a share of the budget still buys a win.
//!
//! Without chance a search of the shop is quick, and the value is halved in on. With chance, a search costs as much as
//! hundreds of single fights. So it climbs: take the loadout with the best chance, raise the value as far as that one
//! loadout wins, and search again just past there. The loadout that is best near the edge usually reaches it.
//! A battle's search costs more still, so it climbs on brief ones, and makes whole ones only near the end.

use super::round::rounded_down;
use crate::analysis::balance::edge::{NoEdge, edge};
use crate::analysis::balance::opponent::{Buy, Opponent};
use crate::combat::Basis;
use crate::error::{ErrorKind, Result};
use crate::game::{Decimal, HP};
use crate::limits;
use std::cell::RefCell;
use std::collections::HashMap;

/// Searches after which a climb gives way to halving.
const MOST_CLIMBS: usize = 12;
/// A simulated fight cannot tell values apart that are within this many percent.
pub const GRAIN: i64 = 4;

/// A brief climb ends when a step is within this many percent.
const NEAR: i64 = 20;
/// Whole searches after it, of simulated fights and of solved ones. They end when a simulated win costs this much of the share.
const MOST_SEARCHES: [usize; 2] = [3, 6];
const NEARLY_ALL: f64 = 0.8;

/// A win at so many times the present value, with only a limit beyond it, is taken for a win at any.
const FAR: i64 = 1_000;
/// How far beyond an edge a bounded search is asked again, in percent.
const AHEAD: [i64; 3] = [130, 180, 250];

struct Climbed {
    edge: Option<i64>,
    basis: Basis,
}

/// The least and the most that a boss's stat may be.
pub fn ends(stat: &str) -> [i64; 2] {
    if stat == HP { [1, limits::BOSS_HP] } else { [0, limits::STAT] }
}

/// The next round value below.
pub fn step_down(value: i64) -> i64 {
    rounded_down(value - 1 - value * GRAIN / 200, GRAIN)
}

pub struct Dial<'d, 'a> {
    pub stat: &'d str,
    pub present: i64,
    pub share: Decimal,
    pub opponent_at: &'d dyn Fn(i64) -> Result<Opponent<'a>>,
}

/// That share of the boss's budget.
pub fn spend(opponent: &Opponent, share: Decimal) -> Result<Decimal> {
    let budget = opponent.budget()?.unwrap_or_default();
    let micros = i128::from(budget.micros()) * i128::from(share.micros());
    let micros = micros.div_euclid(Decimal::ONE.micros().into());
    Ok(Decimal::from_micros(micros.clamp(-1, Decimal::MAX.micros().into()) as i64))
}

impl Dial<'_, '_> {
    /// With whether simulated fights chose the value, whatever a whole search of it then rests on.
    pub fn edge(&self) -> Result<(i64, bool), NoEdge> {
        let failed = |error| NoEdge::Failed(self.present, error);
        let opponent = (self.opponent_at)(self.present).map_err(failed)?;
        if self.stat == HP && opponent.has_staircase() {
            return match spend(&opponent, self.share)
                .and_then(|most| opponent.most_hp(most))
                .map_err(failed)?
            {
                Some(0) => Err(NoEdge::NeverWins),
                Some(hp) if hp < limits::BOSS_HP.into() => Ok((hp as i64, false)),
                _ => Err(NoEdge::AlwaysWins),
            };
        }
        if !opponent.has_staircase() {
            let settled = match self.climb(self.present, true)? {
                exact @ Climbed { basis: Basis::Exact, .. } => exact,
                Climbed { edge, basis } => self.settle(edge.unwrap_or(self.present), basis)?,
            };
            if let Some(value) = settled.edge {
                return Ok((value, settled.basis == Basis::Simulated));
            }
        } else if opponent.has_chance()
            && let Some(value) = self.climb(self.present, false)?.edge
        {
            return Ok((value, false));
        }
        let wins = |value| {
            let opponent = (self.opponent_at)(value)?;
            opponent.has_win(spend(&opponent, self.share)?)
        };
        Ok((edge(self.present, ends(self.stat), self.stat != HP, &wins)?, false))
    }

    /// It finds no edge if there is none, or only one in the other direction.
    fn climb(&self, mut value: i64, is_brief: bool) -> Result<Climbed, NoEdge> {
        let [lowest, highest] = ends(self.stat);
        let (mut win, mut loss, mut basis) = (None, None, Basis::Exact);
        for _ in 0..MOST_CLIMBS {
            let failed = |error| NoEdge::Failed(value, error);
            let opponent = (self.opponent_at)(value).map_err(failed)?;
            let opponent = if is_brief { opponent.briefly() } else { opponent };
            let found = match spend(&opponent, self.share).and_then(|most| opponent.best_chance(most)) {
                Err(error) if is_brief && error.kind() == ErrorKind::Limit => {
                    return Ok(Climbed { edge: win, basis: Basis::None });
                }
                found => found.map_err(failed)?,
            };
            basis = basis.weaker(found.basis);
            let Some(buy) = found.buy else { break };
            // Where every good loadout is sure to win, or none can, an exact best chance says nothing of which is best.
            let (chance, is_rough) = (buy.chance.value, is_brief && found.basis != Basis::Exact);
            let reach = if is_rough || chance > Decimal::default() { self.reach(&buy, value)? } else { None };
            let is_telling = reach.is_some() && (is_rough || chance < Decimal::ONE);
            if reach < Some(value) {
                // Another loadout's chance may round to the same, and win.
                if !is_rough && chance >= opponent.solver.game.rules.confidence {
                    break;
                }
                loss = Some(value);
            }
            win = win.max(reach);
            loss = loss.filter(|&loss| Some(loss) > win);

            let is_near = |win: i64| is_rough && (value - win).abs() * 100 <= NEAR * value;
            value = match (win, loss) {
                (Some(win), _) if is_near(win) || loss == Some(win + 1) => {
                    return Ok(Climbed { edge: Some(win), basis });
                }
                (Some(win), _) if is_telling => win + 1,
                (Some(win), Some(loss)) => win.midpoint(loss),
                (Some(win), None) => 2 * win + 1,
                // Where a fight is hopeless no play is found, so it takes a far easier one to learn it.
                (None, _) if value > lowest => (value / if is_rough { 8 } else { 2 }).max(lowest),
                (None, _) => break,
            };
            if value > highest {
                return if is_rough { Err(NoEdge::AlwaysWins) } else { Ok(Climbed { edge: None, basis }) };
            }
        }
        Ok(Climbed { edge: win.filter(|_| basis != Basis::Exact), basis })
    }

    /// Goes on from a brief climb with whole searches. Few are made, unless they turn out to be exact and light.
    /// Where even single fights were too large for that climb to solve, the rest goes by simulation too.
    fn settle(&self, mut value: i64, of_brief: Basis) -> Result<Climbed, NoEdge> {
        let (mut within, mut failed_at, mut is_rough) = (None, Vec::new(), false);
        for searches in 0.. {
            let failed = |error| NoEdge::Failed(value, error);
            let opponent = (self.opponent_at)(value).map_err(failed)?;
            let (found, most) =
                (opponent.answer().map_err(failed)?, spend(&opponent, self.share).map_err(failed)?);
            if found.basis == Basis::Exact && (found.is_light || of_brief != Basis::Simulated) {
                return self.climb(value, false);
            }
            is_rough = found.basis == Basis::Simulated || of_brief == Basis::Simulated;
            if let Some(buy) = found.buy.filter(|buy| buy.cost <= most) {
                within = Some(value);
                if is_rough && buy.cost.to_f64() >= NEARLY_ALL * most.to_f64() {
                    break;
                }
            }
            failed_at.extend(Some(value).filter(|&value| within != Some(value)));
            let is_last = searches + 1 >= MOST_SEARCHES[usize::from(!is_rough)];
            if let Some(within) = within.filter(|_| is_last) {
                // The searches have missed a win that a climb had, and the last that they found is far below.
                if is_rough && searches < MOST_SEARCHES[0] && (value - within) * 100 > NEAR * value {
                    value = rounded_down(within.midpoint(value), GRAIN);
                    continue;
                }
                break;
            }
            let opponent = opponent.simulated();
            let opponent =
                if is_rough && found.basis != Basis::Simulated { opponent.briefly() } else { opponent };
            let best = opponent.best_chance(most).map_err(failed)?.buy;
            let Some(reach) = best.map(|buy| self.reach(&buy, value)).transpose()?.flatten() else { break };
            // The search for the cheapest win has just missed that loadout, so it gets a little more room.
            let next = if within == Some(value) { reach } else { reach.min(step_down(value)) };
            let grain = if is_rough { GRAIN } else { 0 };
            let is_gain = |next: i64| within.is_none_or(|within| next > within + within * grain / 100);
            let next = if !is_rough && !is_gain(next) { self.looking_ahead(value)? } else { next };
            if !is_gain(next) || next < ends(self.stat)[0] || failed_at.contains(&next) {
                break;
            }
            value = next;
            if is_last {
                break;
            }
        }
        let edge = within.or((value != self.present).then_some(value)).ok_or(NoEdge::NeverWins)?;
        Ok(Climbed { edge: Some(edge), basis: if is_rough { Basis::Simulated } else { Basis::Bounded } })
    }

    /// The furthest edge among the best loadouts for far greater values, which a bounded search may have passed over.
    fn looking_ahead(&self, value: i64) -> Result<i64, NoEdge> {
        let mut furthest = value;
        for ahead in AHEAD.map(|percent| (value * percent / 100 + 1).min(ends(self.stat)[1])) {
            let best = (self.opponent_at)(ahead)
                .map(Opponent::simulated)
                .and_then(|opponent| opponent.best_chance(spend(&opponent, self.share)?));
            if let Some(buy) = best.map_err(|error| NoEdge::Failed(ahead, error))?.buy {
                furthest = furthest.max(self.reach(&buy, ahead)?.unwrap_or(value));
            }
        }
        Ok(furthest)
    }

    /// The edge for one loadout and its play, near `from`.
    fn reach(&self, buy: &Buy, mut from: i64) -> Result<Option<i64>, NoEdge> {
        let snapped = |value| if buy.play.is_some() { rounded_down(value, GRAIN) } else { value };
        let known = RefCell::new(HashMap::new());
        let wins = |value| {
            let value = snapped(value);
            if let Some(&wins) = known.borrow().get(&value) {
                return Ok(wins);
            }
            // The budget and the stage may read the stat.
            let opponent = (self.opponent_at)(value)?;
            let opponent = if buy.play.is_some() { opponent.briefly() } else { opponent };
            let is_within = buy.cost <= spend(&opponent, self.share)?;
            let wins = is_within && opponent.is_legal(&buy.loadout)? && opponent.beats(buy)?;
            known.borrow_mut().insert(value, wins);
            Ok(wins)
        };
        loop {
            let (value, error) = match edge(from, ends(self.stat), false, &wins) {
                Ok(value) => return Ok(Some(snapped(value))),
                Err(NoEdge::AlwaysWins) => return Ok(Some(ends(self.stat)[1])),
                Err(NoEdge::Failed(value, error)) if value != from && super::is_of_the_value(&error) => {
                    (value, error)
                }
                Err(failure @ NoEdge::Failed(..)) => return Err(failure),
                Err(_) => return Ok(None),
            };
            // A long stride may land past a limit that is far from the edge. It goes on in short ones, which
            // spares a search of the whole shop at values that large.
            from = match known.borrow().iter().filter_map(|(&value, wins)| wins.then_some(value)).max() {
                Some(last) if last / FAR > self.present => return Err(NoEdge::AlwaysWins),
                Some(last) if last > from => last,
                Some(_) if value > from + from / 16 => return Err(NoEdge::Failed(value, error)),
                last => return Ok(last),
            };
        }
    }
}
