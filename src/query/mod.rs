//! Every table behind one type, which the library, the commands and the report all go through.

#[cfg(test)]
mod balance_tests;
#[cfg(test)]
mod sweep_tests;

use crate::balance::{Changes, Diff, frontier_table, item_rows, item_table};
use crate::duel::Solver;
use crate::error::Result;
use crate::game::{Boss, Bosses, Game, Potions, Stats};
use crate::potion::Inventories;
use crate::run::{Progress, Shard, Silent};
use crate::table::{
    BossSweep, Format, LoadoutList, PotionSweep, Style, Table, count_rows, plan_table, write_table,
};
use std::io::Write;
use std::sync::Arc;

/// A table that is worked out, in parallel, when it is written.
///
/// Its columns are those of the command with the same name. The work runs on the current rayon pool,
/// and the bytes are the same on any number of threads.
///
/// ```
/// use lootsweep::{Format, Inventories, Potions, Query};
///
/// let potions = Potions::new(["red", "blue"], [3.into(), 7.into()])?;
/// let mut csv = Vec::new();
/// Query::potions(&potions, Inventories::up_to(1).sorted())
///     .columns(["damage", "plan"])
///     .write(Format::Csv, &mut csv)?;
/// assert_eq!(csv, b"damage,plan\n0,\n3,1x red\n7,1x red+blue\n");
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use = "a query does nothing until it is written"]
pub struct Query<'a> {
    question: Question<'a>,
    columns: Vec<String>,
    shard: Shard,
}

#[derive(Debug, Clone)]
enum Question<'a> {
    Bosses { solver: &'a Solver, bosses: &'a Bosses, compact: bool },
    Potions(&'a Potions, Inventories),
    Plan(&'a Potions, &'a [u32]),
    Loadouts(&'a Game),
    Frontier(&'a Solver, Stats, Boss),
    Items(&'a Solver, &'a Bosses),
    Diff { old: &'a Solver, new: &'a Solver, bosses: &'a Bosses, changes: Arc<Changes> },
}

/// What to do with a table.
enum Action<'w> {
    Write(Style, &'w mut (dyn Write + Send)),
    Count(&'w mut u128),
}

impl Action<'_> {
    fn on(self, table: impl Table, progress: &dyn Progress) -> Result<()> {
        match self {
            Self::Write(style, out) => write_table(&table, style, out, progress),
            Self::Count(rows) => count_rows(&table, progress).map(|count| *rows = count),
        }
    }
}

impl<'a> Query<'a> {
    fn new(question: Question<'a>) -> Self {
        Self { question, columns: Vec::new(), shard: Shard::WHOLE }
    }

    /// The cheapest win and the dearest loss for each boss.
    pub fn bosses(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::new(Question::Bosses { solver, bosses, compact: false })
    }

    /// As [`Query::bosses`], with one row for each run of hp values that has one answer. A roster is refused.
    pub fn compact_bosses(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::new(Question::Bosses { solver, bosses, compact: true })
    }

    /// The best plan for each inventory.
    pub fn potions(potions: &'a Potions, inventories: Inventories) -> Self {
        Self::new(Question::Potions(potions, inventories))
    }

    pub(crate) fn plan(potions: &'a Potions, counts: &'a [u32]) -> Self {
        Self::new(Question::Plan(potions, counts))
    }

    /// Every legal purchase.
    pub fn loadouts(game: &'a Game) -> Self {
        Self::new(Question::Loadouts(game))
    }

    /// The wins that no other win beats on cost, turns and hp left together.
    pub fn frontier(solver: &'a Solver, boss: Boss) -> Self {
        Self::frontier_as(solver, solver.game.player, boss)
    }

    pub(crate) fn frontier_as(solver: &'a Solver, player: Stats, boss: Boss) -> Self {
        Self::new(Question::Frontier(solver, player, boss))
    }

    /// What each item is worth against these bosses.
    pub fn items(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::new(Question::Items(solver, bosses))
    }

    /// The bosses whose cheapest win or dearest loss costs something else in `new`.
    pub fn diff(old: &'a Solver, new: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::counted_diff(old, new, bosses, Arc::default())
    }

    pub(crate) fn counted_diff(
        old: &'a Solver,
        new: &'a Solver,
        bosses: &'a Bosses,
        changes: Arc<Changes>,
    ) -> Self {
        Self::new(Question::Diff { old, new, bosses, changes })
    }

    /// Keeps only these columns, in this order. An unknown name is an error when the query runs.
    pub fn columns<S: Into<String>>(self, names: impl IntoIterator<Item = S>) -> Self {
        Self { columns: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// For the two sweeps.
    pub(crate) fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Whether rows come out while the work goes on, rather than after it.
    pub(crate) fn streams(&self) -> bool {
        !matches!(self.question, Question::Frontier(..) | Question::Items(..))
    }

    /// Streams the table to `out`, which needs no buffer.
    pub fn write(&self, format: Format, mut out: impl Write + Send) -> Result<()> {
        self.write_styled(format.into(), &mut out, &Silent)
    }

    /// The rows that [`Query::write`] would give. Compact sweeps, frontiers and diffs must do the work to tell.
    pub fn count_rows(&self) -> Result<u128> {
        self.count_rows_with(&Silent)
    }

    pub(crate) fn write_styled(
        &self,
        style: Style,
        out: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<()> {
        self.run(Action::Write(style, out), progress)
    }

    pub(crate) fn count_rows_with(&self, progress: &dyn Progress) -> Result<u128> {
        let mut rows = 0;
        self.run(Action::Count(&mut rows), progress)?;
        Ok(rows)
    }

    fn run(&self, action: Action, progress: &dyn Progress) -> Result<()> {
        let (chosen, shard) = (&self.columns[..], self.shard);
        match self.question {
            Question::Bosses { solver, bosses, compact } => {
                action.on(BossSweep::new(solver, bosses, compact, chosen, shard)?, progress)
            }
            Question::Potions(potions, inventories) => {
                action.on(PotionSweep::new(potions, inventories, chosen, shard)?, progress)
            }
            Question::Plan(potions, counts) => action.on(plan_table(potions, counts, chosen)?, progress),
            Question::Loadouts(game) => action.on(LoadoutList::new(game, chosen)?, progress),
            Question::Frontier(solver, player, boss) => {
                action.on(frontier_table(solver, player, boss, chosen)?, progress)
            }
            Question::Items(solver, bosses) => action.on(
                item_table(solver, chosen, |progress| Ok(item_rows(solver, bosses, progress)?.0))?,
                progress,
            ),
            Question::Diff { old, new, bosses, ref changes } => {
                action.on(Diff::new(old, new, bosses, chosen, changes)?, progress)
            }
        }
    }
}
