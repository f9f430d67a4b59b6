//! CSV and TSV.

use super::{Cell, Column, Format, Kind, Style, lines::Dialect};

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Clone)]
pub struct Delimited {
    style: Style,
    delimiter: u8,
    /// Readers skip a blank line, so an empty cell that is alone in its row is written as `""`.
    is_one_column: bool,
}

impl Delimited {
    pub fn new(style: Style, columns: &[Column]) -> Self {
        let delimiter = style.delimiter.unwrap_or(match style.format {
            Format::Tsv => b'\t',
            _ if style.decimals.has_comma => b';',
            _ => b',',
        });
        Self { style, delimiter, is_one_column: columns.len() == 1 }
    }

    fn write_text(&self, text: &str, out: &mut Vec<u8>) {
        if has_marks(text.as_bytes(), self.delimiter) {
            return self.write_marked(text, out);
        }
        out.extend((self.style.formula_guard && text.starts_with(FORMULA_STARTS)).then_some(b'\''));
        out.extend_from_slice(text.as_bytes());
    }

    /// A spreadsheet may split on another separator than ours, so a formula could start after any of them.
    fn guarded(&self, text: &str) -> String {
        let (mut safe, mut may_start) = (String::with_capacity(text.len() + 1), true);
        for c in text.chars() {
            if may_start && FORMULA_STARTS.contains(&c) {
                safe.push('\'');
            }
            safe.push(c);
            let is_other_separator = ",;\t\n\r".contains(c) && c != char::from(self.delimiter);
            may_start = is_other_separator || (may_start && c == '"' && safe.len() > 1);
        }
        safe
    }

    fn write_marked(&self, text: &str, out: &mut Vec<u8>) {
        let text = if self.style.formula_guard { &self.guarded(text) } else { text };
        let is_quoted = text.bytes().any(|byte| byte == self.delimiter || b"\"\n\r".contains(&byte));
        out.extend(is_quoted.then_some(b'"'));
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

/// Whether text may need quotes or an inner guard. Sixteen bytes are tested at a time, since this is much of a long row's cost.
fn has_marks(text: &[u8], delimiter: u8) -> bool {
    let is_special =
        |byte: u8| (byte == delimiter) | (byte == b'"') | (byte == b',') | (byte == b';') | (byte <= b'\r');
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
    fn write_cell(&self, cell: Cell, kind: Kind, out: &mut Vec<u8>) {
        match cell {
            Cell::Text(text) => self.write_text(text, out),
            Cell::Empty if self.is_one_column => out.extend_from_slice(b"\"\""),
            _ => self.style.decimals.write(cell, kind, out),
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
