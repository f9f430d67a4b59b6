//! Rosters: a sheet of named bosses, with the player's level at each.

use crate::error::{Result, bail, error};
use crate::game::{Enemy, Roster, checked_boss_hp};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::{Wanted, column_flag};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::{quoted, suggestion};

fn wanted(options: &SheetOptions) -> Result<Wanted> {
    let mut wanted = Wanted::new(
        &[Field::Name, Field::Hp],
        &[Field::Armor, Field::PlayerHp, Field::PlayerDamage, Field::PlayerArmor],
    );
    wanted.usual.push(Field::Armor);
    if options.vocabulary.is_classic { &mut wanted.required } else { &mut wanted.optional }
        .push(Field::Damage);
    Ok(wanted.choosing(options, true)?.with_stat("player_level"))
}

pub fn read_roster(input: impl Into<Input>, options: &SheetOptions, notes: &mut Notes) -> Result<Roster> {
    parse_roster(&Source::read(input, limits::FILE_BYTES)?, options, notes)
}

pub fn parse_roster(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Roster> {
    let options = &options.for_kind(SheetKind::Bosses);
    let records = Records::read(source, &wanted(options)?, options, notes)?;
    let (rows, columns) = (records.rows(options, notes)?, StatColumns::new(&records, options, true)?);
    let mut roster = Roster { columns: columns.names(), ..Roster::default() };
    for stat in options
        .vocabulary
        .boss_needs()
        .filter(|stat| !roster.columns.contains(*stat) && !records.chosen.contains(stat))
    {
        let headers = records.unused().map(|cell| &*cell.text);
        let is_near = |header: &&str| suggestion(stat, [*header].into_iter()).ends_with('?');
        let likely = Field::STATS
            .iter()
            .find(|field| field.name() == stat)
            .map_or_else(|| headers.clone().find(is_near), |field| field.likeliest(headers.clone()));
        let remedy = match likely {
            Some(likely) => format!("if it is {}, add {}", quoted(likely), column_flag(stat, likely)),
            None => format!("{} names one", column_flag(stat, "HEADER")),
        };
        notes.warn(format!(
            "{} has no {stat} column, so every boss has 0 {stat}; {remedy}",
            records.sheet.name
        ));
    }
    records.warn_of_missing_stats(&rows, Field::Hp, notes);
    columns.review(&rows, options, notes);
    for row in rows {
        if records.cell(row, Field::Hp).is_none() && !columns.has_any(row) {
            records.warn_of_row(row, "no stats", "has no stats, so is skipped", notes);
            continue;
        }
        let name = records.text(row, Field::Name)?;
        let no_hp = || {
            records.locate(
                row,
                Field::Hp,
                error!("{} has no hp, and a boss has at least 1; fill it in", quoted(name)),
            )
        };
        let hp = columns.boss_hp(row, notes)?.ok_or_else(no_hp)?;
        let [stats, player] = columns.read(row, notes)?;
        // Only a trait can give hp here.
        let hp = checked_boss_hp(hp + stats.hp()).map_err(|error| records.locate(row, Field::Hp, error))?;
        roster.enemies.push(Enemy { stats, player, ..Enemy::new(name, hp)? });
    }
    if roster.enemies.is_empty() {
        let remedy = options.remedy_for_no_rows("a name, hp and stats");
        bail!("{} has no bosses; {remedy}", records.sheet.name);
    }
    Ok(roster)
}
