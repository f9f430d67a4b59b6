//! A `where` bound to one sheet's columns, ready to test its rows.

use super::table::Records;
use crate::error::{Result, bail};
use crate::input::sheet::cells::Row;
use crate::input::sheet::filter::Condition;
use crate::input::text::coins::Coins;
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_blank};
use crate::words::{quoted, suggestion};
use std::collections::BTreeSet;

/// Values that no row has and that get a warning. Each costs a search for the nearest.
const MOST_UNKNOWN_VALUES: usize = 100;

pub struct Selection<'a> {
    tests: Vec<ColumnTest<'a>>,
}

struct ColumnTest<'a> {
    condition: &'a Condition,
    column: u32,
    /// Only for a test of numbers.
    notation: Option<Notation>,
    coins: &'a Coins,
}

impl<'a> Selection<'a> {
    /// Leaves out an optional condition whose column the sheet lacks.
    pub fn new(records: &Records, filter: &'a [Condition], coins: &'a Coins) -> Result<Self> {
        let mut tests = Vec::new();
        for condition in filter {
            let Condition { column: name, test } = condition;
            match records.column(name) {
                Some(column) => {
                    let notation = test.compares_numbers().then(|| records.notation_of(column));
                    tests.push(ColumnTest { condition, column, notation, coins });
                }
                None if name.is_optional => {}
                None => bail!(
                    "{} has no column {} for `where`; {}",
                    records.sheet.name,
                    quoted(&name.text),
                    suggestion(&name.text, records.header().cells.iter().map(|cell| &*cell.text))
                ),
            }
        }
        Ok(Self { tests })
    }

    pub fn keeps(&self, row: &Row) -> bool {
        self.tests.iter().all(|test| test.condition.test.passes(&test.text(row), test.number(row)))
    }

    pub fn columns(&self) -> impl Iterator<Item = u32> {
        self.tests.iter().map(|test| test.column)
    }

    /// Warns of values that none of `rows` has, and of text where a number is tested.
    pub fn review(&self, records: &Records, rows: &[&Row], notes: &mut Notes) {
        let sheet = &records.sheet.name;
        for test in &self.tests {
            let Condition { column: name, test: wanted } = test.condition;
            notes.found_columns.insert(name.text.clone());
            let present: BTreeSet<_> = rows.iter().map(|row| test.text(row)).collect();
            let unknown = wanted.values().into_iter().filter(|value| !present.contains(*value));
            for value in unknown.take(if rows.is_empty() { 0 } else { MOST_UNKNOWN_VALUES }) {
                notes.warn_of(sheet, "unknown value", quoted(value), || {
                    let remedy = suggestion(value, present.iter().map(String::as_str));
                    format!(
                        "{sheet}: no row has {} in the column {}; {remedy}",
                        quoted(value),
                        quoted(&name.text)
                    )
                });
            }
            for row in rows.iter().filter(|_| test.notation.is_some()) {
                if test.number(row).is_none() && !is_blank(&test.text(row)) {
                    let remark = format!("has no number under {}, so is in no range", quoted(&name.text));
                    records.warn_of_row(row, "not a number", &remark, notes);
                }
            }
        }
    }
}

impl ColumnTest<'_> {
    fn text(&self, row: &Row) -> String {
        row.cell(self.column).map_or(String::new(), |cell| cell.text.to_lowercase())
    }

    fn number(&self, row: &Row) -> Option<f64> {
        let (notation, cell) = (self.notation.as_ref()?, row.cell(self.column)?);
        match self.coins.total(cell, notation) {
            Ok(total) => total.to_string().parse().ok(),
            Err(_) => notation.read(cell, false).ok()?.0.parse().ok(),
        }
    }
}
