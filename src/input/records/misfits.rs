//! Lines of text whose cells may not stand under the right headers.

use crate::error::{Result, bail, error};
use crate::input::sheet::advice::{IGNORE, Reach};
use crate::input::sheet::cells::{Row, Sheet};
use crate::input::sheet::column_name::letters;
use crate::input::sheet::format::delimited::{SEPARATORS, unclosed_quote};
use crate::input::sheet::likeness::SAMPLE;
use crate::input::text::entry::{Entry, Layout};
use crate::input::text::number::{is_blank, looks_like_a_value};
use crate::words::quoted;
use itertools::Itertools;
use std::ops::Range;

fn separator_name(separator: u8) -> String {
    match separator {
        b',' => "commas".into(),
        b';' => "semicolons".into(),
        b'\t' => "tabs".into(),
        other => quoted(&char::from(other).to_string()),
    }
}

/// The number of cells that most rows have; the smaller of equals.
pub fn usual_width(rows: &[Row]) -> u32 {
    let counts = rows.iter().map(|row| row.width).counts();
    counts.into_iter().max_by_key(|&(width, rows)| (rows, !width)).map_or(0, |(width, _)| width)
}

/// Whether a long row has what looks like a `1,200` in two cells, or ends in a number where other rows have words.
pub fn may_be_shifted(row: &Row, rows: &[Row], last_read: u32) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_split = row.cells.iter().tuple_windows().any(|(left, right)| {
        let is_thousands =
            digits(&left.text) == left.text.len() && left.text.len() <= 3 && !left.text.starts_with('0');
        right.column == left.column + 1 && is_thousands && digits(&right.text) == 3
    });
    let last = row.last().column;
    let has_number = |row: &&Row| row.cell(last).is_some_and(|cell| cell.text.parse::<f64>().is_ok());
    let has_word = |row: &Row| row.cell(last).is_some() && !has_number(&row);
    is_split || (last > last_read && has_number(&row) && rows.iter().take(SAMPLE).any(has_word))
}

/// Refuses rows whose cells would land under the wrong headers.
pub fn check_rows(sheet: &Sheet, separator: u8, header: &Row, rows: &[Row]) -> Result<()> {
    let count = |text: &str, separator: u8| text.bytes().filter(|&byte| byte == separator).count() as u32;
    let last_named = header.last().column;
    let widest = usual_width(rows).max(header.width);
    for row in rows {
        let place = || sheet.place(row.line());
        let has_shape_by = |other: &&u8| {
            **other != separator
                && row.cells.iter().map(|cell| count(&cell.text, **other)).sum::<u32>() >= last_named
        };
        if let Some(&other) = SEPARATORS.iter().find(has_shape_by).filter(|_| row.width <= last_named) {
            let (ours, theirs) = (separator_name(separator), separator_name(other));
            bail!(
                "{}: the header and the rows use different separators, {ours} and {theirs}; use {theirs} in the header too",
                place()
            );
        }
        let last = row.last();
        if last.column >= header.width || (row.width > widest && last.column >= last_named.min(row.width - 2))
        {
            let remedy = match sheet.layout {
                Layout::Markdown => "write \\| for a bar inside a cell".into(),
                _ => format!("put quotes around any cell that holds {}", separator_name(separator)),
            };
            bail!(
                "{}: {} cells under a header of {}, ending in {}; {remedy}, or name the extra column",
                place(),
                row.width,
                header.width,
                quoted(&last.text)
            );
        }
    }
    Ok(())
}

/// What a row of one sheet looks like.
pub struct Shape<'a> {
    pub separator: u8,
    pub header: &'a Row,
    pub name: Option<&'a Entry>,
    pub numeric: &'a [&'a Entry],
}

impl Shape<'_> {
    /// A stray quote that another happens to close is valid CSV, and swallows the rows between. Nobody means
    /// that in a column that is `read`. In any other, the user may say so by setting the column aside.
    pub fn check_quotes(
        &self,
        sheet: &Sheet,
        rows: &[Row],
        read: &[&Entry],
        set_aside: &[u32],
        reach: &Reach,
    ) -> Result<()> {
        for row in rows {
            let mut cells = row.cells.iter().filter(|cell| !set_aside.contains(&cell.column));
            let Some(cell) = cells.find(|cell| self.holds_a_row(cell, row)) else { continue };
            if read.iter().any(|heading| heading.column == cell.column) {
                return Err(unclosed_quote(sheet, cell.line, &cell.text));
            }
            let error = error!(
                "the quoted cell {} runs over lines that look like rows; if they are rows, close the quote",
                quoted(&cell.text)
            );
            let header = self
                .header
                .cell(cell.column)
                .map_or_else(|| letters(cell.column), |heading| heading.text.to_string());
            return Err(reach.advise(error, &[(IGNORE, &header)], &[]).at(sheet.place(cell.line)));
        }
        Ok(())
    }

    /// Whether, without the quotes, its first line and a later one would each be a row.
    fn holds_a_row(&self, cell: &Entry, row: &Row) -> bool {
        let Some((first, rest)) = cell.text.split_once('\n') else { return false };
        let (middle, last) = rest.rsplit_once('\n').unwrap_or(("", rest));
        let is_row = |before: Range<u32>, line: &str, after: Range<u32>| {
            let text = |column| row.cell(column).map_or("", |cell| &*cell.text);
            let parts = line.split(char::from(self.separator)).map(str::trim);
            self.fits(&before.map(text).chain(parts).chain(after.map(text)).collect_vec())
        };
        is_row(0..cell.column, first, 0..0)
            && (middle.lines().any(|line| is_row(0..0, line, 0..0))
                || is_row(0..0, last, cell.column + 1..row.width))
    }

    fn fits(&self, parts: &[&str]) -> bool {
        let part = |heading: &Entry| parts.get(heading.column as usize).copied().unwrap_or("");
        let has_name = self.name.is_none_or(|name| part(name).contains(char::is_alphabetic));
        let mut numbers =
            self.numeric.iter().map(|heading| part(heading)).filter(|text| !is_blank(text)).peekable();
        let has_numbers =
            numbers.peek().is_some() || (self.numeric.is_empty() && parts.len() as u32 == self.header.width);
        parts.len() as u32 <= self.header.width && has_name && has_numbers && numbers.all(looks_like_a_value)
    }
}
