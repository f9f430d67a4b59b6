//! Which of a sheet's rows count, and what the user is told of the rest.

use super::columns::describe;
use super::misfits::{may_be_shifted, usual_width};
use super::selection::Selection;
use super::summary::{is_summary, may_be_summary};
use super::table::Records;
use crate::error::Result;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::is_blank;
use crate::words::{grouped, listed, quoted};
use itertools::Itertools;
use std::collections::HashSet;

impl Records {
    /// The rows that the filter keeps, without repeats of the header, `#` comment lines or totals.
    pub fn rows(&self, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<&Row>> {
        let selection = Selection::new(self, &options.filter, &options.coins)?;
        describe(self, &selection, options, notes);
        let mut rows = self.candidates().collect_vec();
        selection.review(self, &rows, notes);
        rows.retain(|row| selection.keeps(row) && !self.skips_as_summary(row, notes));
        self.warn_of_shapes(&rows, notes);
        let hidden = rows.iter().filter(|row| self.sheet.is_hidden(row.line())).map(|row| self.label(row));
        let hidden = listed(hidden, 5);
        if !hidden.is_empty() {
            notes.note(format!("{}: hidden rows are read like the others: {hidden}", self.sheet.name));
        }
        Ok(rows)
    }

    /// The rows that are not a repeat of the header, a comment or only dashes.
    pub fn candidates(&self) -> impl Iterator<Item = &Row> {
        self.numbered_candidates().map(|(_, row)| row)
    }

    /// Each with its place among the sheet's rows.
    pub fn numbered_candidates(&self) -> impl Iterator<Item = (usize, &Row)> {
        let is_header = |row: &Row| {
            self.fields.values().all(|name| {
                row.cell(name.column).is_some_and(|cell| cell.text.eq_ignore_ascii_case(&name.text))
            })
        };
        let is_rule = |row: &Row| row.cells.iter().all(|cell| is_blank(&cell.text));
        let is_comment = |row: &Row| matches!(&*row.cells, [only] if only.text.starts_with('#'));
        let first = self.sheet.rows.len() - self.body().len();
        (first..)
            .zip(self.body())
            .filter(move |(_, row)| !is_header(row) && !is_comment(row) && !is_rule(row))
    }

    /// Warns of objects that lack a stat, and do not say null. In a shop, only where others of their slot have it.
    /// A row without the `needed` field is told of elsewhere.
    pub fn warn_of_missing_stats(&self, rows: &[&Row], needed: Field, notes: &mut Notes) {
        if !self.sheet.layout.has_objects() {
            return;
        }
        let is_shop = needed == Field::Cost;
        let rows = rows
            .iter()
            .copied()
            .filter(|row| !self.has(needed) || self.cell(row, needed).is_some())
            .collect_vec();
        let slot = |row: &Row| self.cell(row, Field::Slot).map(|cell| cell.text.to_lowercase());
        let is_optional = |stat: &str| stat.starts_with("player_");
        for (stat, heading) in self.stats().filter(|(stat, _)| !is_optional(stat)) {
            let has_it = rows.iter().filter(|row| row.cell(heading.column).is_some());
            let slots: HashSet<_> = has_it.map(|row| slot(row)).collect();
            let lacking =
                rows.iter().filter(|row| lacks(row, heading) && (!is_shop || slots.contains(&slot(row))));
            let lacking = lacking.collect_vec();
            if !lacking.is_empty() {
                notes.warn(format!(
                    "{}: {} is missing from {} of {} objects, which then give no {stat}: {}; fill it in, or write null where that is meant",
                    self.sheet.name,
                    quoted(&heading.text),
                    grouped(lacking.len()),
                    grouped(rows.len()),
                    listed(lacking.iter().take(5).map(|row| self.label(row)), 5) + if lacking.len() > 5 { " and others" } else { "" }
                ));
            }
        }
    }

    /// A label that could also be a name gets a warning and keeps its row.
    fn skips_as_summary(&self, row: &Row, notes: &mut Notes) -> bool {
        let mut is_doubtful = false;
        for label in [Some(&row.cells[0]), self.cell(row, Field::Name)].into_iter().flatten() {
            if is_summary(&label.text) {
                notes.warn_of(&self.sheet.name, "summary", self.case(row, &label.text), || {
                    let place = self.sheet.place(row.line());
                    format!("{place}: skipped a row of totals or averages, {}", quoted(&label.text))
                });
                return true;
            }
            is_doubtful |= may_be_summary(&label.text);
        }
        if is_doubtful {
            let remark = "may be a row of totals or averages, but is used; if it is one, remove it";
            self.warn_of_row(row, "doubtful summary", remark, notes);
        }
        false
    }

    /// Rows that end before a used column, or that an unquoted separator may have pushed along.
    fn warn_of_shapes(&self, rows: &[&Row], notes: &mut Notes) {
        let Some(separator) = self.sheet.layout.separator() else { return };
        let usual = usual_width(self.body());
        let last_read = self.fields.values().chain(self.numeric()).map(|cell| cell.column).max().unwrap_or(0);
        let has_number = |row: &Row| {
            self.numeric().any(|heading| row.cell(heading.column).is_some_and(|cell| !is_blank(&cell.text)))
        };
        for row in rows.iter().filter(|row| has_number(row)) {
            let cut_off = self.numeric().filter(|cell| cell.column >= row.width);
            if let Some(cell) = cut_off.min_by_key(|cell| cell.column) {
                let remark = format!(
                    "is cut short before the column {}, so the rest counts as empty",
                    quoted(&cell.text)
                );
                self.warn_of_row(row, "short row", &remark, notes);
            } else if row.width > usual && may_be_shifted(row, separator, last_read) {
                let remark = format!(
                    "is longer than the other rows, with {} cells to their {usual}; if a number such as 1,200 was split, put quotes around it",
                    row.width
                );
                self.warn_of_row(row, "long row", &remark, notes);
            }
        }
    }
}

fn lacks(row: &Row, heading: &Entry) -> bool {
    let is_null = |key: &str| {
        heading.text.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    row.cell(heading.column).is_none() && !row.nulls.iter().any(|key| is_null(key))
}
