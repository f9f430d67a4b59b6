//! The answers for a line of bosses, as runs of hp values over which they stay the same.

use super::{Answer, Asked};
use crate::analysis::goals::{best_chance_and_most_hp, cheapest_loadout};
use crate::analysis::{Line, best_chance, most_hp};
use crate::combat::{Basis, Measured};
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{Budget, Entrant, Pick, SearchPlan, Searcher, Standing, Step};
use std::ops::Range;

/// One thread's means of answering lines.
pub struct Answerer<'a> {
    pub searcher: Searcher<'a>,
    asked: Asked,
    budget: Budget<'a>,
    /// A long line spans many jobs, and is solved once by each thread.
    solved: Option<u64>,
    /// What all the rows of that line share.
    shared: Answer,
    /// The line's budget, if an asked part needs it.
    purse: Option<Decimal>,
    /// The best within that budget, if the line has one hp and it was found along with the most hp.
    best_buy: Option<Option<(Decimal, Pick)>>,
    /// Of the shared parts but the level, and of the level.
    bases: [Basis; 2],
}

/// A step, with its two loadouts if something must be worked out for them at each hp.
struct Stair {
    step: Step,
    win: Option<Entrant>,
    loss: Option<Entrant>,
}

/// How the answer may change along hp, within one step.
#[derive(Clone, Copy)]
enum Drift {
    Never,
    /// Every part moves only one way, so an answer that is the same at two hp values is the same between them.
    OneWay,
    AnyWay,
}

impl<'a> Answerer<'a> {
    pub fn new(plan: &'a SearchPlan<'a>, asked: Asked) -> Self {
        Self {
            searcher: Searcher::new(plan),
            asked,
            budget: Budget::of(plan.solver),
            solved: None,
            shared: Answer::default(),
            purse: None,
            best_buy: None,
            bases: [Basis::Exact; 2],
        }
    }

    /// Puts this level in the answers from now on. A [`LevelFinder`](super::LevelFinder) finds it.
    pub fn set_min_level(&mut self, level: Option<i64>, basis: Basis) {
        (self.shared.min_level, self.bases[1]) = (level, basis);
    }

    /// For when the next line has the index of the last, but another level or other hp values.
    pub fn forget(&mut self) {
        self.solved = None;
    }

    fn solve(&mut self, line: &Line) -> Result<()> {
        let (asked, searcher) = (self.asked, &mut self.searcher);
        searcher.meet(&line.setting)?;
        if !asked.only_min_level() {
            searcher.find_steps(&line.hp)?;
        }
        searcher.stand(Standing::EXACT);
        let needs_budget = asked.budget || asked.best_buy() || asked.budget_max_hp;
        self.purse = if needs_budget { self.budget.against(&line.setting.matchup)? } else { None };
        self.shared.budget = self.purse.filter(|_| asked.budget);
        if asked.max_hp {
            self.shared.max_hp = most_hp(searcher, Decimal::MAX)?;
        }
        self.best_buy = None;
        if let Some(purse) = self.purse.filter(|_| asked.budget_max_hp) {
            if asked.best_buy() && line.hp.len() == 1 && searcher.plan.has_chance {
                let (best_buy, most) = best_chance_and_most_hp(searcher, line.hp.first(), purse)?;
                (self.best_buy, self.shared.budget_max_hp) = (Some(best_buy), most);
            } else {
                self.shared.budget_max_hp = most_hp(searcher, purse)?;
            }
        }
        self.bases[0] = searcher.standing().basis();
        Ok(())
    }

    /// Calls `visit` for runs of the hp indices in `window` that have one answer. Neighbouring runs may be equal.
    pub fn each_run(
        &mut self,
        (index, line): (u64, &Line),
        window: Range<u64>,
        mut visit: impl FnMut(Range<u64>, &Answer, &Searcher) -> Result<()>,
    ) -> Result<()> {
        if self.solved != Some(index) {
            self.solved = None;
            self.solve(line)?;
            self.solved = Some(index);
        }
        self.shared.basis = self.bases[0].weaker(self.bases[1]);
        if self.asked.only_min_level() {
            return visit(window, &self.shared, &self.searcher);
        }
        let first = self.searcher.steps.partition_point(|step| step.end <= window.start);
        let SearchPlan { has_chance, has_staircase, .. } = *self.searcher.plan;
        if has_chance || !has_staircase || self.asked.details() || self.asked.best() || self.wants_best_buy()
        {
            self.visit_within_steps(first, line, window, visit)
        } else {
            self.visit_whole_steps(first, window, visit)
        }
    }

    /// Where a step says all that is asked. This is a large sweep's inner loop.
    fn visit_whole_steps(
        &mut self,
        first: usize,
        window: Range<u64>,
        mut visit: impl FnMut(Range<u64>, &Answer, &Searcher) -> Result<()>,
    ) -> Result<()> {
        let (asked, mut answer, mut start) = (self.asked, self.shared, window.start);
        // The steps of one staircase all have one standing.
        let standing = self.searcher.steps[first].standing;
        self.searcher.stand(standing);
        answer.basis = answer.basis.weaker(standing.basis());
        for step in &self.searcher.steps[first..] {
            answer.set_step(step, &asked);
            visit(start..step.end.min(window.end), &answer, &self.searcher)?;
            start = step.end;
            if start >= window.end {
                break;
            }
        }
        Ok(())
    }

    /// Where a chance, an ending or the best buy may change before the step does.
    fn visit_within_steps(
        &mut self,
        first: usize,
        line: &Line,
        window: Range<u64>,
        mut visit: impl FnMut(Range<u64>, &Answer, &Searcher) -> Result<()>,
    ) -> Result<()> {
        let (mut place, mut start) = (first, window.start);
        while start < window.end {
            let stair = self.stair(self.searcher.steps[place])?;
            let (drift, end, mut next) = (self.drift(&stair), stair.step.end.min(window.end), None);
            while start < end {
                let mut answer_at = |index| self.answer(&stair, line.hp.value(index));
                let answer = next.take().map_or_else(|| answer_at(start), Ok)?;
                let until = match drift {
                    Drift::Never => end,
                    Drift::OneWay => end_of_run(start..end, &answer, &mut next, answer_at)?,
                    Drift::AnyWay => start + 1,
                };
                let budget_chance = answer.budget_chance.filter(|_| self.asked.budget_chance);
                let best_chance = answer.best_chance.filter(|_| self.asked.best_chance);
                visit(start..until, &Answer { budget_chance, best_chance, ..answer }, &self.searcher)?;
                start = until;
            }
            place += 1;
        }
        Ok(())
    }

    fn stair(&mut self, step: Step) -> Result<Stair> {
        let (asked, has_chance) = (self.asked, self.searcher.plan.has_chance);
        let win = step.win.filter(|_| asked.details() || (has_chance && asked.win_chance));
        let loss = step.loss.filter(|_| has_chance && asked.loss_chance);
        let mut entrant = |pick: Option<Pick>| pick.map(|pick| self.searcher.entrant(pick)).transpose();
        Ok(Stair { step, win: entrant(win)?, loss: entrant(loss)? })
    }

    fn drift(&self, stair: &Stair) -> Drift {
        let SearchPlan { has_chance, has_staircase, .. } = *self.searcher.plan;
        let has_means = has_chance && self.asked.details() && stair.win.is_some();
        if !has_staircase || has_means {
            Drift::AnyWay
        } else if stair.win.or(stair.loss).is_some()
            || (has_chance && (self.wants_best_buy() || self.asked.best()))
        {
            Drift::OneWay
        } else {
            Drift::Never
        }
    }

    fn wants_best_buy(&self) -> bool {
        self.purse.is_some() && self.asked.best_buy()
    }

    fn answer(&mut self, Stair { step, win, loss }: &Stair, hp: i64) -> Result<Answer> {
        let (asked, searcher) = (self.asked, &mut self.searcher);
        let mut answer = self.shared;
        answer.set_step(step, &asked);
        searcher.resume(step);
        if let Some(Entrant { fighter, opening, .. }) = *loss {
            answer.loss_chance =
                searcher.attempt(|searcher| searcher.evaluator.chance(fighter, opening.on(hp)))?;
        }
        if let Some(Entrant { fighter, opening, .. }) = *win {
            // A duel's chance is all that a large sweep with dice asks, row after row.
            if searcher.plan.has_staircase && !asked.details() {
                answer.win_chance = Some(searcher.evaluator.chance(fighter, opening.on(hp))?);
            } else {
                let measured = searcher
                    .attempt(|this| this.evaluator.measure(fighter, opening.on(hp), asked.wanted()))?;
                self.set_details(&mut answer, measured);
            }
        }
        if self.wants_best_buy() {
            let best = self.best_buy.map_or_else(|| self.best_within(self.purse, step, hp), Ok)?;
            // Kept even if not asked: the best buy can change and change back, but not while its chance holds.
            answer.budget_chance = best.map(|(chance, _)| chance);
            answer.budget_loadout = best.filter(|_| asked.budget_loadout).map(|(_, pick)| pick);
        }
        if asked.best() {
            let best = self.best_within(None, step, hp)?;
            answer.best_chance = best.map(|(chance, _)| chance);
            answer.best_loadout = best.filter(|_| asked.best_loadout).map(|(_, pick)| pick);
        }
        answer.basis = answer.basis.weaker(self.searcher.standing().basis());
        Ok(answer)
    }

    fn set_details(&mut self, answer: &mut Answer, measured: Option<Measured>) {
        let Some(Measured { chance, ending, plain_chance, spent, .. }) = measured else {
            answer.win_chance.take_if(|_| self.searcher.plan.has_chance);
            return;
        };
        let asked = self.asked;
        answer.win_chance = asked.win_chance.then_some(chance.value);
        answer.margin = asked.margin.then_some(chance.margin);
        answer.fights = asked.fights.then_some(chance.fights);
        answer.turns = ending.filter(|_| asked.turns).map(|ending| ending.turns);
        answer.hp_left = ending.filter(|_| asked.hp_left).map(|ending| ending.hp_left);
        answer.plain_chance = plain_chance.filter(|_| asked.plain_chance);
        answer.spent = asked.spent.then(|| self.searcher.keep(spent));
        answer.basis = answer.basis.weaker(chance.basis);
    }

    fn best_within(
        &mut self,
        budget: Option<Decimal>,
        step: &Step,
        boss_hp: i64,
    ) -> Result<Option<(Decimal, Pick)>> {
        let is_affordable = |win: &Pick| budget.is_none_or(|budget| win.cost() <= budget);
        match step.win.filter(is_affordable) {
            Some(win) if !self.searcher.plan.has_chance => Ok(Some((Decimal::ONE, win))),
            // Without chance, all that is affordable then loses alike.
            None if !self.searcher.plan.has_chance && step.standing.wins == Basis::Exact => {
                Ok(cheapest_loadout(&mut self.searcher, budget)?.map(|pick| (Decimal::default(), pick)))
            }
            _ => best_chance(&mut self.searcher, boss_hp, budget),
        }
    }
}

/// Where the run of `first`, the answer at the start of `indices`, ends. The answer there is left in `next` if it was found.
/// The answer must drift one way.
fn end_of_run(
    indices: Range<u64>,
    first: &Answer,
    next: &mut Option<Answer>,
    mut answer_at: impl FnMut(u64) -> Result<Answer>,
) -> Result<u64> {
    let (mut same, mut other, mut stride) = (indices.start, indices.end, 1);
    while same + 1 < other {
        let index = if next.is_none() { (same + stride).min(other - 1) } else { same.midpoint(other) };
        match answer_at(index)? {
            answer if answer == *first => (same, stride) = (index, stride.saturating_mul(8).min(indices.end)),
            answer => (other, *next) = (index, Some(answer)),
        }
    }
    Ok(other)
}
