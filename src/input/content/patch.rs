//! Patches: a sheet of changes to single values of items, bosses, the player and members.

use crate::error::{Result, bail, error};
use crate::game::{Patch, PatchKind, checked_name};
use crate::input::records::table::Records;
use crate::input::sheet::advice::Reach;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::list::unguarded;
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::{quoted, suggestion};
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
        patch.read(&Input::from(path.as_ref()), &SheetOptions::default(), &mut Notes::default())?;
        Ok(patch)
    }

    /// Adds a sheet's changes.
    pub(crate) fn read(&mut self, input: &Input, options: &SheetOptions, notes: &mut Notes) -> Result<()> {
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
    let wanted = Wanted {
        reach: Reach::Nothing,
        ..Wanted::new(&[Field::Kind, Field::Name, Field::Changed, Field::Value], &[])
    };
    let Some(records) = Records::read_any(source, &wanted, options, notes)? else { return Ok(Vec::new()) };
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
    let names = ["item", "boss", "player", "member"].into_iter();
    PatchKind::named(text)
        .ok_or_else(|| error!("{} is not a kind of change; {}", quoted(text), suggestion(text, names)))
}
