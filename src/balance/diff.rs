//! The bosses whose cheapest win or dearest loss costs something else after a patch.

use crate::analysis::{Line, Lineup};
use crate::duel::{Solver, Staircase, Step};
use crate::error::{Result, bail};
use crate::game::{Bosses, Stride};
use crate::loadout::{Catalog, Member};
use crate::run::{Progress, pieces};
use crate::table::{Cell, Column, Columns, Kind, Name, Rows, Series, Table, cost_kind};
use crate::words::{counted, grouped};
use itertools::Itertools;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Boss,
    Armor,
    Damage,
    Hp,
    Change,
    /// The index is of old win, old loss, new win, new loss.
    Cost(usize),
    Loadout(usize),
}

#[derive(Clone, Copy)]
enum Change {
    Easier,
    Harder,
    NowWinnable,
    NowUnwinnable,
    LossOnly,
}

/// By [`Change`]: the cell, and the words in the summary.
const CHANGES: [(&str, &str); 5] = [
    ("easier", "easier"),
    ("harder", "harder"),
    ("now_winnable", "now winnable"),
    ("now_unwinnable", "now unwinnable"),
    ("loss_only", "in the dearest loss only"),
];

impl Change {
    fn between(old: &Step, new: &Step) -> Option<Self> {
        match (old.win.map(Member::cost), new.win.map(Member::cost)) {
            (None, Some(_)) => Some(Self::NowWinnable),
            (Some(_), None) => Some(Self::NowUnwinnable),
            (was, now) if now < was => Some(Self::Easier),
            (was, now) if now > was => Some(Self::Harder),
            _ => (old.loss.map(Member::cost) != new.loss.map(Member::cost)).then_some(Self::LossOnly),
        }
    }
}

/// The bosses compared so far, and how many changed in each way. It displays as one line.
#[derive(Debug, Default)]
pub struct Changes {
    compared: AtomicU64,
    counts: [AtomicU64; CHANGES.len()],
}

impl Changes {
    pub fn total(&self) -> u64 {
        self.counts.iter().map(|count| count.load(Relaxed)).sum()
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} changed", grouped(self.total()), counted(self.compared.load(Relaxed), "boss"))?;
        let counts =
            self.counts.iter().map(|count| count.load(Relaxed)).zip(CHANGES).filter(|(count, _)| *count > 0);
        let kinds = counts.map(|(count, (_, words))| format!("{} {words}", grouped(count))).join(", ");
        if kinds.is_empty() { Ok(()) } else { write!(f, ": {kinds}") }
    }
}

#[derive(Default)]
pub struct Scratch {
    staircases: [Staircase; 2],
    names: [Name; 4],
}

pub struct Diff<'a> {
    /// Old, then new.
    sides: [(Lineup<'a>, Catalog<'a>); 2],
    columns: Columns<Field>,
    changes: &'a Changes,
}

impl<'a> Diff<'a> {
    pub fn new(
        old: &'a Solver,
        new: &'a Solver,
        bosses: &'a Bosses,
        chosen: &[String],
        changes: &'a Changes,
    ) -> Result<Self> {
        if bosses.player_hp.as_ref().is_some_and(|range| range.len() > 1) {
            bail!("a diff has no player_hp column; give --player-hp one value");
        }
        let keys = [
            (Field::Boss, "boss", Kind::Text),
            (Field::Armor, "boss_armor", Kind::Whole),
            (Field::Damage, "boss_damage", Kind::Whole),
            (Field::Hp, "boss_hp", Kind::Whole),
            (Field::Change, "change", Kind::Text),
        ];
        let keys = keys
            .map(|(field, name, kind)| (field, name.to_string(), kind))
            .into_iter()
            .skip(bosses.roster.is_none().into());
        let answers =
            [("old", old), ("new", new)].into_iter().cartesian_product(["min_win", "max_loss"]).enumerate();
        let answers = answers.flat_map(|(index, ((side, solver), answer))| {
            [
                (Field::Cost(index), format!("{side}_{answer}_cost"), cost_kind(&solver.game)),
                (Field::Loadout(index), format!("{side}_{answer}_loadout"), Kind::Text),
            ]
        });
        let side = |solver: &'a Solver| {
            Lineup::new(solver, bosses).map(|lineup| (lineup, Catalog::new(&solver.game)))
        };
        Ok(Self {
            sides: [side(old)?, side(new)?],
            columns: Columns::new(keys.chain(answers)).choose(chosen)?,
            changes,
        })
    }

    fn fill_line(
        &self,
        index: u64,
        block_rows: u64,
        scratch: &mut Scratch,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let lines = self.sides.each_ref().map(|(lineup, _)| lineup.line(index));
        for ((lineup, _), line, staircase) in itertools::izip!(&self.sides, &lines, &mut scratch.staircases) {
            lineup.climb(line, staircase)?;
        }
        let mut start = 0;
        while start < lines[0].hp.len() {
            let [old, new] =
                scratch.staircases.each_ref().map(|staircase| staircase.steps[staircase.step_at(start)]);
            let end = old.end.min(new.end);
            if let Some(change) = Change::between(&old, &new) {
                self.changes.counts[change as usize].fetch_add(end - start, Relaxed);
                let members = [old.win, old.loss, new.win, new.loss];
                pieces(start..end, block_rows).try_for_each(|run| {
                    self.push(&lines[0], run, change, members, &mut scratch.names, rows)
                })?;
            }
            start = end;
        }
        self.changes.compared.fetch_add(start, Relaxed);
        Ok(())
    }

    fn push(
        &self,
        line: &Line,
        run: Range<u64>,
        change: Change,
        members: [Option<Member>; 4],
        names: &mut [Name; 4],
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let name = |(index, name)| {
            let (lineup, catalog): &(Lineup, Catalog) = &self.sides[index / 2];
            Name::cell(name, lineup.solver, catalog, members[index])
        };
        let names = names.iter_mut().enumerate().map(name).collect_vec();
        line.hp.strides(run).try_for_each(|Stride { first, step, count }| {
            let series = self.columns.fields.iter().map(|&field| match field {
                Field::Hp => Series::Rising { first, step },
                Field::Boss => Series::Same(Cell::Text(line.name)),
                Field::Armor => Series::Same(Cell::Whole(line.matchup.boss_armor)),
                Field::Damage => Series::Same(Cell::Whole(line.matchup.boss_damage)),
                Field::Change => Series::Same(Cell::Text(CHANGES[change as usize].0)),
                Field::Cost(index) => {
                    Series::Same(members[index].map_or(Cell::Empty, |member| Cell::Amount(member.cost())))
                }
                Field::Loadout(index) => Series::Same(names[index]),
            });
            rows.push(count as usize, &series.collect_vec())
        })
    }
}

impl Table for Diff<'_> {
    /// Whole lines, so that a long hp range with few changes costs only its steps; and the most rows in a push.
    type Job = (Range<u64>, u64);
    type Scratch = Scratch;

    fn name(&self) -> &'static str {
        "diff"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        None
    }

    fn row_bytes(&self) -> usize {
        self.sides.iter().map(|(lineup, _)| lineup.row_bytes()).sum()
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Self::Job> + Send> {
        let (lineup, _) = &self.sides[1];
        progress.start(lineup.boss_count().into(), "bosses");
        Ok(pieces(0..lineup.lines, lineup.lines_per_job(block_rows, lineup.bosses_per_line))
            .map(move |lines| (lines, block_rows)))
    }

    fn fill(
        &self,
        (lines, block_rows): Self::Job,
        scratch: &mut Scratch,
        rows: &mut dyn Rows,
    ) -> Result<u64> {
        lines.clone().try_for_each(|index| self.fill_line(index, block_rows, scratch, rows))?;
        Ok((lines.end - lines.start) * self.sides[1].0.bosses_per_line)
    }
}
