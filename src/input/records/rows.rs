//! Which of a sheet's rows count, and what the user is told of the rest.

use super::selection::Selection;
use super::summary::{is_summary, may_be_summary};
use super::table::Records;
use crate::error::Result;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::format::delimited;
use crate::input::sheet::header::column_flag;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::{Entry, Layout};
use crate::input::text::notes::Notes;
use crate::input::text::number::is_blank;
use crate::words::{listed, quoted};
use itertools::Itertools;

/// The column in which a sheet says what an item does that the game does not model.
pub const LEFT_OUT: &str = "left_out";

impl Records {
    /// Says which columns were used and which were not.
    fn describe(&self, selection: &Selection, options: &SheetOptions, notes: &mut Notes) {
        let fields = self.fields.iter().map(|(field, cell)| (field.name(), cell));
        let used =
            fields.chain(self.named.iter().map(|(name, cell)| (name.as_str(), cell))).map(|(name, cell)| {
                match name {
                    name if simplified(&cell.text) == simplified(name) => name.to_string(),
                    name => format!("{} as {name}", quoted(&cell.text)),
                }
            });
        let tested =
            options.vocabulary.traits.iter().flat_map(|rule| &rule.filter).map(|test| &test.column.text);
        let texts = tested
            .chain(&options.vocabulary.exclusive)
            .map(|name| simplified(name))
            .chain([simplified(LEFT_OUT)])
            .collect_vec();
        let is_read = |cell: &Entry| {
            selection.columns().contains(&cell.column) || texts.contains(&simplified(&cell.text))
        };
        let ignored = self.unused().filter(|cell| !is_read(cell));
        let has_stats = self.sought.iter().any(|field| *field > Field::Cost);
        for cell in ignored.clone().filter(|_| has_stats) {
            let is_lost =
                |field: &Field| *field > Field::Cost && !self.has(*field) && field.is_named_in(&cell.text);
            let Some(stat) = Field::ALL
                .into_iter()
                .filter(|field| options.vocabulary.is_classic || self.sought.contains(field))
                .find(is_lost)
            else {
                continue;
            };
            notes.warn_of(&self.sheet.name, "lost stat", quoted(&cell.text), || {
                format!(
                    "{}: the column {} looks like a stat, but is ignored; {} or a game file's `columns` uses it",
                    self.sheet.name,
                    quoted(&cell.text),
                    column_flag(stat.name(), &cell.text)
                )
            });
        }
        let ignored = listed(ignored.map(|cell| quoted(&cell.text)), 12);
        let ignored = if ignored.is_empty() { ignored } else { format!("; ignored {ignored}") };
        notes.note(format!("{}: used the columns {}{ignored}", self.sheet.name, used.format(", ")));
    }

    /// The rows that the filter keeps, without repeats of the header, `#` comment lines or totals.
    pub fn rows(&self, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<&Row>> {
        let selection = Selection::new(self, &options.filter, &options.coins)?;
        self.describe(&selection, options, notes);
        let is_header = |row: &Row| {
            self.fields.values().all(|name| {
                row.cell(name.column).is_some_and(|cell| cell.text.eq_ignore_ascii_case(&name.text))
            })
        };
        let is_comment = |row: &Row| matches!(&*row.cells, [only] if only.text.starts_with('#'));
        let mut rows = self.body().iter().filter(|row| !is_header(row) && !is_comment(row)).collect_vec();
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
        let Layout::Delimited(separator) = self.sheet.layout else { return };
        let usual = delimited::usual_width(self.body());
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
            } else if row.width > usual && delimited::may_be_shifted(row, separator, last_read) {
                let remark = format!(
                    "is longer than the other rows, with {} cells to their {usual}; if a number such as 1,200 was split, put quotes around it",
                    row.width
                );
                self.warn_of_row(row, "long row", &remark, notes);
            }
        }
    }
}
