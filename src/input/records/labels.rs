//! The rows of labels and types that a game's exported tables have under their header.

use crate::error::Note;
use crate::input::sheet::cells::{Row, Sheet};
use crate::input::text::entry::{Content, Entry};
use crate::input::text::notes::Notes;
use crate::input::text::number::{is_no_number, looks_like_a_value};
use crate::words::quoted;

const MOST_LABEL_ROWS: usize = 6;
const TYPES: [&str; 14] = [
    "int", "integer", "long", "short", "byte", "float", "double", "decimal", "number", "numeric", "real",
    "single", "i", "f",
];

/// Such as `int`, `UInt16` or `f32`.
fn is_type(text: &str) -> bool {
    let lower = text.to_lowercase();
    let bare = ["8", "16", "32", "64", "?"]
        .iter()
        .fold(&*lower, |text, size| text.strip_suffix(size).unwrap_or(text));
    TYPES.contains(&bare)
        || bare.strip_prefix(['u', 's']).is_some_and(|bare| bare.is_empty() || TYPES.contains(&bare))
}

/// Such as `string`, `int[]` or `List<string>`, in every cell.
fn is_all_types(row: &Row) -> bool {
    let is_any_type = |cell: &Entry| {
        let lower = cell.text.to_lowercase();
        let word = lower.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or("");
        is_type(word) || ["string", "str", "text", "bool", "boolean", "list", "array", "enum"].contains(&word)
    };
    row.cells.len() > 1 && row.cells.iter().all(|cell| is_any_type(cell) && !cell.text.contains(' '))
}

/// One word among the numbers is more likely a slip in a real row, which must be an error.
fn is_label(row: &Row, numeric: &[&Entry]) -> bool {
    // Some exporters mark such rows, as `##` or `##type`.
    if row.cells[0].text.strip_prefix("##").is_some_and(|rest| rest.chars().all(char::is_lowercase)) {
        return true;
    }
    let cells: Vec<_> = numeric
        .iter()
        .filter_map(|heading| row.cell(heading.column))
        .filter(|cell| !is_no_number(&cell.text))
        .collect();
    let is_word = |cell: &&Entry| {
        cell.content == Content::Text && (is_type(&cell.text) || !looks_like_a_value(&cell.text))
    };
    // A row of units has nothing else.
    let is_bare = row.cells.iter().filter(|cell| !is_no_number(&cell.text)).count() == cells.len();
    cells.iter().all(is_word)
        && (cells.len() > 1
            || (is_bare && row.cells.len() > 1)
            || cells.iter().any(|cell| is_type(&cell.text)))
}

/// How many rows from `body` on have words under the `numeric` headers, in a sheet that goes on with numbers.
pub fn skip_labels(sheet: &Sheet, body: usize, numeric: &[&Entry], notes: &mut Notes) -> usize {
    let rows = &sheet.rows[body..];
    let has_value = |row: &Row| {
        !is_label(row, numeric)
            && numeric
                .iter()
                .any(|heading| row.cell(heading.column).is_some_and(|cell| !is_no_number(&cell.text)))
    };
    let first = rows.iter().take(MOST_LABEL_ROWS + 1).position(has_value).unwrap_or(0);
    let labels = rows[..first].iter().rposition(|row| is_label(row, numeric));
    let types = rows.iter().take(2).rposition(is_all_types);
    let count = labels.max(types).map_or(0, |last| last + 1);
    for row in &rows[..count] {
        notes.fold(&sheet.name, "labels", sheet.position(row.line()), || {
            Note::remark(format!(
                "{}: skipped a row of labels or types, which starts with {}",
                sheet.place(row.line()),
                quoted(&row.cells[0].text)
            ))
        });
    }
    count
}
