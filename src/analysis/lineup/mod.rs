//! A sweep's bosses as *lines*: runs that differ only in the boss's hp, so share one staircase.

use crate::combat::Matchup;
use crate::error::{Message, Result, error, message};
use crate::game::{Axis, Bosses, Enemy, Game, HP, LEVEL, Range, Role, Side, Stat, names_read};
use crate::limits;
use crate::search::{SearchPlan, Setting, Solver};
use crate::words::{grouped, quoted};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Classes that one job's lines may visit: a few milliseconds, so that heavy lines still spread over the threads.
const CLASSES_PER_JOB: u64 = 1 << 21;

#[derive(Clone)]
pub struct Line<'a> {
    /// Empty without a roster.
    pub name: &'a str,
    /// What the boss's fight has that the game does not model.
    pub left_out: &'a str,
    pub setting: Setting,
    pub hp: Cow<'a, Range>,
}

impl Line<'_> {
    /// The same line with only the hp values at these indices.
    pub fn part(self, indices: std::ops::Range<u64>) -> Result<Self> {
        if indices == (0..self.hp.len()) {
            return Ok(self);
        }
        Ok(Self { hp: Cow::Owned(Range::union(self.hp.strides(indices).collect())?), ..self })
    }
}

struct BossAxis<'a> {
    name: Arc<str>,
    values: &'a Axis,
    /// Whether it has no say in how long a loadout lives, or in what is on sale.
    spares_guard: bool,
}

struct PlayerAxis {
    name: Arc<str>,
    values: Axis,
}

/// In row order: the roster's; the level; the player's hp and other stats; the boss's stats. Stats go by name.
pub struct Lineup<'a> {
    pub solver: &'a Solver,
    pub bosses: &'a Bosses,
    pub lines: u64,
    pub bosses_per_line: u64,
    player_axes: Vec<PlayerAxis>,
    boss_axes: Vec<BossAxis<'a>>,
    /// The first line of each roster row. A row does not run along a player's stat that it has itself.
    roster_starts: Vec<u64>,
    /// The levels that bosses are met at, as runs of (the boss where it ends, level). Empty until they are [set](Self::met_at).
    met_at: Vec<(u64, Option<i64>)>,
    /// Into how many lines each has been cut, since the level can change along hp.
    cuts: u64,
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
        game.check_names(game.rules.roles(), bosses)?;
        game.check_stage(bosses)?;
        check_levels(game, bosses)?;
        if bosses.variation.hp.is_some() || !bosses.variation.stats.is_empty() {
            bosses.enemies().iter().try_for_each(Enemy::check_is_lone)?;
        }
        game.check_battle(bosses)?.into_iter().for_each(|line| solver.note(line));
        let player_stats = [HP].into_iter().chain(bosses.player_stats.keys().map(String::as_str));
        let player_axis =
            |name: &str| Some(PlayerAxis { name: name.into(), values: bosses.player_axis(name)? });
        let mut lineup = Self {
            solver,
            bosses,
            lines: 0,
            bosses_per_line: bosses.hp_range().map_or(1, Range::len),
            player_axes: player_stats.filter_map(player_axis).collect(),
            boss_axes: boss_axes(game, bosses, stats)?,
            roster_starts: Vec::new(),
            met_at: Vec::new(),
            cuts: 1,
        };
        let mut lines = if bosses.roster.is_some() { 0 } else { lineup.lines_of(None) };
        for enemy in bosses.enemies() {
            lineup.roster_starts.push(lines as u64);
            lines = lines.saturating_add(lineup.lines_of(Some(enemy)));
        }
        if lines.saturating_mul(lineup.bosses_per_line.into()) > limits::SWEEP_ROWS {
            let error = error!(Limit: "the sweep is too large, past the limit of {} bosses; narrow the ranges", grouped(limits::SWEEP_ROWS));
            return Err(error.flags("--hp, --damage, --armor, --boss-stat, --player-hp or --player-stat"));
        }
        Ok(Self { lines: lines as u64, ..lineup })
    }

    fn player_axes_of(&self, enemy: Option<&Enemy>) -> impl DoubleEndedIterator<Item = &PlayerAxis> {
        self.player_axes
            .iter()
            .filter(move |axis| enemy.is_none_or(|enemy| enemy.player.given(&axis.name).is_none()))
    }

    /// The lines of one boss of the roster, or of the grid.
    fn lines_of(&self, enemy: Option<&Enemy>) -> u128 {
        let of_player = self.player_axes_of(enemy).map(|axis| axis.values.len());
        let of_boss = self.boss_axes.iter().map(|axis| axis.values.len());
        let counts = of_player.chain(of_boss).chain(self.bosses.levels.as_ref().map(Range::len));
        counts.fold(1, |lines, count| lines.saturating_mul(count.into()))
    }

    pub fn boss_count(&self) -> u64 {
        self.lines * self.bosses_per_line
    }

    /// Whether a loadout beats every hp up to some number.
    pub fn has_staircase(&self) -> bool {
        self.solver.has_staircase(self.bosses)
    }

    pub fn has_names(&self) -> bool {
        self.bosses.enemies().iter().any(|enemy| !enemy.name.is_empty())
    }

    /// Whether a range makes rows differ in this stat of the boss.
    pub fn runs_along(&self, name: &str) -> bool {
        self.boss_axes.iter().any(|axis| *axis.name == *name && axis.values.len() > 1)
    }

    /// The place on the roster of a line's boss; `None` in a grid.
    pub fn place_of(&self, index: u64) -> Option<usize> {
        self.roster_starts.partition_point(|&start| start <= index / self.cuts).checked_sub(1)
    }

    /// Whether nothing gives this line a level of the game's table, so that it is met at the lowest that wins.
    pub fn lacks_level(&self, index: u64) -> bool {
        lacks_level(
            &self.solver.game,
            self.bosses,
            self.place_of(index).map(|place| &self.bosses.enemies()[place]),
        )
    }

    /// With each boss at a level of its own. `runs` are as in the field.
    pub(super) fn met_at(mut self, runs: Vec<(u64, Option<i64>)>) -> Self {
        if runs.iter().any(|(end, _)| end % self.bosses_per_line != 0) {
            (self.lines, self.cuts, self.bosses_per_line) = (self.boss_count(), self.bosses_per_line, 1);
        }
        Self { met_at: runs, ..self }
    }

    /// With the levels that another lineup of the same bosses was [given](Self::levelled).
    pub fn at_levels_of(self, other: &Lineup) -> Self {
        self.met_at(other.met_at.clone())
    }

    /// A boss that [lacks a level](Self::lacks_level) is at the game's first, until the lineup is [levelled](Self::levelled).
    pub fn line(&self, index: u64) -> Line<'a> {
        let run = self.met_at.partition_point(|&(end, _)| end <= index * self.bosses_per_line);
        self.line_at(index, self.met_at.get(run).and_then(|&(_, level)| level))
    }

    /// A line with the player at `level` of the game's table, in place of the line's own.
    pub fn line_at(&self, index: u64, level: Option<i64>) -> Line<'a> {
        let (place, index, cut) = (self.place_of(index), index / self.cuts, index % self.cuts);
        let enemy = place.map(|place| &self.bosses.enemies()[place]);
        let (mut boss, mut own) =
            enemy.map(|enemy| (enemy.stats.clone(), enemy.player.clone())).unwrap_or_default();
        let mut rest = index - place.map_or(0, |place| self.roster_starts[place]);
        let (mut lines_within, mut guard_group) = (1, None);
        for axis in self.boss_axes.iter().rev() {
            let (count, place) = (axis.values.len(), rest % axis.values.len());
            boss.set(axis.name.clone(), axis.values.value(place));
            if axis.spares_guard && count > 1 {
                guard_group = Some(guard_group.unwrap_or(index) - place * lines_within);
            }
            (rest, lines_within) = (rest / count, lines_within * count);
        }
        for PlayerAxis { name, values } in self.player_axes_of(enemy).rev() {
            own.set(name.clone(), values.value(rest % values.len()));
            rest /= values.len();
        }
        let guard_group = guard_group.filter(|_| level.is_none());
        let level = level.or_else(|| self.bosses.levels.as_ref().map(|levels| levels.value(rest)));
        let matchup =
            Matchup::new(&self.solver.game, enemy, boss, &own, level).expect("the lineup was checked");
        let hp = match (self.bosses.hp_range(), enemy) {
            (None, Some(enemy)) => Cow::Owned(Range::single(enemy.hp)),
            (Some(range), _) if self.cuts > 1 => Cow::Owned(Range::single(range.value(cut))),
            (range, _) => Cow::Borrowed(range.unwrap_or(&self.bosses.grid.hp)),
        };
        let boss_name = enemy.map(|enemy| enemy.name.clone()).unwrap_or_default();
        let setting = Setting { matchup, boss_name, boss_hp: hp.last(), guard_group };
        Line {
            name: enemy.map_or("", |enemy| &enemy.name),
            left_out: enemy.map_or("", |enemy| &enemy.left_out),
            setting,
            hp,
        }
    }

    /// Some bosses of a line, like `Imp`, `Imp (level 3)` or `damage 8, hp 10 to 20`. `names` are the roster's distinct ones.
    pub fn describe(
        &self,
        (index, line): (u64, &Line),
        run: std::ops::Range<u64>,
        names: &[String],
    ) -> String {
        let Matchup { player, boss, .. } = &line.setting.matchup;
        let level = self.bosses.levels.iter().map(|_| format!("level {}", player.get(LEVEL)));
        let of_player =
            self.player_axes.iter().map(|axis| format!("player {} {}", axis.name, player.get(&axis.name)));
        let of_boss = self.boss_axes.iter().map(|axis| format!("{} {}", axis.name, boss.get(&axis.name)));
        let ends = [run.start, run.end - 1].map(|index| line.hp.value(index));
        let hp = self.bosses.hp_range().map(|_| format!("hp {}", ends.iter().dedup().join(" to ")));
        let keys = level.chain(of_player).chain(of_boss).chain(hp).join(", ");
        match self.place_of(index) {
            Some(place) if keys.is_empty() => names[place].clone(),
            Some(place) => format!("{} ({keys})", names[place]),
            None => keys,
        }
    }

    /// How many lines to put in a job of `block_rows`, if each gives up to `rows_per_line`.
    pub fn lines_per_job(&self, plan: &SearchPlan, block_rows: u64, rows_per_line: u64) -> u64 {
        (block_rows / rows_per_line).min(CLASSES_PER_JOB / plan.work_per_line()).max(1)
    }

    /// About the most steps that a line has.
    pub fn most_steps(&self, plan: &SearchPlan) -> u64 {
        self.bosses_per_line.min(plan.work_per_line() + 1)
    }

    /// About the most bytes that a row with two loadouts takes.
    pub fn row_bytes(&self) -> usize {
        let longest_name = self.bosses.enemies().iter().map(|enemy| enemy.name.len()).max();
        50 + longest_name.unwrap_or(0) + 2 * self.solver.game.longest_loadout_name()
    }
}

/// The ranges among the boss's `stats`. A grid must have one for each.
fn boss_axes<'a>(game: &Game, bosses: &'a Bosses, stats: &BTreeSet<&str>) -> Result<Vec<BossAxis<'a>>> {
    let missing = stats
        .iter()
        .filter(|name| bosses.axis(name).is_none() && game.shows(Side::Boss, name, bosses))
        .collect_vec();
    if bosses.roster.is_none() && !missing.is_empty() {
        let names = missing.iter().map(|name| quoted(name)).join(", ");
        let error = error!(
            "the rules read the boss's {names}, which the ranges do not give; add values for each, or use a roster"
        );
        return Err(
            error.flags(missing.iter().map(|name| message!("--boss-stat {name}=RANGE")).collect::<Message>())
        );
    }
    let guarding = names_read(game.rules.guard(), Side::Boss);
    let axis = |&name: &&str| {
        let spares_guard = !guarding.contains(name) && game.rules.stage.as_deref() != Some(name);
        Some(BossAxis { name: name.into(), values: bosses.axis(name)?, spares_guard })
    };
    Ok(stats.iter().filter_map(axis).collect())
}

/// Whether the game has a level table, and nothing says which row of it meets this boss, or those of a grid.
pub(super) fn lacks_level(game: &Game, bosses: &Bosses, enemy: Option<&Enemy>) -> bool {
    let is_swept = bosses.levels.is_some() || bosses.player_stats.contains_key(LEVEL);
    game.levels.is_open() && !is_swept && enemy.is_none_or(|enemy| enemy.player.given(LEVEL).is_none())
}

/// Refuses a level of some fight that the game's table lacks.
fn check_levels(game: &Game, bosses: &Bosses) -> Result<()> {
    let check = |level: Stat| game.levels.player_at(&level).map(drop);
    if let Some(levels) = &bosses.levels {
        return (0..levels.len()).try_for_each(|index| check(Stat::whole(levels.value(index))));
    }
    if game.levels.is_empty() || game.levels.chosen().is_some() {
        return Ok(());
    }
    if let Some(axis) = bosses.player_stats.get(LEVEL) {
        (0..axis.len()).try_for_each(|index| check(axis.value(index)))?;
    }
    bosses.enemies().iter().try_for_each(|enemy| {
        let checked = enemy.player.given(LEVEL).cloned().map_or(Ok(()), check);
        checked.map_err(|error| error.at(format!("the player_level of {}", quoted(&enemy.name))))
    })
}
