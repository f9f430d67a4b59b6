//! Patches: a sheet of changes to single values of items, bosses and the player.

use crate::error::{Result, bail};
use crate::game::{Patch, PatchKind, checked_name};
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::format::read_sheet;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::{position_of, quoted, suggestion};
use std::path::Path;

#[derive(Debug, Clone, PartialEq)]
pub struct PatchRow {
    /// The file and line, to put in front of an error about the row.
    pub place: String,
    pub kind: PatchKind,
    /// `player` for the player, if the cell is empty.
    pub name: String,
    /// As formulas spell it.
    pub field: String,
    /// As a flag would give it, whatever way the sheet writes numbers.
    pub value: String,
}

impl Patch {
    /// Reads a sheet of changes with the columns `kind`, `name`, `field` and `value`, in any format that a shop may have.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let mut patch = Self::new();
        patch.read(path.as_ref(), &SheetOptions::default(), &mut Notes::default())?;
        Ok(patch)
    }

    /// Adds a sheet's changes.
    pub(crate) fn read(
        &mut self,
        input: impl Into<Input>,
        options: &SheetOptions,
        notes: &mut Notes,
    ) -> Result<()> {
        let rows = parse_patch(&Source::read(input, limits::FILE_BYTES)?, options, notes)?;
        rows.into_iter()
            .try_for_each(|row| self.push(row.place, Some(row.kind), [&row.name, &row.field, &row.value]))
    }
}

/// The changes in the file's order. Of the options, only the encoding and the coins count: a `--where` that is
/// meant for items must not drop changes.
pub fn parse_patch(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<PatchRow>> {
    let options =
        &SheetOptions { encoding: options.encoding, coins: options.coins.clone(), ..SheetOptions::default() };
    let mut wanted = Wanted::new(&[Field::Kind, Field::Name, Field::Changed, Field::Value], &[]);
    wanted.has_fixed_headers = true;
    let sheet = read_sheet(source, &wanted, options, notes)?;
    // A table with no rows has no header either in JSON.
    if sheet.rows.is_empty() {
        notes.warn(format!("{} is empty, so changes nothing", sheet.name));
        return Ok(Vec::new());
    }
    let records = Records::new(sheet, &wanted, notes)?;
    records.rows(options, notes)?.into_iter().map(|row| change(&records, row, options)).collect()
}

fn change(records: &Records, row: &Row, options: &SheetOptions) -> Result<PatchRow> {
    let at = |field| move |error| records.locate(row, field, error);
    let kind = kind(records.text(row, Field::Kind)?).map_err(at(Field::Kind))?;
    let name = match records.cell(row, Field::Name) {
        None if kind == PatchKind::Player => "player".into(),
        _ => unguarded(records.text(row, Field::Name)?),
    };
    let field = checked_name(records.text(row, Field::Changed)?).map_err(at(Field::Changed))?;
    let (cell, notation) = (records.filled(row, Field::Value)?, &records.stat_notation);
    let value = match &*field {
        "cost" if options.coins.is_empty() => notation.amount(cell).and_then(|(cost, unit)| {
            if unit.contains(char::is_alphabetic) {
                bail!(
                    "{} has a word in it; write the number alone, in the unit of the shop's costs",
                    quoted(&cell.text)
                );
            }
            Ok(cost.to_string())
        }),
        "cost" => options.coins.total(cell, notation).map(|cost| cost.to_string()),
        "hp" if kind == PatchKind::Boss => notation.whole(cell).map(|hp| hp.to_string()),
        stat => notation.stat_or_fraction(cell, stat).map(|value| value.to_string()),
    };
    Ok(PatchRow {
        place: records.sheet.place(row.line()),
        kind,
        name,
        field,
        value: value.map_err(at(Field::Value))?,
    })
}

fn kind(text: &str) -> Result<PatchKind> {
    let names = ["item", "boss", "player"].into_iter();
    match position_of(text, names.clone()) {
        Some(index) => Ok([PatchKind::Item, PatchKind::Boss, PatchKind::Player][index]),
        None => bail!("{} is not a kind of change; {}", quoted(text), suggestion(text, names)),
    }
}

/// Without the apostrophes that a written table puts before what a spreadsheet would take for a formula.
fn unguarded(name: &str) -> String {
    let is_guard = |at: usize| {
        (at == 0 || name[..at].trim_end_matches('"').ends_with([',', ';', '\t']))
            && name[at + 1..].starts_with(['=', '+', '-', '@'])
    };
    name.char_indices().filter(|&(at, c)| c != '\'' || !is_guard(at)).map(|(_, c)| c).collect()
}
