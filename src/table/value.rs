//! Rows as typed values, for programs.

use super::format::{Block, Sink};
use super::{Cell, Column, Kind, Series};
use crate::error::{Result, bail};
use crate::game::Decimal;
use std::ops::ControlFlow;

/// Cells that a block holds before it is handed over.
const BLOCK_CELLS: usize = 1 << 16;

/// One cell of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// What does not exist, such as the cheapest win against an unbeatable boss.
    Empty,
    /// A whole number, such as hp or turns.
    Whole(i64),
    /// A number of loadouts, or a reach, which may be past 64 bits.
    Count(u128),
    /// A cost, a chance, a mean or a stat with decimals.
    Decimal(Decimal),
    /// A name, a loadout, a verdict, or a stat with dice.
    Text(String),
}

impl Value {
    pub(crate) fn cell(&self) -> Cell<'_> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Whole(number) => Cell::Whole(*number),
            Self::Count(count) => Cell::Count(*count),
            Self::Decimal(amount) => Cell::Amount(*amount),
            Self::Text(text) => Cell::Text(text),
        }
    }

    pub(crate) fn of(cell: Cell) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Whole(number) => Self::Whole(number),
            Cell::Count(count) => Self::Count(count),
            Cell::Amount(amount) => Self::Decimal(amount),
            Cell::Text(text) => Self::Text(text.into()),
        }
    }

    fn in_column(cell: Cell, kind: Kind) -> Self {
        match (cell, kind) {
            (Cell::Whole(units), Kind::Amount { .. }) => Self::Decimal(Decimal::from_units(units, 0)),
            _ => Self::of(cell),
        }
    }
}

/// One row of a table.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    columns: &'a [Column],
    values: &'a [Value],
}

impl<'a> Row<'a> {
    /// `None` if the table has no such column.
    pub fn get(&self, column: &str) -> Option<&'a Value> {
        self.iter().find(|(name, _)| *name == column).map(|(_, value)| value)
    }

    /// Each column's name and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        self.columns.iter().map(|column| column.name.as_str()).zip(self.values)
    }
}

pub type Visit<'v> = dyn FnMut(Row) -> ControlFlow<()> + Send + 'v;

#[derive(Clone)]
pub struct Values {
    kinds: Vec<Kind>,
    values: Vec<Value>,
}

impl Block for Values {
    fn push(&mut self, rows: usize, series: &[Series]) {
        for row in 0..rows {
            self.values.extend(
                series
                    .iter()
                    .zip(&self.kinds)
                    .map(|(series, &kind)| Value::in_column(series.cell(row, kind), kind)),
            );
        }
    }

    fn is_full(&self) -> bool {
        self.values.len() > BLOCK_CELLS
    }
}

pub struct ValueSink<'a, 'v> {
    pub columns: &'a [Column],
    pub visit: &'a mut Visit<'v>,
    /// Set when the visitor has had enough, which stops the work with an error.
    pub is_done: &'a mut bool,
}

impl Sink for ValueSink<'_, '_> {
    type Block = Values;

    fn empty_block(&self) -> Values {
        Values { kinds: self.columns.iter().map(|column| column.kind).collect(), values: Vec::new() }
    }

    fn write(&mut self, block: &mut Values) -> Result<()> {
        for values in block.values.chunks_exact(self.columns.len()) {
            if (self.visit)(Row { columns: self.columns, values }).is_break() {
                *self.is_done = true;
                bail!(Stopped: "no more rows are wanted");
            }
        }
        block.values.clear();
        Ok(())
    }

    fn finish(self) -> Result<()> {
        Ok(())
    }
}
