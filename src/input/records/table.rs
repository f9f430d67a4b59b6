//! A sheet under its header: rows whose cells are found by field or by any header, with errors that say where.

use super::selection::Selection;
use super::summary::{is_summary, may_be_summary};
use crate::error::{Error, Result, bail, error};
use crate::input::sheet::cells::{Row, Sheet};
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::format::delimited;
use crate::input::sheet::format::read_sheet;
use crate::input::sheet::header::{Located, Wanted, cells_named, column_flag};
use crate::input::sheet::options::{ColumnName, SheetOptions, letters};
use crate::input::text::entry::{Content, Entry, Layout};
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_blank};
use crate::input::text::source::Source;
use crate::words::{listed, quoted};
use itertools::Itertools;

/// The column in which a sheet says what an item does that the game does not model.
pub const LEFT_OUT: &str = "left_out";

const SECOND_HEADER: &str =
    "a second header starts here, with other columns; put all the rows under one header";

pub struct Records {
    pub sheet: Sheet,
    pub stat_notation: Notation,
    /// Judged by the costs alone: a stray `5.0` among the stats must not turn `1.200` into 1.2.
    pub cost_notation: Notation,
    header: Row,
    /// Where the rows under the header start.
    body: usize,
    /// The columns up to the last that holds anything.
    width: u32,
    fields: Located,
    /// The stats that the rules name, beyond the fields, with their headers.
    pub named: Vec<(String, Entry)>,
    /// The fields that were looked for.
    sought: Vec<Field>,
}

impl Records {
    pub fn read(source: &Source, wanted: &Wanted, options: &SheetOptions, notes: &mut Notes) -> Result<Self> {
        Self::new(read_sheet(source, wanted, options, notes)?, wanted, notes)
    }

    pub fn new(sheet: Sheet, wanted: &Wanted, notes: &mut Notes) -> Result<Self> {
        let Some(found) = wanted.find_header(&sheet.rows) else {
            let needed = wanted.required.iter().filter(|field| !wanted.excused.contains(field));
            bail!(
                "{} is empty; it needs a header row with {}",
                sheet.name,
                needed.map(|field| field.name()).join(", ")
            );
        };
        let found = if sheet.layout.is_json() { 0 } else { found };
        let width = sheet.rows.iter().map(|row| row.last().column + 1).max().unwrap_or(0);
        let (mut header, mut body) = (sheet.rows[found].clone(), found + 1);
        if wanted.is_data(&header) && wanted.score(&header) == (0, 0) && !sheet.layout.is_json() {
            notes.note(format!(
                "{}: read this as the first row, since it is no header",
                sheet.place(header.line())
            ));
            let lettered = |column| Entry {
                text: letters(column).into(),
                content: Content::Text,
                column,
                line: header.line(),
            };
            header = Row { cells: (0..width).map(lettered).collect(), width: width.max(header.width) };
            body = found;
        }

        let at_header = |error: Error| error.at(sheet.place(header.line()));
        let mut chosen = Located::new();
        for (field, name, cell) in wanted.locate_chosen(&header, width).map_err(at_header)? {
            // `AC` or `HP` may have been meant for another sheet's header.
            if name.is_optional && name.text.len() > 1 && simplified(&name.text) != simplified(&cell.text) {
                let (name, cell) = (quoted(&name.text), quoted(&cell.text));
                notes.warn(format!(
                    "{} has no header {name}, so that was read as the letters of the column {cell}",
                    sheet.name
                ));
            }
            notes.found_columns.insert(name.text.clone());
            chosen.insert(field, cell);
        }
        let mut named = Vec::new();
        for (stat, name, cell) in wanted.locate_stats(&header, width).map_err(at_header)? {
            notes.found_columns.extend(name.map(|name| name.text.clone()));
            named.extend(wanted.stats.contains(&stat).then_some((stat, cell)));
        }
        let fields = wanted.locate(&header, chosen, &named).map_err(at_header)?;
        let rows = &sheet.rows[body..];
        if let Layout::Delimited(separator) = sheet.layout {
            delimited::check_rows(&sheet, separator, &header, rows)?;
        }
        let cells_of = |header: &Entry| {
            let column = header.column;
            rows.iter().filter_map(move |row| row.cell(column))
        };
        let numeric = fields.iter().filter(|(field, _)| field.holds_numbers()).map(|(_, header)| header);
        let stat_notation = Notation::of(
            sheet.layout,
            numeric.chain(named.iter().map(|(_, header)| header)).flat_map(cells_of),
        );
        let cost_notation =
            Notation::of(sheet.layout, fields.get(&Field::Cost).into_iter().flat_map(cells_of));
        Ok(Self {
            sheet,
            stat_notation,
            cost_notation,
            header,
            body,
            width,
            fields,
            named,
            sought: wanted.fields().collect(),
        })
    }

    pub fn header(&self) -> &Row {
        &self.header
    }

    fn body(&self) -> &[Row] {
        &self.sheet.rows[self.body..]
    }

    pub fn has_only_a_header(&self) -> bool {
        self.body().is_empty()
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains_key(&field)
    }

    /// The header that a field was found under.
    pub fn heading(&self, field: Field) -> Option<&str> {
        self.fields.get(&field).map(|cell| &*cell.text)
    }

    pub fn heading_cell(&self, field: Field) -> Option<&Entry> {
        self.fields.get(&field)
    }

    pub fn cells_under(&self, heading: &Entry) -> impl Iterator<Item = &Entry> {
        self.body().iter().filter_map(|row| row.cell(heading.column))
    }

    /// The headers of the fields and stats that hold numbers.
    fn numeric(&self) -> impl Iterator<Item = &Entry> + Clone {
        let fields = self.fields.iter().filter(|(field, _)| field.holds_numbers()).map(|(_, cell)| cell);
        fields.chain(self.named.iter().map(|(_, cell)| cell))
    }

    /// Any column, for [`Row::cell`]: by its header, or else by its field's name, or else by its letters.
    pub fn column(&self, name: &ColumnName) -> Option<u32> {
        let by_header = cells_named(&self.header, &name.text).first().copied();
        let by_other_name = || {
            // A flag about a roster's `boss` must not reach a shop's `name`.
            let field = [Field::Slot, Field::Name]
                .into_iter()
                .find(|field| field.goes_by(&name.text) && !name.is_optional)?;
            self.header.cells.iter().filter(|cell| field.goes_by(&cell.text)).exactly_one().ok()
        };
        let by_field =
            || Some(self.fields.iter().find(|(field, _)| field.name() == name.text.to_lowercase())?.1);
        let by_letters = || name.as_letters().filter(|&column| column < self.width);
        by_header.or_else(by_other_name).or_else(by_field).map(|cell| cell.column).or_else(by_letters)
    }

    /// How one column writes its numbers.
    pub fn notation_of(&self, column: u32) -> Notation {
        Notation::of(self.sheet.layout, self.body().iter().filter_map(|row| row.cell(column)))
    }

    /// The headers that no field or named stat uses.
    pub fn unused(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.header
            .cells
            .iter()
            .filter(|cell| self.fields.values().chain(self.numeric()).all(|used| used.column != cell.column))
    }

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
        for cell in ignored.clone() {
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

    fn name_or_first<'a>(&self, row: &'a Row) -> &'a str {
        &self.cell(row, Field::Name).unwrap_or(&row.cells[0]).text
    }

    fn case(&self, row: &Row, label: &str) -> String {
        format!("{} ({})", quoted(label), self.sheet.position(row.line()))
    }

    fn label(&self, row: &Row) -> String {
        self.case(row, self.name_or_first(row))
    }

    /// Says the row's place, its name and the `remark`. Warnings with one `topic` share a line.
    pub fn warn_of_row(&self, row: &Row, topic: &'static str, remark: &str, notes: &mut Notes) {
        notes.warn_of(&self.sheet.name, topic, self.label(row), || {
            format!("{}: {} {remark}", self.sheet.place(row.line()), quoted(self.name_or_first(row)))
        });
    }

    /// `None` for an empty cell, a dash, or a column that is not there.
    pub fn cell<'a>(&self, row: &'a Row, field: Field) -> Option<&'a Entry> {
        row.cell(self.fields.get(&field)?.column).filter(|cell| !is_blank(&cell.text))
    }

    /// Puts the file, the line and the column in front of an error.
    pub fn locate(&self, row: &Row, field: Field, error: Error) -> Error {
        let is_header = |cell: &Entry| field.goes_by(&cell.text);
        let error =
            if self.cell(row, field).is_some_and(is_header) { error!("{SECOND_HEADER}") } else { error };
        let line = self.cell(row, field).map_or(row.line(), |cell| cell.line);
        error.at(format!(
            "{}, column {}",
            self.sheet.place(line),
            quoted(self.fields.get(&field).map_or(field.name(), |cell| &cell.text))
        ))
    }

    /// As [`Self::locate`], for a cell under any heading.
    pub fn locate_cell(&self, cell: &Entry, heading: &Entry, error: Error) -> Error {
        let is_header = Field::ALL.iter().any(|field| field.goes_by(&cell.text))
            || simplified(&cell.text) == simplified(&heading.text);
        let error = if is_header { error!("{SECOND_HEADER}") } else { error };
        error.at(format!("{}, column {}", self.sheet.place(cell.line), quoted(&heading.text)))
    }

    pub fn text<'a>(&self, row: &'a Row, field: Field) -> Result<&'a str> {
        let error = match self.cell(row, field) {
            Some(cell) if cell.content != Content::Unreadable => return Ok(&cell.text),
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
        let value = self.cell(row, field).map(|cell| self.stat_notation.whole(cell).and_then(check));
        value.transpose().map_err(|error| self.locate(row, field, error))
    }
}
