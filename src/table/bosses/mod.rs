//! The boss sweep: a row for each boss or, compact, for each run of hp values with one answer.

mod answered;
mod columns;
mod given;
mod keys;
mod variants;

pub use answered::answered_bosses;
pub use given::GivenSweep;
pub use variants::{Sweep, Variants};

use self::columns::{Field, Quantity, asked, columns};
use self::keys::Keys;
use super::kinds::left_out;
use super::names::Name;
use super::{BasisColumn, Cell, Column, Columns, Rows, Series, Table, Value};
use crate::analysis::{Answer, Answerer, Asked, LevelFinder, LevelRun, Line, Lineup};
use crate::combat::Basis;
use crate::error::{Result, error};
use crate::game::Stride;
use crate::run::{Part, Progress, pieces};
use crate::search::{Catalog, SearchPlan, Searcher};
use smallvec::SmallVec;
use std::ops::Range;

/// Columns that a row's series have room for without an allocation.
const USUAL_FIELDS: usize = 16;
/// Runs of up to this many rows are gathered while only their counts differ, so that the rest is encoded once.
const SHORT_RUN: u64 = 4;

/// A sweep's shape, which takes no searching to know.
pub struct BossLayout<'a> {
    lineup: Lineup<'a>,
    keys: Keys,
    columns: Columns<Field>,
    basis: BasisColumn<'a>,
    compact: bool,
    /// This shard's bosses. A compact shard has whole lines, since a run may be as long as one.
    share: Range<u64>,
}

impl<'a> BossLayout<'a> {
    pub fn new(lineup: Lineup<'a>, compact: bool, chosen: &[String], part: Part) -> Result<Self> {
        if compact && lineup.bosses.hp_range().is_none() {
            let error = error!(
                "a compact sweep merges runs of hp values, and a roster has none; sweep it whole, or sweep ranges"
            );
            return Err(error.flags("drop --compact, or give --hp"));
        }
        let grain = if compact { lineup.bosses_per_line } else { 1 };
        let share = part.of(lineup.boss_count() / grain);
        let along_hp = chosen.iter().find(|name| ["max_beatable_hp", "budget_max_hp"].contains(&name.trim()));
        if let Some(name) = along_hp.filter(|_| !lineup.has_staircase()) {
            return Err(error!("a battle has no {name}, since less hp is not always easier there; use tune"));
        }
        let keys = Keys::new(&lineup);
        let columns = columns(&lineup, &keys, compact).choose(chosen)?;
        check_min_level(&lineup, asked(Asked::default(), &columns.fields).min_level)?;
        let basis = BasisColumn::new(lineup.solver, lineup.bosses, chosen);
        Ok(Self { lineup, keys, columns, basis, compact, share: share.start * grain..share.end * grain })
    }

    /// `None` if only doing the work tells.
    pub fn row_count(&self) -> Option<u128> {
        (!self.compact).then(|| (self.share.end - self.share.start).into())
    }

    pub fn plan(&self, progress: &'a dyn Progress) -> Result<SearchPlan<'a>> {
        SearchPlan::new(
            self.lineup.solver,
            self.lineup.bosses,
            asked(Asked::default(), &self.columns.fields).needs(),
            progress,
        )
    }
}

fn check_min_level(lineup: &Lineup, is_asked: bool) -> Result<()> {
    if is_asked && lineup.solver.game.levels.is_empty() {
        return Err(
            error!("min_level needs a level table, and the game has none; add one").flags("--levels FILE")
        );
    }
    Ok(())
}

pub struct BossSweep<'a> {
    layout: &'a BossLayout<'a>,
    plan: &'a SearchPlan<'a>,
    catalog: Catalog<'a>,
    asked: Asked,
    has_left_out: bool,
}

/// One thread's.
type Means<'a> = (Answerer<'a>, Option<LevelFinder<'a>>);

/// What the rows of a line share.
#[derive(Default)]
pub struct Shared {
    /// By column, for the keys.
    values: Vec<Value>,
    names: [Name; 4],
    /// The wins and the losses of each gathered row; empty while the answer's own hold for all.
    counts: [Vec<u128>; 2],
}

impl Shared {
    /// Gives these counts to the gathered rows that have none yet, up to `rows` in all.
    #[inline]
    fn count_up_to(&mut self, rows: u64, (wins, losses): (u128, u128)) {
        for _ in self.counts[0].len()..rows as usize {
            self.counts[0].push(wins);
            self.counts[1].push(losses);
        }
    }
}

impl<'a> BossSweep<'a> {
    pub fn new(layout: &'a BossLayout<'a>, plan: &'a SearchPlan<'a>) -> Self {
        let (fields, catalog) = (&layout.columns.fields, Catalog::new(&plan.solver.game));
        Self {
            layout,
            plan,
            catalog,
            asked: asked(Asked::default(), fields),
            has_left_out: fields.contains(&Field::LeftOut),
        }
    }

    fn push(
        &self,
        (line, run): (&Line, Range<u64>),
        answer: &Answer,
        searcher: &Searcher,
        shared: &mut Shared,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let (fields, [win, loss, budget, best]) = (&self.layout.columns.fields, &mut shared.names);
        let names = [
            win.cell(searcher, &self.catalog, answer.win),
            loss.cell(searcher, &self.catalog, answer.loss),
            budget.cell(searcher, &self.catalog, answer.budget_loadout),
            best.cell(searcher, &self.catalog, answer.best_loadout),
        ];
        let left_out = self.has_left_out.then(|| {
            left_out(line.left_out, &self.catalog, answer.win.map(|win| searcher.loadout(win)).as_ref())
        });
        let (mut series, mut hp_column) = (SmallVec::<[Series; USUAL_FIELDS]>::new(), None);
        for (column, field) in fields.iter().enumerate() {
            series.push(Series::Same(match *field {
                Field::Key(key) => key.cell(&shared.values[column], line),
                Field::HpFrom => Cell::Whole(line.hp.value(run.start)),
                Field::HpTo => Cell::Whole(line.hp.value(run.end - 1)),
                Field::Loadout(index) => names[index],
                Field::Quantity(quantity) => quantity.cell(answer),
                Field::Spent(index) => {
                    let spent = answer.spent.and_then(|spent| searcher.figures(spent).get(index));
                    spent.map_or(Cell::Empty, |&spent| Cell::Amount(spent))
                }
                Field::LeftOut => left_out.as_deref().map_or(Cell::Empty, Cell::text_or_empty),
                Field::Hp => {
                    hp_column = Some(column);
                    Cell::Empty
                }
            }));
        }
        let series = &mut series[..];
        let Some(column) = hp_column else {
            return rows.push(if self.layout.compact { 1 } else { (run.end - run.start) as usize }, series);
        };
        let mut done = 0;
        for Stride { first, step, count } in line.hp.strides(run) {
            series[column] = Series::Rising { first, step };
            for (series, field) in series.iter_mut().zip(fields).filter(|_| !shared.counts[0].is_empty()) {
                match field {
                    Field::Quantity(Quantity::Wins) => *series = Series::Counts(&shared.counts[0][done..]),
                    Field::Quantity(Quantity::Losses) => *series = Series::Counts(&shared.counts[1][done..]),
                    _ => {}
                }
            }
            rows.push(count as usize, series)?;
            done += count as usize;
        }
        Ok(())
    }

    /// The bosses at the hp indices in `window` of one line.
    fn fill_line(
        &self,
        index: u64,
        window: Range<u64>,
        (answerer, finder): &mut Means<'a>,
        shared: &mut Shared,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        let (lineup, game) = (&self.layout.lineup, &self.plan.solver.game);
        let (line, lacks_level) = (lineup.line(index), lineup.lacks_level(index));
        let runs: SmallVec<[LevelRun; 1]> = if lacks_level || self.asked.min_level {
            let finder = finder.get_or_insert_with(|| LevelFinder::new(lineup, self.plan));
            finder.runs((index, &line), window)?.into()
        } else {
            [LevelRun { indices: window, level: None, basis: Basis::Exact }].into()
        };
        if self.plan.has_staircase && !lacks_level {
            return self.fill_runs((index, &line), &runs, answerer, shared, rows);
        }
        // Each level is a line of its own, and a battle's other hp values must not be solved for nothing.
        for run in runs {
            let line =
                lineup.line_at(index, run.met_at(game).filter(|_| lacks_level)).part(run.indices.clone())?;
            answerer.forget();
            self.fill_runs(
                (index, &line),
                &[LevelRun { indices: 0..line.hp.len(), ..run }],
                answerer,
                shared,
                rows,
            )?;
        }
        Ok(())
    }

    fn fill_runs(
        &self,
        (index, line): (u64, &Line),
        runs: &[LevelRun],
        answerer: &mut Answerer,
        shared: &mut Shared,
        rows: &mut dyn Rows,
    ) -> Result<()> {
        shared.values.clear();
        shared.values.extend(self.layout.columns.fields.iter().map(|field| match *field {
            Field::Key(key) => self.layout.keys.value(key, line),
            _ => Value::Empty,
        }));
        shared.counts.iter_mut().for_each(Vec::clear);
        let has_hp = self.layout.columns.fields.iter().any(|field| matches!(field, Field::Hp));
        let gathers_counts = !self.layout.compact && has_hp && !self.plan.has_chance;

        let mut open: Option<(u64, Answer)> = None;
        let mut visit = |run: Range<u64>, answer: &Answer, searcher: &Searcher| {
            let unsaid;
            let answer = if answer.basis == Basis::Exact || self.layout.basis.is_shown {
                answer
            } else {
                self.layout.basis.heed(answer.basis);
                // A column that is left out must not part a compact row.
                unsaid = Answer { basis: Basis::Exact, ..*answer };
                &unsaid
            };
            let is_short = gathers_counts && run.end - run.start <= SHORT_RUN;
            if let Some((start, earlier)) = &mut open {
                if self.layout.compact && earlier == answer {
                    return Ok(());
                }
                if is_short
                    && let Some(counts) = earlier.counts.zip(answer.counts)
                    && earlier.is_same_but_for_counts(answer)
                {
                    shared.count_up_to(run.start - *start, counts.0);
                    shared.count_up_to(run.end - *start, counts.1);
                    return Ok(());
                }
                self.push((line, *start..run.start), earlier, searcher, shared, rows)?;
                shared.counts.iter_mut().for_each(Vec::clear);
                open = None;
            }
            if is_short || self.layout.compact {
                open = Some((run.start, *answer));
                return Ok(());
            }
            self.push((line, run), answer, searcher, shared, rows)
        };
        let mut end = 0;
        for LevelRun { indices, level, basis } in runs {
            answerer.set_min_level(level.filter(|_| self.asked.min_level), *basis);
            answerer.each_run((index, line), indices.clone(), &mut visit)?;
            end = indices.end;
        }
        open.map_or(Ok(()), |(start, answer)| {
            self.push((line, start..end), &answer, &answerer.searcher, shared, rows)
        })
    }
}

impl<'a> Table for BossSweep<'a> {
    type Job = Range<u64>;
    type Scratch = (Option<Means<'a>>, Shared);

    fn name(&self) -> &'static str {
        "bosses"
    }

    fn columns(&self) -> &[Column] {
        &self.layout.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        self.layout.row_count()
    }

    fn row_bytes(&self) -> usize {
        self.layout.lineup.row_bytes()
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Range<u64>> + Send> {
        let BossLayout { lineup, compact, share, .. } = self.layout;
        progress.start((share.end - share.start).into(), "bosses");
        let per_line = lineup.bosses_per_line;
        let rows_per_line = if *compact { lineup.most_steps(self.plan) } else { per_line };
        let is_line_too_long = !compact && per_line > block_rows;
        let size = if is_line_too_long {
            block_rows
        } else {
            per_line * lineup.lines_per_job(self.plan, block_rows, rows_per_line)
        };
        Ok(pieces(share.clone(), size))
    }

    fn fill(&self, job: Range<u64>, (means, shared): &mut Self::Scratch, rows: &mut dyn Rows) -> Result<u64> {
        let means = means.get_or_insert_with(|| (Answerer::new(self.plan, self.asked), None));
        let per_line = self.layout.lineup.bosses_per_line;
        for part in pieces(job.clone(), per_line) {
            let index = part.start / per_line;
            self.fill_line(
                index,
                part.start - index * per_line..part.end - index * per_line,
                means,
                shared,
                rows,
            )?;
        }
        Ok(job.end - job.start)
    }
}
