//! The keys of a version 1 game file.

use super::move_keys::MoveList;
use super::rule_keys::RuleKeys;
use super::sheet_keys::{Columns, SheetKeys, Where, with_sheet};
use super::values::{
    Amount, Amounts, AnyStat, Axes, Bonuses, CoinTable, Colors, Count, Encoding, Hp, HpRange, Names, Share,
    SheetPath, StatRange, StatTable, Table, Text, Unit,
};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;
use toml::Spanned;

pub const VERSION: i64 = 1;

/// Read first and alone: a later version's keys are not misspellings.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: Option<Spanned<i64>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    #[serde(rename = "version")]
    _version: i64,
    pub title: Option<Text>,
    pub boss_noun: Option<Text>,
    pub encoding: Option<Encoding>,
    pub player: Player,
    pub party: PartyKeys,
    pub levels: Sheet,
    pub rules: RuleKeys,
    pub moves: MoveList,
    pub boss_moves: MoveList,
    pub traits: Vec<Trait>,
    pub shop: ShopKeys,
    pub slots: Option<Vec<Spanned<Slot>>>,
    pub potions: PotionKeys,
    pub bosses: BossKeys,
    pub route: RouteKeys,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub hp: Option<Hp>,
    pub damage: Option<AnyStat>,
    pub armor: Option<AnyStat>,
    pub level: Option<AnyStat>,
    pub stats: Option<StatTable>,
    pub gear: Option<Spanned<Names>>,
    /// Only a member has one.
    pub name: Option<Spanned<String>>,
}

with_sheet! {
    pub struct Sheet {}

    pub struct PartyKeys {
        pub members: Option<Vec<Spanned<Player>>>,
    }

    pub struct Slot {
        pub name: String,
        pub min: Option<Count>,
        pub max: Option<Count>,
        pub repeat: Option<bool>,
        pub shared: Option<bool>,
        pub items: Option<Vec<Item>>,
        pub no_prices: Option<bool>,
    }

    pub struct BossKeys {
        pub hp: Option<HpRange>,
        pub damage: Option<StatRange>,
        pub armor: Option<StatRange>,
        pub stats: Option<Axes>,
        pub encounters: Option<PathOrSheet>,
    }

    pub struct RouteKeys {
        pub gold: Option<Amount>,
        pub resale: Option<Spanned<Share>>,
    }
}

/// A path alone, or a table with `file` and the other keys of a sheet.
#[derive(Debug, Default)]
pub struct PathOrSheet(pub Sheet);

impl<'de> Visitor<'de> for PathOrSheet {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a quoted path, or a table with `file`")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<Self, E> {
        let file = SheetPath::try_from(toml::Value::from(path)).map_err(E::custom)?;
        Ok(Self(Sheet { file: Some(file), ..self.0 }))
    }

    fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Self, M::Error> {
        Sheet::deserialize(de::value::MapAccessDeserializer::new(table)).map(Self)
    }
}

impl<'de> Deserialize<'de> for PathOrSheet {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(Self::default())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub r#where: Where,
    pub add: Bonuses,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShopKeys {
    pub cost_unit: Option<Unit>,
    pub coins: Option<CoinTable>,
    pub no_prices: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub cost: Option<Amount>,
    pub damage: Option<AnyStat>,
    pub armor: Option<AnyStat>,
    pub hp: Option<Hp>,
    pub r#for: Option<Names>,
    /// One may be the text that `exclusive` names, so they are read once that is known.
    #[serde(default)]
    pub stats: BTreeMap<String, Text>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PotionKeys {
    pub colors: Option<Colors>,
    pub table: Option<Table>,
    pub price: Option<Amounts>,
    pub stock: Option<Count>,
}
