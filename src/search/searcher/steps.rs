//! A searcher's answers where there is no staircase along hp, so that each hp is a question of its own.

use super::Searcher;
use crate::combat::Basis;
use crate::error::{ErrorKind, Note, Result};
use crate::game::{Decimal, Range, Search};
use crate::search::goal::First;
use crate::search::pruned::NO_WIN;
use crate::search::strategy::Strategy;
use crate::search::{Pick, Standing, Step};

impl Searcher<'_> {
    pub(super) fn find_steps_apart(&mut self, hp: &Range) -> Result<()> {
        self.steps.clear();
        // One value table serves every hp until it proves too large. Each hp then gets a smaller one of its own.
        let (mut is_shared, mut weakest) = (self.plan.venue.most_boss_hp.is_some(), self.standing);
        for index in 0..hp.len() {
            self.will_retry = is_shared;
            let step = self.step_at(hp.value(index), index + 1);
            self.will_retry = false;
            let step = match step {
                Err(error) if error.kind() == ErrorKind::Limit && is_shared => {
                    is_shared = false;
                    self.arena.set_most_boss_hp(None);
                    self.step_at(hp.value(index), index + 1)?
                }
                step => step?,
            };
            weakest = weakest.and(step.standing);
            match self.steps.last_mut() {
                Some(last) if step == Step { end: step.end, ..*last } => last.end = step.end,
                _ => self.steps.push(step),
            }
        }
        self.stand(weakest);
        Ok(())
    }

    fn step_at(&mut self, boss_hp: i64, end: u64) -> Result<Step> {
        let (plan, mut win) = (self.plan, First::win(boss_hp, NO_WIN));
        self.stand(Standing::EXACT);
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
            plan.solver.note(Note::remark("wins and losses are not counted where that takes many battles to solve; --search full counts at any cost"));
        }
        Ok(counts)
    }
}
