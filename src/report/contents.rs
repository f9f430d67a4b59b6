//! Everything that the findings, the charts and the page are made from.

use super::answers::{Stretch, answer_roster};
use super::ladders::{self, Climb};
use super::plans::Plans;
use super::roster::{self, RosterRow};
use super::survey::Survey;
use super::usage::{Depth, Usage};
use super::{Subject, findings};
use crate::error::Result;
use crate::run::Progress;
use itertools::Itertools;

pub struct Contents<'a> {
    pub(super) subject: &'a Subject,
    /// `None` where the ranges are not swept.
    pub(super) survey: Option<Survey>,
    /// Empty without a roster.
    pub(super) roster: Vec<RosterRow>,
    pub(super) climbs: Vec<Climb>,
    pub(super) items: Usage<'a>,
    pub(super) plans: Plans,
    pub(super) findings: Vec<String>,
}

impl<'a> Contents<'a> {
    /// For a page that can ask the engine for more, and that already shows the `roster`'s answers and the `items`.
    pub fn live(
        subject: &'a Subject,
        roster: Vec<Stretch>,
        items: Usage<'a>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut contents = Self {
            subject,
            plans: Plans::new(&subject.solver.game.potions, subject.most_potions())?,
            survey: subject.are_ranges_swept.then(|| Survey::new(subject, progress)).transpose()?,
            roster: roster.into_iter().map(RosterRow::from).collect(),
            climbs: ladders::climbs(subject, progress)?,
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

    pub(super) fn written(subject: &'a Subject, progress: &dyn Progress) -> Result<Self> {
        let mut roster = Vec::new();
        answer_roster(subject, progress, |own| roster.push(own))?;
        let items = Usage::new(subject, &roster, Depth::Doubts, progress)?;
        let mut contents = Self::live(subject, roster, items, progress)?;
        let levels = ladders::of_levels(subject, &contents.climbs);
        roster::look_ahead(subject, &mut contents.roster, levels, progress)?;
        Ok(contents)
    }

    pub(super) fn levels(&self) -> Option<&Climb> {
        ladders::of_levels(self.subject, &self.climbs)
    }

    /// The answer for each line of the judged roster, if they are all held: at one player, or along a range of levels.
    pub(super) fn judged_roster(&self) -> Option<Vec<&Stretch>> {
        let judged =
            self.subject.roster.as_ref().filter(|judged| judged.enemies().len() == self.roster.len())?;
        if !judged.sweeps_player() {
            return Some(self.roster.iter().map(|row| &row.own).collect());
        }
        let [climb] = &self.climbs[..] else { return None };
        let levels = climb.rosters.iter().flatten().collect_vec();
        let lines = (0..self.roster.len()).flat_map(|place| levels.iter().map(move |roster| &roster[place]));
        (judged.levels.as_ref()?.len() == levels.len() as u64).then(|| lines.collect())
    }
}
