//! One column's values over a run of rows.

use super::Kind;
use crate::game::Decimal;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    /// What does not exist.
    Empty,
    Whole(i64),
    Count(u128),
    Amount(Decimal),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub fn text_or_empty(text: &'a str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }

    /// Appends a number's digits, or a text as it is.
    #[inline]
    pub fn write_plain(self, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        let text = match self {
            Self::Empty => return,
            Self::Amount(amount) => return amount.write_to(out),
            Self::Whole(number) => digits.format(number),
            Self::Count(count) => match u64::try_from(count) {
                Ok(count) => digits.format(count),
                Err(_) => digits.format(count),
            },
            Self::Text(text) => text,
        };
        out.extend_from_slice(text.as_bytes());
    }
}

/// Many short texts in one buffer.
#[derive(Debug, Clone, Default)]
pub struct Texts {
    /// Append to this, then call [`Self::end_text`].
    pub buffer: String,
    ends: Vec<usize>,
}

impl Texts {
    pub fn clear(&mut self) {
        self.buffer.clear();
        self.ends.clear();
    }

    pub fn end_text(&mut self) {
        self.ends.push(self.buffer.len());
    }

    pub fn get(&self, index: usize) -> &str {
        &self.buffer[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Series<'a> {
    /// Formats encode this once for the whole run.
    Same(Cell<'a>),
    Rising {
        first: i64,
        step: i64,
    },
    /// Whole numbers, or amounts in units of their column's last place.
    Units(&'a [i64]),
    /// Whole numbers that are known to be small, which the line formats spell several times faster.
    Short(&'a [u16]),
    Counts(&'a [u128]),
    /// An empty text is an empty cell.
    Texts(&'a Texts),
}

impl<'a> Series<'a> {
    #[inline]
    pub fn cell(self, row: usize, kind: Kind) -> Cell<'a> {
        match (self, kind) {
            (Self::Same(cell), _) => cell,
            (Self::Rising { first, step }, _) => Cell::Whole(first + step * row as i64),
            (Self::Units(units), Kind::Amount { places: places @ 1.., .. }) => {
                Cell::Amount(Decimal::from_units(units[row], places))
            }
            (Self::Units(units), _) => Cell::Whole(units[row]),
            (Self::Short(numbers), _) => Cell::Whole(numbers[row].into()),
            (Self::Counts(counts), _) => Cell::Count(counts[row]),
            (Self::Texts(texts), _) => Cell::text_or_empty(texts.get(row)),
        }
    }
}
