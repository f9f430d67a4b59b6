//! The table of a diff: both games against the same bosses, or each against its own, matched by name.

use crate::analysis::{Changes, Compared, Comparer, Comparison, Line, Lineup};
use crate::error::Result;
use crate::game::{Side, Stride};
use crate::run::{Progress, Shard, pieces};
use crate::search::{Catalog, Pick};
use crate::table::basis::BasisColumn;
use crate::table::kinds::{CHANCE, StatColumn, cost_kind};
use crate::table::names::Name;
use crate::table::{Cell, Column, Columns, Kind, Rows, Series, Table, Value};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

const SIDES: [&str; 2] = ["old", "new"];

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Boss,
    /// By side, then by index among the stats.
    Stat(usize, usize),
    Hp(usize),
    Change,
    /// The index is of old win, old loss, new win, new loss.
    Cost(usize),
    Loadout(usize),
    Chance(usize),
    Basis,
}

pub struct Diff<'a> {
    comparison: &'a Comparison<'a>,

    catalogs: [Catalog<'a>; 2],
    stats: Vec<StatColumn>,
    columns: Columns<Field>,
    basis: BasisColumn<'a>,
    changes: &'a Changes,
    shard: Shard,
}

pub struct Scratch<'a> {
    comparer: Comparer<'a>,
    names: [Name; 4],
}

impl<'a> Diff<'a> {
    pub fn new(
        comparison: &'a Comparison<'a>,

        chosen: &[String],
        changes: &'a Changes,
        shard: Shard,
    ) -> Result<Self> {
        let (lineups, is_matched) = (&comparison.lineups, comparison.is_matched());
        let names: BTreeSet<_> =
            lineups.iter().flat_map(|lineup| Lineup::stats_read(lineup.solver)).collect();
        let is_key = |name: &&str| {
            let mut showing =
                lineups.iter().filter(|lineup| lineup.solver.game.shows(Side::Boss, name, lineup.bosses));
            showing.any(|lineup| {
                is_matched
                    || lineup.runs_along(name)
                    || lineup.solver.game.rules.boss_columns().contains(name)
            })
        };
        let column = |name| {
            StatColumn::new(
                name,
                lineups.iter().flat_map(|lineup| lineup.bosses.samples(name)).collect_vec().iter(),
            )
        };
        let stats = names.into_iter().filter(is_key).map(column).collect_vec();
        let boss = |side: usize, prefix: &str| {
            let stats = stats.iter().enumerate().map(|(index, column)| {
                (Field::Stat(side, index), format!("{prefix}boss_{}", column.stat), column.kind)
            });
            stats.chain([(Field::Hp(side), format!("{prefix}boss_hp"), Kind::Whole)]).collect_vec()
        };
        let mut all = Vec::from_iter(
            lineups[1].bosses.roster.as_ref().map(|_| (Field::Boss, "boss".into(), Kind::Text)),
        );
        all.extend(if is_matched { [boss(0, "old_"), boss(1, "new_")].concat() } else { boss(1, "") });
        all.push((Field::Change, "change".into(), Kind::Text));

        for (index, ((side, lineup), answer)) in
            SIDES.iter().zip(lineups).cartesian_product(["min_win", "max_loss"]).enumerate()
        {
            if index % 2 == 0 || comparison.has_losses {
                all.push((
                    Field::Cost(index),
                    format!("{side}_{answer}_cost"),
                    cost_kind(&lineup.solver.game),
                ));
                all.push((Field::Loadout(index), format!("{side}_{answer}_loadout"), Kind::Text));
            }
        }
        let chances = SIDES
            .iter()
            .enumerate()
            .map(|(index, side)| (Field::Chance(index), format!("{side}_chance"), CHANCE));
        all.extend(chances.filter(|_| comparison.has_chances));
        let [old, new] =
            lineups.each_ref().map(|lineup| BasisColumn::new(lineup.solver, lineup.bosses, chosen));
        let basis = if old.is_usual { old } else { new };
        all.extend(basis.usual(Field::Basis).map(|(field, name, kind)| (field, name.into(), kind)));
        let columns = Columns::new(all).with_extra(basis.extra(Field::Basis)).choose(chosen)?;
        let catalogs = lineups.each_ref().map(|lineup| Catalog::new(&lineup.solver.game));
        Ok(Self { comparison, catalogs, stats, columns, basis, changes, shard })
    }

    fn fill_line(
        &self,
        index: u64,
        block_rows: u64,
        scratch: &mut Scratch<'a>,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let (lines, changed) = scratch.comparer.compare(index, self.changes)?;
        changed.iter().try_for_each(|compared| {
            if rows.only_counts() {
                return rows.push((compared.run.end - compared.run.start) as usize, &[]);
            }
            self.basis.heed(compared.basis());
            pieces(compared.run.clone(), block_rows)
                .try_for_each(|run| self.push(&lines, compared, run, scratch, rows))
        })
    }

    fn push(
        &self,
        lines: &[Option<Line>; 2],
        compared @ Compared { sides, change, .. }: &Compared,
        run: Range<u64>,
        Scratch { comparer, names }: &mut Scratch,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let picks = [sides[0].win, sides[0].loss, sides[1].win, sides[1].loss];
        let costs =
            [sides[0].cost, sides[0].loss.map(Pick::cost), sides[1].cost, sides[1].loss.map(Pick::cost)];
        let names = names.iter_mut().enumerate().map(|(index, name)| match &sides[index / 2].borrowed {
            Some(borrowed) if index % 2 == 0 => Cell::Text(borrowed),
            _ => name.cell(&comparer.answerers[index / 2].searcher, &self.catalogs[index / 2], picks[index]),
        });
        let names = names.collect_vec();
        let value = |line: &Option<Line>, column: &StatColumn| {
            line.as_ref().map_or(Value::Empty, |line| column.value_of_boss(&line.setting.matchup))
        };
        let stats =
            lines.each_ref().map(|line| self.stats.iter().map(|column| value(line, column)).collect_vec());
        let line = lines.iter().flatten().next_back().expect("a boss is on one side at least");
        line.hp.strides(run).try_for_each(|Stride { first, step, count }| {
            let series = self.columns.fields.iter().map(|&field| match field {
                Field::Hp(_) if !self.comparison.is_matched() => Series::Rising { first, step },
                Field::Hp(side) => Series::Same(
                    lines[side].as_ref().map_or(Cell::Empty, |line| Cell::Whole(line.hp.first())),
                ),
                Field::Boss => Series::Same(Cell::Text(line.name)),
                Field::Stat(side, index) => Series::Same(stats[side][index].cell()),
                Field::Change => Series::Same(Cell::Text(change.name())),
                Field::Cost(index) => Series::Same(costs[index].map_or(Cell::Empty, Cell::Amount)),
                Field::Loadout(index) => Series::Same(names[index]),
                Field::Chance(side) => Series::Same(sides[side].chance.map_or(Cell::Empty, Cell::Amount)),
                Field::Basis => Series::Same(Cell::Text(compared.basis().name())),
            });
            rows.push(count as usize, &series.collect_vec())
        })
    }
}

impl<'a> Table for Diff<'a> {
    /// Whole lines, so that a long hp range with few changes costs only its steps; and the most rows in a push.
    type Job = (Range<u64>, u64);
    type Scratch = Option<Scratch<'a>>;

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
        self.comparison.lineups.iter().map(Lineup::row_bytes).sum()
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Self::Job> + Send> {
        let (lineup, plan) = (&self.comparison.lineups[1], &self.comparison.plans[1]);
        let lines = self.shard.of(self.comparison.line_count());
        progress.start(u128::from((lines.end - lines.start) * lineup.bosses_per_line), "bosses");
        Ok(pieces(lines, lineup.lines_per_job(plan, block_rows, lineup.bosses_per_line))
            .map(move |lines| (lines, block_rows)))
    }

    fn fill(
        &self,
        (lines, block_rows): Self::Job,
        scratch: &mut Self::Scratch,
        rows: &mut dyn Rows,
    ) -> Result<u64> {
        let scratch = scratch.get_or_insert_with(|| Scratch {
            comparer: Comparer::new(self.comparison),
            names: Default::default(),
        });
        lines.clone().try_for_each(|index| self.fill_line(index, block_rows, scratch, rows))?;
        Ok((lines.end - lines.start) * self.comparison.lineups[1].bosses_per_line)
    }
}
