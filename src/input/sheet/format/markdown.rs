//! A Markdown table among prose.

use crate::error::{Result, bail};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::header::{Score, Wanted};
use crate::input::text::entry::{Content, Layout};
use crate::input::text::notes::Notes;
use crate::words::{listed, position_of, quoted, suggestion};
use std::cmp::Reverse;

const MOST_COLUMNS: usize = 1 << 14;

struct Table<'a> {
    /// The last heading above it.
    heading: &'a str,
    header: Vec<String>,
    /// The header's cells, if it does not start with a bar.
    bare_width: Option<usize>,
    line: u32,
    rows: Vec<(u32, &'a str)>,
}

/// A line such as `| :--- | ---: |`.
fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:".contains(c) || c.is_whitespace())
}

/// A cell's text without emphasis, quotes or a link's address.
fn unmarked(cell: &str) -> &str {
    let mut text = cell.trim();
    for mark in ["**", "__", "*", "_", "`", "\""] {
        let inner = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        text = inner.filter(|inner| !inner.contains(mark)).unwrap_or(text);
    }
    let link = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(')')?.split_once("]("));
    link.map_or(text, |(label, _)| label)
}

/// `width` is given for a table with no bars at its sides, where a bar that starts a full row follows an empty cell.
fn cells(line: &str, width: Option<usize>) -> Vec<String> {
    // No text holds a zero byte, so one can stand in for an escaped bar.
    let escaped = line.trim().replace("\\|", "\0");
    let mut line = escaped.as_str();
    if width != Some(line.split('|').count()) {
        line = line.strip_prefix('|').unwrap_or(line);
        line = line.strip_suffix('|').unwrap_or(line);
    }
    line.splitn(MOST_COLUMNS, '|').map(|cell| unmarked(cell).replace('\0', "|")).collect()
}

/// Whether `rule` makes `line` a header. With another number of cells, the rows would not line up with it.
fn underlines(rule: &str, line: &str) -> bool {
    is_rule(rule) && cells(rule, None).len() == cells(line, None).len()
}

fn tables(text: &str) -> Vec<Table<'_>> {
    let (mut tables, mut heading, mut follows_row): (Vec<Table>, _, _) = (Vec::new(), "", false);
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        if !line.contains('|') {
            heading = line.strip_prefix('#').map_or(heading, |title| title.trim_matches(['#', ' ']));
            follows_row = false;
        } else if !follows_row && lines.next_if(|(next, _)| underlines(next, line)).is_some() {
            let header = cells(line, None);
            let bare_width = (!line.trim_start().starts_with('|')).then_some(header.len());
            tables.push(Table { heading, header, bare_width, line: number, rows: Vec::new() });
            follows_row = true;
        } else if let Some(table) = tables.last_mut() {
            // After a gap, only what has the table's shape goes on with it.
            follows_row |= line.trim_start().starts_with('|')
                || cells(line, table.bare_width).len() == table.header.len();
            table.rows.extend((follows_row && !is_rule(line)).then_some((number, line)));
        } else {
            follows_row = line.trim_start().starts_with('|');
        }
    }
    tables
}

/// The table with the best header, joined by any others that repeat it. `part` keeps those under one heading.
///
/// `None` if there is no table, or if some line makes a `rival` header that is better.
pub fn read(
    name: &str,
    text: &str,
    part: Option<&str>,
    wanted: &Wanted,
    rival: Score,
    notes: &mut Notes,
) -> Result<Option<Sheet>> {
    let mut tables = tables(text);
    if let Some(part) = part.filter(|_| !tables.is_empty()) {
        let headings = tables.iter().map(|table| table.heading);
        let Some(index) = position_of(part, headings.clone()) else {
            bail!("{name} has no table under a heading {}; {}", quoted(part), suggestion(part, headings));
        };
        let heading = tables[index].heading;
        tables.retain(|table| table.heading == heading);
    }
    let score = |table: &Table| wanted.fields_among(table.header.iter());
    let Some(best) = tables.iter().min_by_key(|table| Reverse(score(table))) else { return Ok(None) };
    if part.is_none() && score(best) < rival {
        return Ok(None);
    }
    let (alike, others): (Vec<_>, Vec<_>) = tables.iter().partition(|table| table.header == best.header);
    let usable = others.iter().filter(|table| score(table).0 == score(best).0);
    let usable = listed(usable.map(|table| format!("line {}", table.line)), 10);
    if !usable.is_empty() {
        notes.warn(format!(
            "{name}: read the table on line {}, and ignored those with other columns ({usable}); a game file's `sheet` chooses one by its heading",
            best.line
        ));
    }
    let mut sheet = Sheet::new(name.into(), Layout::Delimited(b'|'));
    let rows =
        alike.iter().flat_map(|table| &table.rows).map(|&(line, row)| (line, cells(row, best.bare_width)));
    for (line, row) in [(best.line, best.header.clone())].into_iter().chain(rows) {
        for (cell, column) in row.iter().zip(0..) {
            sheet.push_cell(line, column, cell, Content::Text)?;
        }
        sheet.end_row(row.len() as u32);
    }
    Ok(Some(sheet))
}
