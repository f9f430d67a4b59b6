//! Routes: a sheet of areas, in the order played.

use crate::error::Result;
use crate::game::{Area, Route};
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use itertools::Itertools;

pub fn parse_route(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Route> {
    let options = &options.without_flagged_filter();
    let wanted = Wanted::new(&[Field::Area], &[Field::Wild, Field::Fights, Field::Gold, Field::Boss]);
    let mut wanted = wanted.choosing(options)?;
    // A route has no stats, so its `gold` is its own whatever the rules read.
    wanted.reserved.clear();
    let records = Records::read(source, &wanted, options, notes)?;
    let areas: Vec<_> =
        records.rows(options, notes)?.into_iter().map(|row| area(&records, row, options)).try_collect()?;
    Route::new(areas).map_err(|error| error.at(&records.sheet.name))
}

fn area(records: &Records, row: &Row, options: &SheetOptions) -> Result<Area> {
    let gold = records.cell(row, Field::Gold).map(|cell| match options.coins.is_empty() {
        true => records.stat_notation.amount(cell).map(|(gold, _)| gold),
        false => options.coins.total(cell, &records.stat_notation),
    });
    let area = Area::new(records.text(row, Field::Area)?)
        .with_wild(&records.list(row, Field::Wild, " / ")?.unwrap_or_default())
        .with_fights(records.count(row, Field::Fights)?.unwrap_or(0))
        .with_gold(
            gold.transpose().map_err(|error| records.locate(row, Field::Gold, error))?.unwrap_or_default(),
        )
        .with_boss(&records.words(row, Field::Boss)?);
    // Alone first, so that its fault has a line.
    Route::new([area.clone()]).map_err(|error| error.at(records.sheet.place(row.line())))?;
    Ok(area)
}
