//! A sweep's bosses as *lines*: runs that differ only in the boss's hp, so share one staircase.

use crate::duel::{EnduranceCache, Matchup, Solver, Staircase};
use crate::error::{Result, bail};
use crate::game::{Bosses, Range, Stats};
use crate::limits;
use crate::words::grouped;
use std::borrow::Cow;

/// Classes that one job's lines may visit: a few milliseconds, so that heavy lines still spread over the threads.
const CLASSES_PER_JOB: u64 = 1 << 21;

pub struct Line<'a> {
    /// Empty without a roster.
    pub name: &'a str,
    pub matchup: Matchup,
    pub hp: Cow<'a, Range>,
}

/// In row order: player hp, boss armor, boss damage; or the roster's order, then player hp.
pub struct Lineup<'a> {
    pub solver: &'a Solver,
    pub lines: u64,
    pub bosses_per_line: u64,
    bosses: &'a Bosses,
    player_hp: Range,
    /// The first line of each roster row. A row with its own player hp has one line.
    roster_starts: Vec<u64>,
    cache: Option<EnduranceCache>,
}

impl<'a> Lineup<'a> {
    pub fn new(solver: &'a Solver, bosses: &'a Bosses) -> Result<Self> {
        let player_hp = bosses.player_hp.clone().unwrap_or_else(|| Range::single(solver.game.player.hp));
        let (grid, mut roster_starts) = (&bosses.grid, Vec::new());
        let (lines, bosses_per_line) = match &bosses.roster {
            Some(roster) => {
                let mut lines = 0;
                for row in roster {
                    roster_starts.push(lines);
                    lines += if row.player_hp.is_some() { 1 } else { player_hp.len() };
                }
                (lines.into(), 1)
            }
            None => (
                [&player_hp, &grid.armor, &grid.damage].map(|axis| u128::from(axis.len())).iter().product(),
                grid.hp.len(),
            ),
        };
        if u128::saturating_mul(lines, bosses_per_line.into()) > limits::SWEEP_ROWS {
            bail!(
                "the sweep is too large, past the limit of {} bosses; narrow --hp, --damage, --armor or --player-hp",
                grouped(limits::SWEEP_ROWS)
            );
        }
        let cache = (bosses.roster.is_none() && grid.armor.len() > 1).then(EnduranceCache::default);
        Ok(Self { solver, lines: lines as u64, bosses_per_line, bosses, player_hp, roster_starts, cache })
    }

    pub fn boss_count(&self) -> u64 {
        self.lines * self.bosses_per_line
    }

    pub fn has_roster(&self) -> bool {
        self.bosses.roster.is_some()
    }

    pub fn line(&self, index: u64) -> Line<'a> {
        let (grid, base) = (&self.bosses.grid, self.solver.game.player);
        let player = |index| Stats { hp: self.player_hp.value(index), ..base };
        if let Some(roster) = &self.bosses.roster {
            let position = self.roster_starts.partition_point(|&start| start <= index) - 1;
            let row = &roster[position];
            let matchup = Matchup::new(row.player(player(index - self.roster_starts[position])), row.boss);
            return Line { name: &row.name, matchup, hp: Cow::Owned(Range::single(row.boss.hp)) };
        }
        let (outer, boss_damage) = (index / grid.damage.len(), grid.damage.value(index % grid.damage.len()));
        let matchup = Matchup {
            player: player(outer / grid.armor.len()),
            boss_damage,
            boss_armor: grid.armor.value(outer % grid.armor.len()),
        };
        Line { name: "", matchup, hp: Cow::Borrowed(&grid.hp) }
    }

    pub fn climb(&self, line: &Line, staircase: &mut Staircase) -> Result<()> {
        staircase.build(self.solver, &line.matchup, &line.hp, self.cache.as_ref())
    }

    /// How many lines to put in a job of `block_rows`, if each gives up to `rows_per_line`.
    pub fn lines_per_job(&self, block_rows: u64, rows_per_line: u64) -> u64 {
        (block_rows / rows_per_line).min(CLASSES_PER_JOB / self.classes()).max(1)
    }

    /// No line has more steps than this.
    pub fn most_steps(&self) -> u64 {
        self.bosses_per_line.min(self.classes() + 1)
    }

    fn classes(&self) -> u64 {
        self.solver.gear.classes.len() as u64 * self.solver.stock.classes.len() as u64
    }

    /// About the most bytes that a row with two loadouts takes.
    pub fn row_bytes(&self) -> usize {
        let longest_name = self.bosses.roster.iter().flatten().map(|row| row.name.len()).max();
        50 + longest_name.unwrap_or(0) + 2 * self.solver.game.longest_loadout_name()
    }
}
