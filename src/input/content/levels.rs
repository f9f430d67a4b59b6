//! Levels: a sheet of the player's stats, or each member's, at each level before items.

use crate::error::{Result, bail, error};
use crate::game::{HP, LEVEL, Level, Side, Stat, checked_stat};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::{Entry, MINUS};
use crate::input::text::notes::Notes;
use crate::input::text::range::parse_whole;
use crate::input::text::source::Source;
use crate::words::quoted;
use itertools::Itertools;
use std::collections::HashMap;

/// What a sheet of the player's own stats is read for, beside the `required` field.
pub fn wanted_of_player(required: Field, options: &SheetOptions) -> Wanted {
    let mut wanted = Wanted::new(&[required], &[]).with_stats_of(Side::Player, &options.vocabulary);
    let vocabulary = &options.vocabulary;
    wanted.stats.retain(|stat| {
        stat != LEVEL && (vocabulary.player.contains(stat) || vocabulary.stage.as_ref() != Some(stat))
    });
    wanted
}

/// At least one level, in the file's order.
pub fn parse_levels(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<Level>> {
    let options = &options.for_kind(SheetKind::Player).without_traits();
    let vocabulary = &*options.vocabulary;
    let grouped_by = vocabulary.has_party().then_some(Field::Member);
    let wanted = Wanted { grouped_by, ..wanted_of_player(Field::Level, options) };
    let wanted = wanted.with_fields(grouped_by.into_iter().chain(vocabulary.has_route.then_some(Field::Exp)));
    let records = Records::read(source, &wanted.choosing(options)?, options, notes)?;
    let (rows, columns) = (records.rows(options, notes)?, StatColumns::new(&records, options, false)?);
    let names = columns.names();
    let lacks = [
        Some(HP).filter(|_| !names.contains(HP)),
        vocabulary.main_attack().filter(|_| names.is_disjoint(&vocabulary.attack)),
    ];
    lacks
        .into_iter()
        .flatten()
        .find_map(|stat| records.unexplained(stat, &rows, options))
        .map_or(Ok(()), Err)?;
    columns.check_percentages(&rows, options)?;
    let (mut levels, mut lines) = (Vec::new(), HashMap::new());
    for row in rows {
        if row.cells.len() == 1 && level_of(&records, row).is_err() && !columns.has_any(row) {
            records.note_row(row, "no stats", "has no stats, so is skipped", notes);
            continue;
        }
        let number = level_of(&records, row)?;
        let [mut stats, _] = columns.read(row, notes)?;
        stats.set(LEVEL, Stat::whole(number));
        let members = records.members(row, Field::Member, vocabulary)?.filter(|members| !members.is_empty());
        for member in members.unwrap_or(vec![String::new()]) {
            if let Some(first) = lines.insert((member.clone(), number), row.line()) {
                let first = records.sheet.position(first);
                let error = error!(
                    "level {number} is given again, after {first}; keep one row for it, or choose rows with `where`"
                );
                return Err(records.locate(row, Field::Level, error));
            }
            levels.push((row, Level { number, stats: stats.clone(), member }));
        }
    }
    if levels.is_empty() {
        bail!("{} has no levels; {}", records.sheet.name, options.remedy_for_no_rows("a level and stats"));
    }
    let mut in_order =
        levels.iter_mut().sorted_by_key(|(_, level)| (level.member.clone(), level.number)).collect_vec();
    for own in in_order.chunk_by_mut(|one, other| one.1.member == other.1.member) {
        add_up_gains(&records, own, notes)?;
    }
    Ok(levels.into_iter().map(|(_, level)| level).collect())
}

pub fn level_of(records: &Records, row: &Row) -> Result<i64> {
    // `3rd` and `Lv 3` are levels too.
    const WORDS: [&str; 8] = ["", "st", "nd", "rd", "th", "lv", "lvl", "level"];
    let number = |cell| match records.stat_notation.read(cell, true)? {
        (plain, word) if WORDS.contains(&&*word) && !plain.contains('.') => {
            checked_stat(parse_whole(&plain)?)
        }
        _ => bail!("{} is not a level; write a whole number, like 3", quoted(&cell.text)),
    };
    number(records.filled(row, Field::Level)?).map_err(|error| records.locate(row, Field::Level, error))
}

/// Turns gains, such as `+7` under a first level's `40`, into totals. `levels` are one member's, from the lowest.
///
/// A sign alone does not make a gain: a bonus to hit is `+2` at the first level, and `+3` later.
fn add_up_gains(records: &Records, levels: &mut [&mut (&Row, Level)], notes: &mut Notes) -> Result<()> {
    let rows = levels.iter().map(|(row, _)| *row).collect_vec();
    let starts = |row: &Row, heading: &Entry, signs: &[char]| {
        row.cell(heading.column)
            .is_some_and(|cell| cell.text.trim_start_matches('\'').starts_with(signs) && cell.text.len() > 1)
    };
    let has_plus = |heading: &Entry| rows[1..].iter().any(|row| starts(row, heading, &['+']));
    let has_base =
        |name: &str, heading| levels[0].1.stats.get(name) > Stat::ZERO && !starts(rows[0], heading, &['+']);
    let gaining = records.stats().filter(|(_, heading)| has_plus(heading)).collect_vec();
    if !gaining.iter().any(|(name, heading)| has_base(name, heading)) {
        let hp =
            levels.iter().filter_map(|(_, level)| level.stats.given(HP)).map(Stat::as_whole).collect_vec();
        if gaining.iter().any(|(name, _)| *name == HP)
            || (hp.len() > 2 && hp[1..].iter().all(|later| 2 * later < hp[0]))
        {
            let error = error!(
                "these look like gains; write each level's total, or the first level's and then gains like +7"
            );
            return Err(records.locate(rows[1], Field::Hp, error));
        }
        return Ok(());
    }
    for (name, heading) in gaining {
        let mut total = levels[0].1.stats.given(name).cloned();
        for (row, level) in levels[1..].iter_mut().map(|pair| &mut **pair) {
            let own = level.stats.get(name);
            let is_gain = own == Stat::ZERO || starts(row, heading, &['+']) || starts(row, heading, &MINUS);
            match (&mut total, row.cell(heading.column)) {
                (Some(total), _) if is_gain => total.add(own),
                (None, Some(cell)) if is_gain && own != Stat::ZERO => {
                    let error = error!(
                        "this gain has nothing to add to; give the first level its {name}, 0 if need be"
                    );
                    return Err(records.locate_cell(cell, heading, error));
                }
                _ => total = level.stats.given(name).cloned(),
            }
            if let Some(total) = &total {
                level.stats.set(
                    name,
                    total
                        .clone()
                        .checked_as(name)
                        .map_err(|error| error.at(records.sheet.place(row.line())))?,
                );
            }
        }
    }
    notes.note(format!(
        "{}: a number with a sign is read as a gain over the level before",
        records.sheet.name
    ));
    Ok(())
}
