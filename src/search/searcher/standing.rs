//! Keeping track of what a searcher's answers rest on.

use super::Searcher;
use crate::combat::Basis;
use crate::error::{ErrorKind, Message, Note, Result};
use crate::search::Standing;
use crate::words::quoted;

/// So many questions beside the cheapest win get as much work as it does.
const SIDE_QUESTIONS: u64 = 3;

impl Searcher<'_> {
    /// What is asked next starts from this standing, such as that of one of [`Self::steps`].
    pub fn stand(&mut self, standing: Standing) {
        self.standing = standing;
        self.is_unanswered = standing.wins == Basis::None;
        self.is_exact = standing.wins != Basis::Bounded && standing.others != Basis::Bounded;
    }

    /// Works out something beside the cheapest win. `None` if the battle is too large for that.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.attempt_within(self.plan.effort.terms / SIDE_QUESTIONS, work)
    }

    /// One boss that is too large to solve must not cost a table its other answers. So there, a refusal
    /// for size is a warning, and gives `None`.
    pub(super) fn attempt_within<T>(
        &mut self,
        terms: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.arena.allow_work(terms);
        let result = work(self);
        self.arena.allow_work(u64::MAX);
        match result {
            Err(error)
                if error.kind() == ErrorKind::Limit && self.plan.may_leave_gaps && !self.will_retry =>
            {
                if self.standing.basis() != Basis::None && !self.plan.needs.is_brief {
                    let name =
                        if self.boss_name.is_empty() { "a boss".into() } else { quoted(&self.boss_name) };
                    let opening = Message::from(format!("{name} is left unanswered, in whole or in part: "));
                    self.plan.solver.note(Note::warning(opening + error.with_flags()));
                }
                self.standing.others = Basis::None;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.standing.basis() == Basis::None
    }
}
