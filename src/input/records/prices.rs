//! A sheet's cost column: in one unit throughout, in coins of known worth, or absent.

use super::table::Records;
use crate::error::{Error, Result, bail, error};
use crate::game::Decimal;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::{has_unclear_mark, singular};
use crate::words::{printable, quoted};

/// Characters in the name of the unit of cost, which must fit a chart's label.
const LONGEST_UNIT: usize = 20;

pub fn parse_cost_unit(text: &str) -> Result<String> {
    let unit = text.trim();
    if unit.is_empty() || unit.chars().count() > LONGEST_UNIT || printable(unit) != unit {
        bail!(
            "{} cannot be the unit of cost; write a word of up to {LONGEST_UNIT} letters, like kg",
            quoted(text)
        );
    }
    Ok(unit.into())
}

pub struct Prices<'a> {
    records: &'a Records,
    options: &'a SheetOptions,
    /// The first cost above 0, whose unit the others must share.
    first: Option<(String, &'a Row, &'a Entry)>,
    has_shown_mark: bool,
}

impl<'a> Prices<'a> {
    pub fn new(records: &'a Records, options: &'a SheetOptions) -> Self {
        Self { records, options, first: None, has_shown_mark: false }
    }

    /// `None` if the row is not for sale.
    pub fn of(&mut self, row: &'a Row, notes: &mut Notes) -> Result<Option<Decimal>> {
        let Self { records, options, .. } = *self;
        if options.no_prices {
            // A name alone is a heading.
            return Ok((row.cells.len() > 1).then(Decimal::default));
        }
        let Some(cell) = records.cell(row, Field::Cost) else { return Ok(None) };
        let at_cost = |error| records.locate(row, Field::Cost, error);
        let cost = if options.coins.is_empty() {
            let (cost, unit) = records.cost_notation.amount(cell).map_err(at_cost)?;
            // Nothing is nothing in any unit.
            if cost != Decimal::default() {
                self.check_unit(unit, row, cell)?;
            }
            cost
        } else {
            options.coins.total(cell, &records.cost_notation).map_err(at_cost)?
        };
        if has_unclear_mark(cell) && !std::mem::replace(&mut self.has_shown_mark, true) {
            notes.note(format!(
                "{}: read the cost {} as {cost}, and any others like it the same way",
                records.sheet.place(cell.line),
                quoted(&cell.text)
            ));
        }
        Ok(Some(cost))
    }

    fn check_unit(&mut self, unit: String, row: &'a Row, cell: &'a Entry) -> Result<()> {
        let (expected, first_row, first) = &*self.first.get_or_insert_with(|| (unit.clone(), row, cell));
        if singular(expected) == singular(&unit) {
            return Ok(());
        }
        let starts_with_word = |cell: &Entry| cell.text.starts_with(char::is_alphabetic);
        let (row, error) = match (starts_with_word(first), starts_with_word(cell)) {
            (true, false) => (*first_row, wordy(first)),
            (false, true) => (row, wordy(cell)),
            _ => {
                let error = error!(
                    "mixed units: {} here, but {} on {}; write every cost in one unit, or give each coin its worth with `coins`",
                    quoted(&cell.text),
                    quoted(&first.text),
                    self.records.sheet.position(first.line)
                );
                (row, error.flags("like --coins gp=1,sp=0.1"))
            }
        };
        Err(self.records.locate(row, Field::Cost, error))
    }
}

fn wordy(cell: &Entry) -> Error {
    error!("{} is not a number, because of the word before it; write the number alone", quoted(&cell.text))
}
