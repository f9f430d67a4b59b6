//! A boss sweep of each variant of a game, one after another, with the values that differ as its first keys.

use super::{BossLayout, BossSweep, GivenSweep};
use crate::analysis::{GameAxis, Given, Lineup};
use crate::error::{Result, bail, error};
use crate::game::{Bosses, Decimal};
use crate::limits;
use crate::run::{Part, Progress, Shard, Silent};
use crate::search::Solver;
use crate::table::format::Sink;
use crate::table::source::{BlockRows, fill_sink};
use crate::table::{Cell, Column, Columns, Kind, Rows, Series, Source, Table};
use crate::words::{grouped, position_of, quoted};
use itertools::Itertools;

/// Each is made ready for searching twice: once to check it and size the columns, before any row is written.
const MOST_VARIANTS: u64 = 100_000;

/// What is asked of a boss sweep.
#[derive(Debug, Clone)]
pub struct Sweep<'a> {
    pub solver: &'a Solver,
    pub bosses: &'a Bosses,
    pub compact: bool,
    /// Fought in place of a search of the shop.
    pub loadout: Option<String>,
    pub axes: Vec<GameAxis>,
}

impl Sweep<'_> {
    /// `None` for a search of the shop.
    pub fn given(&self, lineup: &Lineup) -> Result<Option<Given>> {
        if self.compact && self.loadout.is_some() {
            bail!("--compact merges the answers of a search, and --loadout makes none; drop one of them");
        }
        self.loadout.as_ref().map(|text| Given::read(lineup, text)).transpose()
    }

    /// The first axis changes slowest.
    fn variant(&self, mut index: u64) -> Result<(Solver, Bosses, Vec<Decimal>)> {
        let (mut game, mut bosses, mut values) = (self.solver.game.clone(), self.bosses.clone(), Vec::new());
        for axis in self.axes.iter().rev() {
            let (count, value) =
                (axis.values.len() as u64, axis.values[(index % axis.values.len() as u64) as usize]);
            let held;
            (game, bosses, held) = axis.set(value, game, bosses)?;
            values.insert(0, held);
            index /= count;
        }
        Ok((Solver::new(&game)?, bosses, values))
    }

    /// One variant's values, columns and number of rows.
    fn shape(&self, part: Part, chosen: &[String]) -> Result<(Vec<Decimal>, Vec<Column>, Option<u128>)> {
        let (solver, bosses, values) = self.variant(part.list)?;
        let lineup = Lineup::new(&solver, &bosses)?;
        if lineup
            .boss_count()
            .checked_mul(part.lists)
            .is_none_or(|rows| u128::from(rows) > limits::SWEEP_ROWS)
        {
            bail!(Limit: "the sweep is too large, past the limit of {} rows; narrow the ranges", grouped(limits::SWEEP_ROWS));
        }
        if let Some(given) = self.given(&lineup)? {
            let table = GivenSweep::new(&lineup, given, chosen, Some(part), &Silent)?;
            return Ok((values, Table::columns(&table).into(), Table::row_count(&table)));
        }
        let layout = BossLayout::new(lineup, self.compact, chosen, part)?;
        Ok((values, layout.columns.columns.clone(), layout.row_count()))
    }
}

/// Where a column's values come from.
#[derive(Clone, Copy)]
enum Origin {
    Axis(usize),
    /// By place among a variant's own columns.
    Own(usize),
}

pub struct Variants<'a> {
    sweep: &'a Sweep<'a>,
    parts: Vec<Part>,
    /// The columns that every variant is asked for.
    own: Vec<String>,
    columns: Columns<Origin>,
    row_count: Option<u128>,
}

/// A kind that holds the values of both.
fn widened(kind: Kind, other: Kind) -> Kind {
    match (kind, other) {
        (Kind::Count { most }, Kind::Count { most: other }) => Kind::Count { most: most.max(other) },
        (
            Kind::Amount { places, most_units },
            Kind::Amount { places: other_places, most_units: other_units },
        ) => {
            let most = places.max(other_places);
            let scaled = |units: i64, places: u32| units.saturating_mul(10_i64.pow(most - places));
            Kind::Amount {
                places: most,
                most_units: scaled(most_units, places).max(scaled(other_units, other_places)),
            }
        }
        (Kind::Whole, _) | (_, Kind::Text) => other,
        _ => kind,
    }
}

fn kind_of(value: Decimal) -> Kind {
    Kind::Amount { places: value.places(), most_units: value.units(value.places()).abs() }
}

impl<'a> Variants<'a> {
    pub fn new(sweep: &'a Sweep<'a>, chosen: &[String], shard: Shard) -> Result<Self> {
        let names = || sweep.axes.iter().map(GameAxis::name);
        if let Some(name) = names().duplicates_by(|name| name.to_lowercase()).next() {
            bail!("{} has two ranges; give it one", quoted(name));
        }
        let lists =
            sweep.axes.iter().fold(1, |lists: u64, axis| lists.saturating_mul(axis.values.len() as u64));
        if !(1..=MOST_VARIANTS).contains(&lists) {
            let error = error!(Limit: "the ranges make more than the limit of {} variants of the game; narrow them", grouped(MOST_VARIANTS));
            return Err(error.flags("--set, --budget, --confidence"));
        }
        let parts = (0..lists).map(|list| Part { shard, list, lists }).collect_vec();
        let is_axis = |name: &str| position_of(name, names()).is_some();
        let mut own = chosen.iter().filter(|name| !is_axis(name)).cloned().collect_vec();
        if own.is_empty() {
            own = sweep
                .shape(parts[0], &[])?
                .1
                .into_iter()
                .map(|column| column.name)
                .filter(|name| !is_axis(name))
                .collect();
        }
        let (mut kinds, mut row_count) = (Vec::new(), Some(0));
        for &part in &parts {
            let (values, columns, rows) = sweep.shape(part, &own)?;
            let found = values.into_iter().map(kind_of).chain(columns.iter().map(|column| column.kind));
            kinds = found
                .enumerate()
                .map(|(place, kind)| kinds.get(place).map_or(kind, |&other| widened(kind, other)))
                .collect();
            own = columns.into_iter().map(|column| column.name).collect();
            row_count = row_count.zip(rows).map(|(before, rows)| before + rows);
        }
        let origins = (0..sweep.axes.len()).map(Origin::Axis).chain((0..own.len()).map(Origin::Own));
        let all = itertools::izip!(origins, names().chain(own.iter().map(String::as_str)), kinds);
        let columns = Columns::new(all).choose(chosen)?;
        Ok(Self { sweep, parts, own, columns, row_count })
    }

    fn pour_one<T: Table>(
        &self,
        table: &T,
        values: &[Decimal],
        (block_rows, sink): (BlockRows, &mut impl Sink),
        progress: &dyn Progress,
    ) -> Result<()> {
        let jobs = table.jobs(block_rows(table.row_bytes()), progress)?;
        let fill = |job, scratch: &mut T::Scratch, rows: &mut dyn Rows| {
            table.fill(job, scratch, &mut Keyed { origins: &self.columns.fields, values, rows })
        };
        fill_sink(jobs, fill, sink, progress)
    }
}

/// Puts a variant's values beside its rows.
struct Keyed<'k> {
    origins: &'k [Origin],
    values: &'k [Decimal],
    rows: &'k mut dyn Rows,
}

impl Rows for Keyed<'_> {
    fn push(&mut self, rows: usize, series: &[Series]) -> Result<()> {
        let of = |origin: &Origin| match *origin {
            Origin::Axis(axis) => Series::Same(Cell::Amount(self.values[axis])),
            Origin::Own(place) => series[place],
        };
        self.rows.push(rows, &self.origins.iter().map(of).collect_vec())
    }

    fn only_counts(&self) -> bool {
        false
    }
}

impl Source for Variants<'_> {
    fn name(&self) -> &'static str {
        "bosses"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        self.row_count
    }

    fn pour<S: Sink>(
        &self,
        block_rows: BlockRows,
        open: impl FnOnce() -> Result<S>,
        progress: &dyn Progress,
    ) -> Result<S> {
        let (sweep, mut sink) = (self.sweep, open()?);
        for &part in &self.parts {
            let (solver, bosses, values) = sweep.variant(part.list)?;
            let (lineup, outlet) = (Lineup::new(&solver, &bosses)?, (block_rows, &mut sink));
            if part.of(lineup.boss_count()).is_empty() && !sweep.compact {
                continue;
            }
            if let Some(given) = sweep.given(&lineup)? {
                let table = GivenSweep::new(&lineup, given, &self.own, Some(part), progress)?;
                self.pour_one(&table, &values, outlet, progress)?;
            } else {
                let layout = BossLayout::new(lineup, sweep.compact, &self.own, part)?;
                self.pour_one(&BossSweep::new(&layout, &layout.plan(progress)?), &values, outlet, progress)?;
            }
            solver.take_typed_notes().into_iter().for_each(|note| sweep.solver.note(note));
        }
        Ok(sink)
    }
}
