//! The rules that one piece of text sets. Each row is a key of a game file's `[rules]`, a flag, and a Python keyword.

use super::odds::{parse_effort, parse_margin, parse_seed};
use super::{Rules, checked_name, parse_confidence};
use crate::error::Result;
use crate::formula::{Effect, Formula, Purpose};

#[derive(Debug)]
pub struct Rule {
    pub key: &'static str,
    pub flag: &'static str,
    /// What the help calls its value.
    pub value: &'static str,
    pub help: &'static str,
    set: fn(&mut Rules, &str) -> Result<()>,
}

pub static RULES: &[Rule] = &[
    Rule {
        key: "hit",
        flag: "hit",
        value: "FORMULA",
        help: "The hp that a strike takes [default: \"max(1, damage - armor)\"]",
        set: |rules, text| Formula::parse(text, Purpose::Hit).map(|own| rules.hit = own),
    },
    Rule {
        key: "boss_hit",
        flag: "boss-hit",
        value: "FORMULA",
        help: "The same, for the boss's strikes alone",
        set: |rules, text| Formula::parse(text, Purpose::BossHit).map(|own| rules.boss_hit = Some(own)),
    },
    Rule {
        key: "strikes",
        flag: "strikes",
        value: "FORMULA",
        help: "Each side's hits in one turn [default: 1]",
        set: |rules, text| Formula::parse(text, Purpose::Strikes).map(|own| rules.strikes = own),
    },
    Rule {
        key: "delay",
        flag: "delay",
        value: "FORMULA",
        help: "The time between a side's turns [default: 1]",
        set: |rules, text| Formula::parse(text, Purpose::Delay).map(|own| rules.delay = own),
    },
    Rule {
        key: "first",
        flag: "first",
        value: "player|boss|FORMULA",
        help: "Who goes first when both are due; a formula is true for the player [default: player]",
        set: |rules, text| Formula::parse(text, Purpose::First).map(|own| rules.first = own),
    },
    Rule {
        key: "on_start",
        flag: "on-start",
        value: "EFFECT",
        help: "An effect that opens a battle, with the player as a, like 'b.hp -= d6'",
        set: |rules, text| Effect::parse(text, Purpose::OnStart).map(|own| rules.battle.on_start = Some(own)),
    },
    Rule {
        key: "each_turn",
        flag: "each-turn",
        value: "EFFECT",
        help: "An effect that opens each side's turn, like 'a.hp += 2'",
        set: |rules, text| {
            Effect::parse(text, Purpose::EachTurn).map(|own| rules.battle.each_turn = Some(own))
        },
    },
    Rule {
        key: "can_act",
        flag: "can-act",
        value: "FORMULA",
        help: "A side makes a move only if this is true, like 'not a.stunned'",
        set: |rules, text| Formula::parse(text, Purpose::CanAct).map(|own| rules.battle.can_act = Some(own)),
    },
    Rule {
        key: "on_join",
        flag: "on-join",
        value: "EFFECT",
        help: "An effect for each fighter as it enters, like 'a.init = d20'",
        set: |rules, text| Effect::parse(text, Purpose::OnJoin).map(|own| rules.battle.on_join = Some(own)),
    },
    Rule {
        key: "each_round",
        flag: "each-round",
        value: "EFFECT",
        help: "An effect for each who stands at the end of a round, like 'a.hp -= a.poison'",
        set: |rules, text| {
            Effect::parse(text, Purpose::EachRound).map(|own| rules.battle.each_round = Some(own))
        },
    },
    Rule {
        key: "after_move",
        flag: "after-move",
        value: "EFFECT",
        help: "An effect for a fighter after each of its moves, and after a turn with none",
        set: |rules, text| {
            Effect::parse(text, Purpose::AfterMove).map(|own| rules.battle.after_move = Some(own))
        },
    },
    Rule {
        key: "after_fight",
        flag: "after-fight",
        value: "EFFECT",
        help: "An effect for each member between the fights of a route, like 'a.poison = 0'",
        set: |rules, text| {
            Effect::parse(text, Purpose::AfterFight).map(|own| rules.battle.after_fight = Some(own))
        },
    },
    Rule {
        key: "initiative",
        flag: "initiative",
        value: "FORMULA",
        help: "Each round, the fighter with the highest value goes first, like 'a.agi + d6'",
        set: |rules, text| {
            Formula::parse(text, Purpose::Initiative).map(|own| rules.battle.initiative = Some(own))
        },
    },
    Rule {
        key: "aggro",
        flag: "aggro",
        value: "FORMULA",
        help: "How often a draws b as its target [default: 1]",
        set: |rules, text| Formula::parse(text, Purpose::Aggro).map(|own| rules.battle.aggro = Some(own)),
    },
    Rule {
        key: "commands",
        flag: "commands",
        value: "turn|ahead",
        help: "Whether each picks a move at its turn, or all before the round [default: turn]",
        set: |rules, text| text.parse().map(|own| rules.battle.commands = own),
    },
    Rule {
        key: "play",
        flag: "play",
        value: "best|listed",
        help: "Whether the player takes the open move with the best chance, or the first listed [default: best]",
        set: |rules, text| text.parse().map(|own| rules.battle.play = own),
    },
    Rule {
        key: "confidence",
        flag: "confidence",
        value: "CHANCE",
        help: "The chance that counts as a win, like 0.9 or 90% [default: 0.9]",
        set: |rules, text| parse_confidence(text).map(|own| rules.confidence = own),
    },
    Rule {
        key: "stage",
        flag: "stage",
        value: "STAT",
        help: "An item is on sale only for bosses with at least as much of this stat",
        set: |rules, text| checked_name(text).map(|own| rules.stage = Some(own)),
    },
    Rule {
        key: "budget",
        flag: "budget",
        value: "FORMULA",
        help: "What the player can spend: a number, or a formula like '200 * b.level'",
        set: |rules, text| Formula::parse(text, Purpose::Budget).map(|own| rules.budget = Some(own)),
    },
    Rule {
        key: "search",
        flag: "search",
        value: "auto|full|pruned|bounded",
        help: "A pruned search takes larger shops and counts nothing; a bounded one takes any, with a floor where it is not exact [default: auto]",
        set: |rules, text| text.parse().map(|own| rules.search = own),
    },
    Rule {
        key: "odds",
        flag: "odds",
        value: "auto|exact|simulated",
        help: "Whether a fight that is too large to solve is simulated, is left unanswered, or all are simulated [default: auto]",
        set: |rules, text| text.parse().map(|own| rules.odds = own),
    },
    Rule {
        key: "effort",
        flag: "effort",
        value: "FACTOR",
        help: "Multiplies the work that each boss may take, which is about ten seconds of one core [default: 1]",
        set: |rules, text| parse_effort(text).map(|own| rules.effort = own),
    },
    Rule {
        key: "margin",
        flag: "margin",
        value: "CHANCE",
        help: "The half-width of a simulated chance's 99% interval [default: 0.01]",
        set: |rules, text| parse_margin(text).map(|own| rules.margin = own),
    },
    Rule {
        key: "seed",
        flag: "seed",
        value: "NUMBER",
        help: "Changes the luck of simulated fights [default: 0]",
        set: |rules, text| parse_seed(text).map(|own| rules.seed = own),
    },
];

/// A rule, with text that it is known to take.
#[derive(Debug, Clone)]
pub struct StatedRule {
    rule: &'static Rule,
    text: String,
}

impl Rule {
    pub fn stated(&'static self, text: &str) -> Result<StatedRule> {
        (self.set)(&mut Rules::default(), text)?;
        Ok(StatedRule { rule: self, text: text.into() })
    }
}

impl Rules {
    /// `key` must be a row's.
    pub(super) fn set(&mut self, key: &str, text: &str) -> Result<()> {
        (RULES.iter().find(|rule| rule.key == key).expect("the key is a rule's").set)(self, text)
    }

    #[must_use]
    pub fn stating(mut self, stated: &[StatedRule]) -> Self {
        for StatedRule { rule, text } in stated {
            (rule.set)(&mut self, text).expect("the text was tried when it was stated");
        }
        self
    }
}
