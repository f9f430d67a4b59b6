//! Everything that the findings, the charts and the page are made from.

use super::Subject;
use super::answers::HpRun;
use super::grid_sweep::GridSweep;
use super::player_axes::{self, AxisSweep};
use super::potion_plans::PotionPlans;
use super::roster::RosterRow;
use super::usage::Usage;
use itertools::Itertools;

pub struct Contents<'a> {
    pub subject: &'a Subject,
    /// `None` where the ranges are not swept.
    pub grid_sweep: Option<GridSweep>,
    /// Empty without a roster.
    pub roster: Vec<RosterRow>,
    pub sweeps: Vec<AxisSweep>,
    pub items: Usage<'a>,
    pub plans: PotionPlans,
    pub findings: Vec<String>,
}

impl Contents<'_> {
    pub fn levels(&self) -> Option<&AxisSweep> {
        player_axes::of_levels(self.subject, &self.sweeps)
    }

    /// The answer for each line of the judged roster, if they are all held: at one player, or along a range of levels.
    pub fn judged_roster(&self) -> Option<Vec<&HpRun>> {
        let judged =
            self.subject.roster.as_ref().filter(|judged| judged.enemies().len() == self.roster.len())?;
        if !judged.sweeps_player() {
            return Some(self.roster.iter().map(|row| &row.own).collect());
        }
        let [sweep] = &self.sweeps[..] else { return None };
        let levels = sweep.rosters.iter().flatten().collect_vec();
        let lines = (0..self.roster.len()).flat_map(|place| levels.iter().map(move |roster| &roster[place]));
        (judged.levels.as_ref()?.len() == levels.len() as u64).then(|| lines.collect())
    }
}
