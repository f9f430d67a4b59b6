//! Tactics: a sheet of rows that say which move to make, and when.

use crate::error::Result;
use crate::game::Tactic;
use crate::input::records::table::Records;
use crate::input::sheet::advice::Reach;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::list::unguarded;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;

/// In the file's order. With none, everyone plays as listed.
pub fn parse_tactics(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<Tactic>> {
    let options = &SheetOptions { reach: Reach::Flag, ..options.without_flagged_filter() };
    let wanted = Wanted::new(&[Field::Move], &[Field::Member, Field::Target, Field::When, Field::Prefer]);
    let Some(records) = Records::read_any(source, &wanted.choosing(options)?, options, notes)? else {
        return Ok(Vec::new());
    };
    records.rows(options, notes)?.into_iter().map(|row| tactic(&records, row)).collect()
}

fn tactic(records: &Records, row: &Row) -> Result<Tactic> {
    let words = |field| records.words(row, field);
    // A spreadsheet puts = before a formula that is typed with a sign first.
    let formula = |field| words(field).map(|text| text.trim_start_matches('=').to_string());
    let at = |field| move |error: crate::Error| error.at(records.place(row, field));
    let tactic = Tactic::new(&unguarded(records.text(row, Field::Move)?))
        .for_member(&words(Field::Member)?)
        .with_target(&words(Field::Target)?)
        .with_when(&formula(Field::When)?)
        .map_err(at(Field::When))?
        .with_prefer(&formula(Field::Prefer)?)
        .map_err(at(Field::Prefer))?;
    Ok(Tactic { place: records.sheet.place(row.line()), ..tactic })
}
