//! A sheet's cost column: in one unit throughout, in coins of known worth, or absent.

use super::table::Records;
use super::units::check_same_unit;
use crate::error::{Error, Result, bail, error};
use crate::formula::stat_name;
use crate::game::Decimal;
use crate::input::sheet::advice::IGNORE;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::likeness::sample;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::{has_unclear_mark, singular, unit_spelling};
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

    /// Refuses bare costs that seem to have their coins in a column that is not read.
    pub fn check_coins(&self, rows: &[&Row]) -> Result<()> {
        let Self { records, options, .. } = *self;
        let is_bare =
            |cell: &Entry| records.cost_notation.read(cell, false).is_ok_and(|(_, unit)| unit.is_empty());
        let holds_coins = |heading: &&Entry| {
            let words = sample(heading, records.candidates());
            match options.coins.is_empty() {
                true => is_coin_header(&heading.text) && !words.iter().all_equal(),
                false => words.first().is_some_and(|word| options.coins.knows(word)),
            }
        };
        let mut costs = rows.iter().filter_map(|row| records.cell(row, Field::Cost)).peekable();
        let is_open = !records.has(Field::Coin) && costs.peek().is_some() && costs.all(is_bare);
        let Some(heading) = records.unused().filter(|_| is_open).find(holds_coins) else { return Ok(()) };
        let error =
            error!("the column {} looks like each cost's coin, but is not read", quoted(&heading.text));
        let [meant, other] = [Field::Coin.name(), IGNORE].map(|field| [(field, &*heading.text)]);
        Err(records.reach.advise(error, &meant, &other).at(&records.sheet.name))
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
                if self.first.is_none() && !unit.is_empty() && !starts_with_word(cell) {
                    check_same_unit("the cost", &unit, records.sheet.place(cell.line), notes)
                        .map_err(|error| at_cost(advise_coins(error)))?;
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
        let (row, error) = match (starts_with_word(first), starts_with_word(cell)) {
            (true, false) => (*first_row, wordy(first)),
            (false, true) => (row, wordy(cell)),
            _ => {
                let error = error!(
                    "mixed units: {} here, but {} on {}",
                    quoted(&cell.text),
                    quoted(&first.text),
                    self.records.sheet.position(first.line)
                );
                (row, advise_coins(error))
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

fn advise_coins(error: Error) -> Error {
    error
        .advising("write every cost in one unit, or give each coin its worth with `coins`")
        .flags("like --coins gp=1,sp=0.1")
}

fn starts_with_word(cell: &Entry) -> bool {
    cell.text.starts_with(char::is_alphabetic)
}

fn wordy(cell: &Entry) -> Error {
    error!("{} is not a number, because of the word before it; write the number alone", quoted(&cell.text))
}
