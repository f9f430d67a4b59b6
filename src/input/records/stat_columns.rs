//! A row's stats: the columns that the rules name, the other numeric ones, and what traits add.

use super::selection::Selection;
use super::table::Records;
use super::units::{OneUnit, check_percentages};
use crate::error::{Error, Note, Result, message};
use crate::formula::stat_name;
use crate::game::{ARMOR, DAMAGE, HP, LEVEL, Stats, checked_boss_hp};
use crate::input::sheet::advice::{IGNORE, column_flags};
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::{Content, Entry};
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_blank, is_no_number, looks_like_a_value};
use crate::words::quoted;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Columns that no rule names and that are still kept, to say what an item is sold for.
const MOST_UNNAMED: usize = 60;
/// Headers, simplified, that suggest a rule about what can be held together.
const HAND_HEADERS: [&str; 9] =
    ["hands", "hand", "handed", "handedness", "twohanded", "istwohanded", "twohand", "2h", "2handed"];

struct StatColumn<'a> {
    name: Arc<str>,
    is_players: bool,
    heading: &'a Entry,
    /// `None` for the sheet's own, which the named columns share.
    notation: Option<Notation>,
    unit: OneUnit,
}

pub struct StatColumns<'a> {
    records: &'a Records,
    columns: Vec<StatColumn<'a>>,
    traits: Vec<(usize, Selection<'a>, &'a Stats)>,
    is_level_read: bool,
    boss_hp_unit: OneUnit,
}

impl<'a> StatColumns<'a> {
    /// A boss's own hp is left to the roster, since it has other limits.
    pub fn new(records: &'a Records, options: &'a SheetOptions, is_roster: bool) -> Result<Self> {
        let column = |name: &str, heading, notation| {
            let players = name.strip_prefix("player_").filter(|_| is_roster);
            StatColumn {
                name: players.unwrap_or(name).into(),
                is_players: players.is_some(),
                heading,
                notation,
                unit: OneUnit::of_column(records, heading),
            }
        };
        let stats = records.stats().filter(|(name, _)| !(is_roster && *name == HP));
        let mut columns: Vec<_> = stats.map(|(name, heading)| column(name, heading, None)).collect();
        for heading in records.unused().take(MOST_UNNAMED) {
            let (name, notation) = (stat_name(&heading.text), records.notation_of(heading.column));
            let unnamed = column(&name, heading, None);
            let is_taken = name == HP
                || records.chosen.contains(&name)
                || columns
                    .iter()
                    .any(|other| (&other.name, other.is_players) == (&unnamed.name, unnamed.is_players));
            let is_numeric = || {
                records
                    .cells_under(heading)
                    .all(|cell| is_blank(&cell.text) || notation.stat(cell, &unnamed.name).is_ok())
            };
            if !name.is_empty() && !is_taken && is_numeric() {
                columns.push(StatColumn { notation: Some(notation), ..unnamed });
            }
        }
        let mut traits = Vec::new();
        for (index, rule) in options.vocabulary.traits.iter().enumerate() {
            let selection = Selection::new(records, &rule.filter, &options.coins)?;
            if selection.conditions() == rule.filter.len() {
                traits.push((index, selection, &rule.add));
            }
        }
        Ok(Self {
            records,
            columns,
            traits,
            boss_hp_unit: OneUnit::default(),
            is_level_read: options.vocabulary.has_levels || options.vocabulary.player.contains(LEVEL),
        })
    }

    /// The stats that the sheet can give a row of its own.
    pub fn names(&self) -> BTreeSet<String> {
        let added = self.traits.iter().flat_map(|(.., add)| add.iter().map(|(name, _)| name));
        self.columns
            .iter()
            .filter(|column| !column.is_players)
            .map(|column| &*column.name)
            .chain(added)
            .map(String::from)
            .collect()
    }

    /// Whether any column that a rule names is filled in.
    pub fn has_any(&self, row: &Row) -> bool {
        let mut named = self.columns.iter().filter(|column| column.notation.is_none() && !column.is_players);
        named.any(|column| row.cell(column.heading.column).is_some_and(|cell| !is_no_number(&cell.text)))
    }

    /// Refuses percentages among these rows that would not do what they seem to.
    pub fn check_percentages(&self, rows: &[&Row], options: &SheetOptions) -> Result<()> {
        self.columns.iter().filter(|column| column.notation.is_none()).try_for_each(
            |StatColumn { name, heading, .. }| {
                let is_flat = options.vocabulary.is_classic && [DAMAGE, ARMOR].contains(&&**name);
                check_percentages(self.records, rows, (name, heading), is_flat)
            },
        )
    }

    pub fn boss_hp(&self, row: &Row, notes: &mut Notes) -> Result<Option<i64>> {
        let records = self.records;
        let hp = records.cell(row, Field::Hp).map(|cell| {
            let bare = self.boss_hp_unit.strip(cell, HP, records, notes)?;
            checked_boss_hp(records.stat_notation.whole(&bare)?)
        });
        hp.transpose().map_err(|error| records.locate(row, Field::Hp, error))
    }

    /// The row's own stats, and its player's.
    pub fn read(&self, row: &Row, notes: &mut Notes) -> Result<[Stats; 2]> {
        let mut stats = [Stats::default(), Stats::default()];
        for StatColumn { name, is_players, heading, notation, unit } in &self.columns {
            let Some(cell) = row.cell(heading.column).filter(|cell| !is_no_number(&cell.text)) else {
                continue;
            };
            let value = match notation {
                Some(notation) => notation.stat(cell, name),
                None => (unit.strip(cell, name, self.records, notes))
                    .and_then(|bare| self.records.stat_notation.stat_or_fraction(&bare, name)),
            };
            // Where nothing reads it, such a column may well hold advice like `5-7`.
            if value.is_err() && *is_players && &**name == LEVEL && !self.is_level_read {
                continue;
            }
            stats[usize::from(*is_players)]
                .set(name.clone(), value.map_err(|error| self.fault(cell, heading, name, error))?);
        }
        for (index, _, add) in self.traits.iter().filter(|(_, selection, _)| selection.keeps(row)) {
            stats[0].add(add);
            notes.used_traits.insert(*index);
        }
        Ok(stats)
    }

    /// A column with no number in it was most likely never the stat that its header names.
    fn fault(&self, cell: &Entry, heading: &Entry, stat: &str, error: Error) -> Error {
        let error = self.records.locate_cell(cell, heading, error);
        let is_word = |cell: &Entry| cell.content == Content::Text && !looks_like_a_value(&cell.text);
        let is_field = Field::STATS
            .iter()
            .any(|&field| field.name() == stat && self.records.heading(field) == Some(&heading.text));
        if is_field && self.records.cells_under(heading).all(is_word) {
            return error.flags(
                message!("if the column is no stat, add ") + column_flags(&[(IGNORE, &heading.text)]),
            );
        }
        error
    }

    /// A column about hands that no rule reads leaves the player free to hold a bow and a shield.
    pub fn hint_at_rules(&self, options: &SheetOptions, notes: &mut Notes) {
        let tested: Vec<_> = self.traits.iter().flat_map(|(_, selection, _)| selection.columns()).collect();
        let is_filtered = |heading: &Entry| {
            options.filter.iter().any(|test| self.records.column(&test.column) == Some(heading.column))
        };
        let is_about_hands = |heading: &&Entry| HAND_HEADERS.contains(&simplified(&heading.text).as_str());
        for heading in self
            .records
            .unused()
            .filter(is_about_hands)
            .filter(|heading| !tested.contains(&heading.column) && !is_filtered(heading))
        {
            let name = stat_name(&heading.text);
            let rule = match &*name {
                "hands" => "'hands <= 2'".into(),
                _ => format!(
                    "'a.{name} + a.shield <= 1', once a column or [[traits]] gives shields the stat `shield`"
                ),
            };
            notes.add(Note::remark(message!(
                "{}: the column {} looks like a rule, but none reads it; --allow can, or `allow` in the game file, as in {rule}",
                self.records.sheet.name,
                quoted(&heading.text)
            )));
        }
    }
}
