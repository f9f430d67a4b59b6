//! How the formats that are text spell a decimal.
//!
//! A column that can have decimals always shows one, as in `2.0`. Readers guess a type from the first rows, and
//! DuckDB would round a later `7.5` to 8.

use super::{Cell, Kind};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Decimals {
    /// Every place of the column is written.
    pub is_fixed: bool,
    pub has_comma: bool,
}

impl Decimals {
    /// Appends a number's digits, or a text as it is.
    #[inline]
    pub fn write(self, cell: Cell, kind: Kind, out: &mut Vec<u8>) {
        let start = out.len();
        cell.write_plain(out);
        let has_places = matches!(kind, Kind::Amount { places: 1.., .. });
        if (has_places || self.has_comma) && matches!(cell, Cell::Whole(_) | Cell::Amount(_)) {
            self.respell(kind, start, out);
        }
    }

    /// `out` ends, from `start`, with a plain number.
    fn respell(self, kind: Kind, start: usize, out: &mut Vec<u8>) {
        let point = out[start..].iter().position(|&byte| byte == b'.').map_or(out.len(), |at| start + at);
        if let Kind::Amount { places: places @ 1.., .. } = kind {
            out.extend((point == out.len()).then_some(b'.'));
            let least_places = if self.is_fixed { places as usize } else { 1 };
            out.resize(out.len().max(point + 1 + least_places), b'0');
        }
        if self.has_comma && point < out.len() {
            out[point] = b',';
        }
    }
}
