//! xlsx and ods workbooks, through calamine.

use super::header::Wanted;
use super::notes::Notes;
use super::sheet::{Kind, Layout, Merge, Sheet};
use super::source::Source;
use super::unpacked::{Dialect, damaged, inspect};
use crate::error::{Result, bail, catching_panics};
use crate::words::{listed, position_of, quoted, suggestion};
use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use itertools::Itertools;
use std::collections::HashMap;
use std::io::Cursor;

/// Worksheets that are searched for a header when none is named.
const SHEETS_TRIED: usize = 20;

/// The worksheet called `chosen`, or else the first with the wanted header.
pub fn read(source: &Source, chosen: Option<&str>, wanted: &Wanted, notes: &mut Notes) -> Result<Sheet> {
    let result = catching_panics(|| pick(source, chosen, wanted, notes));
    result.unwrap_or_else(|cause| Err(damaged(cause).at(&source.name)))
}

fn pick(source: &Source, chosen: Option<&str>, wanted: &Wanted, notes: &mut Notes) -> Result<Sheet> {
    let bytes = Cursor::new(&source.bytes[..]);
    let mut ods_merges = Vec::new();
    let opened = inspect(&source.bytes).and_then(|dialect| match dialect {
        Dialect::Xlsx => Xlsx::new(bytes).map(Sheets::Xlsx).map_err(damaged),
        Dialect::Ods(merges) => {
            ods_merges = merges;
            Ods::new(bytes).map(Sheets::Ods).map_err(damaged)
        }
    });
    let mut book = opened.map_err(|error| error.at(&source.name))?;
    let mut ods_merges: HashMap<_, _> = book.sheet_names().into_iter().zip(ods_merges).collect();
    let worksheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = worksheets
        .sorted_by_key(|sheet| sheet.visible != SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect_vec();
    let mut read =
        |name: &String| cells(&mut book, source, name, ods_merges.remove(name).unwrap_or_default());
    let known = names.iter().map(String::as_str);
    if let Some(chosen) = chosen {
        match position_of(chosen, known.clone()) {
            Some(index) => return read(&names[index]),
            None => bail!("{} has no sheet {}; {}", source.name, quoted(chosen), suggestion(chosen, known)),
        }
    }

    let mut best = None;
    for name in names.iter().take(SHEETS_TRIED) {
        let sheet = read(name)?;
        let score = wanted.find_header(&sheet.rows).map(|row| wanted.score(&sheet.rows[row]));
        if best.as_ref().is_none_or(|(best, _, _)| score > *best) {
            best = Some((score, name, sheet));
        }
        if score.is_some_and(|(required, _)| required == wanted.required.len()) {
            break;
        }
    }
    let Some((_, name, sheet)) = best else { return Err(damaged("it has no worksheet").at(&source.name)) };
    if names.len() > 1 {
        let others = listed(known.filter(|other| other != name).map(quoted), 10);
        notes.note(format!(
            "{}: ignored the other sheets, {others}; a game file can choose one with `sheet`",
            sheet.name
        ));
    }
    Ok(sheet)
}

fn cells(
    book: &mut Sheets<Cursor<&[u8]>>,
    source: &Source,
    name: &str,
    mut merges: Vec<Merge>,
) -> Result<Sheet> {
    let mut sheet = Sheet::new(format!("{}, sheet {}", source.name, quoted(name)), Layout::Workbook);
    let fault = |cause: calamine::Error| damaged(cause).at(&source.name);
    let mut open_row = 0;
    let mut push = |(row, column): (u32, u32), value: &Data, lacks_result: bool| {
        if std::mem::replace(&mut open_row, row) != row {
            sheet.end_row(0);
        }
        let (text, kind) = match value {
            _ if lacks_result => ("a formula with no saved result".into(), Kind::Unreadable),
            Data::Empty | Data::String(_) | Data::Bool(_) => (value.to_string(), Kind::Text),
            Data::Int(_) | Data::Float(_) => (value.to_string(), Kind::Number),
            Data::Error(_) => (format!("the error {value}"), Kind::Unreadable),
            _ => ("a date or a time".into(), Kind::Unreadable),
        };
        sheet.push_cell(row.saturating_add(1), column, &text, kind)
    };
    if let Sheets::Xlsx(book) = book {
        let areas = book.merge_cells_by_sheet_name(name).map_err(|cause| fault(cause.into()))?;
        merges.extend(areas.iter().map(|area| Merge {
            column: area.start.1,
            lines: area.start.0.saturating_add(1)..=area.end.0.saturating_add(1),
        }));
        // Cell by cell, because one value in a far corner would make the sheet's rectangle huge.
        let mut reader = book.worksheet_cells_reader(name).map_err(|cause| fault(cause.into()))?;
        while let Some(cell) =
            reader.next_cell_with_formula_metadata().map_err(|cause| fault(cause.into()))?
        {
            let lacks_result = cell.formula.is_some() && cell.value == DataRef::Empty;
            push(cell.pos, &cell.value.into(), lacks_result)?;
        }
    } else {
        let (values, formulas) =
            (book.worksheet_range(name).map_err(fault)?, book.worksheet_formula(name).map_err(fault)?);
        let at = |start: Option<(u32, u32)>, row, column| {
            start.map_or((0, 0), |(top, left)| (top + row as u32, left + column as u32))
        };
        let filled = values.used_cells().map(|(row, column, _)| at(values.start(), row, column));
        for position in filled
            .merge(formulas.used_cells().map(|(row, column, _)| at(formulas.start(), row, column)))
            .dedup()
        {
            let value = values.get_value(position).unwrap_or(&Data::Empty);
            push(position, value, *value == Data::Empty)?;
        }
    }
    sheet.end_row(0);
    sheet.fill_down(merges)?;
    Ok(sheet)
}
