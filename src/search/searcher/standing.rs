//! Keeping track of what a searcher's answers rest on.

use super::Searcher;
use crate::combat::{Basis, is_unlimited};
use crate::error::{ErrorKind, Message, Note, Result};
use crate::game::Odds;
use crate::search::refusal::is_for_size;
use crate::search::{Standing, Step};
use crate::words::quoted;

/// So many questions beside the cheapest win get as much work as it does.
const SIDE_QUESTIONS: u64 = 3;

impl Searcher<'_> {
    /// What has been said of this boss so far rests on.
    #[inline]
    pub fn standing(&self) -> Standing {
        let (standing, duels_simulated) = self.stood;
        if self.evaluator.duels_simulated() > duels_simulated {
            standing.and(Standing::SIMULATED)
        } else {
            standing
        }
    }

    /// What is asked next starts from this standing.
    #[inline]
    pub fn stand(&mut self, standing: Standing) {
        self.stood = (standing, self.evaluator.duels_simulated());
    }

    /// Something beside the wins rests on no more than `basis`.
    pub(in crate::search) fn weaken_others(&mut self, basis: Basis) {
        self.stand(self.standing().and(Standing { others: basis, ..Standing::EXACT }));
    }

    /// For a boss whose exact search is known not to fit.
    pub fn give_up_exactness(&mut self) {
        self.trials.is_simulating |= self.plan.may_simulate();
    }

    /// Takes up one of [`Self::steps`], so that what is asked next does not depend on the other hp values.
    pub fn resume(&mut self, step: &Step) {
        self.stand(step.standing);
        self.trials.is_simulating = !self.plan.has_staircase && step.standing.wins != Basis::Exact;
    }

    /// Works out something about loadouts that have been found, by simulation if need be. `None` if the battle is too large for that.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let result = self.or_unanswered(work);
        if !self.plan.has_staircase && self.evaluator.has_simulated() {
            self.weaken_others(Basis::Simulated);
        }
        result
    }

    /// A search beside the one for the cheapest win, by exact solutions alone. `None` if it does not fit its share of work.
    pub(in crate::search) fn beside<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.or_unanswered(|this| this.exactly(this.plan.effort.terms / SIDE_QUESTIONS, work))
            .map(Option::flatten)
    }

    /// Runs a search that counts on exact solutions. `None` if it runs out of work and may give way to simulation,
    /// for which it leaves most of the boss's share.
    pub(super) fn exactly<T>(
        &mut self,
        terms: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let may_simulate = self.plan.may_simulate() && !self.will_retry;
        self.trials.exact_work = if may_simulate && !is_unlimited(terms) { terms / 2 } else { terms };
        self.evaluator.set_odds(Odds::Exact);
        self.evaluator.allow_work(self.trials.exact_work);
        let result = work(self);
        self.work += self.evaluator.work();
        self.evaluator.set_odds(self.plan.solver.game.rules.odds);
        self.evaluator.allow_work(u64::MAX);
        match result {
            // Where the odds must be exact, trials can only stand in for a shop that is too large, and not for a fight.
            Err(error) if self.plan.solver.game.rules.odds == Odds::Exact && !is_for_size(&error) => {
                Err(error)
            }
            Err(error) if error.kind() == ErrorKind::Limit && may_simulate => Ok(None),
            result => result.map(Some),
        }
    }

    /// One boss that is too large to solve must not cost a table its other answers. So there, a refusal
    /// for size is a warning, and gives `None`.
    pub(super) fn or_unanswered<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let result = work(self);
        match result {
            Err(error)
                if error.kind() == ErrorKind::Limit && self.plan.may_leave_gaps && !self.will_retry =>
            {
                if self.standing().basis() != Basis::None && !self.plan.needs.is_brief {
                    let name =
                        if self.boss_name.is_empty() { "a boss".into() } else { quoted(&self.boss_name) };
                    let opening = Message::from(format!("{name} is left unanswered, in whole or in part: "));
                    self.plan.solver.note(Note::warning(opening + error.with_flags()));
                }
                self.weaken_others(Basis::None);
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
