//! Everything that the findings, the charts and the page are made from.

use super::plans::Plans;
use super::roster::{self, RosterRow};
use super::survey::Survey;
use super::{Subject, findings};
use crate::analysis::{ItemFindings, Lineup};
use crate::error::Result;
use crate::run::Progress;
use std::sync::Arc;

pub struct Contents<'a> {
    pub(super) subject: &'a Subject,
    pub(super) survey: Survey,
    /// Empty without a roster.
    pub(super) roster: Vec<RosterRow<'a>>,
    pub(super) items: Arc<ItemFindings<'a>>,
    pub(super) plans: Plans,
    pub(super) findings: Vec<String>,
}

impl<'a> Contents<'a> {
    /// For a page that can ask the engine for more.
    pub fn live(subject: &'a Subject, progress: &dyn Progress) -> Result<Self> {
        Self::new(subject, false, progress)
    }

    pub(super) fn written(subject: &'a Subject, progress: &dyn Progress) -> Result<Self> {
        Self::new(subject, true, progress)
    }

    fn new(subject: &'a Subject, is_written: bool, progress: &dyn Progress) -> Result<Self> {
        let solver = &subject.solver;
        let plans = Plans::new(&solver.game.potions, subject.most_potions())?;
        let items = ItemFindings::new(&Lineup::new(solver, subject.judged())?, progress)?;
        Ok(Self {
            subject,
            survey: Survey::new(subject, progress)?,
            roster: roster::rows(subject, is_written, progress)?,
            findings: findings::of(subject, &items, &plans, progress)?,
            items: items.into(),
            plans,
        })
    }
}
