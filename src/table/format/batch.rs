//! Rows as plain texts, for the formats that are laid out only once all rows are known.

use super::{Block, Column, Decimals, Kind, Series, Texts, lines::BLOCK_BYTES};

#[derive(Clone)]
pub struct Batch {
    kinds: Vec<Kind>,
    decimals: Decimals,
    cells: Texts,
    pub rows: usize,
}

impl Batch {
    pub fn new(columns: &[Column], decimals: Decimals) -> Self {
        let kinds = columns.iter().map(|column| column.kind).collect();
        Self { kinds, decimals, cells: Texts::default(), rows: 0 }
    }

    /// An empty cell is an empty text.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (&str, Kind)> {
        self.kinds
            .iter()
            .enumerate()
            .map(move |(column, &kind)| (self.cells.get(row * self.kinds.len() + column), kind))
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.cells.buffer.len() + self.rows * self.kinds.len() * size_of::<usize>()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.rows = 0;
    }
}

impl Block for Batch {
    fn push(&mut self, rows: usize, series: &[Series]) {
        let mut plain = Vec::new();
        for row in 0..rows {
            for (series, &kind) in series.iter().zip(&self.kinds) {
                plain.clear();
                self.decimals.write(series.cell(row, kind), kind, &mut plain);
                self.cells.buffer.push_str(&String::from_utf8_lossy(&plain));
                self.cells.end_text();
            }
        }
        self.rows += rows;
    }

    fn is_full(&self) -> bool {
        self.bytes() > BLOCK_BYTES
    }
}
