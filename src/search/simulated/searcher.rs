//! A searcher's answers from simulated trials. The shopper finds candidates, and each is then settled: solved, or measured.

use super::memory::{Findings, Question};
use super::proposals::Demand;
use super::shopper::{Aim, Learnt, Shopper, Trial};
use crate::combat::{Basis, Evaluator, Matchup, PlayPlan};
use crate::error::{ErrorKind, Result, error};
use crate::game::{Decimal, Odds, Tactic};
use crate::limits;
use crate::search::forecast::FirstAnswer;
use crate::search::goal::Wish;
use crate::search::pruned::NO_WIN;
use crate::search::shop::racks::Racks;
use crate::search::strategy::Strategy;
use crate::search::{Goal, Loadout, Pick, Searcher, Standing};
use itertools::Itertools;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

/// The parts of one boss's work that go to finding the cheapest win, and to each other question.
const CHEAPEST: f64 = 0.45;
const BEST: f64 = 0.12;
const ANY_WIN: f64 = 0.07;
const FIRST_ANSWER: f64 = 0.07;
const ONE_ITEM: f64 = 0.006;
/// Where fights are quick, the cheapest win gets only the work of so many. Each try at settling it gets one part in so many of that.
const MOST_FIGHTS: f64 = 450_000.0;
const SETTLING: u64 = 12;
/// The part of it in which only the play is learnt.
const PLAY_FIRST: f64 = 0.3;
/// One exact solution may take this part, and with it all that are near the cheapest win.
const ONE_SOLUTION: f64 = 0.15;
/// Candidates that are measured before the search gives up on a win.
const ATTEMPTS: usize = 6;
/// Points of a frontier below the cheapest win, and as many above.
const FRONTIER_POINTS: i64 = 5;
/// A loadout that has been settled. It has rows unless it was solved exactly.
pub(super) type Settled = (Trial, Option<Vec<Tactic>>);

/// What a searcher keeps about the boss last met.
#[derive(Default)]
pub struct Trials {
    pub(super) matchup: Matchup,
    pub(super) listed: Option<Vec<Pick>>,
    /// Whether the exact search has been given up.
    pub is_simulating: bool,
    /// What the exact search that is under way may take, in terms.
    pub exact_work: u64,
    /// What guides it, on its second try.
    pub first_answer: Option<FirstAnswer>,
    /// Whether one loadout's fight may be small enough to solve.
    is_solvable: bool,
}

impl Trials {
    pub fn meet(&mut self, matchup: &Matchup, odds: Odds) {
        let is_simulating = odds == Odds::Simulated;
        *self = Self {
            matchup: matchup.clone(),
            listed: None,
            exact_work: 0,
            first_answer: None,
            is_simulating,
            is_solvable: !is_simulating,
        };
    }
}

impl<'a> Searcher<'a> {
    fn part(&self, part: f64) -> u64 {
        (self.plan.share_of_work as f64 * part) as u64
    }

    fn confidence(&self) -> f64 {
        self.plan.solver.game.rules.confidence.to_f64()
    }

    /// `None` if no loadout is legal. `learnt` is what the shopper starts with, and is left with what it learns.
    fn shop<T>(
        &mut self,
        boss_hp: i64,
        learnt: &mut Option<Learnt>,
        work: impl FnOnce(&mut Shopper<'_, 'a>, &PlayPlan) -> Result<T>,
    ) -> Result<Option<T>> {
        let Evaluator::Battle(battle) = &mut self.evaluator else {
            return Err(error!("a duel is never simulated"));
        };
        let racks = Racks::new(self.plan.solver, &self.trials.matchup);
        let Some((mut shopper, plan)) =
            Shopper::new(racks, battle, (boss_hp, self.plan.share_of_work), learnt.take())?
        else {
            return Ok(None);
        };
        let result = work(&mut shopper, &plan)?;
        *learnt = Some(shopper.learnt);
        Ok(Some(result))
    }

    /// Whether the loadout wins and the work that it took, if that can be solved within `work`. Once one cannot, no other is tried.
    fn solved(&mut self, loadout: &Loadout, boss_hp: i64, work: u64) -> Result<Option<(bool, u64)>> {
        let (solver, odds) = (self.plan.solver, self.plan.solver.game.rules.odds);
        if !self.trials.is_solvable {
            return Ok(None);
        }
        let (fighter, boss_hp) =
            (self.evaluator.fighter(&solver.totals(loadout))?, solver.opening_of(loadout)?.on(boss_hp));
        self.evaluator.set_odds(Odds::Exact);
        self.evaluator.allow_work(if odds == Odds::Exact { u64::MAX } else { work });
        let solved =
            self.evaluator.chance(fighter, boss_hp).and_then(|_| self.evaluator.beats(fighter, boss_hp));
        self.evaluator.set_odds(odds);
        let spent = self.evaluator.work();
        self.evaluator.allow_work(u64::MAX);
        match solved {
            Err(error) if error.kind() == ErrorKind::Limit && odds == Odds::Auto => {
                self.trials.is_solvable = false;
                Ok(None)
            }
            solved => solved.map(|is_win| Some((is_win, spent))),
        }
    }

    /// Makes the evaluator judge a loadout as it was settled, and returns its pick.
    fn adopt(&mut self, (trial, rows): &Settled, boss_hp: i64) -> Result<Pick> {
        let (solver, basis) =
            (self.plan.solver, if rows.is_some() { Basis::Simulated } else { Basis::Bounded });
        if let (Some(rows), Evaluator::Battle(battle)) = (rows, &mut self.evaluator) {
            battle.adopt(
                &solver.totals(&trial.loadout),
                solver.opening_of(&trial.loadout)?.on(boss_hp),
                rows.clone(),
            )?;
        }
        self.stand(self.standing().and(Standing { wins: basis, others: basis }));
        Ok(self.pick_of(&trial.loadout, trial.cost, 0))
    }

    /// Solves a trial, or else gives it its rows.
    fn settle(
        &mut self,
        trial: Trial,
        boss_hp: i64,
        learnt: &mut Option<Learnt>,
        work: u64,
    ) -> Result<Settled> {
        if self.solved(&trial.loadout, boss_hp, self.part(ONE_SOLUTION))?.is_some() {
            return Ok((trial, None));
        }
        let rows = self.shop(boss_hp, learnt, |shopper, _| shopper.rows(&trial, work))?;
        Ok((trial, rows))
    }

    fn wins(&mut self, settled: &Settled, boss_hp: i64) -> Result<bool> {
        let entrant = self.adopt(settled, boss_hp).and_then(|pick| self.entrant(pick))?;
        self.evaluator.allow_work(u64::MAX);
        self.evaluator.beats(entrant.fighter, entrant.opening.on(boss_hp))
    }

    /// `None` if no loadout is legal.
    fn findings(&mut self, boss_hp: i64) -> Result<Option<Arc<Findings>>> {
        let (question, memory) =
            ((self.trials.matchup.clone(), boss_hp, self.plan.share_of_work), &self.plan.solver.memory);
        if let Some(findings) = memory.findings.get(&question) {
            self.trials.is_solvable = findings.is_solvable;
            return Ok(Some(findings));
        }
        self.trials.is_solvable = self.plan.solver.game.rules.odds != Odds::Simulated;
        let Some(findings) = self.find_cheapest_win(boss_hp)?.map(Arc::new) else { return Ok(None) };
        memory.findings.keep(question, findings.clone());
        Ok(Some(findings))
    }

    fn exact_search(&self, boss_hp: i64) -> (Discriminant<Strategy>, Question) {
        (discriminant(self.strategy), (self.trials.matchup.clone(), boss_hp, self.plan.effort.terms))
    }

    /// If the same exact search has already run out of work, the cost in millionths that it came to.
    pub(in crate::search) fn floor_of_failure(&self, boss_hp: i64) -> Option<i64> {
        self.plan.may_simulate().then(|| self.plan.solver.memory.failures.get(&self.exact_search(boss_hp)))?
    }

    pub(in crate::search) fn remember_failure(&self, boss_hp: i64, floor: i64) {
        self.plan.solver.memory.failures.keep(self.exact_search(boss_hp), floor);
    }

    /// Where a climb towards the cheapest win ends, and the work that it was given, which is `most` at most.
    fn climbed(
        &mut self,
        boss_hp: i64,
        most: u64,
        learnt: &mut Option<Learnt>,
    ) -> Result<Option<(Trial, u64)>> {
        let effort = self.plan.share_of_work as f64 / limits::BOSS_TERMS as f64;
        let climbed = self.shop(boss_hp, learnt, |shopper, plan| {
            let Some(even) = shopper.evenly_matched(plan)? else { return Ok(None) };
            let work = shopper.work_of((effort * MOST_FIGHTS) as u64).clamp(most / 4, most);
            let start = shopper.learn_play(even, (work as f64 * PLAY_FIRST) as u64)?;
            Ok(Some((shopper.climb(start, Aim::CheapestWin, work.saturating_sub(shopper.work()))?, work)))
        })?;
        Ok(climbed.flatten())
    }

    /// The cost in millionths of the cheapest win by a brief simulation. It only guides the exact search.
    pub(in crate::search) fn likely_cheapest_win(&mut self, boss_hp: i64) -> Result<Option<i64>> {
        let mut learnt = None;
        let Some((last, work)) = self.climbed(boss_hp, self.part(FIRST_ANSWER), &mut learnt)? else {
            return Ok(None);
        };
        let win = self.shop(boss_hp, &mut learnt, |shopper, _| {
            shopper.cheapest_likely_win(&last, 0, 0, work / SETTLING)
        })?;
        Ok(win.flatten().map(|trial| trial.cost))
    }

    /// A win within the budget that simulation has found, and a solution has proved.
    pub(in crate::search) fn proved_win(&mut self, boss_hp: i64, budget: Decimal) -> Result<Option<Pick>> {
        let Some((trial, None)) = self.any_win(boss_hp, budget.micros(), 0)? else { return Ok(None) };
        let is_win =
            matches!(self.solved(&trial.loadout, boss_hp, self.part(ONE_SOLUTION))?, Some((true, _)));
        Ok(is_win.then(|| self.pick_of(&trial.loadout, trial.cost, 0)))
    }

    /// Settles the trial, and keeps it if it wins.
    fn if_it_wins(
        &mut self,
        trial: Trial,
        boss_hp: i64,
        learnt: &mut Option<Learnt>,
        work: u64,
    ) -> Result<Option<Settled>> {
        let settled = self.settle(trial, boss_hp, learnt, work)?;
        Ok(self.wins(&settled, boss_hp)?.then_some(settled))
    }

    fn find_cheapest_win(&mut self, boss_hp: i64) -> Result<Option<Findings>> {
        let (most, mut learnt) = (self.part(CHEAPEST), None);
        let Some((last, work)) = self.climbed(boss_hp, most, &mut learnt)? else { return Ok(None) };
        let (mut win, mut least) = (None, 0);
        for attempt in 0..ATTEMPTS {
            let found = self.shop(boss_hp, &mut learnt, |shopper, _| {
                shopper.cheapest_likely_win(&last, least, attempt, work / SETTLING)
            })?;
            let Some(trial) = found.flatten() else { break };
            least = trial.cost + i64::from(attempt > 0);
            win = self.if_it_wins(trial, boss_hp, &mut learnt, work / SETTLING)?;
            if win.is_some() {
                break;
            }
        }
        let spare = (most / 3 * 2).saturating_sub(work);
        if let Some((trial, Some(_))) = win.clone().filter(|_| spare > 0) {
            let cheaper = self.shop(boss_hp, &mut learnt, |shopper, _| shopper.haggled(trial, spare))?;
            let mut cheapest_first = cheaper.into_iter().flatten().rev().take(ATTEMPTS);
            let won = cheapest_first
                .find_map(|trial| self.if_it_wins(trial, boss_hp, &mut learnt, work / SETTLING).transpose());
            win = won.transpose()?.or(win);
        }
        let win = self.improved_exactly(win, &last, boss_hp, &mut learnt)?;
        let (win, mut learnt) = (self.or_any_win(win, boss_hp, work / SETTLING)?, learnt.unwrap_or_default());
        learnt.trim();
        Ok(Some(Findings { learnt, win, last, is_solvable: self.trials.is_solvable }))
    }

    /// The best play may win where the rows fall just short, so the cheaper loadouts that came nearest are solved too.
    fn improved_exactly(
        &mut self,
        mut win: Option<Settled>,
        last: &Trial,
        boss_hp: i64,
        learnt: &mut Option<Learnt>,
    ) -> Result<Option<Settled>> {
        let (mut left, mut tried) = (self.part(2.0 * ONE_SOLUTION), Vec::new());
        while self.trials.is_solvable && win.as_ref().is_none_or(|(_, rows)| rows.is_none()) {
            let (from, most) = win.as_ref().map_or((last, i64::MAX), |(trial, _)| (trial, trial.cost));
            let nearest = self
                .shop(boss_hp, learnt, |shopper, _| shopper.strongest_below(from, most, &tried))?
                .unwrap_or_default();
            let mut better = None;
            for trial in nearest.into_iter().filter(|_| left > 0).collect_vec() {
                tried.push(trial.loadout.clone());
                let Some((is_win, spent)) =
                    self.solved(&trial.loadout, boss_hp, left.min(self.part(ONE_SOLUTION)))?
                else {
                    self.trials.is_solvable = win.is_some();
                    return Ok(win);
                };
                left = left.saturating_sub(spent.max(1_000_000));
                if is_win {
                    better = Some((trial, None));
                    break;
                }
            }
            let Some(better) = better else { break };
            win = Some(better);
        }
        Ok(win)
    }

    pub(in crate::search) fn pursue_simulated(&mut self, goal: &mut impl Goal) -> Result<()> {
        let Some((boss_hp, wish)) = goal.wish() else { return Ok(()) };
        self.evaluator.set_odds(self.plan.solver.game.rules.odds);
        let candidates = match wish {
            Wish::AnyWin(budget) => Vec::from_iter(self.any_win(boss_hp, budget.micros(), 0)?),
            _ => self
                .findings(boss_hp)?
                .map(|findings| self.candidates(&findings, boss_hp, wish))
                .transpose()?
                .unwrap_or_default(),
        };
        // To find nothing is to have simulated, whatever could have been solved.
        if candidates.is_empty() {
            self.stand(self.standing().and(Standing::SIMULATED));
        }
        for settled in
            candidates.iter().unique_by(|(trial, _)| &trial.loadout).sorted_by_key(|(trial, _)| trial.cost)
        {
            let pick = self.adopt(settled, boss_hp)?;
            self.evaluator.allow_work(u64::MAX);
            self.offer(pick, goal)?;
        }
        Ok(())
    }

    /// `tidying` is the work for its rows, if they will be shown.
    fn any_win(&mut self, boss_hp: i64, budget: i64, tidying: u64) -> Result<Option<Settled>> {
        let (work, confidence, mut learnt) = (self.part(ANY_WIN), self.confidence(), None);
        let best = self.shop(boss_hp, &mut learnt, |shopper, plan| {
            let Some(start) = shopper.bisected(plan, confidence.midpoint(1.0), budget)? else {
                return Ok(None);
            };
            let coached = shopper.coached(&start, work / 3, confidence.midpoint(1.0))?;
            let aim = Aim::BestChance { budget, enough: confidence.min(0.999) };
            shopper.climb(coached, aim, work.saturating_sub(shopper.work()).max(work / 4)).map(Some)
        })?;
        let near = best.flatten().filter(|trial| trial.chance_give_or_take(2.0) >= confidence - 0.03);
        near.map(|trial| self.settle(trial, boss_hp, &mut learnt, tidying)).transpose()
    }

    /// A lowest level rests on [`Self::any_win`], so the row for that level must not do worse.
    fn or_any_win(&mut self, win: Option<Settled>, boss_hp: i64, tidying: u64) -> Result<Option<Settled>> {
        let budget = self.plan.solver.budget(&self.trials.matchup)?.unwrap_or(Decimal::MAX).micros();
        if win.as_ref().is_some_and(|(trial, _)| trial.cost <= budget) {
            return Ok(win);
        }
        for tidying in [tidying, 0] {
            let Some(found) = self.any_win(boss_hp, budget, tidying)? else { break };
            if self.wins(&found, boss_hp)? {
                return Ok(Some(found));
            }
        }
        Ok(win)
    }

    fn candidates(&mut self, findings: &Findings, boss_hp: i64, wish: Wish) -> Result<Vec<Settled>> {
        let (work, mut settled) = (self.part(BEST), Vec::from_iter(findings.win.clone()));
        let from = findings.win.as_ref().map_or(&findings.last, |(trial, _)| trial);
        let more = |shopper: &mut Shopper, _: &PlayPlan| match wish {
            Wish::BestChances(budget, top) => shopper.best_within(from, budget.micros(), top, work),
            Wish::DearestLoss => shopper.dearest_likely_loss(from, work),
            _ => {
                let ends = [
                    0,
                    from.cost,
                    shopper.best_within(from, i64::MAX, 1, work)?.first().map_or(from.cost, |best| best.cost),
                ];
                let budgets = ends.iter().tuple_windows().flat_map(|(low, high)| {
                    (0..=FRONTIER_POINTS).map(move |point| low + (high - low) / FRONTIER_POINTS * point)
                });
                budgets
                    .dedup()
                    .map(|budget| shopper.best_within(from, budget, 1, work / 4))
                    .flatten_ok()
                    .collect()
            }
        };
        if !matches!(wish, Wish::CheapestWin) {
            let mut learnt = Some(findings.learnt.clone());
            for trial in self.shop(boss_hp, &mut learnt, more)?.unwrap_or_default() {
                if settled.iter().all(|(known, _)| known.loadout != trial.loadout) {
                    settled.push(self.settle(trial, boss_hp, &mut learnt, work / 10)?);
                }
            }
        }
        Ok(settled)
    }

    /// The cost in millionths of the cheapest win found with an item, and without it. `win` is the cheapest of all.
    pub(in crate::search) fn costs_by_trials(
        &mut self,
        position: usize,
        boss_hp: i64,
        win: Pick,
    ) -> Result<[Option<i64>; 2]> {
        let is_held = self.loadout(win).positions.contains(&position);
        let demand = if is_held { Demand::Without(position) } else { Demand::With(position) };
        let other = match self.trials.is_simulating || !matches!(self.strategy, Strategy::Simulated) {
            false => {
                self.beside(|this| this.cheapest_listed(boss_hp, |loadout| demand.is_met_by(loadout)))?
            }
            true => match self.findings(boss_hp)? {
                Some(findings) => {
                    self.weaken_others(Basis::Simulated);
                    let (from, work) = (
                        findings.win.as_ref().map_or(&findings.last, |(trial, _)| trial),
                        self.part(ONE_ITEM),
                    );
                    self.shop(boss_hp, &mut Some(findings.learnt.clone()), |shopper, _| {
                        let price =
                            if is_held { 0 } else { shopper.racks.catalog.item(position).cost.micros() };
                        shopper.cheapest_that(demand, from, price.max(win.cost), work)
                    })?
                }
                None => None,
            },
        };
        let (own, other) = (Some(win.cost), other.map(|cost| cost.map_or(NO_WIN, |cost| cost.max(win.cost))));
        Ok(if is_held { [own, other] } else { [other, own] })
    }
}
