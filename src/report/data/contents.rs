//! Everything that the findings, the charts and the page are made from.

use super::Subject;
use super::ahead::{self, RosterRow};
use super::answers::HpRun;
use super::appraisal::Appraisal;
use super::findings::{self, Findings};
use super::grid_sweep::GridSweep;
use super::loadout_map::{LoadoutMap, gear_levels};
use super::player_axes::{self, AxisSweep};
use super::potion_plans::PotionPlans;
use super::usage::{Depth, Usage};
use crate::analysis::{Leg, LevelRun, MoveRow};
use crate::error::Result;
use crate::run::Progress;
use crate::search::{Catalog, STARTING_GEAR};
use itertools::Itertools;

pub struct Contents<'a> {
    pub subject: &'a Subject,
    /// `None` where the ranges are not swept.
    pub grid_sweep: Option<GridSweep>,
    /// Empty without a roster.
    pub roster: Vec<RosterRow>,
    pub sweeps: Vec<AxisSweep>,
    /// Of the starting gear, or else of each boss's own cheapest win.
    pub loadout_map: Option<LoadoutMap>,
    /// For each listed boss, the lowest level that wins in the starting gear. Empty if there is none.
    pub gear_levels: Vec<LevelRun>,
    pub route: Option<Vec<Leg>>,
    pub moves: Option<Vec<MoveRow>>,
    pub items: Usage<'a>,
    pub plans: Option<PotionPlans>,
    pub findings: Findings,
}

impl<'a> Contents<'a> {
    /// For a page that can ask the engine for more.
    pub fn live(subject: &'a Subject, appraisal: Appraisal<'a>, progress: &dyn Progress) -> Result<Self> {
        let (game, Appraisal { roster, route, moves, items }) = (&subject.solver.game, appraisal);
        let catalog = Catalog::new(game);
        let own = |run: &HpRun| run.likeliest().map(|loadout| catalog.name(loadout));
        let (about, loadouts) = match subject.has_needs() {
            true => ("the starting gear", vec![Some(STARTING_GEAR.into()); roster.len()]),
            false => {
                ("each one's own cheapest win, or else its best chance", roster.iter().map(own).collect())
            }
        };
        let has_map = !roster.is_empty() && game.levels.numbers().nth(1).is_some() && subject.has_chance();
        let plans = || PotionPlans::new(&game.potions, subject.most_potions());
        let mut contents = Self {
            subject,
            plans: subject.origin.has_potions.then(plans).transpose()?,
            grid_sweep: subject.are_ranges_swept.then(|| GridSweep::new(subject, progress)).transpose()?,
            sweeps: player_axes::sweeps(subject, progress)?,
            loadout_map: has_map.then(|| LoadoutMap::new(subject, about, &loadouts, progress)).transpose()?,
            gear_levels: if subject.has_needs() { gear_levels(subject, progress)? } else { Vec::new() },
            roster: roster.into_iter().map(RosterRow::from).collect(),
            route,
            moves,
            items,
            findings: Findings::default(),
        };
        contents.findings = findings::of(&contents, progress)?;
        Ok(contents)
    }

    pub fn written(subject: &'a Subject, progress: &dyn Progress) -> Result<Self> {
        let appraisal = Appraisal::new(subject, (Depth::Doubts, false), progress, |_| {})?;
        let mut contents = Self::live(subject, appraisal, progress)?;
        let levels = player_axes::of_levels(subject, &contents.sweeps);
        ahead::look_ahead(subject, &mut contents.roster, levels, progress)?;
        Ok(contents)
    }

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
