//! From options to a game that is ready to fight.

mod cache;
mod draft;

pub use cache::{Cache, Fingerprint, Recipe};
pub use draft::{Draft, FightSheets};

use crate::error::Result;
use crate::game::Roster;
use crate::search::Solver;
use std::sync::OnceLock;

/// A patched game, with its whole roster if that was wanted.
pub struct Loaded {
    pub draft: Draft,
    pub roster: Option<Roster>,
    solver: OnceLock<Result<Solver>>,
}

impl Loaded {
    pub fn new(draft: Draft, roster: Option<Roster>) -> Self {
        Self { draft, roster, solver: OnceLock::new() }
    }

    pub fn solver(&self) -> Result<&Solver> {
        self.solver.get_or_init(|| Solver::new(&self.draft.game)).as_ref().map_err(Clone::clone)
    }
}
