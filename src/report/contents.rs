//! Everything that the findings, the charts and the page are made from.

use super::Subject;
use super::answers::Stretch;
use super::ladders::{self, Climb};
use super::plans::Plans;
use super::roster::RosterRow;
use super::survey::Survey;
use super::usage::Usage;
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

impl Contents<'_> {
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
