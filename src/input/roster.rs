//! Rosters: a sheet of named bosses, with the player's level at each.

use super::header::{Field, Wanted};
use super::notes::Notes;
use super::records::{Filter, Records, read_sheet};
use super::source::Source;
use crate::error::{Result, bail, error};
use crate::game::{Boss, RosterRow, checked_boss_hp, checked_stat};
use crate::limits;
use crate::words::quoted;
use std::path::Path;

pub const ROSTER: Wanted = Wanted::new(
    &[Field::Name, Field::Hp, Field::Damage],
    &[Field::Armor, Field::PlayerHp, Field::PlayerDamage, Field::PlayerArmor],
);

pub fn read_roster(path: &Path, notes: &mut Notes) -> Result<Vec<RosterRow>> {
    parse_roster(&Source::read(path, limits::FILE_BYTES)?, notes)
}

pub fn parse_roster(source: &Source, notes: &mut Notes) -> Result<Vec<RosterRow>> {
    rows(&Records::new(read_sheet(source, None, &ROSTER, notes)?, &ROSTER)?, &Filter::new(), notes)
}

pub fn rows(records: &Records, filter: &Filter, notes: &mut Notes) -> Result<Vec<RosterRow>> {
    records.describe(filter, notes);
    if !records.has(Field::Armor) {
        notes.warn(format!("{} has no armor column, so every boss has 0 armor", records.sheet.name));
    }
    let (mut roster, mut headings) = (Vec::new(), Vec::new());
    for row in records.rows(filter, notes)? {
        if Field::STATS.iter().all(|&stat| records.cell(row, stat).is_none()) {
            headings.push(row);
            continue;
        }
        let name = records.text(row, Field::Name)?;
        let stat = |field| records.whole(row, field, checked_stat);
        let no_hp = || {
            records.locate(
                row,
                Field::Hp,
                error!("{} has no hp, and a boss has at least 1; fill it in", quoted(name)),
            )
        };
        let hp = records.whole(row, Field::Hp, checked_boss_hp)?.ok_or_else(no_hp)?;
        roster.push(RosterRow {
            name: name.into(),
            boss: Boss {
                hp,
                damage: stat(Field::Damage)?.unwrap_or(0),
                armor: stat(Field::Armor)?.unwrap_or(0),
            },
            player_hp: stat(Field::PlayerHp)?,
            player_damage: stat(Field::PlayerDamage)?,
            player_armor: stat(Field::PlayerArmor)?,
        });
    }
    notes.warn_of_each(&headings, |row| {
        format!(
            "{}: {} has no stats, so is skipped",
            records.sheet.place(row.line()),
            quoted(&row.cells[0].text)
        )
    });
    if roster.is_empty() {
        let remedy = if filter.is_empty() {
            "add rows with a name, hp, damage and armor"
        } else {
            "check the values in `where`"
        };
        bail!("{} has no bosses; {remedy}", records.sheet.name);
    }
    Ok(roster)
}
