//! A sheet's cost column: in one unit throughout, in coins of known worth, or absent.

use super::table::Records;
use super::units::warn_of_another_unit;
use crate::error::{Error, Result, bail, error};
use crate::formula::stat_name;
use crate::game::Decimal;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::column_flag;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::{has_unclear_mark, is_blank, singular, unit_spelling};
use crate::words::{printable, quoted};
use itertools::Itertools;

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
    first: Option<(String, &'a Row, Entry)>,
    has_shown_mark: bool,
}

impl<'a> Prices<'a> {
    pub fn new(records: &'a Records, options: &'a SheetOptions) -> Self {
        Self { records, options, first: None, has_shown_mark: false }
    }

    /// Warns if bare costs seem to have their coins in another column, or if `coins` are given and no cost names one.
    pub fn review(&self, rows: &[&Row], notes: &mut Notes) {
        let Self { records, options, .. } = *self;
        let Some(heading) =
            records.heading_cell(Field::Cost).filter(|_| !records.has(Field::Coin) && !rows.is_empty())
        else {
            return;
        };
        let names_a_coin =
            |cell: &Entry| records.cost_notation.read(cell, false).map_or(true, |(_, unit)| !unit.is_empty());
        let mut costs = records.candidates().filter_map(|row| records.cell(row, Field::Cost));
        if costs.any(names_a_coin) {
            return;
        }
        let sheet = &records.sheet.name;
        let words = |column: &Entry| {
            records
                .cells_under(column)
                .filter(|cell| !is_blank(&cell.text))
                .map(|cell| &*cell.text)
                .collect_vec()
        };
        if !options.coins.is_empty() {
            let likely = records.unused().find(|column| {
                records.cells_under(column).next().is_some_and(|cell| options.coins.knows(&cell.text))
            });
            notes.warn(format!(
                "{sheet}: `coins` are given, but no cost under {} names one, so each is taken as it is; if a column has the coins, add {}",
                quoted(&heading.text),
                column_flag("coin", likely.map_or("HEADER", |column| &column.text))
            ));
        } else if let Some(column) =
            records.unused().find(|column| is_coin_header(&column.text) && !words(column).iter().all_equal())
        {
            notes.warn(format!(
                "{sheet}: the column {} looks like each cost's coin, but is ignored; {} uses it, with --coins or `coins` for their worth",
                quoted(&column.text),
                column_flag("coin", &column.text)
            ));
        }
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
        let coin =
            records.cell(row, Field::Coin).map(|_| records.text(row, Field::Coin)).transpose()?.unwrap_or("");
        let cost = if options.coins.is_empty() {
            let (cost, unit) = records.cost_notation.amount(cell).map_err(at_cost)?;
            // Nothing is nothing in any unit.
            if cost != Decimal::default() {
                let unit = if unit.is_empty() { unit_spelling(coin) } else { unit };
                if self.first.is_none() {
                    warn_of_another_unit("the cost", &unit, records.sheet.place(cell.line), notes);
                }
                let written = Entry { text: format!("{} {coin}", cell.text).trim_end().into(), ..*cell };
                self.check_unit(unit, row, &written)?;
            }
            cost
        } else {
            options.coins.total_in(coin, cell, &records.cost_notation).map_err(at_cost)?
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

    fn check_unit(&mut self, unit: String, row: &'a Row, cell: &Entry) -> Result<()> {
        let (expected, first_row, first) =
            &*self.first.get_or_insert_with(|| (unit.clone(), row, cell.clone()));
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

/// Such as `currency` or `cost.unit`.
fn is_coin_header(header: &str) -> bool {
    let name = stat_name(header);
    match name.rsplit_once('_').unwrap_or(("", &name)) {
        (_, "currency" | "denomination" | "coin") => true,
        (before, "unit") => Field::Cost.goes_by(before),
        _ => false,
    }
}

fn wordy(cell: &Entry) -> Error {
    error!("{} is not a number, because of the word before it; write the number alone", quoted(&cell.text))
}
