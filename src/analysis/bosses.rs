//! The answers for a line of bosses, as runs of hp values over which they stay the same.

use super::Line;
use super::goals::{BestChances, Furthest};
use crate::combat::{Figure, Matchup};
use crate::error::Result;
use crate::game::{Binding, Decimal, Role};
use crate::limits;
use crate::search::{Entrant, Needs, Pick, Plan, Ranking, Searcher, Solver, Step};
use crate::words::grouped;
use std::ops::Range;

/// Which parts of an [`Answer`] to work out.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    pub counts: bool,
    pub win_cost: bool,
    pub win: bool,
    pub win_chance: bool,
    pub turns: bool,
    pub hp_left: bool,
    pub loss_cost: bool,
    pub loss: bool,
    pub loss_chance: bool,
    pub max_hp: bool,
    pub budget: bool,
    pub budget_chance: bool,
    pub budget_loadout: bool,
    pub budget_max_hp: bool,
}

impl Wanted {
    pub fn needs(self) -> Needs {
        Needs {
            counts: self.counts,
            losses: self.loss_cost || self.loss || self.loss_chance,
            ..Needs::default()
        }
    }
}

/// What is not wanted, or does not exist, is `None`. So two bosses' rows are the same just when their answers are equal.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Answer {
    /// The wins and the losses.
    pub counts: Option<(u128, u128)>,
    pub win_cost: Option<Decimal>,
    pub win: Option<Pick>,
    pub win_chance: Option<Decimal>,
    pub turns: Option<Figure>,
    pub hp_left: Option<Figure>,
    pub loss_cost: Option<Decimal>,
    pub loss: Option<Pick>,
    pub loss_chance: Option<Decimal>,
    /// `None` too if there is no most.
    pub max_hp: Option<i128>,
    pub budget: Option<Decimal>,
    pub budget_chance: Option<Decimal>,
    pub budget_loadout: Option<Pick>,
    pub budget_max_hp: Option<i128>,
}

impl Answer {
    #[inline]
    pub fn is_same_but_for_counts(&self, other: &Self) -> bool {
        // Naming every field makes a new one a compile error here. Copying the answer to compare it is slower.
        let Self {
            counts: _,
            win_cost,
            win,
            win_chance,
            turns,
            hp_left,
            loss_cost,
            loss,
            loss_chance,
            max_hp,
            budget,
            budget_chance,
            budget_loadout,
            budget_max_hp,
        } = other;
        (&self.win, &self.loss, &self.win_cost, &self.loss_cost) == (win, loss, win_cost, loss_cost)
            && (&self.win_chance, &self.loss_chance, &self.turns, &self.hp_left)
                == (win_chance, loss_chance, turns, hp_left)
            && (&self.max_hp, &self.budget, &self.budget_max_hp) == (max_hp, budget, budget_max_hp)
            && (&self.budget_chance, &self.budget_loadout) == (budget_chance, budget_loadout)
    }

    /// Sets what a step says, with the chances of a game that has none.
    #[inline]
    fn set_step(&mut self, step: &Step, wanted: &Wanted) {
        self.counts = step.counts.filter(|_| wanted.counts);
        self.win_cost = step.win.filter(|_| wanted.win_cost).map(Pick::cost);
        self.win = step.win.filter(|_| wanted.win);
        self.win_chance = step.win.filter(|_| wanted.win_chance).map(|_| Decimal::ONE);
        self.loss_cost = step.loss.filter(|_| wanted.loss_cost).map(Pick::cost);
        self.loss = step.loss.filter(|_| wanted.loss);
        self.loss_chance = step.loss.filter(|_| wanted.loss_chance).map(|_| Decimal::default());
    }
}

/// One thread's means of answering lines.
pub struct Answerer<'a> {
    pub searcher: Searcher<'a>,
    wanted: Wanted,
    budget: Option<Binding<'a>>,
    /// A long line spans many jobs, and is solved once by each thread.
    solved: Option<u64>,
    /// What all the rows of that line share.
    shared: Answer,
    /// The line's budget, if a wanted part needs it.
    purse: Option<Decimal>,
}

/// A step, with its two loadouts if something must be worked out for them at each hp.
struct Stair {
    step: Step,
    win: Option<Entrant>,
    loss: Option<Entrant>,
}

impl<'a> Answerer<'a> {
    pub fn new(plan: &'a Plan<'a>, wanted: Wanted) -> Self {
        let solver = plan.solver;
        let needs_budget =
            wanted.budget || wanted.budget_chance || wanted.budget_loadout || wanted.budget_max_hp;
        let budget = solver.game.rules.budget.as_ref().filter(|_| needs_budget);
        let budget = budget.map(|formula| Binding::new(Role::of_player(formula), &solver.schema));
        Self {
            searcher: Searcher::new(plan),
            wanted,
            budget,
            solved: None,
            shared: Answer::default(),
            purse: None,
        }
    }

    fn solve(&mut self, line: &Line) -> Result<()> {
        let wanted = self.wanted;
        self.searcher.meet(&line.setting)?;
        self.searcher.find_steps(&line.hp)?;
        self.purse =
            self.budget.as_mut().map(|budget| budget_of(budget, &line.setting.matchup)).transpose()?;
        let mut furthest = |budget| -> Result<_> {
            let mut goal = Furthest { budget, hp: 0 };
            self.searcher.pursue(&mut goal)?;
            Ok(Some(goal.hp).filter(|&hp| hp < i128::MAX))
        };
        self.shared = Answer {
            max_hp: if wanted.max_hp { furthest(Decimal::MAX)? } else { None },
            budget: self.purse.filter(|_| wanted.budget),
            budget_max_hp: self.purse.filter(|_| wanted.budget_max_hp).map(furthest).transpose()?.flatten(),
            ..Answer::default()
        };
        Ok(())
    }

    /// Calls `visit` for runs of the hp indices in `window` that have one answer. Neighbouring runs may be equal.
    pub fn each_run(
        &mut self,
        (index, line): (u64, &Line),
        window: Range<u64>,
        mut visit: impl FnMut(Range<u64>, &Answer, &Searcher) -> Result<()>,
    ) -> Result<()> {
        if self.solved.take() != Some(index) {
            self.solve(line)?;
        }
        self.solved = Some(index);
        let (wanted, has_chance) = (self.wanted, self.searcher.plan.has_chance);
        let has_endings = wanted.turns || wanted.hp_left;
        let (mut start, first) =
            (window.start, self.searcher.steps.partition_point(|step| step.end <= window.start));
        if !(has_chance || has_endings || self.wants_best_buy()) {
            let mut answer = self.shared;
            for step in self.searcher.steps[first..].iter() {
                answer.set_step(step, &wanted);
                visit(start..step.end.min(window.end), &answer, &self.searcher)?;
                start = step.end;
                if start >= window.end {
                    break;
                }
            }
            return Ok(());
        }
        for place in first.. {
            if start == window.end {
                break;
            }
            let step = self.searcher.steps[place];
            let mut entrant = |pick: Option<Pick>, is_needed| {
                pick.filter(|_| is_needed).map(|pick| self.searcher.entrant(pick)).transpose()
            };
            let win = entrant(step.win, has_endings || (has_chance && wanted.win_chance))?;
            let stair = Stair { step, win, loss: entrant(step.loss, has_chance && wanted.loss_chance)? };
            let is_level =
                stair.win.is_none() && stair.loss.is_none() && !(has_chance && self.wants_best_buy());
            let (end, mut next) = (step.end.min(window.end), None);
            while start < end {
                let answer = next.take().map_or_else(|| self.answer(&stair, line.hp.value(start)), Ok)?;
                let until = match () {
                    _ if is_level => end,
                    // Means need not move one way, so none can be skipped.
                    _ if has_chance && has_endings && stair.win.is_some() => start + 1,
                    _ => end_of_run(start..end, &answer, &mut next, |index| {
                        self.answer(&stair, line.hp.value(index))
                    })?,
                };
                let budget_chance = answer.budget_chance.filter(|_| wanted.budget_chance);
                visit(start..until, &Answer { budget_chance, ..answer }, &self.searcher)?;
                start = until;
            }
        }
        Ok(())
    }

    fn wants_best_buy(&self) -> bool {
        self.purse.is_some() && (self.wanted.budget_chance || self.wanted.budget_loadout)
    }

    fn answer(&mut self, Stair { step, win, loss }: &Stair, hp: i64) -> Result<Answer> {
        let (wanted, arena) = (self.wanted, &mut self.searcher.arena);
        let mut answer = self.shared;
        answer.set_step(step, &wanted);
        for (chance, entrant) in [(&mut answer.win_chance, win), (&mut answer.loss_chance, loss)] {
            if let (Some(chance), Some(entrant)) = (chance, entrant) {
                *chance = arena.chance(entrant.fighter, entrant.opening.hp_left(hp))?;
            }
        }
        if let Some(Entrant { fighter, opening, .. }) = win.filter(|_| wanted.turns || wanted.hp_left) {
            let ending = arena.ending(fighter, opening.hp_left(hp))?;
            (answer.turns, answer.hp_left) =
                (wanted.turns.then_some(ending.turns), wanted.hp_left.then_some(ending.hp_left));
        }
        if self.wants_best_buy() {
            let best = self.best_buy(step, hp)?;
            // Kept even if unwanted: the best buy can change and change back, but not while its chance holds.
            answer.budget_chance = best.map(|(chance, _)| chance);
            answer.budget_loadout = best.filter(|_| wanted.budget_loadout).map(|(_, pick)| pick);
        }
        Ok(answer)
    }

    fn best_buy(&mut self, step: &Step, boss_hp: i64) -> Result<Option<(Decimal, Pick)>> {
        if let Some(win) =
            step.win.filter(|win| !self.searcher.plan.has_chance && Some(win.cost()) <= self.purse)
        {
            return Ok(Some((Decimal::ONE, win)));
        }
        let mut goal = BestChances { boss_hp, ranking: Ranking::new(1, self.purse) };
        self.searcher.pursue(&mut goal)?;
        Ok(goal.ranking.last().map(|(chance, pick)| (*chance, pick)))
    }
}

/// A budget, rounded down to six places. `a` is the player before any items.
fn budget_of(budget: &mut Binding, matchup: &Matchup) -> Result<Decimal> {
    budget.meet(&matchup.player, &matchup.boss);
    let (formula, inputs) = (budget.role.formula, budget.inputs());
    match formula.value(inputs)?.floor_micros() {
        micros if micros.unsigned_abs() < limits::FIGURE * Decimal::ONE.micros() as u64 => {
            Ok(Decimal::from_micros(micros))
        }
        _ => Err(formula.complaint(
            inputs,
            &format!("is past the limit of {}; use a larger unit of money", grouped(limits::FIGURE)),
        )),
    }
}

/// Where the run of `first`, the answer at the start of `indices`, ends. The answer there is left in `next` if it was found.
/// Every part of an answer moves only one way along hp, so one that is the same at both ends is the same between them.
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

impl Solver {
    /// The budget in one matchup, if the game has one.
    pub(crate) fn budget(&self, matchup: &Matchup) -> Result<Option<Decimal>> {
        let binding = |formula| Binding::new(Role::of_player(formula), &self.schema);
        self.game.rules.budget.as_ref().map(|formula| budget_of(&mut binding(formula), matchup)).transpose()
    }
}
