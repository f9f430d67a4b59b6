//! Levels: a sheet of the player's stats at each level, before items.

use crate::error::{Result, bail, error};
use crate::game::{LEVEL, Level, Stat, checked_stat};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::notes::Notes;
use crate::input::text::range::parse_whole;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::quoted;
use std::collections::HashMap;

/// At least one level, in the file's order.
pub fn read_levels(input: impl Into<Input>, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<Level>> {
    parse_levels(&Source::read(input, limits::FILE_BYTES)?, options, notes)
}

pub fn parse_levels(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<Level>> {
    // A trait that tests an item's `level` must not reach the player's.
    let vocabulary = Vocabulary { traits: Vec::new(), stage: None, ..(*options.vocabulary).clone() };
    let options = &SheetOptions { vocabulary: vocabulary.into(), ..options.for_kind(SheetKind::Levels) };
    let mut wanted = Wanted::new(&[Field::Level], &Field::STATS).choosing(options, false)?;
    wanted.stats.retain(|stat| stat != LEVEL);
    let records = Records::read(source, &wanted, options, notes)?;
    let columns = StatColumns::new(&records, options, false)?;
    let (mut levels, mut lines) = (Vec::new(), HashMap::new());
    let rows = records.rows(options, notes)?;
    records.warn_of_missing_stats(&rows, Field::Level, notes);
    columns.review(&rows, options, notes);
    for row in rows {
        if row.cells.len() == 1 && number(&records, row).is_err() && !columns.has_any(row) {
            records.warn_of_row(row, "no stats", "has no stats, so is skipped", notes);
            continue;
        }
        let at_level = |error| records.locate(row, Field::Level, error);
        let number = number(&records, row).map_err(at_level)?;
        if let Some(first) = lines.insert(number, row.line()) {
            let first = records.sheet.position(first);
            return Err(at_level(error!(
                "level {number} is given again, after {first}; keep one row for it, or choose rows with `where`"
            )));
        }
        let [mut stats, _] = columns.read(row, notes)?;
        stats.set(LEVEL, Stat::whole(number));
        levels.push(Level { stats, ..Level::new(number) });
    }
    if levels.is_empty() {
        bail!("{} has no levels; {}", records.sheet.name, options.remedy_for_no_rows("a level and stats"));
    }
    if !columns.has_named() {
        notes.warn(format!(
            "{} has no column for hp or a stat that is read, so only `level` changes; --column STAT=HEADER names one",
            records.sheet.name
        ));
    }
    Ok(levels)
}

fn number(records: &Records, row: &Row) -> Result<i64> {
    let Some(cell) = records.cell(row, Field::Level) else {
        bail!("the row with {} has no level; fill it in, or remove the row", quoted(&row.cells[0].text))
    };
    // `3rd` and `Lv 3` are levels too.
    const WORDS: [&str; 8] = ["", "st", "nd", "rd", "th", "lv", "lvl", "level"];
    match records.stat_notation.read(cell, true)? {
        (plain, word) if WORDS.contains(&&*word) && !plain.contains('.') => {
            checked_stat(parse_whole(&plain)?)
        }
        _ => bail!("{} is not a level; write a whole number, like 3", quoted(&cell.text)),
    }
}
