//! CSV and its relatives: finding the separator, and catching an unclosed quote, which the csv crate lets through.

use crate::error::{Error, Result, error};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::header::{HEADER_SEARCH_ROWS, Score, Wanted};
use crate::input::text::entry::{Content, Layout};
use crate::words::quoted;
use itertools::Itertools;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// Bytes of a line that are tried as a header.
const LONGEST_HEADER: usize = 1 << 16;

/// Splits by a `sep=` line's separator, or else by the `likeliest`.
pub fn read(name: &str, text: &str, likeliest: u8) -> Result<Sheet> {
    let first_line = text.lines().next().unwrap_or("");
    let declared = first_line
        .trim_start_matches([' ', '"'])
        .to_lowercase()
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    if let Some(separator) = declared.filter(|byte| byte.is_ascii() && *byte != b'"') {
        return split(name, &text[first_line.len()..], separator);
    }
    split(name, text, likeliest)
}

/// The separator that gives the best header, and how good that is.
pub fn best_separator(text: &str, wanted: &Wanted) -> (u8, Score) {
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(HEADER_SEARCH_ROWS);
    let lines =
        lines.map(|line| line.as_bytes().get(..LONGEST_HEADER).unwrap_or(line.as_bytes())).collect_vec();
    let score = |separator: u8| {
        let fields_in = |line: &&[u8]| {
            let names = line
                .split(|byte| *byte == separator)
                .map(|name| String::from_utf8_lossy(name).replace('"', ""));
            wanted.fields_among(names)
        };
        let score = lines.iter().map(fields_in).max().unwrap_or_default();
        // With no known header to go by, the one that most lines have.
        let spread = lines.iter().filter(|line| score == (0, 0) && line.contains(&separator)).count();
        (separator, score, spread)
    };
    // Reversed, because the last of equals wins.
    let best = SEPARATORS.into_iter().rev().map(score).max_by_key(|&(_, score, spread)| (score, spread));
    best.map_or((b',', (0, 0)), |(separator, score, _)| (separator, score))
}

fn split(name: &str, text: &str, separator: u8) -> Result<Sheet> {
    let mut sheet = Sheet::new(name.into(), Layout::Delimited(separator));
    let tidy = tidy_quotes(text, separator.into())
        .map_err(|at| unclosed_quote(&sheet, 1 + newlines(&text[..at]), &text[at..]))?;
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(tidy.as_bytes());
    let mut record = csv::StringRecord::new();
    let (mut counted, mut first_line) = (0, 1);
    while reader.read_record(&mut record).map_err(|cause| error!("{name}: {cause}; save it again as CSV"))? {
        // The reader's own line count goes wrong after blank lines.
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let start = tidy.len() - tidy[from..].trim_start_matches('\n').len();
        first_line += newlines(&tidy[counted..start]);
        counted = start;
        let mut line = first_line;
        for (field, column) in record.iter().zip(0..) {
            sheet.push_cell(line, column, field, Content::Text)?;
            line += newlines(field);
        }
        sheet.end_row(record.len() as u32);
    }
    Ok(sheet)
}

fn newlines(text: &str) -> u32 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u32
}

pub fn unclosed_quote(sheet: &Sheet, line: u32, from_quote: &str) -> Error {
    let value = quoted(from_quote.lines().next().unwrap_or(""));
    error!(
        "{}: unclosed quote in {value}; close it at the end of its cell, and double any quote inside",
        sheet.place(line)
    )
}

/// Removes spaces around quoted cells, which would turn quoting off. Fails with the offset of an unclosed quote.
fn tidy_quotes(text: &str, separator: char) -> Result<String, usize> {
    let is_padding = |c: char| c.is_whitespace() && c != separator && c != '\n';
    let cell_length = |cell: &str| cell.find([separator, '\n']).unwrap_or(cell.len());
    let (mut tidy, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        let cell = rest.trim_start_matches(is_padding);
        if cell.starts_with('"') {
            let at = text.len() - cell.len();
            let (whole, after) = cell.split_at(quoted_length(cell).ok_or(at)?);
            rest = after.trim_start_matches(is_padding);
            if cell_length(rest) == 0 {
                tidy.push_str(whole);
            } else if whole.contains([separator, '\n']) {
                return Err(at);
            } else {
                // Plain text that happens to begin with a quoted word.
                let (plain, after) = cell.split_at(cell_length(cell));
                tidy.extend(["\"", &plain.replace('"', "\"\""), "\""]);
                rest = after;
            }
        }
        let (plain, after) = rest.split_at(rest.len().min(cell_length(rest) + 1));
        tidy.push_str(plain);
        rest = after;
    }
    Ok(tidy)
}

/// The length of the quoted text that `cell` starts with, both quotes included.
fn quoted_length(cell: &str) -> Option<usize> {
    let mut end = 0;
    while cell[end..].starts_with('"') {
        end += cell[end + 1..].find('"')? + 2;
    }
    Some(end)
}
