//! The game file's `[rules]`, laid over the classic ones.

use super::values::{Count, checked, text, texts};
use crate::error::{Error, Result, bail};
use crate::formula::{Formula, Purpose};
use crate::game::{BattleRules, Better, RULES, Rule, Rules, StatedRule, checked_name};
use crate::words::{quoted, suggestion};
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::{fmt, result};
use toml::Value;

#[derive(Debug, Default)]
pub struct RuleKeys {
    stated: Vec<StatedRule>,
    allow: Vec<Formula>,
    exclusive: Option<String>,
    better: BTreeMap<String, Better>,
    pub by: Option<Score>,
    pub top: Option<Count>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
enum Key {
    InTable(&'static Rule),
    Allow,
    Exclusive,
    Better,
    By,
    Top,
    MatchBosses,
}

const OTHER_KEYS: [(&str, Key); 6] = [
    ("allow", Key::Allow),
    ("exclusive", Key::Exclusive),
    ("better", Key::Better),
    ("by", Key::By),
    ("top", Key::Top),
    ("match_bosses", Key::MatchBosses),
];

impl TryFrom<String> for Key {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        let keys = || RULES.iter().map(|rule| (rule.key, Self::InTable(rule))).chain(OTHER_KEYS);
        match keys().find(|(own, _)| *own == name) {
            Some((_, key)) => Ok(key),
            None => bail!("unknown key {}; {}", quoted(&name), suggestion(&name, keys().map(|(own, _)| own))),
        }
    }
}

checked! {
    Score(Formula) = |value| Formula::parse(&text(value)?, Purpose::Score);
    Allow(Vec<Formula>) = |value| texts(value)?.iter().map(|rule| Formula::parse(rule, Purpose::Allow)).collect();
    Directions(BTreeMap<String, Better>) = directions;
}

fn directions(value: &Value) -> Result<BTreeMap<String, Better>> {
    let Some(table) = value.as_table() else {
        bail!("directions are a table; write it like {{ weight = \"less\" }}")
    };
    table.iter().map(|(stat, way)| Ok((checked_name(stat)?, text(way)?.parse()?))).collect()
}

/// A rule checks its value as it is read, so that an error carries its line.
impl<'de> DeserializeSeed<'de> for &'static Rule {
    type Value = StatedRule;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> result::Result<StatedRule, D::Error> {
        text(&Value::deserialize(value)?).and_then(|text| self.stated(&text)).map_err(de::Error::custom)
    }
}

impl<'de> Visitor<'de> for RuleKeys {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a table of rules")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut table: M) -> result::Result<Self, M::Error> {
        while let Some(key) = table.next_key()? {
            match key {
                Key::InTable(rule) => self.stated.push(table.next_value_seed(rule)?),
                Key::Allow => self.allow = table.next_value::<Allow>()?.0,
                Key::Exclusive => self.exclusive = table.next_value()?,
                Key::Better => self.better = table.next_value::<Directions>()?.0,
                Key::By => self.by = table.next_value()?,
                Key::Top => self.top = table.next_value()?,
                // Bosses are now always matched, and stored files keep opening.
                Key::MatchBosses => _ = table.next_value::<bool>()?,
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for RuleKeys {
    fn deserialize<D: Deserializer<'de>>(table: D) -> result::Result<Self, D::Error> {
        table.deserialize_map(Self::default())
    }
}

impl RuleKeys {
    pub fn rules(&self, moves: &BattleRules) -> Rules {
        Rules {
            allow: self.allow.clone(),
            exclusive: self.exclusive.clone(),
            better: self.better.clone(),
            battle: moves.clone(),
            ..Rules::default()
        }
        .stating(&self.stated)
    }
}
