//! The formats that are a line of text for each row, encoded on the workers.
//!
//! Whatever a run of rows shares is encoded once, into a template with holes for the rest.

use super::{Block, Cell, Column, Kind, Series, Sink};
use crate::error::{Error, Result};
use std::io::Write;
use std::ops::Range;
use std::sync::LazyLock;

/// About the most that one job encodes. Larger blocks leave the cache; smaller ones cost more writes.
pub const BLOCK_BYTES: usize = 512 << 10;

/// What tells one line format from another.
pub trait Dialect: Clone + Send + Sync {
    /// What stands before each column's cell, and then what ends a row.
    fn joints(&self, columns: &[Column]) -> Vec<Vec<u8>>;

    /// Whole numbers must come out as plain digits.
    fn write_cell(&self, cell: Cell, kind: Kind, out: &mut Vec<u8>);

    /// What stands before the first row and after the last.
    fn frame(&self, columns: &[Column]) -> (Vec<u8>, &'static [u8]);

    /// How many bytes of the first joint the very first row leaves out.
    fn first_row_skip(&self) -> usize {
        0
    }
}

#[derive(Clone)]
pub struct Lines<D> {
    dialect: D,
    kinds: Vec<Kind>,
    joints: Vec<Vec<u8>>,
    bytes: Vec<u8>,
    template: Vec<u8>,
    /// Offsets in the template, and the columns that go there.
    holes: Vec<(usize, usize)>,
}

impl<D: Dialect> Block for Lines<D> {
    fn push(&mut self, rows: usize, series: &[Series]) {
        let Self { dialect, kinds, joints, bytes, template, holes } = self;
        template.clear();
        holes.clear();
        for (column, series) in series.iter().enumerate() {
            match joints[column][..] {
                [byte] => template.push(byte),
                ref joint => template.extend_from_slice(joint),
            }
            match series {
                Series::Same(cell) => dialect.write_cell(*cell, kinds[column], template),
                _ => holes.push((template.len(), column)),
            }
        }
        template.extend_from_slice(&joints[series.len()]);

        if let [(hole, column)] = holes[..]
            && let Series::Rising { first: first @ 0.., step } = series[column]
        {
            return write_rising(bytes, template.split_at(hole), first as u64, step as u64, rows);
        }
        let small = small_numbers(template, holes, series, kinds);
        if small.len() == template.len() {
            return write_small_numbers(bytes, &small, 0..rows);
        }
        for row in 0..rows {
            let mut copied = 0;
            if let Some(&(last, _)) = holes[..small.len()].last() {
                write_small_numbers(bytes, &small, row..row + 1);
                copied = last + 1;
            }
            for &(hole, column) in &holes[small.len()..] {
                bytes.extend_from_slice(&template[copied..hole]);
                dialect.write_cell(series[column].cell(row, kinds[column]), kinds[column], bytes);
                copied = hole;
            }
            bytes.extend_from_slice(&template[copied..]);
        }
    }

    fn is_full(&self) -> bool {
        self.bytes.len() > 4 * BLOCK_BYTES
    }
}

/// Rows that differ in one rising number: copies of the first, with the digits patched.
fn write_rising(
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

/// Each small number's digits in the low bytes, and their count in the top byte.
static DIGITS: LazyLock<Box<[u64; SMALL]>> = LazyLock::new(|| {
    Box::new(std::array::from_fn(|number| {
        let mut buffer = itoa::Buffer::new();
        let (digits, mut word) = (buffer.format(number).as_bytes(), [0; 8]);
        word[..digits.len()].copy_from_slice(digits);
        word[7] = digits.len() as u8;
        u64::from_le_bytes(word)
    }))
});

/// The columns that open a row with small whole numbers, each with the one byte that follows it.
fn small_numbers<'a>(
    template: &[u8],
    holes: &[(usize, usize)],
    series: &[Series<'a>],
    kinds: &[Kind],
) -> Vec<(&'a [i64], u8)> {
    let small = |(index, &(hole, column)): (usize, &(usize, usize))| match (series[column], kinds[column]) {
        (Series::Units(numbers), Kind::Whole | Kind::Amount { places: 0, .. }) if hole == index => {
            let all_bits = numbers.iter().fold(0, |bits, &number| bits | number as u64);
            (all_bits < SMALL as u64).then_some((numbers, template[hole]))
        }
        _ => None,
    };
    holes.iter().enumerate().map_while(small).collect()
}

/// Writes a whole word for each cell and steps over only its digits, which avoids a branch on their count.
fn write_small_numbers(out: &mut Vec<u8>, columns: &[(&[i64], u8)], rows: Range<usize>) {
    let (digits, mut end) = (&**DIGITS, out.len());
    out.resize(end + rows.len() * columns.len() * SMALL_WIDTH + 8, 0);
    let buffer = &mut out[..];
    for row in rows {
        for &(numbers, joint) in columns {
            let word = digits[numbers[row] as usize % SMALL];
            let (cell, length) = (&mut buffer[end..end + 8], (word >> 56) as usize % 8);
            cell.copy_from_slice(&word.to_le_bytes());
            cell[length] = joint;
            end += length + 1;
        }
    }
    out.truncate(end);
}

pub struct LineSink<D, W> {
    out: W,
    empty: Lines<D>,
    /// Held back until there is a row, so that an early error leaves nothing written.
    head: Option<Vec<u8>>,
    tail: &'static [u8],
}

impl<D: Dialect, W> LineSink<D, W> {
    pub fn new(dialect: D, columns: &[Column], out: W) -> Self {
        let ((head, tail), joints) = (dialect.frame(columns), dialect.joints(columns));
        let kinds = columns.iter().map(|column| column.kind).collect();
        let empty =
            Lines { dialect, kinds, joints, bytes: Vec::new(), template: Vec::new(), holes: Vec::new() };
        Self { out, empty, head: Some(head), tail }
    }
}

impl<D: Dialect, W: Write + Send> Sink for LineSink<D, W> {
    type Block = Lines<D>;

    fn empty_block(&self) -> Lines<D> {
        self.empty.clone()
    }

    fn write(&mut self, block: &mut Lines<D>) -> Result<()> {
        let mut bytes = &block.bytes[..];
        if let Some(head) = self.head.take_if(|_| !bytes.is_empty()) {
            self.out.write_all(&head).map_err(Error::writing)?;
            bytes = &bytes[block.dialect.first_row_skip()..];
        }
        self.out.write_all(bytes).map_err(Error::writing)?;
        block.bytes.clear();
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        let rest = [self.head.as_deref().unwrap_or_default(), self.tail].concat();
        self.out.write_all(&rest).and_then(|()| self.out.flush()).map_err(Error::writing)
    }
}
