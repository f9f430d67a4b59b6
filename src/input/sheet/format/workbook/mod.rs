//! xlsx and ods workbooks, through calamine.

mod merges;
mod unpacked;
mod xlsx_markup;
mod xlsx_parts;
mod xml;

use crate::error::{Error, Result, bail, catching_panics};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::likeness::is_slot;
use crate::input::text::entry::{Content, Layout};
use crate::input::text::notes::Notes;
use crate::input::text::number::fifteen_digits;
use crate::input::text::source::Source;
use crate::limits;
use crate::words::{listed, position_of, quoted, suggestion};
use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use itertools::Itertools;
use merges::Merge;
use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use unpacked::{Look, Markup, Package, damaged, inspect};

/// Worksheets that are searched for a header when none is named.
const SHEETS_TRIED: usize = 20;

/// A row and a column, from 0.
type Position = (u32, u32);

struct Book<'a> {
    source: &'a Source,
    /// The file as calamine reads it.
    bytes: &'a [u8],
    sheets: Sheets<Cursor<&'a [u8]>>,
    ods_markup: HashMap<String, Markup>,
}

struct Worksheet {
    name: String,
    sheet: Sheet,
    /// The xlsx formulas whose saved result is 0.
    zero_results: HashSet<Position>,
    /// Whether any has another, which shows that they were worked out.
    has_results: bool,
    looks: HashMap<Position, Look>,
    open_row: u32,
}

/// One call into calamine, which panics on some damaged files. Our own code stays outside, so that its faults show.
fn guarded<T, E: std::fmt::Display>(source: &Source, call: impl FnOnce() -> Result<T, E>) -> Result<T> {
    let result = catching_panics(call).map_err(damaged).and_then(|result| result.map_err(damaged));
    result.map_err(|error| error.at(&source.name))
}

/// The worksheet called `chosen`, or else the first with the wanted header.
pub fn read(source: &Source, chosen: Option<&str>, wanted: &Wanted, notes: &mut Notes) -> Result<Sheet> {
    let at_file = |error: Error| error.at(&source.name);
    let package = inspect(&source.bytes).map_err(at_file)?;
    let renamed = matches!(package, Package::Xlsx).then(|| xlsx_parts::with_usual_names(&source.bytes));
    let renamed = renamed.transpose().map_err(at_file)?;
    let mut book = Book::open(source, renamed.as_ref().unwrap_or(&source.bytes), package)?;
    let worksheets = book.sheets.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let worksheets = worksheets.map(|sheet| (sheet.visible != SheetVisible::Visible, sheet.name.clone()));
    // Sheets of bosses and of items often have a level column too.
    let is_meant = |name: &str| wanted.required == [Field::Level] && name.to_lowercase().contains("level");
    let worksheets =
        worksheets.sorted_by_key(|(is_hidden, name)| (*is_hidden, !is_meant(name))).collect_vec();
    let names = worksheets.iter().map(|(_, name)| name.as_str());
    let Worksheet { name, mut sheet, zero_results, has_results, .. } = match chosen {
        Some(chosen) => match position_of(chosen, names.clone()) {
            Some(index) => book.worksheet(&worksheets[index].1)?,
            None => bail!("{} has no sheet {}; {}", source.name, quoted(chosen), suggestion(chosen, names)),
        },
        None => book.best_worksheet(names.clone(), wanted)?,
    };

    let slots = worksheets
        .iter()
        .filter(|(is_hidden, name)| !is_hidden && is_slot(name))
        .map(|(_, name)| quoted(name))
        .collect_vec();
    if chosen.is_none() && wanted.required.contains(&Field::Slot) && is_slot(&name) && slots.len() > 1 {
        bail!(
            "{} has the sheets {}, and a shop is one sheet; give each a slot in a game file, with `sheet = {}`",
            source.name,
            listed(&slots, 10),
            slots[0]
        );
    }
    if chosen.is_none() && worksheets.len() > 1 {
        let others = listed(names.filter(|other| *other != name).map(quoted), 10);
        notes.note(format!(
            "{}: ignored the other sheets, {others}; a game file can choose one with `sheet`",
            sheet.name
        ));
    }
    if worksheets.iter().any(|(is_hidden, other)| *is_hidden && *other == name) {
        notes.warn(format!(
            "{} is hidden, and is the sheet that was read; check that it is the right one",
            sheet.name
        ));
    }
    if !zero_results.is_empty() && !has_results && xlsx_markup::asks_to_be_recalculated(book.bytes) {
        let cells = sheet.rows.iter_mut().flat_map(|row| &mut row.cells);
        for cell in cells.filter(|cell| zero_results.contains(&(cell.line - 1, cell.column))) {
            (cell.text, cell.content) = ("a formula that was never worked out".into(), Content::Unreadable);
        }
    }
    Ok(sheet)
}

impl<'a> Book<'a> {
    fn open(source: &'a Source, bytes: &'a [u8], package: Package) -> Result<Self> {
        let file = Cursor::new(bytes);
        let (sheets, markup) = match package {
            Package::Xlsx => (Sheets::Xlsx(guarded(source, || Xlsx::new(file))?), Vec::new()),
            Package::Ods(markup) => (Sheets::Ods(guarded(source, || Ods::new(file))?), markup),
        };
        let ods_markup = sheets.sheet_names().into_iter().zip(markup).collect();
        Ok(Self { source, bytes, sheets, ods_markup })
    }

    fn best_worksheet<'n>(
        &mut self,
        names: impl Iterator<Item = &'n str>,
        wanted: &Wanted,
    ) -> Result<Worksheet> {
        let mut best = None;
        for name in names.take(SHEETS_TRIED) {
            let worksheet = self.worksheet(name)?;
            let rows = &worksheet.sheet.rows;
            let score = wanted.find_header(rows).map(|row| wanted.score(&rows[row]));
            if best.as_ref().is_none_or(|(best, _)| score > *best) {
                best = Some((score, worksheet));
            }
            if score.is_some_and(|score| wanted.is_complete(score)) {
                break;
            }
        }
        best.map(|(_, worksheet)| worksheet)
            .ok_or_else(|| damaged("it has no worksheet").at(&self.source.name))
    }

    fn worksheet(&mut self, name: &str) -> Result<Worksheet> {
        let source = self.source;
        let sheet = Sheet::new(format!("{}, sheet {}", source.name, quoted(name)), Layout::Workbook);
        let Markup { mut merges, hidden_rows, uncalculated, looks } = match self.sheets {
            Sheets::Xlsx(_) => xlsx_markup::of_worksheet(self.bytes, name),
            _ => self.ods_markup.remove(name).unwrap_or_default(),
        };
        let mut read = Worksheet {
            name: name.into(),
            sheet,
            zero_results: HashSet::new(),
            has_results: false,
            looks,
            open_row: 0,
        };
        if let Sheets::Xlsx(book) = &mut self.sheets {
            merges.extend(guarded(source, || book.merge_cells_by_sheet_name(name))?.iter().map(|area| {
                Merge {
                    columns: area.start.1..=area.end.1,
                    lines: area.start.0.saturating_add(1)..=area.end.0.saturating_add(1),
                }
            }));
            // Cell by cell, because one value in a far corner would make the sheet's rectangle huge.
            let mut reader = guarded(source, || book.worksheet_cells_reader(name))?;
            while let Some(cell) = guarded(source, || reader.next_cell_with_formula_metadata())? {
                let is_formula = cell.formula.is_some();
                if is_formula && cell.value == DataRef::Float(0.0) {
                    read.zero_results.insert(cell.pos);
                } else if is_formula && cell.value != DataRef::Empty {
                    read.has_results = true;
                }
                let lacks_result = is_formula && cell.value == DataRef::Empty;
                read.push(cell.pos, &cell.value.into(), lacks_result)?;
            }
        } else {
            let values = guarded(source, || self.sheets.worksheet_range(name))?;
            let (top, left) = values.start().unwrap_or_default();
            let filled = values.used_cells().map(|(row, column, _)| (top + row as u32, left + column as u32));
            for position in filled.merge(uncalculated.iter().copied().sorted()).dedup() {
                let value = values.get_value(position).unwrap_or(&Data::Empty);
                read.push(position, value, *value == Data::Empty)?;
            }
        }
        read.sheet.end_row(0);
        read.sheet.apply_merges(merges)?;
        read.sheet.hidden = hidden_rows;
        Ok(read)
    }
}

impl Worksheet {
    fn push(&mut self, (row, column): Position, value: &Data, lacks_result: bool) -> Result<()> {
        if std::mem::replace(&mut self.open_row, row) != row {
            self.sheet.end_row(0);
        }
        if column >= limits::WORKBOOK_COLUMNS {
            return Err(damaged("a cell lies past the last column").at(&self.sheet.name));
        }
        let (text, content) = match value {
            _ if lacks_result => ("a formula with no saved result".into(), Content::Unreadable),
            Data::Empty | Data::String(_) | Data::Bool(_) => (value.to_string(), Content::Text),
            Data::Int(number) => (number.to_string(), Content::Number),
            Data::Float(number) => match self.looks.get(&(row, column)) {
                Some(Look::Date) => ("a date or a time".into(), Content::Unreadable),
                Some(Look::Error(text)) if *number == 0.0 => {
                    (format!("the error {text}"), Content::Unreadable)
                }
                Some(Look::Percentage) => (fifteen_digits(*number), Content::Percentage),
                _ => (fifteen_digits(*number), Content::Number),
            },
            Data::Error(_) => (format!("the error {value}"), Content::Unreadable),
            _ => ("a date or a time".into(), Content::Unreadable),
        };
        self.sheet.push_cell(row.saturating_add(1), column, &text, content)
    }
}
