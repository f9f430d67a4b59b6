//! The two inner loops of the line formats, where a sweep spends most of its time.

use super::{Kind, Series};
use std::ops::Range;
use std::sync::LazyLock;

/// Rows that differ in one rising number: copies of the first, with the digits patched.
pub fn write_rising(
    out: &mut Vec<u8>,
    (before, after): (&[u8], &[u8]),
    mut number: u64,
    step: u64,
    mut rows: usize,
) {
    while rows > 0 {
        let start = out.len();
        out.extend_from_slice(before);
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        let digits = before.len()..out.len() - start;
        out.extend_from_slice(after);

        let width = out.len() - start;
        let equally_wide = rows.min(((10_u64.pow(digits.len() as u32) - 1 - number) / step) as usize + 1);
        let end = start + equally_wide * width;
        while out.len() < end {
            out.extend_from_within(start..start + (out.len() - start).min(end - out.len()));
        }
        for row in out[start..].chunks_exact_mut(width) {
            let mut rest = number;
            for digit in row[digits.clone()].iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            number += step;
        }
        rows -= equally_wide;
    }
}

const SMALL: usize = 1 << 14;
/// The most bytes that a small number and its joint take.
const SMALL_WIDTH: usize = 6;
const MOST_COLUMNS: usize = 32;

/// For each small number: a byte left for the joint before it, its digits, and in the top byte their count with the joint.
static DIGITS: LazyLock<Box<[u64; SMALL]>> = LazyLock::new(|| {
    Box::new(std::array::from_fn(|number| {
        let mut buffer = itoa::Buffer::new();
        let (digits, mut word) = (buffer.format(number).as_bytes(), [0; 8]);
        word[1..=digits.len()].copy_from_slice(digits);
        word[7] = digits.len() as u8 + 1;
        u64::from_le_bytes(word)
    }))
});

/// The columns that open a row with small whole numbers, each followed by a one-byte joint.
pub struct SmallColumns<'a> {
    /// Each with the joint before it.
    columns: Vec<(&'a [i64], u64)>,
    last_joint: u8,
}

impl<'a> SmallColumns<'a> {
    /// Takes columns, each with the joint after it, for as long as they are small.
    pub fn new(candidates: impl Iterator<Item = (Series<'a>, Kind, u8)>) -> Self {
        let mut small = Self { columns: Vec::new(), last_joint: 0 };
        for candidate in candidates.take(MOST_COLUMNS) {
            let (Series::Units(numbers), Kind::Whole | Kind::Amount { places: 0, .. }, joint) = candidate
            else {
                break;
            };
            if numbers.iter().fold(0, |bits, &number| bits | number as u64) >= SMALL as u64 {
                break;
            }
            small.columns.push((numbers, std::mem::replace(&mut small.last_joint, joint).into()));
        }
        small
    }

    pub fn len(&self) -> usize {
        self.columns.len()
    }

    /// Stores a whole word for each cell and steps over only its digits, so nothing branches on their count.
    #[inline]
    pub fn write(&self, rows: Range<usize>, out: &mut Vec<u8>) {
        // Any `u8` is a safe offset into a line, which spares the inner loop its bounds checks.
        const LINE: usize = u8::MAX as usize + 8;
        let Some(((first, _), others)) = self.columns.split_first() else { return };
        let (groups, rest) = others.as_chunks::<5>();
        let (digits, mut end) = (&**DIGITS, out.len());
        out.resize(end + rows.len() * self.len() * SMALL_WIDTH + LINE, 0);
        for row in rows {
            let line = &mut out[end..][..LINE];
            let word = digits[first[row] as usize % SMALL];
            line[..8].copy_from_slice(&(word >> 8).to_le_bytes());
            let mut length = (word >> 56) as u8 - 1;
            let word_of = |(numbers, joint): &(&[i64], u64)| digits[numbers[row] as usize % SMALL] | joint;
            let mut store = |word: u64| {
                line[length.into()..][..8].copy_from_slice(&word.to_le_bytes());
                length += (word >> 56) as u8;
            };
            // Looking up several cells before storing any keeps the lookups from waiting on the stores.
            for group in groups {
                group.each_ref().map(word_of).into_iter().for_each(&mut store);
            }
            rest.iter().map(word_of).for_each(store);
            line[usize::from(length)] = self.last_joint;
            end += usize::from(length) + 1;
        }
        out.truncate(end);
    }
}
