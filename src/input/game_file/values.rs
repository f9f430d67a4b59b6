//! A game file's values. They are checked as they are read, so that errors carry their line.

use super::toml_text::BACKSLASH;
use crate::error::{Error, Result, bail};
use crate::game::{Axis, BETWEEN_NAMES, Decimal, HP, Potions, Range, Stat, Stats, checked_name, names_in};
use crate::input::records::prices::parse_cost_unit;
use crate::input::sheet::filter::Test;
use crate::input::sheet::options::parse_encoding;
use crate::input::text::coins::Coins;
use crate::input::text::range::{parse_axis, parse_boss_hp_range, parse_whole};
use crate::words::{quoted, suggestion};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use toml::Value;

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

pub(super) use checked;

checked! {
    Hp(Stat) = |value| Stat::parse_as(&text(value)?, HP);
    AnyStat(Stat) = stat;
    Text(String) = text;
    Texts(Vec<String>) = texts;
    Names(String) = |value| Ok(texts(value)?.join(" | "));
    Makers(Vec<String>) = |value| match value {
        Value::Array(_) => texts(value),
        _ => Ok(names_in(&text(value)?, BETWEEN_NAMES, |_| false).iter().map(|entry| entry.name.into()).collect()),
    };
    Share(Decimal) = |value| match stat(value)? {
        share if share.has_dice() => bail!("{share} is not a share; write one like 0.5 or \"50%\""),
        share => Ok(share.number()),
    };
    SheetPath(PathBuf) = path;
    Bonuses(Stats) = |value| named(value, true).and_then(stats);
    StatTable(Stats) = |value| named(value, false).and_then(stats);
    Axes(BTreeMap<String, Axis>) = |value| {
        let axes = named(value, false)?.into_iter().map(|(name, value)| Ok((name.clone(), axis(value).map_err(|error| error.at(name))?)));
        axes.collect()
    };
    Count(u32) = count;
    Amount(Decimal) = |value| text(value)?.parse();
    Amounts(Vec<Decimal>) = amounts;
    CellTest(Test) = test;
    Encoding(&'static encoding_rs::Encoding) = |value| parse_encoding(&text(value)?);
    CoinTable(Coins) = coins;
    Unit(String) = |value| parse_cost_unit(&text(value)?);
    HpRange(Range) = |value| parse_boss_hp_range(&texts(value)?.join(", "));
    StatRange(Axis) = axis;
    Table(Vec<Decimal>) = |value| Ok(Potions::classic().with_table(amounts(value)?)?.table);
    Colors(Vec<String>) = |value| Ok(match value {
        Value::Array(_) => Potions::classic().with_colors(texts(value)?)?.colors,
        _ => Potions::classic().with_color_count(count(value)? as usize)?.colors,
    });
}

fn stat(value: &Value) -> Result<Stat> {
    text(value)?.parse()
}

/// In `"data\new.csv"`, TOML reads a line break.
fn path(value: &Value) -> Result<PathBuf> {
    let Some(path) = value.as_str() else { bail!("found a TOML {}; write a quoted path", value.type_str()) };
    if path.contains(char::is_control) {
        bail!("{BACKSLASH}");
    }
    Ok(path.into())
}

fn axis(value: &Value) -> Result<Axis> {
    parse_axis(&texts(value)?.join(", "))
}

/// A table's values by stat name.
fn named(value: &Value, may_have_hp: bool) -> Result<Vec<(String, &Value)>> {
    let Some(table) = value.as_table() else { bail!("stats are a table; write it like {{ agi = 3 }}") };
    let named: Vec<_> =
        table.iter().map(|(name, value)| Ok((checked_name(name)?, value))).collect::<Result<_>>()?;
    if !may_have_hp && named.iter().any(|(name, _)| name == HP) {
        bail!("hp does not go among the stats; write `hp` beside them");
    }
    Ok(named)
}

fn stats(named: Vec<(String, &Value)>) -> Result<Stats> {
    let mut stats = Stats::default();
    named.into_iter().try_for_each(|(name, value)| stats.set_written(&name, &text(value)?))?;
    Ok(stats)
}

/// The keys `hp`, `damage` and `armor`, where they are given.
pub fn classic_stats(hp: &Option<Hp>, damage: &Option<AnyStat>, armor: &Option<AnyStat>) -> Stats {
    let mut stats = Stats::default();
    let given = [
        (HP, hp.as_ref().map(|key| &key.0)),
        ("damage", damage.as_ref().map(|key| &key.0)),
        ("armor", armor.as_ref().map(|key| &key.0)),
    ];
    for (name, value) in given.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        stats.set(name, value.clone());
    }
    stats
}

/// A float becomes its shortest decimal form.
pub fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(flag) => Ok(flag.to_string()),
        _ => bail!("found a TOML {}; write one number or one quoted text", value.type_str()),
    }
}

/// A list, or one value as a list of one.
pub fn texts(value: &Value) -> Result<Vec<String>> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text).collect()
}

/// Values to match, or a table such as `{ min = 1, not = 3 }` whose tests must all hold.
fn test(value: &Value) -> Result<Test> {
    const KEYS: [&str; 5] = ["is", "contains", "min", "max", "not"];
    let Some(table) = value.as_table() else { return texts(value).map(Test::one_of) };
    let bound = |value: &Value| match text(value)?.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => bail!("`min` and `max` compare numbers; write one like 3"),
    };
    let mut tests = Vec::new();
    for (key, value) in table {
        tests.push(match key.as_str() {
            "is" => Test::one_of(texts(value)?),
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
    parse_whole(&text(value)?)
}

fn count(value: &Value) -> Result<u32> {
    let number = whole(value)?;
    number.try_into().map_err(|_| {
        crate::error::error!("{number} is not a usable count; write a number from 0 to {}", u32::MAX)
    })
}
