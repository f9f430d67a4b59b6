//! The priced rows that no slot's `where` takes. Most are left out on purpose, but a misspelt one is lost.

use super::selection::Selection;
use super::table::Records;
use crate::error::{Error, Result, error};
use crate::input::sheet::field::Field;
use crate::input::sheet::options::SheetOptions;
use crate::words::quoted;
use std::collections::{BTreeMap, HashSet};

/// Rows that a slot looks through for a misspelling.
const MOST_COMPARED: usize = 2_000;

/// What the slots that read one sheet made of its rows, each by its place there.
#[derive(Default)]
pub struct Strays {
    taken: HashSet<usize>,
    slips: BTreeMap<usize, Error>,
}

impl Strays {
    /// Adds one more slot's choice. A row that a flag leaves out is no stray.
    pub fn offer(&mut self, records: &Records, options: &SheetOptions) -> Result<()> {
        let own: Vec<_> = options.filter.iter().filter(|test| !test.column.is_optional).cloned().collect();
        let selection = Selection::new(records, &own, &options.coins)?;
        let (kept, left): (Vec<_>, Vec<_>) =
            records.numbered_candidates().partition(|(_, row)| selection.keeps(row));
        self.taken.extend(kept.into_iter().map(|(place, _)| place));
        let priced =
            left.into_iter().filter(|(_, row)| options.no_prices || records.cell(row, Field::Cost).is_some());
        for (place, row) in priced.take(MOST_COMPARED) {
            let Some((cell, meant)) = selection.near_miss(row) else { continue };
            let (row, cell, meant) = (records.label(row), quoted(cell), quoted(meant));
            let error = error!(
                "{}: no slot's `where` takes {row}, whose {cell} may mean {meant}; add it to that slot's values, or leave it out with `{{ is = {meant}, not = {cell} }}`",
                records.sheet.name
            );
            self.slips.entry(place).or_insert(error);
        }
        Ok(())
    }

    pub fn check(self) -> Result<()> {
        self.slips
            .into_iter()
            .find(|(place, _)| !self.taken.contains(place))
            .map_or(Ok(()), |(_, error)| Err(error))
    }
}
