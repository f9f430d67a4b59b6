//! JSON and JSON Lines.

use super::{Cell, Column, Kind, lines::Dialect};

/// Most JSON readers hold numbers as doubles, and would round a larger count.
const LARGEST_SAFE_COUNT: u128 = 1 << 53;
/// A double keeps any decimal of this many digits.
const SAFE_DIGITS: u32 = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Json {
    Array,
    Lines,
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
        let (open, close) = if *self == Self::Array { (",\n{", "}") } else { ("{", "}\n") };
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
            (_, Kind::Count { most }) if most > LARGEST_SAFE_COUNT => write_string(&cell.to_plain(), out),
            _ if would_be_rounded(cell) => write_string(&cell.to_plain(), out),
            _ => cell.write_plain(out),
        }
    }

    fn frame(&self, _: &[Column]) -> (Vec<u8>, &'static [u8]) {
        if *self == Self::Array { (b"[".into(), b"\n]\n") } else { (Vec::new(), b"") }
    }

    fn first_row_skip(&self) -> usize {
        usize::from(*self == Self::Array)
    }
}
