//! A `where` bound to one sheet's columns, ready to test its rows.

use super::table::Records;
use crate::error::{Result, bail};
use crate::input::sheet::cells::Row;
use crate::input::sheet::filter::{Condition, Spelling, Tested};
use crate::input::text::coins::Coins;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_blank};
use crate::words::{closest, quoted, shell_word, suggestion};
use std::collections::BTreeSet;

/// Values that no row has and that get a warning. Each costs a search for the nearest.
const MOST_UNKNOWN_VALUES: usize = 100;
/// What people put between several values in one cell.
const LIST_MARKS: [char; 8] = ['|', ',', ';', '/', '+', '&', '\n', '、'];

pub struct Selection<'a> {
    tests: Vec<ColumnTest<'a>>,
}

struct ColumnTest<'a> {
    condition: &'a Condition,
    /// The column itself and, for a list in JSON, those of its elements.
    columns: Vec<u32>,
    values: Vec<&'a Spelling>,
    /// Only for a test that has numbers.
    notation: Option<Notation>,
    coins: &'a Coins,
}

impl<'a> Selection<'a> {
    /// Leaves out an optional condition whose column the sheet lacks.
    pub fn new(records: &Records, filter: &'a [Condition], coins: &'a Coins) -> Result<Self> {
        let mut tests = Vec::new();
        for condition in filter {
            let Condition { column: name, test, .. } = condition;
            let columns = records.column_and_elements(name);
            let Some(&first) = columns.first() else {
                if name.is_optional {
                    continue;
                }
                bail!(
                    "{} has no column {} for `where`; {}",
                    records.sheet.name,
                    quoted(&name.text),
                    suggestion(&name.text, records.header().cells.iter().map(|cell| &*cell.text))
                );
            };
            columns.iter().try_for_each(|&column| records.check_column(column))?;
            let values = test.values();
            let has_numbers = test.compares_sizes() || values.iter().any(|value| value.plain.is_some());
            let notation = has_numbers.then(|| records.notation_of(first));
            tests.push(ColumnTest { condition, columns, values, notation, coins });
        }
        Ok(Self { tests })
    }

    pub fn keeps(&self, row: &Row) -> bool {
        self.tests.iter().all(|test| test.keeps(row))
    }

    /// How many of the conditions have their column in this sheet.
    pub fn conditions(&self) -> usize {
        self.tests.len()
    }

    pub fn columns(&self) -> impl Iterator<Item = u32> {
        self.tests.iter().flat_map(|test| test.columns.iter().copied())
    }

    /// The cell that keeps this row out, with the value that it is nearly.
    pub fn near_miss<'r>(&self, row: &'r Row) -> Option<(&'r str, &'a str)> {
        self.tests.iter().filter(|test| !test.keeps(row)).find_map(|test| {
            let cell = test.cells(row).next()?;
            let words = test.values.iter().filter(|value| value.plain.is_none()).map(|value| &*value.text);
            let meant = closest(&cell.text, words).filter(|meant| **meant != cell.text.to_lowercase())?;
            Some((&*cell.text, meant))
        })
    }

    /// Warns of values that none of `rows` has, and of text where a number is tested.
    pub fn review(&self, records: &Records, rows: &[&Row], notes: &mut Notes) {
        self.warn_of_lists(records, rows, notes);
        let sheet = &records.sheet.name;
        for test in &self.tests {
            let name = &test.condition.column.text;
            notes.found_columns.insert(test.condition.key());
            let present: BTreeSet<_> =
                rows.iter().flat_map(|row| test.tested(row)).map(|(spelling, _)| spelling).collect();
            let (texts, numbers): (BTreeSet<_>, BTreeSet<_>) =
                present.iter().map(|cell| (&*cell.text, &cell.plain)).unzip();
            let is_present = |value: &Spelling| {
                texts.contains(&*value.text) || (value.plain.is_some() && numbers.contains(&value.plain))
            };
            let unknown = test.values.iter().filter(|value| !is_present(value));
            for Spelling { text: value, .. } in
                unknown.take(if rows.is_empty() { 0 } else { MOST_UNKNOWN_VALUES })
            {
                notes.warn_of(sheet, "unknown value", quoted(value), || {
                    let remedy = suggestion(value, texts.iter().copied());
                    format!("{sheet}: no row has {} in the column {}; {remedy}", quoted(value), quoted(name))
                });
            }
            for row in rows.iter().filter(|_| test.condition.test.compares_sizes()) {
                let tested = test.tested(row);
                if tested.iter().all(|(_, number)| number.is_none()) && !is_blank(&tested[0].0.text) {
                    let remark = format!("has no number under {}, so is in no range", quoted(name));
                    records.warn_of_row(row, "not a number", &remark, notes);
                }
            }
        }
    }

    /// Warns of cells such as `weapon|ranged`, which a test for `weapon` does not match.
    pub fn warn_of_lists(&self, records: &Records, rows: &[&Row], notes: &mut Notes) {
        for (test, row) in itertools::iproduct!(&self.tests, rows) {
            let Some((cell, value)) = test.listed_value(row) else { continue };
            let name = &test.condition.column.text;
            let remark = format!(
                "has {} under {}, which is not {} alone; to match a part of a cell, use --where {} or `{{ contains = {} }}`",
                quoted(&cell.text),
                quoted(name),
                quoted(value),
                shell_word(&format!("{name}~{value}")),
                quoted(value)
            );
            records.warn_of_row(row, "listed value", &remark, notes);
        }
    }
}

impl ColumnTest<'_> {
    fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r Entry> {
        self.columns.iter().filter_map(|&column| row.cell(column))
    }

    fn keeps(&self, row: &Row) -> bool {
        self.condition.test.passes(&self.tested(row))
    }

    /// An empty cell is an empty text.
    fn tested(&self, row: &Row) -> Vec<Tested> {
        let mut list: Vec<_> = self.cells(row).map(|cell| self.read(cell)).collect();
        if list.is_empty() {
            list.push(Tested::default());
        }
        list
    }

    fn read(&self, cell: &Entry) -> Tested {
        let text = cell.text.to_lowercase();
        let Some(notation) = &self.notation else { return (Spelling { text, plain: None }, None) };
        let number = notation.read(cell, false).ok();
        let size = match self.coins.total(cell, notation) {
            Ok(total) => total.to_string().parse().ok(),
            Err(_) => number.as_ref().and_then(|(plain, _)| plain.parse().ok()),
        };
        (Spelling { text, plain: number.filter(|(_, unit)| unit.is_empty()).map(|(plain, _)| plain) }, size)
    }

    /// A cell that has one of the values among others, in a row that matches none.
    fn listed_value<'r>(&self, row: &'r Row) -> Option<(&'r Entry, &str)> {
        let cell = self
            .cells(row)
            .find(|cell| cell.text.contains(LIST_MARKS))
            .filter(|_| !self.values.is_empty())?;
        let sought =
            |found: &Spelling| self.values.iter().find(|value| value.means(found) && !value.text.is_empty());
        let part = |part: &str| sought(&Spelling::of(part.trim_matches(['[', ']', '"', '\'', ' '])));
        let value = cell.text.split(LIST_MARKS).find_map(part)?;
        let is_matched = self.tested(row).iter().any(|(found, _)| sought(found).is_some());
        (!is_matched).then_some((cell, &*value.text))
    }
}
