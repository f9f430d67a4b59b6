//! A sheet under its header: rows whose cells are found by field or by any header, with errors that say where.

use super::groups::fill_down;
use super::labels::skip_labels;
use super::misfits::{Shape, check_rows};
use crate::error::{Error, Message, Note, Result, bail, error, message};
use crate::formula::stat_name;
use crate::game::Stat;
use crate::input::sheet::advice::Reach;
use crate::input::sheet::cells::{Row, Sheet};
use crate::input::sheet::column_name::{ColumnName, letters};
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::format::read_sheet;
use crate::input::sheet::header::{Located, Wanted, cells_named};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::{Content, Entry};
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_blank, is_no_number, narrowed};
use crate::input::text::source::Source;
use crate::words::quoted;
use itertools::Itertools;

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
    pub(super) fields: Located,
    /// The stats that the rules name, beyond the fields, with their headers.
    pub named: Vec<(String, Entry)>,
    /// The fields and stats that were looked for, each with whether it holds numbers.
    pub(super) sought: Vec<(String, bool)>,
    /// The fields and stats whose columns the user chose, or declined.
    pub chosen: Vec<String>,
    /// The columns that the user named, and that nothing reads.
    set_aside: Vec<u32>,
    pub reach: Reach,
    /// The column that says what a row does that the game does not model.
    pub left_out: Option<u32>,
}

impl Records {
    pub fn read(source: &Source, wanted: &Wanted, options: &SheetOptions, notes: &mut Notes) -> Result<Self> {
        Self::new(read_sheet(source, wanted, options, notes)?, wanted, notes)
    }

    /// `None` for a sheet with nothing in it, as a table with no rows is in JSON.
    pub fn read_any(
        source: &Source,
        wanted: &Wanted,
        options: &SheetOptions,
        notes: &mut Notes,
    ) -> Result<Option<Self>> {
        let sheet = read_sheet(source, wanted, options, notes)?;
        (!sheet.rows.is_empty()).then(|| Self::new(sheet, wanted, notes)).transpose()
    }

    pub fn new(mut sheet: Sheet, wanted: &Wanted, notes: &mut Notes) -> Result<Self> {
        let Some(found) = wanted.find_header(&sheet.rows) else {
            let needed = wanted.required.iter().filter(|field| !wanted.excused.contains(field));
            bail!(
                "{} is empty; it needs a header row with {}",
                sheet.name,
                needed.map(|field| field.name()).join(", ")
            );
        };
        let found = if sheet.layout.has_objects() { 0 } else { found };
        let width = sheet.rows.iter().map(|row| row.last().column + 1).max().unwrap_or(0);
        let (mut header, mut body) = (sheet.rows[found].clone(), found + 1);
        if wanted.is_data(&header) && wanted.score(&header) == (0, 0) && !sheet.layout.has_objects() {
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
            header =
                Row { cells: (0..width).map(lettered).collect(), width: width.max(header.width), ..header };
            body = found;
        }

        let at_header = |error: Error| error.at(sheet.place(header.line()));
        let mut set_aside = Vec::new();
        for (name, cell) in wanted.locate_ignored(&header, width).map_err(at_header)? {
            notes.found_columns.insert(name.text.clone());
            set_aside.push(cell.column);
        }
        let mut open = header.clone();
        if open.cells.iter().any(|cell| !set_aside.contains(&cell.column)) {
            open.cells = open.cells.into_iter().filter(|cell| !set_aside.contains(&cell.column)).collect();
        }
        let (mut chosen, mut chosen_names, mut named) = (Located::new(), wanted.declined.clone(), Vec::new());
        notes.found_columns.extend(wanted.declined.first().map(|_| String::new()));
        for (field, name, cell) in wanted.locate_chosen(&header, width).map_err(at_header)? {
            notes.found_columns.insert(name.text.clone());
            chosen_names.push(field.name().into());
            chosen.insert(field, cell);
        }
        for (stat, name, cell) in wanted.locate_stats(&open, width).map_err(at_header)? {
            notes.found_columns.extend(name.map(|name| name.text.clone()));
            chosen_names.extend(name.map(|_| stat.clone()));
            if wanted.stats.contains(&stat) { named.push((stat, cell)) } else { set_aside.push(cell.column) }
        }
        let fields = wanted.locate(&open, chosen, &named, &sheet.rows[body..]).map_err(at_header)?;
        let numeric = fields.iter().filter(|(field, _)| field.holds_numbers()).map(|(_, header)| header);
        let numeric = numeric.chain(named.iter().map(|(_, header)| header)).collect_vec();
        let name = fields.get(&Field::Name);
        let is_numeric = |column| numeric.iter().any(|heading| heading.column == column);
        let is_text = |column| !is_numeric(column) && fields.values().any(|heading| heading.column == column);
        for cell in
            sheet.rows[body..].iter_mut().flat_map(|row| &mut row.cells).filter(|cell| !cell.text.is_ascii())
        {
            let narrow = narrowed(&cell.text);
            if is_numeric(cell.column) || (!is_text(cell.column) && narrow.parse::<Stat>().is_ok()) {
                cell.text = narrow.into();
            }
        }
        body += skip_labels(&sheet, body, &numeric, notes);
        if let Some(field) = wanted.grouped_by {
            let by_name = || open.cells.iter().filter(|cell| field.goes_by(&cell.text)).exactly_one().ok();
            fields
                .get(&field)
                .or_else(by_name)
                .into_iter()
                .for_each(|heading| fill_down(&mut sheet, body, heading, notes));
        }
        let rows = &sheet.rows[body..];
        if let Some(separator) = sheet.layout.separator() {
            check_rows(&sheet, separator, &header, rows)?;
            let read = fields.values().chain(numeric.iter().copied()).collect_vec();
            Shape { separator, header: &header, name, numeric: &numeric }.check_quotes(
                &sheet,
                rows,
                &read,
                &set_aside,
                &wanted.reach,
            )?;
        }
        let cells_of = |header: &Entry| {
            let column = header.column;
            rows.iter().filter_map(move |row| row.cell(column))
        };
        let stat_notation = Notation::of(sheet.layout, numeric.into_iter().flat_map(cells_of));
        let cost_notation =
            Notation::of(sheet.layout, fields.get(&Field::Cost).into_iter().flat_map(cells_of));
        Ok(Self {
            left_out: header
                .cells
                .iter()
                .find(|cell| stat_name(&cell.text) == "left_out")
                .map(|cell| cell.column),
            sheet,
            stat_notation,
            cost_notation,
            header,
            body,
            width,
            fields,
            named,
            sought: (wanted.fields().map(|field| (field.name().into(), field.holds_numbers())))
                .chain(wanted.stats.iter().map(|stat| (stat.clone(), true)))
                .collect(),
            chosen: chosen_names,
            set_aside,
            reach: wanted.reach.clone(),
        })
    }

    pub fn header(&self) -> &Row {
        &self.header
    }

    pub(super) fn body(&self) -> &[Row] {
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
    pub(super) fn numeric(&self) -> impl Iterator<Item = &Entry> + Clone {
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

    /// As [`Self::column`], followed by the columns of its elements if it is a list, as in `tags.0`.
    /// `tags.name` stands for `tags.0.name` and the rest.
    pub fn column_and_elements(&self, name: &ColumnName) -> Vec<u32> {
        let column = self.column(name);
        let list = simplified(
            column.and_then(|column| self.header.cell(column)).map_or(&*name.text, |cell| &cell.text),
        );
        let is_element = |cell: &&Entry| {
            let (indexes, keys): (Vec<_>, Vec<_>) =
                cell.text.split('.').partition(|step| step.parse::<u32>().is_ok());
            !indexes.is_empty() && simplified(&keys.concat()) == list
        };
        let elements =
            self.header.cells.iter().filter(|_| self.sheet.layout.has_objects()).filter(is_element);
        column.into_iter().chain(elements.map(|cell| cell.column)).collect()
    }

    /// Any text column, by its header or its field.
    pub fn text_column(&self, name: &str) -> Option<u32> {
        let by_stat_name = self.header.cells.iter().find(|cell| stat_name(&cell.text) == stat_name(name));
        let by_field = || self.column(&ColumnName { text: name.to_lowercase(), is_optional: false });
        by_stat_name.map(|cell| cell.column).or_else(by_field)
    }

    /// Fails if a column that is read as text has a value that cannot be.
    pub fn check_column(&self, column: u32) -> Result<()> {
        let Some(heading) = self.header.cell(column).filter(|_| self.sheet.layout.has_objects()) else {
            return Ok(());
        };
        match self.cells_under(heading).find(|cell| cell.content == Content::Faulty) {
            Some(cell) => Err(self.locate_cell(cell, heading, error!("{}", cell.text))),
            None => Ok(()),
        }
    }

    /// The fields and stats that were found, each with its header.
    pub fn used(&self) -> impl Iterator<Item = (&str, &Entry)> + Clone {
        let fields = self.fields.iter().map(|(field, cell)| (field.name(), cell));
        fields.chain(self.named.iter().map(|(name, cell)| (name.as_str(), cell)))
    }

    /// The stats among them.
    pub fn stats(&self) -> impl Iterator<Item = (&str, &Entry)> + Clone {
        self.used().skip(self.fields.range(..=Field::Cost).count())
    }

    /// How one column writes its numbers.
    pub fn notation_of(&self, column: u32) -> Notation {
        Notation::of(self.sheet.layout, self.body().iter().filter_map(|row| row.cell(column)))
    }

    /// The headers that no field or named stat uses.
    pub fn unused(&self) -> impl Iterator<Item = &Entry> + Clone {
        let is_free = |cell: &&Entry| self.used().all(|(_, used)| used.column != cell.column);
        self.header
            .cells
            .iter()
            .filter(is_free)
            .filter(|cell| !self.set_aside.contains(&cell.column) && Some(cell.column) != self.left_out)
    }

    fn name_or_first<'a>(&self, row: &'a Row) -> &'a str {
        &self.cell(row, Field::Name).unwrap_or(&row.cells[0]).text
    }

    pub fn label(&self, row: &Row) -> String {
        format!("{} ({})", quoted(self.name_or_first(row)), self.sheet.position(row.line()))
    }

    /// Says the row's place, its name and the `remark`. Warnings with one `topic` share a line.
    pub fn warn_of_row(&self, row: &Row, topic: &'static str, remark: impl Into<Message>, notes: &mut Notes) {
        notes.warn_of(&self.sheet.name, topic, self.label(row), || {
            message!("{}: {} ", self.sheet.place(row.line()), quoted(self.name_or_first(row))) + remark
        });
    }

    /// As [`Self::warn_of_row`], for what is very likely meant.
    pub fn note_row(&self, row: &Row, topic: &'static str, remark: &str, notes: &mut Notes) {
        notes.fold(&self.sheet.name, topic, self.label(row), || {
            Note::remark(format!(
                "{}: {} {remark}",
                self.sheet.place(row.line()),
                quoted(self.name_or_first(row))
            ))
        });
    }

    /// `None` for an empty cell, a dash, or a column that is not there.
    pub fn cell<'a>(&self, row: &'a Row, field: Field) -> Option<&'a Entry> {
        let is_empty = if field.holds_numbers() { is_no_number } else { is_blank };
        row.cell(self.fields.get(&field)?.column).filter(|cell| !is_empty(&cell.text))
    }

    /// Puts the file, the line and the column in front of an error.
    pub fn locate(&self, row: &Row, field: Field, error: Error) -> Error {
        let is_header = |cell: &Entry| field.goes_by(&cell.text);
        let error =
            if self.cell(row, field).is_some_and(is_header) { error!("{SECOND_HEADER}") } else { error };
        error.at(self.place(row, field))
    }

    /// The file, the line and the column.
    pub fn place(&self, row: &Row, field: Field) -> String {
        let line = self.cell(row, field).map_or(row.line(), |cell| cell.line);
        format!("{}, column {}", self.sheet.place(line), quoted(self.heading(field).unwrap_or(field.name())))
    }

    /// As [`Self::locate`], for a cell under any heading.
    pub fn locate_cell(&self, cell: &Entry, heading: &Entry, error: Error) -> Error {
        let is_header = Field::STATS.iter().chain(&[Field::Cost]).any(|field| field.goes_by(&cell.text))
            || simplified(&cell.text) == simplified(&heading.text);
        let error = if is_header { error!("{SECOND_HEADER}") } else { error };
        error.at(format!("{}, column {}", self.sheet.place(cell.line), quoted(&heading.text)))
    }

    pub fn text<'a>(&self, row: &'a Row, field: Field) -> Result<&'a str> {
        Ok(&self.filled(row, field)?.text)
    }

    /// A whole number of things. `None` for an empty cell.
    pub fn count(&self, row: &Row, field: Field) -> Result<Option<u32>> {
        let count = |cell: &Entry| {
            let (plain, _) = self.stat_notation.read(cell, true)?;
            plain
                .parse()
                .map_err(|_| error!("{} is not a count; write a whole number, like 3", quoted(&cell.text)))
        };
        self.cell(row, field).map(count).transpose().map_err(|error| self.locate(row, field, error))
    }

    /// A cell that must hold something.
    pub fn filled<'a>(&self, row: &'a Row, field: Field) -> Result<&'a Entry> {
        let error = match self.cell(row, field) {
            Some(cell) if cell.content == Content::Faulty => error!("{}", cell.text),
            Some(cell) if cell.content != Content::Unreadable => return Ok(cell),
            Some(cell) => error!("the cell holds {}; put text there", cell.text),
            None => error!(
                "the row with {} has no {}; fill it in, or remove the row",
                quoted(&row.cells[0].text),
                field.name()
            ),
        };
        Err(self.locate(row, field, error))
    }
}
