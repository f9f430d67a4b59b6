//! Encounters: a sheet of named groups of a roster's foes.

use crate::error::{Result, bail};
use crate::input::records::table::Records;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;

#[derive(Debug, Clone, PartialEq)]
pub struct EncounterRow {
    /// The file, line and column of the foes, to put in front of an error about them.
    pub place: String,
    pub name: String,
    /// As written, such as `Bat | Bat > Orc`.
    pub foes: String,
}

/// At least one encounter, in the file's order.
pub fn read_encounters(
    input: impl Into<Input>,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<Vec<EncounterRow>> {
    parse_encounters(&Source::read(input, limits::FILE_BYTES)?, options, notes)
}

pub fn parse_encounters(
    source: &Source,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<Vec<EncounterRow>> {
    let options = &options.for_kind(SheetKind::Bosses);
    let wanted = Wanted::new(&[Field::Name, Field::Foes], &[]).choosing_fields(options);
    let records = Records::read(source, &wanted, options, notes)?;
    let mut encounters = Vec::new();
    for row in records.rows(options, notes)? {
        if records.cell(row, Field::Foes).is_none() {
            records.warn_of_row(row, "no foes", "has no foes, so is skipped", notes);
            continue;
        }
        encounters.push(EncounterRow {
            place: records.place(row, Field::Foes),
            name: records.text(row, Field::Name)?.into(),
            foes: records.text(row, Field::Foes)?.into(),
        });
    }
    if encounters.is_empty() {
        bail!("{} has no encounters; {}", records.sheet.name, options.remedy_for_no_rows("a name and foes"));
    }
    Ok(encounters)
}
