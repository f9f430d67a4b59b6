//! A `where` bound to one sheet's columns, ready to test its rows.

use super::table::Records;
use crate::error::{Result, bail};
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::filter::{Condition, Spelling, Tested};
use crate::input::text::coins::Coins;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_amount, is_blank, singular};
use crate::words::{quoted, suggestion};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Values that no row has and that get a warning. Each costs a search for the nearest.
const MOST_UNKNOWN_VALUES: usize = 100;
/// What people put between several values in one cell.
const LIST_MARKS: [char; 6] = ['|', ',', ';', '/', '\n', '、'];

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
    /// Whether a cell may list several values. A name such as `Crossbow, light` is one.
    has_lists: bool,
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
            let is_name = records.heading_cell(Field::Name).is_some_and(|heading| heading.column == first);
            let has_lists = !is_name && !values.is_empty() && columns.len() == 1;
            tests.push(ColumnTest { condition, columns, values, notation, coins, has_lists });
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
            let mut values = test.values.iter().map(|value| &*value.text);
            let is_named = values.clone().any(|value| value == cell.text.to_lowercase());
            Some((&*cell.text, values.find(|value| !is_named && is_slip_for(&cell.text, value))?))
        })
    }

    /// Warns of values that none of `rows` has, and of text where a number is tested.
    pub fn review(&self, records: &Records, rows: &[&Row], notes: &mut Notes) {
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
            // A game file may well name a kind of item that is still to come, or rule out one that is gone.
            let is_doubtful = |value: &Spelling| {
                test.condition.column.is_optional || texts.iter().any(|text| is_slip_for(text, &value.text))
            };
            let unknown = test
                .values
                .iter()
                .filter(|value| !is_present(value))
                .take(MOST_UNKNOWN_VALUES)
                .filter(|value| is_doubtful(value));
            for Spelling { text: value, .. } in unknown.filter(|_| !rows.is_empty()) {
                notes.warn_of(sheet, "unknown value", quoted(value), || {
                    let remedy = suggestion(value, texts.iter().copied());
                    format!("{sheet}: no row has {} in the column {}; {remedy}", quoted(value), quoted(name))
                });
            }
            for row in rows.iter().filter(|_| test.condition.test.compares_sizes()) {
                let tested = test.tested(row);
                if tested.iter().all(|(_, number)| number.is_none()) && !is_blank(&tested[0].0.text) {
                    let remark = format!("has no number under {}, so is in no range", quoted(name));
                    records.warn_of_row(row, "not a number", remark, notes);
                }
            }
        }
    }
}

/// Whether two values differ only in spacing, a plural or, in a long word, one letter.
fn is_slip_for(text: &str, value: &str) -> bool {
    let [text, value] = [text, value].map(simplified);
    let is_word = |text: &str| text.len() > 2 && text.chars().all(char::is_alphabetic);
    let is_typo = || match text.len().min(value.len()) {
        ..5 => false,
        5 => text.chars().sorted().eq(value.chars().sorted()),
        _ => text.is_ascii(),
    };
    is_word(&text)
        && is_word(&value)
        && (singular(&text) == singular(&value) || (is_typo() && strsim::osa_distance(&text, &value) == 1))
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
        let is_number = |text: &str| is_amount(text) && !text.contains(['|', ';']) && !text.contains(", ");
        for cell in self
            .cells(row)
            .filter(|cell| self.has_lists && cell.text.contains(LIST_MARKS) && !is_number(&cell.text))
        {
            let parts = cell.text.split(LIST_MARKS).map(|part| part.trim_matches(['[', ']', '"', '\'', ' ']));
            list.extend(
                parts
                    .filter(|part| !part.is_empty())
                    .map(|part| self.read(&Entry { text: part.into(), ..*cell })),
            );
        }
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
}
