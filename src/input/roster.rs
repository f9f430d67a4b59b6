//! Rosters: a sheet of named bosses, with the player's level at each.

use super::field::Field;
use super::header::{Wanted, column_flag};
use super::notes::Notes;
use super::options::SheetOptions;
use super::records::Records;
use super::source::Source;
use crate::error::{Result, bail, error};
use crate::game::{Boss, RosterRow, checked_boss_hp, checked_stat};
use crate::limits;
use crate::words::quoted;
use std::path::Path;

fn wanted(options: &SheetOptions) -> Result<Wanted> {
    let optional = [Field::Armor, Field::PlayerHp, Field::PlayerDamage, Field::PlayerArmor];
    Wanted { usual: vec![Field::Armor], ..Wanted::new(&[Field::Name, Field::Hp, Field::Damage], &optional) }
        .choosing(&options.columns)
}

pub fn read_roster(path: &Path, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<RosterRow>> {
    parse_roster(&Source::read(path, limits::FILE_BYTES)?, options, notes)
}

pub fn parse_roster(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<RosterRow>> {
    let records = Records::read(source, &wanted(options)?, options, notes)?;
    let rows = records.rows(options, notes)?;
    if !records.has(Field::Armor) {
        let remedy = match Field::Armor.likeliest(records.unused().map(|cell| &*cell.text)) {
            Some(likely) => format!("if it is {}, add {}", quoted(likely), column_flag(Field::Armor, likely)),
            None => format!("{} names one", column_flag(Field::Armor, "HEADER")),
        };
        notes
            .warn(format!("{} has no armor column, so every boss has 0 armor; {remedy}", records.sheet.name));
    }
    let mut roster = Vec::new();
    for row in rows {
        if Field::STATS.iter().all(|&stat| records.cell(row, stat).is_none()) {
            records.warn_of_row(row, "no stats", "has no stats, so is skipped", notes);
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
    if roster.is_empty() {
        let remedy = if options.filter.is_empty() {
            "add rows with a name, hp, damage and armor"
        } else {
            "check the values in `where`"
        };
        bail!("{} has no bosses; {remedy}", records.sheet.name);
    }
    Ok(roster)
}
