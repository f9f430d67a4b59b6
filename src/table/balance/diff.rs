//! The table of a diff: both games against the same bosses, or each against its own, matched by name.

use crate::analysis::{Budget, Change, Changes, Comparison, Line, Lineup, Pairing};
use crate::error::Result;
use crate::game::{Foe, Side, Stride};
use crate::run::{Progress, pieces};
use crate::search::{Catalog, Pick, Searcher, Step};
use crate::table::kinds::{StatColumn, cost_kind};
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
}

pub struct Diff<'a> {
    comparison: &'a Comparison<'a>,
    /// `None` where both sides have the same bosses.
    pairs: Option<Vec<Pairing>>,
    catalogs: [Catalog<'a>; 2],
    stats: Vec<StatColumn>,
    columns: Columns<Field>,
    changes: &'a Changes,
}

pub struct Scratch<'a> {
    searchers: [Searcher<'a>; 2],
    budgets: [Budget<'a>; 2],
    names: [Name; 4],
}

/// Some rows that differ only in hp.
struct Changed<'l> {
    lines: &'l [Option<Line<'l>>; 2],
    run: Range<u64>,
    change: Change,
    picks: [Option<Pick>; 4],
}

impl<'a> Diff<'a> {
    pub fn new(
        comparison: &'a Comparison<'a>,
        pairs: Option<Vec<Pairing>>,
        chosen: &[String],
        changes: &'a Changes,
    ) -> Result<Self> {
        let (lineups, is_matched) = (&comparison.lineups, pairs.is_some());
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
            all.push((Field::Cost(index), format!("{side}_{answer}_cost"), cost_kind(&lineup.solver.game)));
            all.push((Field::Loadout(index), format!("{side}_{answer}_loadout"), Kind::Text));
        }
        let catalogs = lineups.each_ref().map(|lineup| Catalog::new(&lineup.solver.game));
        Ok(Self { comparison, pairs, catalogs, stats, columns: Columns::new(all).choose(chosen)?, changes })
    }

    fn fill_line(
        &self,
        index: u64,
        block_rows: u64,
        Scratch { searchers, budgets, names }: &mut Scratch,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let pairing = self.pairs.as_ref().map_or([Some(index); 2], |pairs| pairs[index as usize]);
        let mut solve = |side: usize| {
            pairing[side].map(|index| self.comparison.solve(side, index, &mut searchers[side])).transpose()
        };
        let lines = [solve(0)?, solve(1)?];
        let mut budget = |side: usize| {
            lines[side].as_ref().map_or(Ok(None), |line| budgets[side].against(&line.setting.matchup))
        };
        let budgets = [budget(0)?, budget(1)?];
        let mut push = |run: Range<u64>, change: Option<Change>, picks| {
            self.changes.count(run.end - run.start, change);
            let Some(change) = change.filter(|&change| self.changes.keeps(change)) else { return Ok(()) };
            if rows.only_counts() {
                return rows.push((run.end - run.start) as usize, &[]);
            }
            pieces(run, block_rows).try_for_each(|run| {
                self.push(Changed { lines: &lines, run, change, picks }, searchers, names, rows)
            })
        };
        match &lines {
            [Some(old), Some(new)] => Comparison::runs(searchers).try_for_each(|(run, [was, now])| {
                let differs = old.hp != new.hp
                    || self.have_other_foes(old, new)
                    || self.stats.iter().any(|column| {
                        [old, new]
                            .iter()
                            .map(|line| line.setting.matchup.boss.get(&column.stat))
                            .all_equal_value()
                            .is_err()
                    });
                let change = Change::between(&was, &now, budgets);
                let is_unknown = |searcher: &Searcher, step: &Step| {
                    let turns_on_losses = matches!(change, None | Some(Change::LossOnly));
                    (searcher.is_unanswered && step.win.is_none()) || (searcher.has_gaps() && turns_on_losses)
                };
                if is_unknown(&searchers[0], &was) || is_unknown(&searchers[1], &now) {
                    self.changes.count_unanswered(run.end - run.start);
                    return Ok(());
                }
                push(
                    run,
                    change.or(differs.then_some(Change::StatsOnly)),
                    [was.win, was.loss, now.win, now.loss],
                )
            }),
            [Some(_), None] => push(
                0..1,
                Some(Change::Removed),
                [searchers[0].steps[0].win, searchers[0].steps[0].loss, None, None],
            ),
            [None, _] => push(
                0..1,
                Some(Change::Added),
                [None, None, searchers[1].steps[0].win, searchers[1].steps[0].loss],
            ),
        }
    }

    /// Whether the foes differ in a way that a fight could tell.
    fn have_other_foes(&self, old: &Line, new: &Line) -> bool {
        let [old, new] = [old, new].map(|line| &line.setting.matchup.foes);
        let differ = |(was, now): (&Foe, &Foe)| {
            (was.wave, was.hp) != (now.wave, now.hp)
                || self.stats.iter().any(|column| was.stats.get(&column.stat) != now.stats.get(&column.stat))
        };
        old.len() != new.len() || old.iter().zip(new).any(differ)
    }

    fn push(
        &self,
        Changed { lines, run, change, picks }: Changed,
        searchers: &[Searcher; 2],
        names: &mut [Name; 4],
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let names = names
            .iter_mut()
            .enumerate()
            .map(|(index, name)| name.cell(&searchers[index / 2], &self.catalogs[index / 2], picks[index]))
            .collect_vec();
        let value = |line: &Option<Line>, column: &StatColumn| {
            line.as_ref().map_or(Value::Empty, |line| column.value_of_boss(&line.setting.matchup))
        };
        let stats =
            lines.each_ref().map(|line| self.stats.iter().map(|column| value(line, column)).collect_vec());
        let line = lines.iter().flatten().next_back().expect("a boss is on one side at least");
        line.hp.strides(run).try_for_each(|Stride { first, step, count }| {
            let series = self.columns.fields.iter().map(|&field| match field {
                Field::Hp(_) if self.pairs.is_none() => Series::Rising { first, step },
                Field::Hp(side) => Series::Same(
                    lines[side].as_ref().map_or(Cell::Empty, |line| Cell::Whole(line.hp.first())),
                ),
                Field::Boss => Series::Same(Cell::Text(line.name)),
                Field::Stat(side, index) => Series::Same(stats[side][index].cell()),
                Field::Change => Series::Same(Cell::Text(change.name())),
                Field::Cost(index) => {
                    Series::Same(picks[index].map_or(Cell::Empty, |pick| Cell::Amount(pick.cost())))
                }
                Field::Loadout(index) => Series::Same(names[index]),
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
        let lines = self.pairs.as_ref().map_or(lineup.lines, |pairs| pairs.len() as u64);
        progress.start(u128::from(lines * lineup.bosses_per_line), "bosses");
        Ok(pieces(0..lines, lineup.lines_per_job(plan, block_rows, lineup.bosses_per_line))
            .map(move |lines| (lines, block_rows)))
    }

    fn fill(
        &self,
        (lines, block_rows): Self::Job,
        scratch: &mut Self::Scratch,
        rows: &mut dyn Rows,
    ) -> Result<u64> {
        let scratch = scratch.get_or_insert_with(|| Scratch {
            searchers: self.comparison.plans.each_ref().map(Searcher::new),
            budgets: self.comparison.plans.each_ref().map(|plan| Budget::of(plan.solver)),
            names: Default::default(),
        });
        lines.clone().try_for_each(|index| self.fill_line(index, block_rows, scratch, rows))?;
        Ok((lines.end - lines.start) * self.comparison.lineups[1].bosses_per_line)
    }
}
