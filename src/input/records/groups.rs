//! A slot or a member that is written once, on the first row of its group.

use super::summary::is_summary;
use crate::input::sheet::cells::Sheet;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::words::quoted;
use itertools::Itertools;

/// Gives each empty cell under `heading` the value above it, in the rows from `body` on.
///
/// Not if any value is written twice: the sheet then names the group on every row, and a gap is a slip.
pub fn fill_down(sheet: &mut Sheet, body: usize, heading: &Entry, notes: &mut Notes) {
    let (rows, column) = (&mut sheet.rows[body..], heading.column);
    let written = rows.iter().filter_map(|row| row.cell(column)).map(|cell| cell.text.to_lowercase());
    if sheet.layout.has_objects() || !written.into_iter().all_unique() {
        return;
    }
    let (mut above, mut has_filled) = (None, false);
    for row in rows {
        match (row.cell(column), &above) {
            (Some(cell), _) => above = Some(cell.clone()),
            // A cell alone is a heading or a comment, and a total is in no group.
            (None, Some(above)) if row.cells.len() > 1 && !is_summary(&row.cells[0].text) => {
                row.insert(Entry { line: row.line(), ..above.clone() });
                has_filled = true;
            }
            _ => {}
        }
    }
    if has_filled {
        notes.note(format!(
            "{}: an empty cell under {} is read as the one above it",
            sheet.name,
            quoted(&heading.text)
        ));
    }
}
