//! Stats with a unit, such as `2 lb.`, and percentages among plain numbers.

use super::table::Records;
use crate::error::{Result, bail};
use crate::input::sheet::cells::Row;
use crate::input::text::entry::{Content, Entry};
use crate::input::text::fraction::is_fraction;
use crate::input::text::notes::Notes;
use crate::input::text::number::{has_dice, is_blank, singular, without_unit};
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

/// `1d8` and `slashing` for `1d8 slashing`.
fn without_kind(cell: &Entry) -> Option<(Entry, &str)> {
    let (value, word) = cell.text.rsplit_once(' ').filter(|_| cell.content == Content::Text)?;
    let is_kind = value.ends_with(|c: char| c.is_ascii_digit())
        && word.len() > 2
        && word.chars().all(char::is_alphabetic);
    is_kind.then(|| (Entry { text: value.into(), ..*cell }, word))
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
            let Some((bare, word)) = without_kind(cell) else { return Ok(Cow::Borrowed(cell)) };
            notes.warn_of(&records.sheet.name, "kind of dice", quoted(word), || {
                format!(
                    "{}: read {} as {}, and ignored the word {}",
                    place(),
                    quoted(&cell.text),
                    bare.text,
                    quoted(word)
                )
            });
            return Ok(Cow::Owned(bare));
        }
        let (bare, unit) = without_unit(cell)
            .map_or((Cow::Borrowed(cell), String::new()), |(bare, unit)| (Cow::Owned(bare), unit));
        if is_fraction(&bare.text) {
            notes.warn_of(&records.sheet.name, "fraction", quoted(&bare.text), || {
                format!("{}: read {} as a fraction, and not as two values", place(), quoted(&bare.text))
            });
        }
        // Nothing is nothing in any unit, and what has no digits gets a better error later.
        if !bare.text.contains(|c: char| c.is_numeric() && c != '0') {
            return Ok(bare);
        }
        let (expected, first) = self.first.get_or_init(|| {
            if !unit.is_empty() {
                notes.note(format!("{}: read {stat} in the unit {}", records.sheet.name, quoted(&unit)));
            }
            warn_of_another_unit(stat, &unit, place(), notes);
            (unit.clone(), cell.clone())
        });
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
pub fn warn_of_another_unit(what: &str, unit: &str, place: String, notes: &mut Notes) {
    if unit.is_empty() {
        return;
    }
    let (first, first_place) =
        notes.units.entry(what.into()).or_insert_with(|| (unit.into(), place.clone())).clone();
    if singular(&first) != singular(unit) {
        notes.warn(format!(
            "{place}: {what} is in {}, but in {} at {first_place}, and nothing is converted; write both in one unit",
            quoted(unit),
            quoted(&first)
        ));
    }
}

/// `+50%` adds 0.5, which is seldom meant where others add 20. `is_flat` says that the rules only take such numbers.
pub fn warn_of_percentages(
    records: &Records,
    rows: &[&Row],
    (stat, heading): (&str, &Entry),
    is_flat: bool,
    notes: &mut Notes,
) {
    let mut rows = rows
        .iter()
        .filter_map(|row| Some((row, row.cell(heading.column).filter(|cell| cell.is_percentage())?)))
        .peekable();
    let is_large = |cell: &Entry| {
        let value = records
            .stat_notation
            .stat(cell, stat)
            .ok()
            .filter(|_| !cell.is_percentage() && !is_blank(&cell.text));
        value.is_some_and(|value| value.has_dice() || value.number().micros().abs() > 1_000_000)
    };
    if rows.peek().is_none() || !(is_flat || records.cells_under(heading).any(is_large)) {
        return;
    }
    for (row, cell) in rows {
        let Ok(value) = records.stat_notation.stat(cell, stat) else { continue };
        let remark = format!(
            "has a percentage among plain numbers under {}, which adds {value} and multiplies nothing; to multiply, move it to a column {stat}_pct and read a.{stat} * (1 + a.{stat}_pct) in the formula: see \"Percentage bonuses\" in docs/game-files.md",
            quoted(&heading.text)
        );
        if value.number().micros() != 0 {
            records.warn_of_row(row, "percentage", &remark, notes);
        }
    }
}
