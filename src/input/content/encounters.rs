//! Encounters: a sheet of named groups of a roster's foes.

use super::roster::{Cast, Occasion};
use crate::error::{Result, bail, error};
use crate::formula::stat_name;
use crate::game::{Enemy, Stats, names_in};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::advice::IGNORE;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::list::BETWEEN;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::limits;
use crate::words::quoted;
use itertools::Itertools;
use std::collections::BTreeSet;

const NEXT_WAVE: char = '>';

/// At least one encounter, in the file's order, and the stats that the sheet has a column for.
pub fn parse_encounters(
    source: &Source,
    cast: &Cast,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<(Vec<Enemy>, BTreeSet<String>)> {
    let options = &options.for_kind(SheetKind::Bosses).without_traits();
    let vocabulary = &*options.vocabulary;
    let own: BTreeSet<_> = vocabulary.budget.iter().chain(&vocabulary.stage).cloned().collect();
    let wanted = Wanted {
        row_nouns: &["encounter", "encountername"],
        ..Wanted::new(&[Field::Foes, Field::Name], &[])
    };
    let wanted =
        wanted.with_stats(own.clone()).with_player(vocabulary).with_fields([Field::Count, Field::Wave]);
    let records = Records::read(source, &wanted.choosing(options)?, options, notes)?;
    let (rows, columns) = (records.rows(options, notes)?, StatColumns::new(&records, options, true)?);
    if let Some(heading) =
        records.unused().find(|heading| vocabulary.boss_needs().contains(&stat_name(&heading.text)))
    {
        let header = quoted(&heading.text);
        notes.warn(format!(
            "{}: the column {header} is not read, since each foe has the roster's; change it there",
            records.sheet.name
        ));
    }
    let mut encounters = Vec::new();
    for rows in grouped(&records, rows, notes)? {
        let name = records.text(rows[0], Field::Name)?;
        let made = cast.roster.encounter(name, &list_of(&records, &rows, cast)?);
        let mut encounter = made.map_err(|error| error.at(records.place(rows[0], Field::Foes)))?;
        let [mut stats, mut player] = [Stats::default(), Stats::default()];
        for row in rows.into_iter().rev() {
            let [numbers, of_player] = columns.read(row, notes)?;
            let of_own = numbers.iter().filter(|(name, _)| own.contains(*name));
            of_own.for_each(|(name, value)| stats.set(name, value.clone()));
            player.overlay(&of_player);
            Occasion::of(&records, row, vocabulary)?.lay_over(&mut encounter);
        }
        encounter.set_own(stats, player);
        encounters.push(encounter);
    }
    if encounters.is_empty() {
        bail!("{} has no encounters; {}", records.sheet.name, options.remedy_for_no_rows("a name and foes"));
    }
    Ok((encounters, &columns.names() & &own))
}

/// Each encounter's rows. Where a row is one kind of foe, neighbours with one name, or with none, are one encounter.
fn grouped<'a>(records: &Records, rows: Vec<&'a Row>, notes: &mut Notes) -> Result<Vec<Vec<&'a Row>>> {
    let is_singular =
        records.heading(Field::Foes).is_some_and(|header| Field::Foes.rank(&simplified(header)) == Some(2));
    let has_parts = is_singular || records.has(Field::Count) || records.has(Field::Wave);
    let name = |row| records.cell(row, Field::Name).map(|cell| &cell.text);
    let mut groups: Vec<Vec<&Row>> = Vec::new();
    for row in rows {
        match groups
            .last_mut()
            .filter(|last| has_parts && name(row).is_none_or(|own| Some(own) == name(last[0])))
        {
            _ if records.list(row, Field::Foes, " | ")?.is_none() => {
                records.warn_of_row(row, "no foes", "has no foes, so is skipped", notes);
            }
            Some(last) => last.push(row),
            None => groups.push(vec![row]),
        }
    }
    Ok(groups)
}

/// The foes of an encounter's rows, by the roster's names and with every count written out.
fn list_of(records: &Records, rows: &[&Row], cast: &Cast) -> Result<String> {
    let separators = [BETWEEN, &[NEXT_WAVE]].concat();
    let waves: Vec<_> = rows.iter().map(|row| records.count(row, Field::Wave)).try_collect()?;
    let (mut list, mut joint, mut last_wave) = (String::new(), "", None);
    for (wave, row) in waves.into_iter().zip(rows).sorted_by_key(|(wave, _)| *wave) {
        if last_wave.replace(wave).is_some_and(|last| last != wave) {
            joint = " > ";
        }
        let written = records.list(row, Field::Foes, " | ")?.unwrap_or_default();
        let mut entries = names_in(&written, &separators, |name| cast.name_of(name).is_some());
        let total = entries.iter().fold(0, |total, entry| entry.count.saturating_add(total));
        match records.count(row, Field::Count)?.map(|count| count as usize).filter(|count| *count != total) {
            None => {}
            Some(count) if total == 1 => entries[0].count = count,
            Some(count) => {
                let error = error!(
                    "a count of {count} stands beside {total} foes; give each its own, like 2x Bat | Orc"
                );
                let header = records.heading(Field::Count).unwrap_or_default();
                return Err(records
                    .reach
                    .advise(error, &[(IGNORE, header)], &[])
                    .at(records.place(row, Field::Count)));
            }
        }
        for entry in entries {
            // One too many is enough for the refusal.
            for _ in 0..entry.count.min(limits::FOES + 1) {
                list.extend([joint, cast.name_of(entry.name).unwrap_or(entry.name)]);
                joint = " | ";
            }
            joint = if entry.ending == Some(NEXT_WAVE) { " > " } else { joint };
        }
    }
    Ok(list)
}
