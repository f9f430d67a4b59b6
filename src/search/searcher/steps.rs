//! A searcher's answers where there is no staircase along hp, so that each hp is a question of its own.

use super::Searcher;
use crate::combat::Basis;
use crate::error::{ErrorKind, Note, Result};
use crate::game::{Decimal, Odds, Range, Search};
use crate::search::goal::First;
use crate::search::pruned::NO_WIN;
use crate::search::shop::offer::Shelf;
use crate::search::strategy::Strategy;
use crate::search::{Pick, Standing, Step};

impl Searcher<'_> {
    pub(super) fn find_steps_apart(&mut self, hp: &Range) -> Result<()> {
        self.steps.clear();
        // One value table serves every hp until it proves too large. Each hp then gets a smaller one of its own.
        let (mut is_shared, mut weakest) = (self.plan.context.most_boss_hp.is_some(), self.standing());
        for index in 0..hp.len() {
            self.will_retry = is_shared;
            let step = self.step_at(hp.value(index), index + 1);
            self.will_retry = false;
            let step = match step {
                Err(error) if error.kind() == ErrorKind::Limit && is_shared => {
                    is_shared = false;
                    self.evaluator.set_most_boss_hp(None);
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
        let known_floor = self.floor_of_failure(boss_hp);
        self.trials.is_simulating = plan.solver.game.rules.odds == Odds::Simulated || known_floor.is_some();
        self.pursue(&mut win)?;
        // With potions, each inventory is a search of its own.
        let floor = known_floor.unwrap_or(if plan.stock().is_empty() { win.floor } else { 0 });
        // A win that the exact search came upon before it failed would be lost with it.
        if self.trials.is_simulating
            && known_floor.is_none()
            && win.found.is_none_or(|pick| pick.find.is_some())
        {
            self.remember_failure(boss_hp, floor);
        }
        let mut step =
            Step { end, counts: None, win: None, loss: None, floor: None, standing: self.standing() };
        if self.standing().wins == Basis::None {
            return Ok(step);
        }
        let win = win.found;
        // The climb proves nothing, so the floor is as far as the exact search came, or what the slots demand.
        if self.standing().wins == Basis::Bounded && plan.needs.floor {
            step.floor = Some(self.least_cost().max(Decimal::from_micros(floor)));
        }
        if plan.needs.losses {
            step.loss = self.dearest_loss(boss_hp)?;
        }
        match self.strategy {
            _ if self.trials.is_simulating => {}
            Strategy::Grouped(_) | Strategy::Simulated if plan.needs.counts => {
                step.counts = self.counts(boss_hp)?
            }
            Strategy::Simulated => {}
            _ => self.probe(&[win, step.loss].into_iter().flatten().collect::<Vec<_>>(), boss_hp)?,
        }
        Ok(Step { win, standing: self.standing(), ..step })
    }

    fn least_cost(&self) -> Decimal {
        let (solver, offer) = (self.plan.solver, self.plan.solver.offer(self.tier()));
        let cheapest = |shelf: &Shelf| {
            shelf.wares.iter().map(|ware| ware.cost).min().unwrap_or(0) * *shelf.picks.start() as i64
        };
        let of_one_owner = offer.required_cost + offer.shelves.iter().map(cheapest).sum::<i64>();
        Decimal::from_micros(if solver.game.has_party() || solver.game.owns_repeating() {
            0
        } else {
            of_one_owner
        })
    }

    fn dearest_loss(&mut self, boss_hp: i64) -> Result<Option<Pick>> {
        let (plan, mut loss) = (self.plan, First::loss(boss_hp));
        let exactly = |this: &mut Self| match this.strategy {
            Strategy::Grouped(_) => this.list.dearest_loss(&mut this.evaluator, boss_hp, plan.progress),
            Strategy::Simulated => this.dearest_listed_loss(boss_hp),
            _ => {
                let mut loss = First::loss(boss_hp);
                this.pursue_pruned(true, &mut loss).map(|()| loss.found)
            }
        };
        match if self.trials.is_simulating { None } else { self.beside(exactly)? } {
            Some(found) => Ok(found),
            None if !plan.may_simulate() || self.standing().others == Basis::None => Ok(None),
            None => {
                let wins = self.standing().wins;
                self.or_unanswered(|this| this.pursue_simulated(&mut loss))?;
                self.stand(Standing { wins, ..self.standing() });
                Ok(loss.found)
            }
        }
    }

    fn counts(&mut self, boss_hp: i64) -> Result<Option<(u128, u128)>> {
        let (plan, at_any_cost) = (self.plan, self.plan.solver.game.rules.search == Search::Full);
        let count = |this: &mut Self| match this.strategy {
            Strategy::Simulated => this.listed_counts(boss_hp),
            _ => this.list.counts(&mut this.evaluator, boss_hp, at_any_cost, plan.progress),
        };
        let counts = match self.exactly(plan.effort.terms / if at_any_cost { 1 } else { 3 }, count) {
            Err(error) if error.kind() == ErrorKind::Limit && !at_any_cost => None,
            counts => counts?.flatten(),
        };
        if counts.is_none() {
            plan.solver.note(Note::remark("wins and losses are not counted where that takes many battles to solve; --search full counts at any cost"));
        }
        Ok(counts)
    }
}
