//! CSV and TSV.

use super::{Cell, Column, Format, Kind, Style, lines::Dialect};

#[derive(Clone)]
pub struct Delimited {
    style: Style,
    delimiter: u8,
    /// Readers skip a blank line, so an empty cell that is alone in its row is written as `""`.
    is_one_column: bool,
}

impl Delimited {
    pub fn new(style: Style, columns: &[Column]) -> Self {
        let delimiter = style.delimiter.unwrap_or(if style.format == Format::Tsv { b'\t' } else { b',' });
        Self { style, delimiter, is_one_column: columns.len() == 1 }
    }

    fn write_text(&self, text: &str, out: &mut Vec<u8>) {
        let is_quoted = needs_quotes(text.as_bytes(), self.delimiter);
        out.extend(is_quoted.then_some(b'"'));
        out.extend(
            (self.style.formula_guard && text.starts_with(['=', '+', '-', '@', '\t', '\r'])).then_some(b'\''),
        );
        if is_quoted {
            let start = out.len();
            out.resize(start + 2 * text.len(), 0);
            let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'\\', true);
            out.truncate(start + written);
            out.push(b'"');
        } else {
            out.extend_from_slice(text.as_bytes());
        }
    }
}

/// The csv crate's rule, tested sixteen bytes at a time; its own test was a seventh of a long row's cost.
fn needs_quotes(text: &[u8], delimiter: u8) -> bool {
    let is_special = |byte: u8| (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    let has_special = |chunk: &[u8; 16]| chunk.iter().fold(false, |found, &byte| found | is_special(byte));
    match text.last_chunk() {
        Some(last) => has_special(last) || text.as_chunks().0.iter().any(has_special),
        None => text.iter().copied().any(is_special),
    }
}

impl Dialect for Delimited {
    fn joints(&self, columns: &[Column]) -> Vec<Vec<u8>> {
        let between = vec![vec![self.delimiter]; columns.len() - 1];
        [vec![Vec::new()], between, vec![vec![b'\n']]].concat()
    }

    #[inline]
    fn write_cell(&self, cell: Cell, _: Kind, out: &mut Vec<u8>) {
        match cell {
            Cell::Text(text) => self.write_text(text, out),
            Cell::Empty if self.is_one_column => out.extend_from_slice(b"\"\""),
            _ => cell.write_plain(out),
        }
    }

    fn frame(&self, columns: &[Column]) -> (Vec<u8>, &'static [u8]) {
        let mut head = Vec::from(if self.style.byte_order_mark { "\u{FEFF}" } else { "" });
        if self.style.header {
            for (column, joint) in columns.iter().zip(&self.joints(columns)[1..]) {
                self.write_text(&column.name, &mut head);
                head.extend(joint);
            }
        }
        (head, b"")
    }
}
