//! Rows of cells, whatever file they came from.

use crate::error::{Result, bail};
use crate::limits;
use crate::words::grouped;
use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// A workbook's own number, as its shortest decimal.
    Number,
    /// A workbook's date, error value or formula with no saved result.
    Unreadable,
}

#[derive(Debug, Clone)]
pub struct Cell {
    /// Trimmed, and never empty.
    pub text: Box<str>,
    pub kind: Kind,
    pub column: u32,
    pub line: u32,
}

#[derive(Debug)]
pub struct Row {
    /// The cells that hold something, from the left; there is at least one.
    pub cells: Box<[Cell]>,
    /// How many cells the file wrote, empty ones included.
    pub width: u32,
}

impl Row {
    pub fn line(&self) -> u32 {
        self.cells[0].line
    }

    pub fn cell(&self, column: u32) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    Delimited(u8),
    /// The puzzle's shop, or a boss file's lines.
    Text,
    Workbook,
}

/// A workbook cell that is merged with those below it.
pub struct Merge {
    pub column: u32,
    pub lines: RangeInclusive<u32>,
}

pub struct Sheet {
    /// How messages name it.
    pub name: String,
    pub layout: Layout,
    pub rows: Vec<Row>,
    open_row: Vec<Cell>,
    cells: usize,
    bytes: u64,
}

/// Strips spaces, and the invisible marks that come with pasted text.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
    })
}

impl Sheet {
    pub fn new(name: String, layout: Layout) -> Self {
        Self { name, layout, rows: Vec::new(), open_row: Vec::new(), cells: 0, bytes: 0 }
    }

    pub fn push_cell(&mut self, line: u32, column: u32, text: &str, kind: Kind) -> Result<()> {
        let text = trimmed(text);
        if text.is_empty() {
            return Ok(());
        }
        self.cells += 1;
        self.bytes += text.len() as u64;
        if self.cells > limits::SHEET_CELLS || self.bytes > limits::UNPACKED_BYTES {
            bail!(
                "{} holds more than the limit of {} cells or {} MiB of text; copy what is needed to a smaller sheet",
                self.name,
                grouped(limits::SHEET_CELLS),
                limits::UNPACKED_BYTES >> 20
            );
        }
        self.open_row.push(Cell { text: text.into(), kind, column, line });
        Ok(())
    }

    pub fn end_row(&mut self, width: u32) {
        if !self.open_row.is_empty() {
            self.open_row.sort_by_key(|cell| cell.column);
            self.rows.push(Row { cells: self.open_row.drain(..).collect(), width });
        }
    }

    /// Copies each merged cell into the other rows that it visibly covers.
    pub fn fill_down(&mut self, mut merges: Vec<Merge>) -> Result<()> {
        merges.sort_by_key(|merge| std::cmp::Reverse(*merge.lines.start()));
        let mut open: Vec<(u32, Cell)> = Vec::new();
        for row in std::mem::take(&mut self.rows) {
            let line = row.line();
            open.retain(|(last_line, cell)| *last_line >= line && row.cell(cell.column).is_none());
            open.iter().try_for_each(|(_, cell)| self.push_cell(line, cell.column, &cell.text, cell.kind))?;
            while let Some(merge) = merges.pop_if(|merge| *merge.lines.start() <= line) {
                let first = row.cell(merge.column).filter(|_| *merge.lines.start() == line);
                open.extend(first.map(|cell| (*merge.lines.end(), cell.clone())));
            }
            self.open_row.extend(row.cells);
            self.end_row(row.width);
        }
        Ok(())
    }

    pub fn place(&self, line: u32) -> String {
        format!("{}, {} {line}", self.name, if self.layout == Layout::Workbook { "row" } else { "line" })
    }
}
