//! Merged cells.

use crate::error::Result;
use crate::input::sheet::cells::Sheet;
use crate::input::text::entry::Entry;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Workbook cells that show as one.
pub struct Merge {
    pub columns: RangeInclusive<u32>,
    pub lines: RangeInclusive<u32>,
}

impl Sheet {
    /// Keeps what merged cells show: drops the values hidden under them, and copies each into the rows that it covers.
    pub fn apply_merges(&mut self, mut merges: Vec<Merge>) -> Result<()> {
        merges.sort_by_key(|merge| std::cmp::Reverse(*merge.lines.start()));
        // Both by first column. Only merges that show something cost work on every row.
        let mut areas: BTreeMap<u32, Merge> = BTreeMap::new();
        let mut shown: BTreeMap<u32, (u32, Entry)> = BTreeMap::new();
        for row in std::mem::take(&mut self.rows) {
            let line = row.line();
            shown.retain(|_, (last_line, _)| *last_line >= line);
            while let Some(merge) = merges.pop_if(|merge| *merge.lines.start() <= line) {
                let column = *merge.columns.start();
                if let Some(first) = row.cell(column).filter(|_| *merge.lines.start() == line) {
                    shown.insert(column, (*merge.lines.end(), first.clone()));
                }
                areas.insert(column, merge);
            }
            for cell in row.cells {
                while let Some((&ended, _)) =
                    areas.range(..=cell.column).next_back().filter(|(_, area)| *area.lines.end() < line)
                {
                    areas.remove(&ended);
                }
                let nearest = areas.range(..=cell.column).next_back();
                if nearest.is_none_or(|(_, area)| !area.columns.contains(&cell.column))
                    && !shown.contains_key(&cell.column)
                {
                    self.open_row.push(cell);
                }
            }
            // A row that lies wholly under merges from above is no row of its own.
            if !self.open_row.is_empty() || shown.values().any(|(_, cell)| cell.line == line) {
                for (_, cell) in shown.values() {
                    self.push_cell(line, cell.column, &cell.text, cell.content)?;
                }
            }
            self.end_row(row.width);
        }
        Ok(())
    }
}
