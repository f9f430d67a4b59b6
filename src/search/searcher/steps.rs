//! A searcher's answers where there is no staircase along hp, so that each hp is a question of its own.

use super::Searcher;
use crate::combat::Basis;
use crate::error::{ErrorKind, Result};
use crate::game::{Decimal, Range, Search};
use crate::search::goal::First;
use crate::search::pruned::{Branch, Curve, Extra, NO_WIN};
use crate::search::strategy::Strategy;
use crate::search::{Pick, Step};

impl Searcher<'_> {
    pub(super) fn find_steps_apart(&mut self, hp: &Range) -> Result<()> {
        self.steps.clear();
        for index in 0..hp.len() {
            let step = self.step_at(hp.value(index), index + 1)?;
            match self.steps.last_mut() {
                Some(last) if step == Step { end: step.end, ..*last } => last.end = step.end,
                _ => self.steps.push(step),
            }
        }
        Ok(())
    }

    fn step_at(&mut self, boss_hp: i64, end: u64) -> Result<Step> {
        let (plan, mut win) = (self.plan, First::win(boss_hp, NO_WIN));
        self.pursue(&mut win)?;
        let mut step =
            Step { end, counts: None, win: None, loss: None, floor: None, standing: self.standing };
        if self.standing.wins == Basis::None {
            return Ok(step);
        }
        let win = win.found;
        if self.standing.wins == Basis::Bounded && plan.needs.floor {
            let floor = self.attempt(|searcher| searcher.win_floor(boss_hp, win, plan.effort.proving))?;
            step.floor = floor.unwrap_or(Some(Decimal::default()));
        }
        if plan.needs.losses {
            step.loss = self.attempt(|searcher| searcher.dearest_loss(boss_hp))?.flatten();
        }
        match self.strategy {
            Strategy::Grouped(_) if plan.needs.counts => step.counts = self.counts(boss_hp)?,
            _ => self.probe(&[win, step.loss].into_iter().flatten().collect::<Vec<_>>(), boss_hp)?,
        }
        Ok(Step { win, standing: self.standing, ..step })
    }

    fn dearest_loss(&mut self, boss_hp: i64) -> Result<Option<Pick>> {
        let plan = self.plan;
        if let Strategy::Grouped(_) = self.strategy {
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

    pub(super) fn trace_apart(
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
                self.attempt(|searcher| searcher.pursue_in(&branch.rest, item, &mut win))?;
                curve.push((index + 1, win.found.map_or(NO_WIN, |pick| pick.cost().micros())));
            }
        }
        Ok(())
    }
}
