//! Stats with a unit, such as `2 lb.`, and percentages among plain numbers.

use super::table::Records;
use crate::error::{Note, Result, bail, error};
use crate::input::sheet::cells::Row;
use crate::input::text::entry::{Content, Entry};
use crate::input::text::fraction::is_fraction;
use crate::input::text::notes::Notes;
use crate::input::text::number::{has_dice, singular, without_unit};
use crate::words::quoted;
use std::borrow::Cow;
use std::cell::OnceCell;

/// Holds one stat's column to one unit, which may be none.
#[derive(Default)]
pub struct OneUnit {
    /// The first cell that is not 0.
    first: OnceCell<(String, Entry)>,
    /// Among dice, a word is a kind of damage and no unit.
    has_dice: bool,
}

/// `1d8` for `1d8 slashing`.
fn without_kind(cell: &Entry) -> Option<Entry> {
    let (value, word) = cell.text.rsplit_once(' ').filter(|_| cell.content == Content::Text)?;
    let is_kind = value.ends_with(|c: char| c.is_ascii_digit())
        && word.len() > 2
        && word.chars().all(char::is_alphabetic);
    is_kind.then(|| Entry { text: value.into(), ..*cell })
}

impl OneUnit {
    pub fn of_column(records: &Records, heading: &Entry) -> Self {
        Self {
            first: OnceCell::new(),
            has_dice: records.cells_under(heading).any(|cell| has_dice(&cell.text)),
        }
    }

    /// The cell without its unit.
    pub fn strip<'a>(
        &self,
        cell: &'a Entry,
        stat: &str,
        records: &Records,
        notes: &mut Notes,
    ) -> Result<Cow<'a, Entry>> {
        let place = || records.sheet.place(cell.line);
        if self.has_dice {
            return Ok(without_kind(cell).map_or(Cow::Borrowed(cell), Cow::Owned));
        }
        let (bare, unit) = without_unit(cell)
            .map_or((Cow::Borrowed(cell), String::new()), |(bare, unit)| (Cow::Owned(bare), unit));
        if is_fraction(&bare.text) {
            notes.fold(&records.sheet.name, "fraction", quoted(&bare.text), || {
                Note::remark(format!(
                    "{}: read {} as a fraction, and not as two values",
                    place(),
                    quoted(&bare.text)
                ))
            });
        }
        // Nothing is nothing in any unit, and what has no digits gets a better error later.
        if !bare.text.contains(|c: char| c.is_numeric() && c != '0') {
            return Ok(bare);
        }
        if self.first.get().is_none() && !unit.is_empty() {
            notes.note(format!("{}: read {stat} in the unit {}", records.sheet.name, quoted(&unit)));
            check_same_unit(stat, &unit, place(), notes)?;
        }
        let (expected, first) = self.first.get_or_init(|| (unit.clone(), cell.clone()));
        if singular(expected) != singular(&unit) {
            bail!(
                "mixed units: {} here, but {} on {}; write the whole column in one unit, or in none",
                quoted(&cell.text),
                quoted(&first.text),
                records.sheet.position(first.line)
            );
        }
        Ok(bare)
    }
}

/// Each slot's rows are read apart, so one may be in pounds and the next in ounces.
pub fn check_same_unit(what: &str, unit: &str, place: String, notes: &mut Notes) -> Result<()> {
    let (first, first_place) = notes.units.entry(what.into()).or_insert_with(|| (unit.into(), place));
    if singular(first) == singular(unit) {
        return Ok(());
    }
    let error =
        error!("mixed units: {what} is in {} here, but in {} at {first_place}", quoted(unit), quoted(first));
    Err(error.advising("write both in one unit"))
}

/// `+50%` would add 0.5, which is not meant where others add 20. `is_flat` says that the rules only take such numbers.
pub fn check_percentages(
    records: &Records,
    rows: &[&Row],
    (stat, heading): (&str, &Entry),
    is_flat: bool,
) -> Result<()> {
    let value = |cell: &Entry| records.stat_notation.stat(cell, stat).ok();
    let is_large = |cell: &Entry| {
        !cell.is_percentage()
            && value(cell).is_some_and(|value| value.has_dice() || value.number().micros().abs() > 1_000_000)
    };
    let cells = rows.iter().filter_map(|row| row.cell(heading.column)).filter(|cell| cell.is_percentage());
    let mut shares =
        cells.filter_map(|cell| Some((cell, value(cell).filter(|value| value.number().micros() != 0)?)));
    let Some((cell, value)) = shares.next().filter(|_| is_flat || records.cells_under(heading).any(is_large))
    else {
        return Ok(());
    };
    let error = error!(
        "this is a percentage among plain numbers, and stats only add; to multiply, move it to a column {stat}_pct and read a.{stat} * (1 + a.{stat}_pct) in the formula, or to add {value}, write that"
    );
    Err(records.locate_cell(cell, heading, error))
}
