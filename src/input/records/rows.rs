//! Which of a sheet's rows count, and what the user is told of the rest.

use super::misfits::{may_be_shifted, usual_width};
use super::selection::Selection;
use super::summary::{is_summary, may_be_summary};
use super::table::Records;
use crate::error::{Result, bail};
use crate::game::DAMAGE;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::is_blank;
use crate::words::{listed, quoted};
use itertools::Itertools;

/// Rows above a doubtful row of totals that it is held against.
const MOST_SUMMED: usize = 1_000;

impl Records {
    /// The rows that the filter keeps, without repeats of the header, `#` comment lines or totals.
    pub fn rows(&self, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<&Row>> {
        let selection = Selection::new(self, &options.filter, &options.coins)?;
        let mut rows = self.candidates().collect_vec();
        self.note_guesses(&rows, options, notes);
        selection.review(self, &rows, notes);
        let all = rows.clone();
        let mut summaries = (0..all.len()).map(|place| self.is_summary(all[place], &all[..place]));
        for row in rows.extract_if(.., |_| summaries.next() == Some(true)).filter(|row| selection.keeps(row))
        {
            self.note_row(row, "summary", "is a row of totals or averages, so is skipped", notes);
        }
        rows.retain(|row| selection.keeps(row));
        self.check_shapes(&rows, notes)?;
        self.account(&rows, options)?;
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

    /// Warns of objects that lack a stat, and do not say null, where the user chose its column or it is the damage.
    pub fn warn_of_missing_stats(&self, rows: &[&Row], notes: &mut Notes) {
        let is_expected = |stat: &str| stat == DAMAGE || self.chosen.iter().any(|chosen| chosen == stat);
        for (stat, heading) in
            self.stats().filter(|(stat, _)| self.sheet.layout.has_objects() && is_expected(stat))
        {
            for row in rows.iter().filter(|row| self.cell(row, Field::Hp).is_some() && lacks(row, heading)) {
                let remark =
                    format!("lacks {}, so has no {stat}; fill it in, or write null", quoted(&heading.text));
                self.warn_of_row(row, "missing stat", remark, notes);
            }
        }
    }

    /// A label that could also be a name, such as `Total Eclipse`, goes by whether it sums up the rows `above`.
    fn is_summary(&self, row: &Row, above: &[&Row]) -> bool {
        let mut labels = [Some(&row.cells[0]), self.cell(row, Field::Name)]
            .into_iter()
            .flatten()
            .dedup_by(|one, other| one.column == other.column);
        let number = |row: &Row, heading: &Entry| -> Option<f64> {
            self.stat_notation.read(row.cell(heading.column)?, true).ok()?.0.parse().ok()
        };
        let sums_up = |heading: &Entry| {
            let Some(own) = number(row, heading) else { return true };
            let numbers = above.iter().rev().take(MOST_SUMMED).filter_map(|row| number(row, heading));
            let sums = numbers.scan(0.0, |sum, number| {
                *sum += number;
                Some(*sum)
            });
            own == 0.0
                || sums.zip(1..).skip(1).any(|(sum, count)| {
                    (sum - own).abs() < 0.01 || (sum / f64::from(count) - own).abs() < 0.51
                })
        };
        let has_numbers = || self.numeric().any(|heading| number(row, heading).is_some_and(|own| own != 0.0));
        labels.any(|label| {
            is_summary(&label.text)
                || (may_be_summary(&label.text) && has_numbers() && self.numeric().all(sums_up))
        })
    }

    /// Warns of a row that ends before a used column, and refuses one that an unquoted comma may have pushed along.
    fn check_shapes(&self, rows: &[&Row], notes: &mut Notes) -> Result<()> {
        let Some(separator) = self.sheet.layout.separator() else { return Ok(()) };
        let usual = usual_width(self.body());
        let last_read = self.used().map(|(_, cell)| cell.column).max().unwrap_or(0);
        let has_number = |row: &Row| {
            self.numeric().any(|heading| row.cell(heading.column).is_some_and(|cell| !is_blank(&cell.text)))
        };
        for row in rows.iter().filter(|row| has_number(row)) {
            let cut_off = self.numeric().filter(|cell| (row.width..usual).contains(&cell.column));
            if let Some(cell) = cut_off.min_by_key(|cell| cell.column) {
                let remark = format!(
                    "is cut short before the column {}, so the rest counts as empty",
                    quoted(&cell.text)
                );
                self.warn_of_row(row, "short row", remark, notes);
            } else if separator == b',' && row.width > usual && may_be_shifted(row, self.body(), last_read) {
                bail!(
                    "{}: {} has {} cells where the others have {usual}, as if a number such as 1,200 had been split; put quotes around the number, or end the shorter rows with commas",
                    self.sheet.name,
                    self.label(row),
                    row.width
                );
            }
        }
        Ok(())
    }
}

fn lacks(row: &Row, heading: &Entry) -> bool {
    let is_null = |key: &str| {
        heading.text.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    row.cell(heading.column).is_none() && !row.nulls.iter().any(|key| is_null(key))
}
