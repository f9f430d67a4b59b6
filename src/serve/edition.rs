//! The game as its files were at one time, with the work that has been done on it.

use super::jobs::{Job, Jobs, lock};
use super::what_if::{Refusal, WhatIf};
use crate::error::Result;
use crate::report::Subject;
use crate::search::Solver;
use std::sync::{Arc, Mutex};

pub struct Edition {
    pub subject: Subject,
    /// The roster and the items as they are saved. It is cancelled when a newer edition makes it useless.
    pub saved: Arc<Job>,
    pub jobs: Jobs,
    /// The last what-if's changes to the game, with the solver that has folded them.
    variant: Mutex<Option<(String, Arc<Solver>)>>,
}

impl Edition {
    pub fn new(subject: Subject) -> Self {
        let (saved, variant) = Default::default();
        Self { subject, saved, jobs: Jobs::new(), variant }
    }

    pub fn subject_with(&self, what_if: &WhatIf) -> Result<Subject, Refusal> {
        let (saved, key) = (&self.subject, what_if.key_of_game());
        let (game, roster) = what_if.apply(saved)?;
        let kept = lock(&self.variant).clone().filter(|(kept, _)| *kept == key);
        let solver = match kept {
            _ if key.is_empty() => saved.solver.clone(),
            Some((_, solver)) => solver,
            None => {
                let solver = Arc::new(Solver::new(&game)?);
                *lock(&self.variant) = Some((key, solver.clone()));
                solver
            }
        };
        Ok(saved.changed(solver, roster))
    }
}
