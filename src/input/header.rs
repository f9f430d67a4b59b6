//! The fields that sheets hold, the names they go by, and finding them in a header row.

use super::sheet::{Cell, Row};
use crate::error::{Result, bail, error};
use crate::words::{quoted, suggestion};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Rows with something in them that may stand above the header.
pub const HEADER_SEARCH_ROWS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Slot,
    Name,
    Cost,
    Damage,
    Armor,
    Hp,
    PlayerHp,
    PlayerDamage,
    PlayerArmor,
}

/// A header without its case, spacing or joining marks.
pub fn simplified(header: &str) -> String {
    header
        .chars()
        .filter(|&c| !c.is_whitespace() && !"_-.:*#".contains(c))
        .take(200)
        .flat_map(char::to_lowercase)
        .collect()
}

impl Field {
    pub const STATS: [Self; 3] = [Self::Hp, Self::Damage, Self::Armor];

    pub fn name(self) -> &'static str {
        match self {
            Self::Slot => "slot",
            Self::Name => "name",
            Self::Cost => "cost",
            Self::Damage => "damage",
            Self::Armor => "armor",
            Self::Hp => "hp",
            Self::PlayerHp => "player_hp",
            Self::PlayerDamage => "player_damage",
            Self::PlayerArmor => "player_armor",
        }
    }

    /// How well a simplified header names this field: 0 for the proper name, and higher for worse.
    fn rank(self, header: &str) -> Option<u8> {
        // The last group only counts when nothing better is there, since such columns often mean something else.
        let names: [&[&str]; 3] = match self {
            Self::Slot => [&["slot"], &["type", "category"], &["itemtype"]],
            Self::Name => [&["name"], &["item"], &["itemname", "boss", "bossname", "enemy", "monster"]],
            Self::Cost => [&["cost"], &["price", "buy", "buyprice", "gold"], &[]],
            Self::Damage => [&["damage"], &["attack", "atk", "att", "dmg"], &["bossdamage"]],
            Self::Armor => [&["armor"], &["armour", "defense", "defence", "def"], &["bossarmor"]],
            Self::Hp => [&["hp"], &["health", "hitpoints", "maxhp"], &["bosshp"]],
            Self::PlayerHp => return Self::Hp.rank(header.strip_prefix("player")?),
            Self::PlayerDamage => return Self::Damage.rank(header.strip_prefix("player")?),
            Self::PlayerArmor => return Self::Armor.rank(header.strip_prefix("player")?),
        };
        let rank = |header| names.iter().position(|group| group.contains(&header)).map(|rank| rank as u8);
        // "Price (gp)" is a cost, but "Damage (%)" is no damage.
        rank(header)
            .or_else(|| rank(header.split_once(['(', '[']).filter(|_| self == Self::Cost)?.0).map(|_| 2))
    }

    pub fn goes_by(self, header: &str) -> bool {
        self.rank(&simplified(header)).is_some()
    }
}

/// What a reader looks for in a sheet.
#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub required: &'static [Field],
    pub optional: &'static [Field],
    /// Headers that the user chose for fields.
    pub chosen: BTreeMap<Field, String>,
}

impl Wanted {
    pub const fn new(required: &'static [Field], optional: &'static [Field]) -> Self {
        Self { required, optional, chosen: BTreeMap::new() }
    }

    /// Applies a game file's `columns` table.
    pub fn choosing(mut self, columns: &BTreeMap<String, String>) -> Result<Self> {
        for (key, header) in columns {
            let field = self.fields().find(|field| field.name() == key);
            let field = field.ok_or_else(|| {
                error!(
                    "`columns` has no key {}; {}",
                    quoted(key),
                    suggestion(key, self.fields().map(Field::name))
                )
            })?;
            self.chosen.insert(field, header.clone());
        }
        Ok(self)
    }

    fn fields(&self) -> impl Iterator<Item = Field> + Clone + use<> {
        self.required.iter().chain(self.optional).copied()
    }

    fn rank(&self, field: Field, header: &str) -> Option<u8> {
        let is_this = |chosen: &String| simplified(chosen) == header;
        match self.chosen.get(&field) {
            Some(chosen) => is_this(chosen).then_some(0),
            None => field.rank(header).filter(|_| !self.chosen.values().any(is_this)),
        }
    }

    /// How many required fields, and how many fields in all, a row of `headers` names.
    pub fn fields_among(&self, headers: impl Iterator<Item = impl AsRef<str>>) -> (usize, usize) {
        let headers = headers.take(1 << 14).map(|header| simplified(header.as_ref())).collect_vec();
        let is_named = |field: &Field| headers.iter().any(|header| self.rank(*field, header).is_some());
        (self.required.iter().copied().filter(is_named).count(), self.fields().filter(is_named).count())
    }

    pub fn score(&self, row: &Row) -> (usize, usize) {
        self.fields_among(row.cells.iter().map(|cell| &cell.text))
    }

    /// The first row that names every required field, or else the one that comes closest.
    pub fn find_header(&self, rows: &[Row]) -> Option<usize> {
        let scores = rows.iter().take(HEADER_SEARCH_ROWS).map(|row| self.score(row)).collect_vec();
        let complete = scores.iter().position(|&(required, _)| required == self.required.len());
        // The lower row of a two-row header names more.
        let complete = complete.map(|row| row + usize::from(scores.get(row + 1) > Some(&scores[row])));
        complete.or_else(|| scores.iter().map(std::cmp::Reverse).position_min())
    }

    /// The header cell of each field that is there.
    pub fn locate(&self, header: &Row) -> Result<BTreeMap<Field, Cell>> {
        let names = header.cells.iter().map(|cell| simplified(&cell.text)).collect_vec();
        let mut found = BTreeMap::new();
        let mut missing = Vec::new();
        for field in self.fields() {
            let ranked = header
                .cells
                .iter()
                .zip(&names)
                .filter_map(|(cell, name)| Some((self.rank(field, name)?, cell)));
            match (&ranked.min_set_by_key(|(rank, _)| *rank)[..], self.chosen.get(&field)) {
                ([(_, cell)], _) => drop(found.insert(field, (*cell).clone())),
                ([(_, one), (_, other), ..], _) => bail!(
                    "the columns {} and {} could both be the {}; rename one, or choose with `columns` in a game file",
                    quoted(&one.text),
                    quoted(&other.text),
                    field.name()
                ),
                ([], Some(chosen)) => {
                    bail!(
                        "there is no column {}; {}",
                        quoted(chosen),
                        suggestion(chosen, header.cells.iter().map(|cell| &*cell.text))
                    )
                }
                ([], None) => missing.extend(self.required.contains(&field).then(|| field.name())),
            }
        }
        if !missing.is_empty() {
            return Err(missing_column(&missing.join(" or "), header));
        }
        Ok(found)
    }
}

pub fn missing_column(what: &str, header: &Row) -> crate::error::Error {
    let headers = crate::words::listed(header.cells.iter().map(|cell| quoted(&cell.text)), 12);
    error!(
        "there is no {what} column among {headers}; add or rename one, or choose with `columns` in a game file"
    )
}
