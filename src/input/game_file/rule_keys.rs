//! The game file's `[rules]`, laid over the classic ones.

use super::values::{Count, checked, text, texts};
use crate::error::{Error, Result, bail};
use crate::formula::{Effect, Formula, Purpose};
use crate::game::{BattleRules, Better, Decimal, Play, Rules, Search, checked_name, parse_confidence};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Value;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleKeys {
    hit: Option<Hit>,
    boss_hit: Option<Hit>,
    strikes: Option<Strikes>,
    delay: Option<Delay>,
    first: Option<First>,
    on_start: Option<OnStart>,
    each_turn: Option<EachTurn>,
    can_act: Option<CanAct>,
    play: Option<Playing>,
    confidence: Option<Confidence>,
    allow: Option<Allow>,
    exclusive: Option<String>,
    stage: Option<Stage>,
    budget: Option<Budget>,
    search: Option<Way>,
    better: Option<Directions>,
    pub by: Option<Score>,
    pub top: Option<Count>,
    pub match_bosses: Option<bool>,
}

checked! {
    Hit(Formula) = |value| Formula::parse(&text(value)?, Purpose::Hit);
    Strikes(Formula) = |value| Formula::parse(&text(value)?, Purpose::Strikes);
    Delay(Formula) = |value| Formula::parse(&text(value)?, Purpose::Delay);
    First(Formula) = |value| Formula::parse(&text(value)?, Purpose::First);
    OnStart(Effect) = |value| Effect::parse(&text(value)?, Purpose::OnStart);
    EachTurn(Effect) = |value| Effect::parse(&text(value)?, Purpose::EachTurn);
    CanAct(Formula) = |value| Formula::parse(&text(value)?, Purpose::CanAct);
    Playing(Play) = |value| text(value)?.parse();
    Budget(Formula) = |value| Formula::parse(&text(value)?, Purpose::Budget);
    Score(Formula) = |value| Formula::parse(&text(value)?, Purpose::Score);
    Allow(Vec<Formula>) = |value| texts(value)?.iter().map(|rule| Formula::parse(rule, Purpose::Allow)).collect();
    Confidence(Decimal) = |value| parse_confidence(&text(value)?);
    Stage(String) = |value| checked_name(&text(value)?);
    Way(Search) = |value| text(value)?.parse();
    Directions(BTreeMap<String, Better>) = directions;
}

fn directions(value: &Value) -> Result<BTreeMap<String, Better>> {
    let Some(table) = value.as_table() else {
        bail!("directions are a table; write it like {{ weight = \"less\" }}")
    };
    table.iter().map(|(stat, way)| Ok((checked_name(stat)?, text(way)?.parse()?))).collect()
}

impl RuleKeys {
    pub fn rules(&self, moves: &BattleRules) -> Rules {
        let classic = Rules::default();
        Rules {
            hit: self.hit.as_ref().map_or(classic.hit, |key| key.0.clone()),
            boss_hit: self.boss_hit.as_ref().map(|key| key.0.clone()),
            strikes: self.strikes.as_ref().map_or(classic.strikes, |key| key.0.clone()),
            delay: self.delay.as_ref().map_or(classic.delay, |key| key.0.clone()),
            first: self.first.as_ref().map_or(classic.first, |key| key.0.clone()),
            confidence: self.confidence.as_ref().map_or(classic.confidence, |key| key.0),
            allow: self.allow.as_ref().map_or(classic.allow, |key| key.0.clone()),
            exclusive: self.exclusive.clone(),
            stage: self.stage.as_ref().map(|key| key.0.clone()),
            budget: self.budget.as_ref().map(|key| key.0.clone()),
            search: self.search.as_ref().map_or(classic.search, |key| key.0),
            better: self.better.as_ref().map_or(classic.better, |key| key.0.clone()),
            battle: BattleRules {
                on_start: self.on_start.as_ref().map(|key| key.0.clone()),
                each_turn: self.each_turn.as_ref().map(|key| key.0.clone()),
                can_act: self.can_act.as_ref().map(|key| key.0.clone()),
                play: self.play.as_ref().map_or(classic.battle.play, |key| key.0),
                ..moves.clone()
            },
        }
    }
}
