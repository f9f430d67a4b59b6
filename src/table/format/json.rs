//! JSON and JSON Lines.

use super::{Cell, Column, Decimals, Format, Kind, Style, lines::Dialect};

/// Most JSON readers hold numbers as doubles, and would round a larger count.
const LARGEST_SAFE_COUNT: u128 = 1 << 53;
/// A double keeps any decimal of this many digits.
const SAFE_DIGITS: u32 = 15;

#[derive(Clone, Copy)]
pub struct Json {
    is_array: bool,
    decimals: Decimals,
}

impl Json {
    pub fn new(style: Style) -> Self {
        Self { is_array: style.format == Format::Json, decimals: style.decimals }
    }

    fn write_quoted(&self, number: Cell, kind: Kind, out: &mut Vec<u8>) {
        out.push(b'"');
        self.decimals.write(number, kind, out);
        out.push(b'"');
    }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a string always encodes into memory");
}

fn would_be_rounded(cell: Cell) -> bool {
    match cell {
        Cell::Count(count) => count > LARGEST_SAFE_COUNT,
        Cell::Whole(number) => u128::from(number.unsigned_abs()) > LARGEST_SAFE_COUNT,
        Cell::Amount(amount) => {
            let is_long = |units: i64| units.abs() >= 10_i64.pow(SAFE_DIGITS);
            // The first test is the cheap one.
            is_long(amount.micros()) && is_long(amount.units(amount.places()))
        }
        _ => false,
    }
}

impl Dialect for Json {
    fn joints(&self, columns: &[Column]) -> Vec<Vec<u8>> {
        let (open, close) = if self.is_array { (",\n{", "}") } else { ("{", "}\n") };
        let key = |(index, column): (usize, &Column)| {
            let mut joint = Vec::from(if index == 0 { open } else { "," });
            write_string(&column.name, &mut joint);
            joint.push(b':');
            joint
        };
        columns.iter().enumerate().map(key).chain([close.into()]).collect()
    }

    fn write_cell(&self, cell: Cell, kind: Kind, out: &mut Vec<u8>) {
        match (cell, kind) {
            (Cell::Empty, _) => out.extend_from_slice(b"null"),
            (Cell::Text(text), _) => write_string(text, out),
            (_, Kind::Count { most }) if most > LARGEST_SAFE_COUNT => self.write_quoted(cell, kind, out),
            _ if would_be_rounded(cell) => self.write_quoted(cell, kind, out),
            _ => self.decimals.write(cell, kind, out),
        }
    }

    fn frame(&self, _: &[Column]) -> (Vec<u8>, &'static [u8]) {
        if self.is_array { (b"[".into(), b"\n]\n") } else { (Vec::new(), b"") }
    }

    fn first_row_skip(&self) -> usize {
        usize::from(self.is_array)
    }
}
