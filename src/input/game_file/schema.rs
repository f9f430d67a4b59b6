//! The keys of a version 1 game file.

use super::move_keys::MoveList;
use super::rule_keys::RuleKeys;
use super::values::{
    Amount, Amounts, AnyStat, Axes, Bonuses, CellTest, CoinTable, Colors, Count, Encoding, Hp, HpRange,
    SheetPath, StatRange, StatTable, Table, Text, Unit,
};
use serde::Deserialize;
use std::collections::BTreeMap;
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
    pub player: Player,
    pub levels: Option<LevelKeys>,
    pub rules: RuleKeys,
    pub moves: MoveList,
    pub boss_moves: MoveList,
    pub traits: Vec<Trait>,
    pub shop: ShopKeys,
    pub slots: Option<Vec<Spanned<Slot>>>,
    pub potions: PotionKeys,
    pub bosses: BossKeys,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub hp: Option<Hp>,
    pub damage: Option<AnyStat>,
    pub armor: Option<AnyStat>,
    pub level: Option<AnyStat>,
    pub stats: Option<StatTable>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelKeys {
    pub file: Option<SheetPath>,
    pub sheet: Option<String>,
    pub encoding: Option<Encoding>,
    pub r#where: Option<Where>,
    pub columns: Option<BTreeMap<String, String>>,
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
pub struct Slot {
    pub name: String,
    pub min: Option<Count>,
    pub max: Option<Count>,
    pub repeat: Option<bool>,
    pub items: Option<Vec<Item>>,
    pub no_prices: Option<bool>,
    pub file: Option<SheetPath>,
    pub sheet: Option<String>,
    pub encoding: Option<Encoding>,
    pub r#where: Option<Where>,
    pub columns: Option<BTreeMap<String, String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub cost: Option<Amount>,
    pub damage: Option<AnyStat>,
    pub armor: Option<AnyStat>,
    pub hp: Option<Hp>,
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

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossKeys {
    pub hp: Option<HpRange>,
    pub damage: Option<StatRange>,
    pub armor: Option<StatRange>,
    pub stats: Option<Axes>,
    pub encounters: Option<SheetPath>,
    pub file: Option<SheetPath>,
    pub sheet: Option<String>,
    pub encoding: Option<Encoding>,
    pub r#where: Option<Where>,
    pub columns: Option<BTreeMap<String, String>>,
}

pub type Where = BTreeMap<String, CellTest>;
