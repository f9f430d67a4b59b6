//! The priced rows of a sheet that no slot's `where` takes.

use super::selection::Selection;
use super::summary::is_summary;
use super::table::Records;
use crate::error::Result;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::words::{counted, listed, quoted};
use itertools::Itertools;

/// Rows that the warning names, and rows that a slot looks through for a misspelling.
const MOST_NAMED: usize = 20;
const MOST_COMPARED: usize = 2_000;

struct Stray {
    /// Among the sheet's rows.
    index: usize,
    label: String,
    /// Its cell, and the value of a `where` that this is nearly.
    slip: Option<(String, String)>,
}

pub struct Strays {
    sheet: String,
    /// `None` until a slot has read the sheet.
    rows: Option<Vec<Stray>>,
}

impl Strays {
    pub fn new(records: &Records) -> Self {
        Self { sheet: records.sheet.name.clone(), rows: None }
    }

    /// Strikes off what one more slot takes. A row that a flag leaves out is no stray.
    pub fn offer(&mut self, records: &Records, options: &SheetOptions) -> Result<()> {
        let (flags, own): (Vec<_>, Vec<_>) =
            options.filter.iter().cloned().partition(|condition| condition.column.is_optional);
        let (flags, own) = (
            Selection::new(records, &flags, &options.coins)?,
            Selection::new(records, &own, &options.coins)?,
        );
        let all = &records.sheet.rows;
        let strays = self.rows.get_or_insert_with(|| {
            let is_item = |row: &Row| {
                let is_priced = if options.no_prices {
                    row.cells.len() > 1
                } else {
                    records.cell(row, Field::Cost).is_some()
                };
                is_priced
                    && !is_summary(&row.cells[0].text)
                    && records.cell(row, Field::Name).is_some_and(|name| !is_summary(&name.text))
            };
            let rows = records
                .numbered_candidates()
                .filter(|(_, row)| !own.keeps(row) && is_item(row) && flags.keeps(row));
            rows.map(|(index, row)| Stray { index, label: records.label(row), slip: None }).collect()
        });
        strays.retain(|stray| all.get(stray.index).is_some_and(|row| !own.keeps(row)));
        for stray in strays.iter_mut().take(MOST_COMPARED).filter(|stray| stray.slip.is_none()) {
            stray.slip = own.near_miss(&all[stray.index]).map(|(cell, meant)| (quoted(cell), quoted(meant)));
        }
        Ok(())
    }

    pub fn warn(self, notes: &mut Notes) {
        let Some(rows) = self.rows.filter(|rows| !rows.is_empty()) else { return };
        let named = rows.iter().sorted_by_key(|stray| stray.slip.is_none()).map(
            |Stray { label, slip, .. }| match slip {
                Some((cell, meant)) => format!("{label}, whose {cell} may mean {meant}"),
                None => label.clone(),
            },
        );
        notes.warn(format!(
            "{}: no slot's `where` takes {}: {}; if that is not meant, mend the cell or the `where`",
            self.sheet,
            counted(rows.len(), "row"),
            listed(named, MOST_NAMED)
        ));
    }
}
