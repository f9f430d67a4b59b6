//! The formats that are a line of text for each row, encoded on the workers.
//!
//! Whatever a run of rows shares is encoded once, into a template with holes for the rest.

use super::copies::{Place, write_copies};
use super::small_columns::SmallColumns;
use super::{Block, Cell, Column, Kind, Series, Sink};
use crate::error::{Error, Result};
use std::io::Write;

/// About the most that one job encodes. Larger blocks leave the cache; smaller ones cost more writes.
pub const BLOCK_BYTES: usize = if cfg!(test) { 2 << 10 } else { 512 << 10 };

/// What tells one line format from another.
pub trait Dialect: Clone + Send + Sync {
    /// What stands before each column's cell, and then what ends a row.
    fn joints(&self, columns: &[Column]) -> Vec<Vec<u8>>;

    /// A whole number that comes out as plain digits must do so for every other of its column and width, up to 15 digits.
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
    /// The holes as the last row filled them.
    places: Vec<Place>,
}

/// Most pieces are one delimiter, for which a call to copy would cost more than the copying.
#[inline]
fn append(out: &mut Vec<u8>, piece: &[u8]) {
    match piece {
        [byte] => out.push(*byte),
        _ => out.extend_from_slice(piece),
    }
}

impl<D: Dialect> Block for Lines<D> {
    fn push(&mut self, rows: usize, series: &[Series]) {
        let Self { dialect, kinds, joints, bytes, template, holes, places } = self;
        template.clear();
        holes.clear();
        for (column, series) in series.iter().enumerate() {
            append(template, &joints[column]);
            match series {
                Series::Same(cell) => dialect.write_cell(*cell, kinds[column], template),
                _ => holes.push((template.len(), column)),
            }
        }
        template.extend_from_slice(&joints[series.len()]);

        let is_in_place = |&(index, &(hole, _)): &(usize, &(usize, usize))| hole == index;
        let leading = holes.iter().enumerate().take_while(is_in_place);
        let small =
            SmallColumns::new(rows, leading.map(|(_, &(hole, column))| (series[column], template[hole])));
        if small.len() == template.len() {
            return small.write(0..rows, bytes);
        }
        let mut row = 0;
        while row < rows {
            let (start, mut copied) = (bytes.len(), small.len());
            small.write(row..row + 1, bytes);
            places.clear();
            for &(hole, column) in &holes[small.len()..] {
                append(bytes, &template[copied..hole]);
                let cell = bytes.len() - start;
                dialect.write_cell(series[column].cell(row, kinds[column]), kinds[column], bytes);
                places.push((cell..bytes.len() - start, column));
                copied = hole;
            }
            bytes.extend_from_slice(&template[copied..]);
            if small.len() == 0 {
                row += write_copies(bytes, start, places, series, row..rows);
            }
            row += 1;
        }
    }

    fn is_full(&self) -> bool {
        self.bytes.len() > 4 * BLOCK_BYTES
    }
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
        let (bytes, template, holes, places) = Default::default();
        let empty = Lines { dialect, kinds, joints, bytes, template, holes, places };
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
