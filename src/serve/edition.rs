//! The game as its files were at one time, with the work that has been done on it.

use super::jobs::{Job, Jobs, lock};
use super::what_if::{Refusal, WhatIf};
use crate::error::Result;
use crate::report::{Depth, HpRun, Subject, Usage, answer_roster, item_verdicts};
use crate::search::Solver;
use serde_json::Value;
use std::sync::{Arc, Mutex};

/// The roster's answers so far, and then the items' verdicts.
#[derive(Default)]
pub struct Appraisal {
    pub roster: Vec<HpRun>,
    pub items: Value,
}

impl Job<Appraisal> {
    pub fn appraise<'a>(&self, subject: &'a Subject, depth: Depth) -> Result<Usage<'a>> {
        answer_roster(subject, self, |own| lock(&self.found).roster.push(own))?;
        let roster = lock(&self.found).roster.clone();
        let usage = Usage::new(subject, &roster, depth, self)?;
        let items = item_verdicts(subject, &usage);
        lock(&self.found).items = items;
        Ok(usage)
    }
}

pub struct Edition {
    pub subject: Subject,
    /// Of the game as it is saved. Its cancellation is pulled when a newer edition makes it useless.
    pub saved: Arc<Job<Appraisal>>,
    pub appraisals: Jobs<Appraisal>,
    pub tunings: Jobs<Value>,
    /// The last what-if's changes to the game, with the solver that has folded them.
    variant: Mutex<Option<(String, Arc<Solver>)>>,
}

impl Edition {
    pub fn new(subject: Subject) -> Self {
        let (saved, variant) = Default::default();
        Self { subject, saved, appraisals: Jobs::new(), tunings: Jobs::new(), variant }
    }

    pub fn subject_with(&self, what_if: &WhatIf) -> Result<Subject, Refusal> {
        let (saved, key) = (&self.subject, what_if.key_of_game());
        let mut roster = saved.named_roster();
        let game = what_if.apply(saved.solver.game.clone(), roster.as_mut())?;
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
