//! A sheet under its header: rows whose cells are found by field, with errors that say where.

use super::header::{Field, Wanted, simplified};
use super::notes::Notes;
use super::number::{Style, is_blank};
use super::sheet::{Cell, Kind, Layout, Row, Sheet};
use super::source::Source;
use super::{delimited, workbook};
use crate::error::{Error, Result, bail, error};
use crate::words::{listed, quoted, suggestion};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A game file's `where`: for each column, the values to keep.
pub type Filter = BTreeMap<String, Vec<String>>;

const SUMMARIES: [&str; 5] = ["total", "subtotal", "grandtotal", "sum", "average"];

pub struct Records {
    pub sheet: Sheet,
    stat_style: Style,
    /// Judged by the costs alone: a stray `5.0` among the stats must not turn `1.200` into 1.2.
    pub cost_style: Style,
    header: usize,
    fields: BTreeMap<Field, Cell>,
}

/// Any workbook or delimited file.
pub fn read_sheet(
    source: &Source,
    worksheet: Option<&str>,
    wanted: &Wanted,
    notes: &mut Notes,
) -> Result<Sheet> {
    match worksheet {
        _ if source.is_workbook() => workbook::read(source, worksheet, wanted, notes),
        Some(name) => {
            bail!("{} is not a workbook, so has no sheet {}; remove `sheet`", source.name, quoted(name))
        }
        None => delimited::read(&source.name, &source.text()?, wanted),
    }
}

impl Records {
    pub fn new(sheet: Sheet, wanted: &Wanted) -> Result<Self> {
        let Some(header) = wanted.find_header(&sheet.rows) else {
            bail!(
                "{} is empty; it needs a header row with {}",
                sheet.name,
                wanted.required.iter().map(|field| field.name()).join(", ")
            );
        };
        let (header_row, rows) = (&sheet.rows[header], &sheet.rows[header + 1..]);
        let fields = wanted.locate(header_row).map_err(|error| error.at(sheet.place(header_row.line())))?;
        if let Layout::Delimited(separator) = sheet.layout {
            delimited::check_rows(&sheet, separator, header_row, rows)?;
        }
        let numeric = fields.iter().filter(|(field, _)| ![Field::Slot, Field::Name].contains(field));
        let cells_of = |header: &Cell| {
            let column = header.column;
            rows.iter().filter_map(move |row| row.cell(column))
        };
        let stat_style = Style::of(sheet.layout, numeric.flat_map(|(_, header)| cells_of(header)));
        let cost_style = Style::of(sheet.layout, fields.get(&Field::Cost).into_iter().flat_map(cells_of));
        Ok(Self { sheet, stat_style, cost_style, header, fields })
    }

    pub fn header(&self) -> &Row {
        &self.sheet.rows[self.header]
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains_key(&field)
    }

    /// Says which columns were used and which were not.
    pub fn describe(&self, filter: &Filter, notes: &mut Notes) {
        let used = self.fields.iter().map(|(field, cell)| match field.name() {
            name if simplified(&cell.text) == simplified(name) => name.to_string(),
            name => format!("{} as {name}", quoted(&cell.text)),
        });
        let filtered = filter.keys().filter_map(|key| self.column_named(key).ok());
        let read = self.fields.values().map(|cell| cell.column).chain(filtered).collect_vec();
        let ignored = self.header().cells.iter().filter(|cell| !read.contains(&cell.column));
        notes.warn_of_each(&ignored.clone().filter(|cell| self.looks_like_a_lost_stat(&cell.text)).collect_vec(), |cell| {
            format!(
                "{}: the column {} looks like a stat, but is ignored; to use it, rename it or choose it with `columns` in a game file",
                self.sheet.name,
                quoted(&cell.text)
            )
        });
        let ignored = listed(ignored.map(|cell| quoted(&cell.text)), 30);
        let ignored = if ignored.is_empty() { ignored } else { format!("; ignored {ignored}") };
        notes.note(format!("{}: used the columns {}{ignored}", self.sheet.name, used.format(", ")));
    }

    /// Whether a header such as `ATK Bonus` or `Hero HP` names a stat that no other column gives.
    fn looks_like_a_lost_stat(&self, header: &str) -> bool {
        let words = || header.split(|c: char| !c.is_alphabetic());
        let is_players = words().any(|word| ["player", "hero"].contains(&word.to_lowercase().as_str()));
        let lost = if is_players {
            [Field::PlayerHp, Field::PlayerDamage, Field::PlayerArmor]
        } else {
            Field::STATS
        };
        Field::STATS
            .iter()
            .zip(lost)
            .any(|(stat, lost)| !self.has(lost) && words().any(|word| stat.goes_by(word)))
    }

    fn column_named(&self, name: &str) -> Result<u32> {
        let cells = &self.header().cells;
        let by_name = cells.iter().find(|cell| simplified(&cell.text) == simplified(name));
        let by_other_name = || {
            let field = [Field::Slot, Field::Name].into_iter().find(|field| field.goes_by(name))?;
            cells.iter().filter(|cell| field.goes_by(&cell.text)).exactly_one().ok()
        };
        by_name.or_else(by_other_name).map(|cell| cell.column).ok_or_else(|| {
            error!(
                "{} has no column {} for `where`; {}",
                self.sheet.name,
                quoted(name),
                suggestion(name, cells.iter().map(|cell| &*cell.text))
            )
        })
    }

    /// The rows that `filter` keeps, without repeats of the header, `#` comment lines or totals.
    pub fn rows(&self, filter: &Filter, notes: &mut Notes) -> Result<Vec<&Row>> {
        let is_header = |row: &Row| {
            self.fields.values().all(|name| {
                row.cell(name.column).is_some_and(|cell| cell.text.eq_ignore_ascii_case(&name.text))
            })
        };
        let is_comment = |row: &Row| matches!(&*row.cells, [only] if only.text.starts_with('#'));
        let all = self.sheet.rows[self.header + 1..].iter().filter(|row| !is_header(row) && !is_comment(row));
        let is_summary = |row: &&Row| {
            let labels = [Some(&row.cells[0]), self.cell(row, Field::Name)];
            labels
                .iter()
                .flatten()
                .any(|label| SUMMARIES.contains(&simplified(&label.text).trim_end_matches('s')))
        };
        let (summaries, mut rows): (Vec<_>, Vec<_>) = all.clone().partition(is_summary);
        notes.warn_of_each(&summaries, |row| {
            format!("{}: skipped a row of totals or averages", self.sheet.place(row.line()))
        });
        for (name, values) in filter {
            let column = self.column_named(name)?;
            let value_of =
                |row: &Row| row.cell(column).map_or(String::new(), |cell| cell.text.to_lowercase());
            let present: std::collections::BTreeSet<_> = all.clone().map(value_of).collect();
            let kept: std::collections::BTreeSet<_> =
                values.iter().map(|value| value.trim().to_lowercase()).collect();
            notes.warn_of_each(&kept.difference(&present).collect_vec(), |value| {
                let remedy = suggestion(value, present.iter().map(String::as_str));
                format!(
                    "{}: no row has {} in the column {}; {remedy}",
                    self.sheet.name,
                    quoted(value),
                    quoted(name)
                )
            });
            rows.retain(|row| kept.contains(&value_of(row)));
        }
        Ok(rows)
    }

    /// `None` for an empty cell, a dash, or a column that is not there.
    pub fn cell<'a>(&self, row: &'a Row, field: Field) -> Option<&'a Cell> {
        row.cell(self.fields.get(&field)?.column).filter(|cell| !is_blank(&cell.text))
    }

    /// Puts the file, the line and the column in front of an error.
    pub fn locate(&self, row: &Row, field: Field, error: Error) -> Error {
        let is_header = |cell: &Cell| field.goes_by(&cell.text);
        let error = if self.cell(row, field).is_some_and(is_header) {
            error!("a second header starts here, with other columns; put all the rows under one header")
        } else {
            error
        };
        let line = self.cell(row, field).map_or(row.line(), |cell| cell.line);
        error.at(format!(
            "{}, column {}",
            self.sheet.place(line),
            quoted(self.fields.get(&field).map_or(field.name(), |cell| &cell.text))
        ))
    }

    pub fn text<'a>(&self, row: &'a Row, field: Field) -> Result<&'a str> {
        let error = match self.cell(row, field) {
            Some(cell) if cell.kind != Kind::Unreadable => return Ok(&cell.text),
            Some(cell) => error!("the cell holds {}; put text there", cell.text),
            None => error!(
                "the row with {} has no {}; fill it in, or remove the row",
                quoted(&row.cells[0].text),
                field.name()
            ),
        };
        Err(self.locate(row, field, error))
    }

    pub fn whole(&self, row: &Row, field: Field, check: fn(i64) -> Result<i64>) -> Result<Option<i64>> {
        let value = self.cell(row, field).map(|cell| self.stat_style.whole(cell).and_then(check));
        value.transpose().map_err(|error| self.locate(row, field, error))
    }
}
