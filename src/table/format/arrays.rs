//! Batches of rows as typed columns, laid out as Apache Arrow has them so that its readers need no copy.

use super::{Block, Cell, Column, Kind, Series, Sink};
use crate::error::{Result, bail};
use std::iter::repeat_n;

/// Larger batches cost their reader less, and each one in flight is held in memory.
const BATCH_ROWS: usize = 1 << 16;
const BATCH_TEXT_BYTES: usize = 16 << 20;

/// One column of a batch of rows, in Apache Arrow's layout.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Array {
    /// The column's name.
    pub name: String,
    /// A value for every row. Where the cell is empty, it is 0 or no text.
    pub values: ArrayValues,
    /// A bit for each row, the lowest first, which is 0 where the cell is empty.
    pub validity: Vec<u8>,
}

/// The values of an [`Array`]. A column has the same variant in every batch.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ArrayValues {
    /// Whole numbers, and costs where no price has decimals.
    Whole(Vec<i64>),
    /// Chances, means and other decimals.
    Float(Vec<f64>),
    /// Texts, and counts that can pass 63 bits.
    Text {
        /// Where each text starts in `bytes`, and then where the last one ends.
        offsets: Vec<i32>,
        /// The texts end to end, in UTF-8.
        bytes: Vec<u8>,
    },
}

/// The values so far, leaving room for about as many again.
fn take_filled<T>(values: &mut Vec<T>) -> Vec<T> {
    let mut filled = std::mem::replace(values, Vec::with_capacity(values.len() + values.len() / 8));
    filled.shrink_to_fit();
    filled
}

impl Array {
    fn new(column: &Column) -> Self {
        let values = match column.kind {
            Kind::Whole | Kind::Amount { places: 0, .. } => ArrayValues::Whole(Vec::new()),
            Kind::Count { most } if i64::try_from(most).is_ok() => ArrayValues::Whole(Vec::new()),
            Kind::Amount { .. } => ArrayValues::Float(Vec::new()),
            Kind::Count { .. } | Kind::Text => ArrayValues::Text { offsets: vec![0], bytes: Vec::new() },
        };
        Self { name: column.name.clone(), values, validity: Vec::new() }
    }

    fn len(&self) -> usize {
        match &self.values {
            ArrayValues::Whole(numbers) => numbers.len(),
            ArrayValues::Float(numbers) => numbers.len(),
            ArrayValues::Text { offsets, .. } => offsets.len() - 1,
        }
    }

    fn text_bytes(&self) -> usize {
        if let ArrayValues::Text { bytes, .. } = &self.values { bytes.len() } else { 0 }
    }

    /// Says of the next `rows` rows whether they have values. The last byte's spare bits may be anything.
    fn mark(&mut self, rows: usize, has_value: bool) {
        let (first, fill) = (self.len(), if has_value { u8::MAX } else { 0 });
        self.validity.truncate(first.div_ceil(8));
        if let Some(byte) = self.validity.get_mut(first / 8) {
            let spare = u8::MAX << (first % 8);
            *byte = *byte & !spare | fill & spare;
        }
        self.validity.resize((first + rows).div_ceil(8), fill);
    }

    /// Whether every value fitted.
    fn push(&mut self, rows: usize, series: Series, kind: Kind) -> bool {
        self.mark(rows, true);
        match (series, &mut self.values) {
            (Series::Same(cell), _) => return self.repeat(rows, cell),
            (Series::Rising { first, step }, ArrayValues::Whole(numbers)) => {
                numbers.extend((0..rows as i64).map(|row| first + step * row));
            }
            (Series::Units(units), ArrayValues::Whole(numbers)) => numbers.extend(units),
            (Series::Short(short), ArrayValues::Whole(numbers)) => {
                numbers.extend(short.iter().copied().map(i64::from));
            }
            (Series::Counts(counts), ArrayValues::Whole(numbers)) => {
                numbers.extend(counts.iter().map(|&count| count as i64));
                return counts.iter().all(|&count| i64::try_from(count).is_ok());
            }
            _ => return (0..rows).filter(|&row| !self.repeat(1, series.cell(row, kind))).count() == 0,
        }
        true
    }

    fn repeat(&mut self, rows: usize, cell: Cell) -> bool {
        self.mark(rows, cell != Cell::Empty);
        match (&mut self.values, cell) {
            (ArrayValues::Whole(numbers), Cell::Whole(number)) => numbers.extend(repeat_n(number, rows)),
            (ArrayValues::Whole(numbers), Cell::Amount(amount)) => {
                numbers.extend(repeat_n(amount.units(0), rows));
            }
            (ArrayValues::Whole(numbers), Cell::Count(count)) => {
                numbers.extend(repeat_n(count as i64, rows));
                return i64::try_from(count).is_ok();
            }
            (ArrayValues::Whole(numbers), _) => numbers.extend(repeat_n(0, rows)),
            (ArrayValues::Float(numbers), Cell::Whole(number)) => {
                numbers.extend(repeat_n(number as f64, rows));
            }
            (ArrayValues::Float(numbers), Cell::Amount(amount)) => {
                numbers.extend(repeat_n(amount.to_f64(), rows));
            }
            (ArrayValues::Float(numbers), _) => numbers.extend(repeat_n(0.0, rows)),
            (ArrayValues::Text { offsets, bytes }, _) => {
                let start = bytes.len();
                cell.write_plain(bytes);
                let width = bytes.len() - start;
                let end = start + rows * width;
                bytes.truncate(end);
                while bytes.len() < end {
                    bytes.extend_from_within(start..start + (bytes.len() - start).min(end - bytes.len()));
                }
                offsets.extend((1..rows + 1).map(|row| (start + row * width) as i32));
                return i32::try_from(end).is_ok();
            }
        }
        true
    }

    fn take(&mut self) -> Self {
        let values = match &mut self.values {
            ArrayValues::Whole(numbers) => ArrayValues::Whole(take_filled(numbers)),
            ArrayValues::Float(numbers) => ArrayValues::Float(take_filled(numbers)),
            ArrayValues::Text { offsets, bytes } => {
                let taken = ArrayValues::Text { offsets: take_filled(offsets), bytes: take_filled(bytes) };
                offsets.push(0);
                taken
            }
        };
        Self { name: self.name.clone(), values, validity: take_filled(&mut self.validity) }
    }
}

#[derive(Clone)]
pub struct Arrays {
    kinds: Vec<Kind>,
    arrays: Vec<Array>,
    overflowed: Option<usize>,
}

impl Arrays {
    /// The rows in one job, if a row's text takes up to about `row_bytes`.
    pub fn block_rows(row_bytes: usize) -> u64 {
        (BATCH_TEXT_BYTES / row_bytes).clamp(1, BATCH_ROWS) as u64
    }
}

impl Block for Arrays {
    fn push(&mut self, rows: usize, series: &[Series]) {
        for (column, array) in self.arrays.iter_mut().enumerate() {
            if !array.push(rows, series[column], self.kinds[column]) {
                self.overflowed = Some(column);
            }
        }
    }

    fn is_full(&self) -> bool {
        self.arrays[0].len() > BATCH_ROWS
            || self.arrays.iter().map(Array::text_bytes).sum::<usize>() > BATCH_TEXT_BYTES
    }

    fn seal(&mut self) -> Result<()> {
        if let Some(column) = self.overflowed {
            bail!(Limit: "a value of {} is too large for its array; leave that column out", self.arrays[column].name);
        }
        Ok(())
    }
}

pub type TakeBatch<'t> = dyn FnMut(Vec<Array>) + Send + 't;

/// It hands over at least one batch, so that a table with no rows still has its columns.
pub struct ArraySink<'a, 't> {
    empty: Arrays,
    take: &'a mut TakeBatch<'t>,
    has_rows: bool,
}

impl<'a, 't> ArraySink<'a, 't> {
    pub fn new(columns: &[Column], take: &'a mut TakeBatch<'t>) -> Self {
        let kinds = columns.iter().map(|column| column.kind).collect();
        let empty = Arrays { kinds, arrays: columns.iter().map(Array::new).collect(), overflowed: None };
        Self { empty, take, has_rows: false }
    }
}

impl Sink for ArraySink<'_, '_> {
    type Block = Arrays;

    fn empty_block(&self) -> Arrays {
        self.empty.clone()
    }

    fn write(&mut self, block: &mut Arrays) -> Result<()> {
        if block.arrays[0].len() > 0 {
            self.has_rows = true;
            (self.take)(block.arrays.iter_mut().map(Array::take).collect());
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        if !self.has_rows {
            (self.take)(self.empty.arrays);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_any_length_keep_their_texts_and_their_gaps() {
        let random = &mut fastrand::Rng::with_seed(1);
        let mut array = Array::new(&Column { name: "item".into(), kind: Kind::Text });
        for _ in 0..200 {
            let mut expected = Vec::new();
            for _ in 0..random.usize(..9) {
                let (rows, text) = (random.usize(..20), ["", "Axe", "Épée"][random.usize(..3)]);
                assert!(array.push(rows, Series::Same(Cell::text_or_empty(text)), Kind::Text));
                expected.extend(repeat_n((text.as_bytes(), !text.is_empty()), rows));
            }
            let Array { values: ArrayValues::Text { offsets, bytes }, validity, .. } = array.take() else {
                panic!("a column of text holds text")
            };
            let texts = offsets.windows(2).map(|ends| &bytes[ends[0] as usize..ends[1] as usize]);
            let marks = (0..).map(|row: usize| validity[row / 8] >> (row % 8) & 1 == 1);
            assert_eq!(texts.zip(marks).collect::<Vec<_>>(), expected);
        }
    }
}
