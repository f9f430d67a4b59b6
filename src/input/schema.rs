//! The keys of a version 1 game file. Values are checked as they are read, so that errors carry their line.

use super::coins::Coins;
use super::filter::Test;
use super::options::parse_encoding;
use super::prices::parse_cost_unit;
use super::range::{parse_boss_hp_range, parse_stat_range};
use crate::error::{Error, Result, bail};
use crate::game::{Decimal, Formula, Potions, Range, Side, checked_stat};
use crate::words::{quoted, suggestion};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use toml::{Spanned, Value};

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
    pub rules: Rules,
    pub shop: ShopKeys,
    pub slots: Option<Vec<Spanned<Slot>>>,
    pub potions: PotionKeys,
    pub bosses: BossKeys,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub hp: Option<Stat>,
    pub damage: Option<Stat>,
    pub armor: Option<Stat>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub hit: Option<Hit>,
    pub boss_hit: Option<Hit>,
    pub first: Option<First>,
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
    pub items: Option<Vec<Item>>,
    pub no_prices: Option<bool>,
    pub file: Option<PathBuf>,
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
    #[serde(default = "Stat::zero")]
    pub damage: Stat,
    #[serde(default = "Stat::zero")]
    pub armor: Stat,
    #[serde(default = "Stat::zero")]
    pub hp: Stat,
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
    pub file: Option<PathBuf>,
    pub sheet: Option<String>,
    pub encoding: Option<Encoding>,
    pub r#where: Option<Where>,
    pub columns: Option<BTreeMap<String, String>>,
}

pub type Where = BTreeMap<String, CellTest>;

/// Declares a value that is made from any TOML value by a function that can refuse it.
macro_rules! checked {
    ($($name:ident($inner:ty) = $read:expr;)*) => {$(
        #[derive(Debug, Deserialize)]
        #[serde(try_from = "Value")]
        pub struct $name(pub $inner);

        impl TryFrom<Value> for $name {
            type Error = Error;

            fn try_from(value: Value) -> Result<Self> {
                let read: fn(&Value) -> Result<$inner> = $read;
                read(&value).map(Self)
            }
        }
    )*};
}

checked! {
    Stat(i64) = |value| checked_stat(whole(value)?);
    Count(u32) = count;
    Amount(Decimal) = |value| text(value)?.parse();
    Amounts(Vec<Decimal>) = amounts;
    CellTest(Test) = test;
    Encoding(&'static encoding_rs::Encoding) = |value| parse_encoding(&text(value)?);
    CoinTable(Coins) = coins;
    Unit(String) = |value| parse_cost_unit(&text(value)?);
    Hit(Formula) = |value| text(value)?.parse();
    First(Side) = |value| text(value)?.parse();
    HpRange(Range) = |value| parse_boss_hp_range(&texts(value)?.join(", "));
    StatRange(Range) = |value| parse_stat_range(&texts(value)?.join(", "));
    Table(Vec<Decimal>) = |value| Ok(Potions::classic().with_table(amounts(value)?)?.table);
    Colors(Vec<String>) = |value| Ok(match value {
        Value::Array(_) => Potions::classic().with_colors(texts(value)?)?.colors,
        _ => Potions::classic().with_color_count(count(value)? as usize)?.colors,
    });
}

impl Stat {
    fn zero() -> Self {
        Self(0)
    }
}

/// A float becomes its shortest decimal form.
fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(flag) => Ok(flag.to_string()),
        _ => bail!("found a TOML {}; write one number or one quoted text", value.type_str()),
    }
}

/// A list, or one value as a list of one.
fn texts(value: &Value) -> Result<Vec<String>> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text).collect()
}

/// Values to match, or a table such as `{ min = 1, not = 3 }` whose tests must all hold.
fn test(value: &Value) -> Result<Test> {
    const KEYS: [&str; 4] = ["contains", "min", "max", "not"];
    let Some(table) = value.as_table() else { return texts(value).map(Test::one_of) };
    let bound = |value: &Value| match text(value)?.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => bail!("`min` and `max` compare numbers; write one like 3"),
    };
    let mut tests = Vec::new();
    for (key, value) in table {
        tests.push(match key.as_str() {
            "contains" => Test::ContainsOneOf(texts(value)?.iter().map(|part| part.to_lowercase()).collect()),
            "min" => Test::AtLeast(bound(value)?),
            "max" => Test::AtMost(bound(value)?),
            "not" => Test::Not(test(value)?.into()),
            _ => bail!(
                "unknown test {}; {} (a header with a point in it needs quotes)",
                quoted(key),
                suggestion(key, KEYS.into_iter())
            ),
        });
    }
    if tests.is_empty() {
        bail!("the test is empty; give it one of {}", KEYS.join(", "));
    }
    Ok(Test::All(tests))
}

fn coins(value: &Value) -> Result<Coins> {
    let Some(table) = value.as_table() else {
        bail!("coins are a table; write it like {{ gp = 1, sp = 0.1 }}")
    };
    let mut coins = Coins::default();
    for (name, worth) in table {
        coins.insert(name, text(worth)?.parse()?)?;
    }
    Ok(coins)
}

fn amounts(value: &Value) -> Result<Vec<Decimal>> {
    texts(value)?.iter().map(|text| text.parse()).collect()
}

fn whole(value: &Value) -> Result<i64> {
    super::range::parse_whole(&text(value)?)
}

fn count(value: &Value) -> Result<u32> {
    let number = whole(value)?;
    number.try_into().map_err(|_| {
        crate::error::error!("{number} is not a usable count; write a number from 0 to {}", u32::MAX)
    })
}
