//! Keeping track of what a searcher's answers rest on.

use super::Searcher;
use crate::combat::Basis;
use crate::error::{ErrorKind, Result};
use crate::search::Standing;
use crate::words::quoted;

impl Searcher<'_> {
    pub(in crate::search) fn stand(&mut self, standing: Standing) {
        self.standing = standing;
        self.is_unanswered = standing.wins == Basis::None;
        self.is_exact = standing.wins != Basis::Bounded && standing.others != Basis::Bounded;
    }

    /// One boss that is too large to solve must not cost a roster its other answers. So there, a
    /// refusal for size is a warning, and gives `None`.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        match work(self) {
            Err(error) if error.kind() == ErrorKind::Limit && self.plan.skips_large_battles => {
                if self.standing.basis() != Basis::None {
                    let (name, cause) = (quoted(&self.boss_name), error.for_command_line());
                    self.plan
                        .solver
                        .note(format!("warning: {name} is left unanswered, in whole or in part: {cause}"));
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
