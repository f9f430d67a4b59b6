//! How a fixed loadout fares against each boss at each level.

use super::Subject;
use crate::analysis::{Bout, GivenFights, LevelRun, Lineup};
use crate::combat::Wanted;
use crate::error::Result;
use crate::run::{Progress, step};
use crate::search::{Catalog, STARTING_GEAR};
use itertools::Itertools;
use rayon::prelude::*;

/// Each cell is a fight to solve, or a play to find, on a small part of a boss's work.
const MOST_CELLS: usize = 400;
const LEVELS: [usize; 2] = [5, 30];

pub struct LoadoutMap {
    /// Like `the starting gear`.
    pub about: String,
    pub levels: Vec<i64>,
    /// By listed boss, and then by level. A boss with no loadout has none.
    pub cells: Vec<Vec<Bout>>,
}

impl LoadoutMap {
    /// `loadouts` has one for each listed boss, if any has a chance. The levels are an even sample where there are many.
    pub fn new(
        subject: &Subject,
        about: &str,
        loadouts: &[Option<String>],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (rough, all) = (subject.rough()?, subject.solver.game.levels.numbers().collect_vec());
        let loadouts = &loadouts[..loadouts.len().min(MOST_CELLS / LEVELS[0])];
        let count = (MOST_CELLS / loadouts.len().max(1)).min(LEVELS[1]).min(all.len());
        let levels = (0..count).map(|place| all[place * (all.len() - 1) / (count - 1).max(1)]).collect_vec();
        let bosses = subject.roster_of(subject.listed_enemies());
        let lineup = Lineup::new(&rough.solver, &bosses)?;
        progress.start((loadouts.len() * count) as u128, "fights");
        let row = |(place, loadout): (usize, &Option<String>)| {
            let (mut fights, mut bouts) = (GivenFights::new(&lineup, progress), Vec::new());
            for (loadout, &level) in loadout.iter().cartesian_product(&levels) {
                let line = lineup.line_at(place as u64, Some(level));
                let loadout =
                    Catalog::new(&rough.solver.game).parse_for(loadout, &line.setting.matchup.heroes)?;
                fights.fight(&line, &loadout, Wanted::default(), |_, bout| {
                    bouts.push(bout);
                    step(progress, 1)
                })?;
            }
            Ok(bouts)
        };
        let cells = loadouts.par_iter().enumerate().map(row).collect::<Result<_>>()?;
        Ok(Self { about: about.into(), levels, cells })
    }
}

/// For each listed boss, the lowest level at which the starting gear wins.
pub fn gear_levels(subject: &Subject, progress: &dyn Progress) -> Result<Vec<LevelRun>> {
    let bosses = subject.roster_of(subject.listed_enemies());
    let lineup = Lineup::new(&subject.solver, &bosses)?;
    progress.start(lineup.lines.into(), "levels");
    let lowest = |place| {
        let heroes = lineup.line(place as u64).setting.matchup.heroes;
        let gear = Catalog::new(&subject.solver.game).parse_for(STARTING_GEAR, &heroes)?;
        let lowest = GivenFights::new(&lineup, progress).level_run(place as u64, 0, &gear)?;
        step(progress, 1).map(|()| lowest)
    };
    (0..bosses.enemies().len()).into_par_iter().map(lowest).collect()
}
