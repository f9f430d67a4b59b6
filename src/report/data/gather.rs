//! Working out all the contents of a report.

use super::answers::{HpRun, answer_roster};
use super::grid_sweep::GridSweep;
use super::player_axes;
use super::potion_plans::PotionPlans;
use super::roster::{self, RosterRow};
use super::usage::{Depth, Usage};
use super::{Contents, Subject, findings};
use crate::error::Result;
use crate::run::Progress;
use itertools::Itertools;

impl<'a> Contents<'a> {
    /// For a page that can ask the engine for more, and that already shows the `roster`'s answers and the `items`.
    pub fn live(
        subject: &'a Subject,
        roster: Vec<HpRun>,
        items: Usage<'a>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut contents = Self {
            subject,
            plans: PotionPlans::new(&subject.solver.game.potions, subject.most_potions())?,
            grid_sweep: subject.are_ranges_swept.then(|| GridSweep::new(subject, progress)).transpose()?,
            roster: roster.into_iter().map(RosterRow::from).collect(),
            sweeps: player_axes::sweeps(subject, progress)?,
            items,
            findings: Vec::new(),
        };
        if let (Usage::Counted(_), Some(levels)) = (&contents.items, contents.levels()) {
            let rosters = levels.held().map(|(_, roster)| roster).collect_vec();
            contents.items = Usage::counted(subject, &rosters);
        }
        contents.findings = findings::of(&contents, progress)?;
        Ok(contents)
    }

    pub fn written(subject: &'a Subject, progress: &dyn Progress) -> Result<Self> {
        let mut roster = Vec::new();
        answer_roster(subject, progress, |own| roster.push(own))?;
        let items = Usage::new(subject, &roster, Depth::Doubts, progress)?;
        let mut contents = Self::live(subject, roster, items, progress)?;
        let levels = player_axes::of_levels(subject, &contents.sweeps);
        roster::look_ahead(subject, &mut contents.roster, levels, progress)?;
        Ok(contents)
    }
}
