//! A searcher's answers for a battle, one boss hp at a time.

use super::kits::First;
use super::plan::Way;
use super::pruned::{Branch, Curve, Extra, NO_WIN};
use super::searcher::Searcher;
use super::{Goal, Pick, Step};
use crate::error::{ErrorKind, Result};
use crate::game::{Decimal, Range, Search};
use crate::words::quoted;

impl Searcher<'_> {
    /// One boss that is too large to solve must not cost a roster its other answers. So there, a
    /// refusal for size is a warning, and gives `None`.
    pub fn unless_too_large<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        match work(self) {
            Err(error) if error.kind() == ErrorKind::Limit && self.plan.skips_large_battles => {
                if !self.has_warned {
                    let (name, cause) = (quoted(&self.boss_name), error.for_command_line());
                    self.plan
                        .solver
                        .note(format!("warning: {name} is left unanswered, in whole or in part: {cause}"));
                }
                self.has_warned = true;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// Whether any answer about this boss is missing for its size, if only a loss or one item's win.
    pub fn has_gaps(&self) -> bool {
        self.has_warned
    }

    pub(super) fn find_battle_steps(&mut self, hp: &Range) -> Result<()> {
        self.steps.clear();
        for index in 0..hp.len() {
            let step = self.battle_step(hp.value(index), index + 1)?;
            match self.steps.last_mut() {
                Some(last) if step == Step { end: step.end, ..*last } => last.end = step.end,
                _ => self.steps.push(step),
            }
        }
        Ok(())
    }

    fn battle_step(&mut self, boss_hp: i64, end: u64) -> Result<Step> {
        let (plan, mut win) = (self.plan, First::win(boss_hp, NO_WIN));
        self.pursue(&mut win)?;
        let win = win.found.filter(|_| !self.is_unanswered);
        let mut step = Step { end, counts: None, win, loss: None, floor: None };
        if self.is_unanswered {
            return Ok(step);
        }
        if !self.is_exact && plan.needs.floor {
            let floor =
                self.unless_too_large(|searcher| searcher.win_floor(boss_hp, win, plan.effort.proving))?;
            step.floor = floor.unwrap_or(Some(Decimal::default()));
        }
        if plan.needs.losses {
            step.loss = self.unless_too_large(|searcher| searcher.dearest_loss(boss_hp))?.flatten();
        }
        match plan.ways[&self.tier()] {
            Way::Full(_) if plan.needs.counts => step.counts = self.counts(boss_hp)?,
            Way::Full(_) => {}
            Way::Pruned(..) => {
                self.probe(&[step.win, step.loss].into_iter().flatten().collect::<Vec<_>>(), boss_hp)?
            }
        }
        Ok(step)
    }

    fn dearest_loss(&mut self, boss_hp: i64) -> Result<Option<Pick>> {
        let plan = self.plan;
        if let Way::Full(_) = plan.ways[&self.tier()] {
            return self.list.dearest_loss(&mut self.arena, boss_hp, plan.progress);
        }
        let mut loss = First::loss(boss_hp);
        self.pursue_pruned(true, &mut loss)?;
        Ok(loss.found)
    }

    fn counts(&mut self, boss_hp: i64) -> Result<Option<(u128, u128)>> {
        let (plan, at_any_cost) = (self.plan, self.plan.solver.game.rules.search == Search::Full);
        let counts = match self.list.counts(&mut self.arena, boss_hp, at_any_cost, plan.progress) {
            Err(error) if error.kind() == ErrorKind::Limit && !at_any_cost => None,
            counts => counts?,
        };
        if counts.is_none() {
            plan.solver.note("note: wins and losses are not counted where that takes many battles to solve; the other answers are exact, and --search full counts at any cost".into());
        }
        Ok(counts)
    }

    pub(super) fn pursue_in_battle(&mut self, goal: &mut impl Goal) -> Result<()> {
        if self.is_unanswered {
            return Ok(());
        }
        let plan = self.plan;
        self.arena.battle().weighs_many = true;
        let pursued = self.unless_too_large(|searcher| match &plan.ways[&searcher.tier()] {
            Way::Full(_) => searcher.list.pursue(&mut searcher.arena, goal, plan.progress),
            Way::Pruned(_) => searcher.pursue_pruned(false, goal),
        });
        self.arena.battle().weighs_many = false;
        self.is_unanswered = pursued?.is_none();
        Ok(())
    }

    pub(super) fn trace_in_battle(
        &mut self,
        branch: &Branch,
        hp: &Range,
        (floor, caps): (i64, &Curve<i64>),
        curve: &mut Curve<i64>,
    ) -> Result<()> {
        let pick = Pick { cost: branch.cost, ..Pick::default() };
        let item = Extra { pick, totals: &branch.totals, group: branch.group, least_cost: floor };
        let mut start = 0;
        curve.clear();
        for &(end, cap) in caps {
            for index in std::mem::replace(&mut start, end)..end {
                let mut win = First::win(hp.value(index), cap);
                self.unless_too_large(|searcher| searcher.pursue_in(&branch.rest, item, &mut win))?;
                curve.push((index + 1, win.found.map_or(NO_WIN, |pick| pick.cost().micros())));
            }
        }
        Ok(())
    }
}
