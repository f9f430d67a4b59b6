//! How the formats that are text spell a decimal.

use super::{Cell, Kind};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Decimals {
    /// Every place of the column is written, for readers that guess its type from the first rows.
    pub is_fixed: bool,
    pub has_comma: bool,
}

impl Decimals {
    /// Appends a number's digits, or a text as it is.
    #[inline]
    pub fn write(self, cell: Cell, kind: Kind, out: &mut Vec<u8>) {
        let start = out.len();
        cell.write_plain(out);
        if self != Self::default() && matches!(cell, Cell::Whole(_) | Cell::Amount(_)) {
            self.respell(kind, start, out);
        }
    }

    /// `out` ends, from `start`, with a plain number.
    fn respell(self, kind: Kind, start: usize, out: &mut Vec<u8>) {
        let point = out[start..].iter().position(|&byte| byte == b'.').map_or(out.len(), |at| start + at);
        if let Kind::Amount { places: places @ 1.., .. } = kind
            && self.is_fixed
        {
            out.extend((point == out.len()).then_some(b'.'));
            out.resize(out.len().max(point + 1 + places as usize), b'0');
        }
        if self.has_comma && point < out.len() {
            out[point] = b',';
        }
    }
}
