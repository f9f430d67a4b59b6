//! Rows of cells, whatever file they came from.

use crate::error::{Result, bail};
use crate::input::text::entry::{Content, Entry, Layout, trimmed};
use crate::input::text::number::is_blank;
use crate::limits;
use crate::words::grouped;
use std::ops::RangeInclusive;

#[derive(Debug, Clone)]
pub struct Row {
    /// The cells that hold something, from the left; there is at least one.
    pub cells: Box<[Entry]>,
    /// How many cells the file wrote, empty ones included.
    pub width: u32,
    /// The keys that an object has with no value, which it does not lack by mistake.
    pub nulls: Box<[Box<str>]>,
}

impl Row {
    pub fn line(&self) -> u32 {
        self.cells[0].line
    }

    pub fn last(&self) -> &Entry {
        &self.cells[self.cells.len() - 1]
    }

    /// Its column must be empty.
    pub fn insert(&mut self, cell: Entry) {
        let mut cells = std::mem::take(&mut self.cells).into_vec();
        cells.insert(cells.partition_point(|other| other.column < cell.column), cell);
        self.cells = cells.into();
    }

    /// Empty for a dash, or for a column that is not there.
    pub fn text(&self, column: Option<u32>) -> &str {
        column
            .and_then(|column| self.cell(column))
            .map(|cell| &*cell.text)
            .filter(|text| !is_blank(text))
            .unwrap_or("")
    }

    pub fn cell(&self, column: u32) -> Option<&Entry> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }
}

pub struct Sheet {
    /// How messages name it.
    pub name: String,
    pub layout: Layout,
    pub rows: Vec<Row>,
    /// A workbook's hidden rows, in order.
    pub hidden: Vec<RangeInclusive<u32>>,
    /// The slots that the puzzle's layout opens, with or without items, each with its line.
    pub sections: Vec<(u32, String)>,
    pub(super) open_row: Vec<Entry>,
    cells: usize,
    bytes: u64,
}

impl Sheet {
    pub fn new(name: String, layout: Layout) -> Self {
        Self {
            name,
            layout,
            rows: Vec::new(),
            hidden: Vec::new(),
            sections: Vec::new(),
            open_row: Vec::new(),
            cells: 0,
            bytes: 0,
        }
    }

    pub fn push_cell(&mut self, line: u32, column: u32, text: &str, content: Content) -> Result<()> {
        let text = trimmed(text);
        if text.is_empty() {
            return Ok(());
        }
        self.count_cell(text)?;
        self.open_row.push(Entry { text: text.into(), content, column, line });
        Ok(())
    }

    pub fn count_cell(&mut self, text: &str) -> Result<()> {
        self.cells += 1;
        self.bytes += text.len() as u64;
        if self.cells > limits::SHEET_CELLS || self.bytes > limits::UNPACKED_BYTES {
            bail!(Limit:
                "{} holds more than the limit of {} cells or {} MiB of text; copy what is needed to a smaller sheet",
                self.name,
                grouped(limits::SHEET_CELLS),
                limits::UNPACKED_BYTES >> 20
            );
        }
        Ok(())
    }

    pub fn end_row(&mut self, width: u32) {
        self.close_row(width, Vec::new());
    }

    /// Ends a row that goes above the others, for a format whose columns are known last.
    pub fn end_header(&mut self) {
        self.end_row(0);
        self.rows.rotate_right(1);
    }

    pub fn end_object(&mut self, nulls: Vec<Box<str>>) {
        self.close_row(0, nulls);
    }

    fn close_row(&mut self, width: u32, nulls: Vec<Box<str>>) {
        if !self.open_row.is_empty() {
            self.open_row.sort_by_key(|cell| cell.column);
            self.rows.push(Row { cells: self.open_row.drain(..).collect(), width, nulls: nulls.into() });
        }
    }

    pub fn is_hidden(&self, line: u32) -> bool {
        let next = self.hidden.partition_point(|lines| *lines.end() < line);
        self.hidden.get(next).is_some_and(|lines| lines.contains(&line))
    }

    /// `line 7`, or what the format has in place of lines.
    pub fn position(&self, line: u32) -> String {
        match self.layout {
            Layout::Workbook | Layout::Frame => format!("row {line}"),
            Layout::ObjectsOnOneLine => format!("object {line}"),
            _ => format!("line {line}"),
        }
    }

    pub fn place(&self, line: u32) -> String {
        format!("{}, {}", self.name, self.position(line))
    }
}
