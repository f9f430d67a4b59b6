//! Rosters: a sheet of named bosses, and who fights each.

use crate::error::{Result, bail, error};
use crate::formula::stat_name;
use crate::game::{Enemy, Roster, Side, checked_boss_hp};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::words::quoted;
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::HashMap;

const ID_HEADERS: [&str; 6] = ["id", "key", "enemy_id", "monster_id", "foe_id", "boss_id"];

/// A roster, with what encounters may call its bosses.
pub struct Cast {
    pub roster: Roster,
    /// In lower case, each with its boss's place.
    ids: Vec<(String, usize)>,
    /// In lower case. `None` for a name, and for an id the name that it stands for.
    names: OnceCell<HashMap<String, Option<String>>>,
}

impl Cast {
    /// `None` unless `called` is a name, or an id that one boss has.
    pub fn name_of<'a>(&'a self, called: &'a str) -> Option<&'a str> {
        Some(
            self.names
                .get_or_init(|| self.all_names())
                .get(&called.to_lowercase())?
                .as_deref()
                .unwrap_or(called),
        )
    }

    fn all_names(&self) -> HashMap<String, Option<String>> {
        let distinct = self.roster.distinct_names();
        let ids = self.ids.iter().cloned().into_group_map().into_iter().filter_map(|(id, places)| {
            Some((id, Some(distinct[places.into_iter().all_equal_value().ok()?].clone())))
        });
        let names = distinct.iter().chain(self.roster.enemies.iter().map(|enemy| &enemy.name));
        ids.chain(names.map(|name| (name.to_lowercase(), None))).collect()
    }
}

/// What a row of a roster or of the encounters says of its fight, beside numbers.
pub struct Occasion {
    party: Option<Vec<String>>,
    loadout: String,
    left_out: String,
}

impl Occasion {
    pub fn of(records: &Records, row: &Row, vocabulary: &Vocabulary) -> Result<Self> {
        let party = records.members(row, Field::Party, vocabulary)?;
        let left_out = row.text(records.left_out).into();
        Ok(Self { party, loadout: records.words(row, Field::Loadout)?, left_out })
    }

    /// What is left out adds to the foes' own.
    pub fn lay_over(self, enemy: &mut Enemy) {
        enemy.party = self.party.unwrap_or(std::mem::take(&mut enemy.party));
        if !self.loadout.is_empty() {
            enemy.loadout = self.loadout;
        }
        let parts = [self.left_out, std::mem::take(&mut enemy.left_out)];
        enemy.left_out = parts.iter().filter(|text| !text.is_empty()).unique().join("; ");
    }
}

fn wanted(options: &SheetOptions) -> Result<Wanted> {
    let vocabulary = &*options.vocabulary;
    let needs =
        |field: &Field| vocabulary.is_classic && vocabulary.boss_needs().any(|name| name == field.name());
    let mut wanted = Wanted::new(&[Field::Name, Field::Hp], &[]);
    wanted.required.extend(Some(Field::Damage).filter(needs));
    wanted.usual.extend(Some(Field::Armor).filter(needs));
    let rewards = [Field::Exp, Field::Gold].into_iter().filter(|_| vocabulary.has_route);
    wanted
        .with_stats_of(Side::Boss, vocabulary)
        .with_player(vocabulary)
        .with_fields(rewards)
        .choosing(options)
}

pub fn parse_roster(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Cast> {
    let options = &options.for_kind(SheetKind::Bosses);
    let records = Records::read(source, &wanted(options)?, options, notes)?;
    let (rows, columns) = (records.rows(options, notes)?, StatColumns::new(&records, options, true)?);
    let is_partial = !options.filter.is_empty() && rows.len() < records.candidates().count();
    let mut roster = Roster { is_partial, columns: columns.names(), ..Roster::default() };
    // Many a stat is the other side's alone, so only the two that every boss has are missed.
    let is_missed = |stat: &&String| {
        !roster.columns.contains(*stat) && Field::STATS.iter().any(|field| field.goes_by(stat))
    };
    let doubts = options
        .vocabulary
        .boss_needs()
        .filter(is_missed)
        .filter_map(|stat| records.unexplained(stat, &rows, options));
    doubts.for_each(|doubt| notes.warn(doubt.with_flags()));
    records.warn_of_missing_stats(&rows, notes);
    columns.check_percentages(&rows, options)?;
    let id_columns = records
        .header()
        .cells
        .iter()
        .filter(|cell| ID_HEADERS.contains(&&*stat_name(&cell.text)))
        .collect_vec();
    let mut ids = Vec::new();
    for row in rows {
        if records.cell(row, Field::Hp).is_none() && !columns.has_any(row) {
            records.note_row(row, "no stats", "has no stats, so is skipped", notes);
            continue;
        }
        let (name, at_hp) = (records.text(row, Field::Name)?, |error| records.locate(row, Field::Hp, error));
        let no_hp = || at_hp(error!("{} has no hp, and a boss has at least 1; fill it in", quoted(name)));
        let hp = columns.boss_hp(row, notes)?.ok_or_else(no_hp)?;
        let [stats, player] = columns.read(row, notes)?;
        // Only a trait can give hp here.
        let hp = checked_boss_hp(hp + stats.hp()).map_err(at_hp)?;
        let mut enemy = Enemy { stats, player, ..Enemy::new(name, hp)? };
        Occasion::of(&records, row, &options.vocabulary)?.lay_over(&mut enemy);
        let own_ids = id_columns.iter().filter_map(|heading| row.cell(heading.column));
        ids.extend(own_ids.map(|cell| (cell.text.to_lowercase(), roster.enemies.len())));
        roster.enemies.push(enemy);
    }
    if roster.enemies.is_empty() {
        bail!("{} has no bosses; {}", records.sheet.name, options.remedy_for_no_rows("a name, hp and stats"));
    }
    Ok(Cast { roster, ids, names: OnceCell::new() })
}
