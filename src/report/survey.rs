//! Boss answers held in memory for the charts and the page, thinned until they fit.

use crate::analysis::Lineup;
use crate::duel::{Solver, Staircase, Step};
use crate::error::Result;
use crate::game::{Bosses, Grid, Range, RosterRow, Stats, Stride};
use crate::run::{Progress, in_order, pieces};
use itertools::Itertools;

/// Steps that the page may embed, at about 20 bytes each.
const MOST_STEPS: u64 = 50_000;
/// Classes visited over all lines: a few seconds.
const MOST_CLASS_VISITS: u64 = 1 << 30;
const MOST_DAMAGES: u64 = 200;
const MOST_ROSTER_ROWS: usize = 2_000;
/// Values along hp, damage and armor in a grid made to span a roster.
const SPANNING_VALUES: [i64; 3] = [200, 40, 12];

/// Calls `visit` with each line's steps, in order.
pub fn each_line(
    lineup: &Lineup,
    progress: &dyn Progress,
    mut visit: impl FnMut(Vec<Step>) + Send,
) -> Result<()> {
    progress.start(lineup.boss_count().into(), "bosses");
    in_order(
        pieces(0..lineup.lines, lineup.lines_per_job(MOST_STEPS, lineup.most_steps())),
        &Vec::new(),
        |job, staircase: &mut Staircase, outlet| {
            for index in job.clone() {
                lineup.climb(&lineup.line(index), staircase)?;
                outlet.block.push(staircase.steps.clone());
            }
            progress.advance((job.end - job.start) * lineup.bosses_per_line);
            Ok(())
        },
        |lines| {
            lines.drain(..).for_each(&mut visit);
            Ok(())
        },
    )
}

/// The next of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let steps = (-6..20).cartesian_product([1.0, 2.0, 5.0]).map(|(power, digit)| digit * 10_f64.powi(power));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

/// Round ranges that cover a roster's stats, less the top twentieth: one superboss would squeeze all the rest.
pub fn grid_spanning(rows: &[RosterRow]) -> Grid {
    let [hp, damage, armor] = [0, 1, 2].map(|stat| {
        let values = rows
            .iter()
            .map(|row| [row.boss.hp, row.boss.damage, row.boss.armor][stat])
            .sorted()
            .collect_vec();
        let (low, high) = (values[0], values[values.len() - 1 - values.len() / 20]);
        let step = round_step(((high - low) as f64 / SPANNING_VALUES[stat] as f64).max(1.0)) as i64;
        let first = if stat == 0 { (low / step * step).max(step) } else { low.div_euclid(step) * step };
        Range::from(Stride { first, step, count: ((high - first).max(0) as u64).div_ceil(step as u64) + 1 })
    });
    Grid { hp, damage, armor }
}

/// The answers over a grid, for the game's own player.
pub struct Survey {
    pub grid: Grid,
    pub is_thinned: bool,
    /// By armor, then damage.
    pub lines: Vec<Vec<Step>>,
}

impl Survey {
    pub fn new(solver: &Solver, wanted: &Grid, progress: &dyn Progress) -> Result<Self> {
        let classes = solver.gear.classes.len() as u64;
        let mut grid = Grid { damage: wanted.damage.thinned(MOST_DAMAGES), ..wanted.clone() };
        loop {
            let steps = grid.hp.len().min(classes * solver.stock.classes.len() as u64 + 1);
            let lines = grid.damage.len() * grid.armor.len();
            let has_too_many_steps = lines.saturating_mul(steps) > MOST_STEPS;
            if !has_too_many_steps && lines * classes <= MOST_CLASS_VISITS {
                break;
            }
            // Hp keeps the most values, and armor the fewest, as the charts need.
            let hp_weight = if has_too_many_steps { steps } else { 0 };
            let axes = [
                (hp_weight, &mut grid.hp),
                (5 * grid.damage.len(), &mut grid.damage),
                (12 * grid.armor.len(), &mut grid.armor),
            ];
            if let Some((_, axis)) = axes.into_iter().max_by_key(|(weight, _)| *weight) {
                *axis = axis.thinned(axis.len().div_ceil(2));
            }
        }
        let mut lines = Vec::new();
        each_line(&Lineup::new(solver, &Bosses::of_grid(grid.clone()))?, progress, |steps| {
            lines.push(steps)
        })?;
        Ok(Self { is_thinned: grid != *wanted, grid, lines })
    }

    /// The middle armor, and its lines by damage.
    pub fn middle_armor(&self) -> (i64, &[Vec<Step>]) {
        let (index, damages) = ((self.grid.armor.len() - 1) / 2, self.grid.damage.len() as usize);
        (self.grid.armor.value(index), &self.lines[index as usize * damages..][..damages])
    }
}

pub struct RosterAnswers<'a> {
    /// Each boss, the player who meets it, and the answer.
    pub rows: Vec<(&'a RosterRow, Stats, Step)>,
    pub left_out: usize,
}

impl<'a> RosterAnswers<'a> {
    pub fn new(solver: &Solver, roster: &'a Bosses, progress: &dyn Progress) -> Result<Self> {
        let all = roster.roster.as_deref().unwrap_or_default();
        let (shown, mut steps) = (&all[..all.len().min(MOST_ROSTER_ROWS)], Vec::new());
        each_line(&Lineup::new(solver, &Bosses::of_roster(shown.into()))?, progress, |line| {
            steps.extend(line)
        })?;
        let rows =
            shown.iter().zip(steps).map(|(row, step)| (row, row.player(solver.game.player), step)).collect();
        Ok(Self { rows, left_out: all.len() - shown.len() })
    }
}
