//! A sweep's bosses as *lines*: runs that differ only in the boss's hp, so share one staircase.

use crate::combat::Matchup;
use crate::error::{Result, error};
use crate::game::{Axis, Bosses, HP, Range, Role, Side, Stat, Stats, names_read};
use crate::limits;
use crate::search::{Plan, Setting, Solver};
use crate::words::{grouped, quoted};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Classes that one job's lines may visit: a few milliseconds, so that heavy lines still spread over the threads.
const CLASSES_PER_JOB: u64 = 1 << 21;

pub struct Line<'a> {
    /// Empty without a roster.
    pub name: &'a str,
    pub setting: Setting,
    pub hp: Cow<'a, Range>,
}

struct GridAxis<'a> {
    name: Arc<str>,
    values: &'a Axis,
    /// Whether it has no say in how long a loadout lives, or in what is on sale.
    spares_guard: bool,
}

/// In row order: player hp, then the boss's stats by name; or the roster's order, then player hp.
pub struct Lineup<'a> {
    pub solver: &'a Solver,
    pub bosses: &'a Bosses,
    pub lines: u64,
    pub bosses_per_line: u64,
    player_hp: Range,
    axes: Vec<GridAxis<'a>>,
    /// The first line of each roster row. A row with its own player hp has one line.
    roster_starts: Vec<u64>,
}

impl<'a> Lineup<'a> {
    /// Checks that the bosses suit the rules. A grid runs along the stats that the rules read.
    pub fn new(solver: &'a Solver, bosses: &'a Bosses) -> Result<Self> {
        Self::along(solver, bosses, &Self::stats_read(solver))
    }

    /// The boss's stats that any rule reads.
    pub fn stats_read(solver: &Solver) -> BTreeSet<&str> {
        let rules = &solver.game.rules;
        let mut names = rules.boss_columns();
        names.extend(names_read(rules.budget.iter().map(Role::of_player), Side::Boss));
        names.extend(rules.stage.as_deref());
        names
    }

    /// `stats` must hold [`Self::stats_read`].
    pub fn along(solver: &'a Solver, bosses: &'a Bosses, stats: &BTreeSet<&str>) -> Result<Self> {
        let game = &solver.game;
        let (grid, mut roster_starts, mut axes) = (&bosses.grid, Vec::new(), Vec::new());
        game.check_names(game.rules.roles(), bosses)?;
        game.check_stage(bosses)?;
        let player_hp = bosses.player_hp.clone().unwrap_or_else(|| Range::single(game.player.hp()));
        let (lines, bosses_per_line) = if let Some(roster) = &bosses.roster {
            let mut lines = 0;
            for enemy in &roster.enemies {
                roster_starts.push(lines);
                lines += if enemy.player.given(HP).is_some() { 1 } else { player_hp.len() };
            }
            (lines.into(), 1)
        } else {
            let missing = stats.iter().filter(|name| !grid.stats.contains_key(**name)).collect_vec();
            if !missing.is_empty() {
                let names = missing.iter().map(|name| quoted(name)).join(", ");
                let error = error!(
                    "the rules read the boss's {names}, which the ranges do not give; add values for each, or use a roster"
                );
                return Err(
                    error.flags(missing.iter().map(|name| format!("--boss-stat {name}=RANGE")).join(" "))
                );
            }
            let guarding = names_read(game.rules.guard(), Side::Boss);
            for &name in stats {
                let spares_guard = !guarding.contains(name) && game.rules.stage.as_deref() != Some(name);
                axes.push(GridAxis { name: name.into(), values: &grid.stats[name], spares_guard });
            }
            (
                axes.iter().fold(u128::from(player_hp.len()), |lines, axis| {
                    lines.saturating_mul(axis.values.len().into())
                }),
                grid.hp.len(),
            )
        };
        if u128::saturating_mul(lines, bosses_per_line.into()) > limits::SWEEP_ROWS {
            let error = error!(Limit: "the sweep is too large, past the limit of {} bosses; narrow the ranges", grouped(limits::SWEEP_ROWS));
            return Err(error.flags("--hp, --damage, --armor, --boss-stat or --player-hp"));
        }
        Ok(Self { solver, bosses, lines: lines as u64, bosses_per_line, player_hp, axes, roster_starts })
    }

    pub fn boss_count(&self) -> u64 {
        self.lines * self.bosses_per_line
    }

    pub fn has_names(&self) -> bool {
        self.bosses.enemies().iter().any(|enemy| !enemy.name.is_empty())
    }

    /// Whether a grid's rows differ in this stat.
    pub fn runs_along(&self, name: &str) -> bool {
        self.axes.iter().any(|axis| *axis.name == *name && axis.values.len() > 1)
    }

    pub fn line(&self, index: u64) -> Line<'a> {
        let mut player = self.solver.game.player.clone();
        if let Some(roster) = &self.bosses.roster {
            let position = self.roster_starts.partition_point(|&start| start <= index) - 1;
            let enemy = &roster.enemies[position];
            player.set(HP, Stat::whole(self.player_hp.value(index - self.roster_starts[position])));
            player.overlay(&enemy.player);
            let setting =
                Setting { matchup: Matchup { player, boss: enemy.stats.clone() }, guard_group: None };
            return Line { name: &enemy.name, setting, hp: Cow::Owned(Range::single(enemy.hp)) };
        }
        let (mut boss, mut rest, mut lines_within) = (Stats::default(), index, 1);
        let mut guard_group = None;
        for axis in self.axes.iter().rev() {
            let (count, place) = (axis.values.len(), rest % axis.values.len());
            boss.set(axis.name.clone(), axis.values.value(place));
            if axis.spares_guard && count > 1 {
                guard_group = Some(guard_group.unwrap_or(index) - place * lines_within);
            }
            (rest, lines_within) = (rest / count, lines_within * count);
        }
        player.set(HP, Stat::whole(self.player_hp.value(rest)));
        Line {
            name: "",
            setting: Setting { matchup: Matchup { player, boss }, guard_group },
            hp: Cow::Borrowed(&self.bosses.grid.hp),
        }
    }

    /// How many lines to put in a job of `block_rows`, if each gives up to `rows_per_line`.
    pub fn lines_per_job(&self, plan: &Plan, block_rows: u64, rows_per_line: u64) -> u64 {
        (block_rows / rows_per_line).min(CLASSES_PER_JOB / plan.work_per_line()).max(1)
    }

    /// About the most steps that a line has.
    pub fn most_steps(&self, plan: &Plan) -> u64 {
        self.bosses_per_line.min(plan.work_per_line() + 1)
    }

    /// About the most bytes that a row with two loadouts takes.
    pub fn row_bytes(&self) -> usize {
        let longest_name = self.bosses.enemies().iter().map(|enemy| enemy.name.len()).max();
        50 + longest_name.unwrap_or(0) + 2 * self.solver.game.longest_loadout_name()
    }
}
