//! How a value table lies in memory: in rows, with one side's hp along them and the other's across.

use crate::combat::exact::one_on_one::graph::{Area, HpRange};

/// Cells that are worked on at once: four vectors of four.
pub const BLOCK: usize = 16;

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    /// The axis whose hp numbers the rows.
    pub across: usize,
    pub along: usize,
    pub rows: usize,
    pub columns: usize,
    /// The columns, rounded up to whole blocks.
    pub stride: usize,
}

impl Frame {
    pub fn new(size: [i64; 2], across: usize) -> Self {
        let along = 1 - across;
        let [rows, columns] = [across, along].map(|axis| size[axis] as usize);
        Self { across, along, rows, columns, stride: columns.next_multiple_of(BLOCK) }
    }

    /// A block that hangs over either end of a value table reads its margin, and counts it for nothing.
    pub fn len(self) -> usize {
        self.rows * self.stride + 2 * BLOCK
    }

    /// Rows count from 1, as hp does.
    #[inline]
    pub fn row(self, row: i64) -> std::ops::Range<usize> {
        let start = BLOCK + (row - 1) as usize * self.stride;
        start..start + self.stride
    }

    #[inline]
    pub fn index(self, hp: [i64; 2]) -> usize {
        self.row(hp[self.across]).start + (hp[self.along] - 1) as usize
    }

    #[inline]
    pub fn hp(self, row: i64, column: i64) -> [i64; 2] {
        let mut hp = [row; 2];
        hp[self.along] = column;
        hp
    }

    pub fn all_rows(self) -> HpRange {
        HpRange::new(1, self.rows as i64)
    }

    /// Splits the rows where any of these areas begins or ends.
    pub fn bands(self, areas: impl Iterator<Item = Area>) -> Vec<HpRange> {
        let ends = areas.flat_map(|area| [area.0[self.across].low - 1, area.0[self.across].high]);
        let mut ends: Vec<_> = ends.chain([0, self.rows as i64]).collect();
        ends.sort_unstable();
        ends.dedup();
        ends.windows(2).map(|ends| HpRange::new(ends[0] + 1, ends[1])).collect()
    }
}
