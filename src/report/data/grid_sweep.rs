//! The answers over the ranges, for the charts and the page, thinned until they fit.

use super::Subject;
use super::answers::HpRun;
use super::ranges::by_mean;
use crate::analysis::Lineup;
use crate::error::Result;
use crate::game::{Axis, Bosses, DAMAGE, Grid};
use crate::limits;
use crate::run::Progress;
use crate::search::SearchPlan;

/// Classes visited over all lines: a few seconds.
const MOST_CLASS_VISITS: u64 = 1 << 30;
const MOST_COSTLY_ANSWERS: u64 = 300;
/// How much more readily than hp the charts' second stat is thinned, and any other.
const THINNING: [u64; 2] = [5, 12];

/// The answers over a grid, for the game's own player.
pub struct GridSweep {
    /// It has only the stats that are read.
    pub grid: Grid,
    pub is_thinned: bool,
    /// The stat that the charts run along, beside hp. `None` if the rules read none.
    pub across: Option<String>,
    /// By the stats in alphabetical order, the last changing fastest.
    pub lines: Vec<Vec<HpRun>>,
}

impl Subject {
    /// The ranges, with only the stats that are read and no more values than a slider can tell apart. Dice go by their mean.
    pub fn explored(&self) -> Grid {
        let whole = &self.ranges.grid;
        let axis =
            |name: &str| (name.to_string(), by_mean(&whole.stats[name]).thinned(limits::PAGE_STAT_VALUES));
        Grid { hp: whole.hp.clone(), stats: self.boss_stats().into_iter().map(axis).collect() }
    }
}

impl GridSweep {
    pub fn new(subject: &Subject, progress: &dyn Progress) -> Result<Self> {
        let (solver, whole, mut grid) = (&subject.solver, &subject.ranges.grid, subject.explored());
        let (inquiry, ranges) = (subject.usual(&subject.ranges), Lineup::new(solver, &subject.ranges)?);
        let plan = inquiry.plan(&ranges, progress)?;
        let across =
            grid.stats.iter().max_by_key(|(name, axis)| (axis.len() > 1, *name == DAMAGE, axis.len()));
        let across = across.map(|(name, _)| name.clone());
        while thin(&mut grid, across.as_deref(), &plan, subject.is_costly()) {}

        let mut bosses = Bosses::of_grid(Grid { hp: grid.hp.clone(), ..whole.clone() });
        bosses.is_aside = true;
        bosses.grid.stats.extend(grid.stats.clone());
        let (lineup, mut lines) = (Lineup::new(solver, &bosses)?, Vec::new());
        inquiry.each_line(
            (&lineup, &plan),
            |index| lineup.line(index),
            progress,
            |_, line| lines.push(line),
        )?;
        let is_shorter = |(name, axis): (&String, &Axis)| axis.len() < whole.stats[name].len();
        let is_thinned = grid.hp != whole.hp || grid.stats.iter().any(is_shorter);
        Ok(Self { is_thinned, grid, across, lines })
    }

    /// A line for each value of [`Self::across`], with every other stat in the middle of its range.
    pub fn slice(&self) -> Slice<'_> {
        let (mut first, mut lines_within, mut pitch, mut count, mut fixed) = (0, 1, 1, 1, Vec::new());
        for (name, axis) in self.grid.stats.iter().rev() {
            if Some(name) == self.across.as_ref() {
                (pitch, count) = (lines_within, axis.len());
            } else {
                let middle = (axis.len() - 1) / 2;
                first += middle * lines_within;
                fixed.insert(0, (name.as_str(), axis.value(middle).to_string()));
            }
            lines_within *= axis.len();
        }
        let lines = (0..count).map(|row| &self.lines[(first + row * pitch) as usize][..]).collect();
        Slice { across: self.across.as_deref().map(|name| (name, &self.grid.stats[name])), fixed, lines }
    }
}

pub struct Slice<'a> {
    pub across: Option<(&'a str, &'a Axis)>,
    pub fixed: Vec<(&'a str, String)>,
    pub lines: Vec<&'a [HpRun]>,
}

/// Halves one axis, and returns true, if the grid is too much to hold or to work out.
fn thin(grid: &mut Grid, across: Option<&str>, plan: &SearchPlan, is_costly: bool) -> bool {
    // A chance changes with every hp, and a costly search is made for each.
    let steps = if plan.has_chance || is_costly {
        grid.hp.len()
    } else {
        grid.hp.len().min(plan.work_per_line() + 1)
    };
    let lines = grid.stats.values().fold(1_u64, |lines, axis| lines.saturating_mul(axis.len()));
    let is_too_large =
        lines.saturating_mul(steps) > if is_costly { MOST_COSTLY_ANSWERS } else { limits::PAGE_GRID_ANSWERS };
    if !is_too_large && lines.saturating_mul(plan.work_per_line()) <= MOST_CLASS_VISITS {
        return false;
    }
    let weighed = grid
        .stats
        .iter_mut()
        .filter(|(_, axis)| axis.len() > 1)
        .map(|(name, axis)| (axis.len() * THINNING[usize::from(Some(name.as_str()) != across)], axis));
    match weighed.max_by_key(|(weight, _)| *weight) {
        Some((weight, axis)) if !is_too_large || weight >= steps => {
            *axis = axis.thinned(axis.len().div_ceil(2))
        }
        _ if is_too_large => grid.hp = grid.hp.thinned(grid.hp.len().div_ceil(2)),
        _ => return false,
    }
    true
}
