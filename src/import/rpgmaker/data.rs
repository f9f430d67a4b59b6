//! The project's database, as its JSON files have it. An entry's id is its place in its file.

use crate::words::printable;
use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trait {
    pub code: u32,
    pub data_id: usize,
    /// Traits that take no value may have none.
    pub value: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Actor {
    pub name: String,
    pub class_id: usize,
    pub initial_level: usize,
    pub max_level: usize,
    pub equips: Vec<Option<usize>>,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
pub struct Class {
    /// For each parameter, its value at each level.
    pub params: [Vec<Option<f64>>; 8],
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub learnings: Vec<Learning>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Learning {
    pub level: usize,
    pub skill_id: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Equipment {
    pub name: String,
    pub price: f64,
    pub etype_id: usize,
    #[serde(default)]
    pub wtype_id: usize,
    #[serde(default)]
    pub atype_id: usize,
    pub params: [f64; 8],
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub note: String,
}

#[derive(Deserialize)]
pub struct Enemy {
    pub name: String,
    pub params: [f64; 8],
    pub traits: Vec<Trait>,
    pub actions: Vec<Action>,
    #[serde(default)]
    pub note: String,
}

#[derive(Deserialize, Clone, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Action {
    pub skill_id: usize,
    #[serde(default = "usual_rating")]
    pub rating: i32,
    #[serde(default)]
    condition_type: u8,
    #[serde(default)]
    condition_param1: f64,
    #[serde(default)]
    condition_param2: f64,
}

fn usual_rating() -> i32 {
    5
}

/// When an enemy may take an action.
#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    Always,
    /// That turn and then every so many; only that turn if `every` is 0.
    Turn {
        first: u32,
        every: u32,
    },
    /// The least and the most, as shares of the whole.
    Hp(f64, f64),
    Mp(f64, f64),
    State(usize),
    PartyLevel(usize),
    Switch(usize),
}

impl Action {
    pub fn condition(&self) -> Condition {
        let (one, two) = (self.condition_param1, self.condition_param2);
        match self.condition_type {
            1 => Condition::Turn { first: one as u32, every: two as u32 },
            2 | 3 if one <= 0.0 && two >= 1.0 => Condition::Always,
            2 => Condition::Hp(one, two),
            3 => Condition::Mp(one, two),
            4 => Condition::State(one as usize),
            5 => Condition::PartyLevel(one as usize),
            6 => Condition::Switch(one as usize),
            _ => Condition::Always,
        }
    }
}

/// A skill, or an item, which has most of the same fields.
#[derive(Deserialize, Clone)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    #[serde(skip)]
    pub id: usize,
    #[serde(default)]
    pub name: String,
    pub damage: Damage,
    pub hit_type: u8,
    pub success_rate: u16,
    pub repeats: u16,
    pub scope: u8,
    pub speed: i32,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// 0 for always, and 1 for battles alone.
    #[serde(default)]
    pub occasion: u8,
    #[serde(default)]
    pub mp_cost: u32,
    #[serde(default)]
    pub tp_cost: u32,
    #[serde(default)]
    pub stype_id: usize,
    #[serde(default)]
    pub required_wtype_id1: usize,
    #[serde(default)]
    pub required_wtype_id2: usize,
    #[serde(default)]
    pub tp_gain: u32,
    #[serde(default)]
    pub price: f64,
    #[serde(default)]
    pub consumable: bool,
    /// 1 for a regular item, and more for key items and hidden ones.
    #[serde(default)]
    pub itype_id: u8,
}

impl Skill {
    pub fn title(&self) -> String {
        title(&self.name, self.id)
    }

    pub fn is_for_battles(&self) -> bool {
        self.occasion <= 1
    }

    pub fn is_for_opponent(&self) -> bool {
        (1..=6).contains(&self.scope)
    }

    /// For one who stands, that is.
    pub fn is_for_friend(&self) -> bool {
        [7, 8, 11, 12, 13].contains(&self.scope)
    }

    /// The same skill, doing hp damage by another formula.
    pub fn with_formula(&self, formula: &str) -> Self {
        let kind = if self.damage.kind == damage::HP_DRAIN { damage::HP_DRAIN } else { damage::HP };
        Self { damage: Damage { kind, formula: formula.into(), ..self.damage }, ..self.clone() }
    }
}

/// The kinds of damage.
pub mod damage {
    pub const HP: u8 = 1;
    pub const MP: u8 = 2;
    pub const HP_RECOVERY: u8 = 3;
    pub const MP_RECOVERY: u8 = 4;
    pub const HP_DRAIN: u8 = 5;
    pub const MP_DRAIN: u8 = 6;
}

/// The codes of effects.
pub mod effect {
    pub const RECOVER_HP: u32 = 11;
    pub const RECOVER_MP: u32 = 12;
    pub const GAIN_TP: u32 = 13;
    pub const ADD_STATE: u32 = 21;
    pub const REMOVE_STATE: u32 = 22;
    pub const ADD_BUFF: u32 = 31;
    pub const ADD_DEBUFF: u32 = 32;
    pub const REMOVE_BUFF: u32 = 33;
    pub const REMOVE_DEBUFF: u32 = 34;
    pub const ESCAPE: u32 = 41;
    pub const GROW: u32 = 42;
    pub const LEARN_SKILL: u32 = 43;
    pub const COMMON_EVENT: u32 = 44;
}

#[derive(Deserialize, Clone)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub code: u32,
    pub data_id: usize,
    #[serde(default)]
    pub value1: f64,
    #[serde(default)]
    pub value2: f64,
}

impl Effect {
    /// Whether it stands for the states that the user's own traits add to an attack.
    pub fn is_attack_states(&self) -> bool {
        (self.code, self.data_id) == (effect::ADD_STATE, 0)
    }
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct State {
    pub name: String,
    pub traits: Vec<Trait>,
    pub restriction: u8,
    pub auto_removal_timing: u8,
    pub min_turns: u16,
    pub max_turns: u16,
    pub remove_by_damage: bool,
    pub chance_by_damage: f64,
    pub remove_by_restriction: bool,
    pub note: String,
}

#[derive(Deserialize)]
pub struct Troop {
    #[serde(default)]
    pub name: String,
    pub members: Vec<Member>,
    #[serde(default)]
    pub pages: Vec<TroopPage>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub enemy_id: usize,
    #[serde(default)]
    pub hidden: bool,
}

#[derive(Deserialize)]
pub struct TroopPage {
    #[serde(default)]
    pub list: Vec<IgnoredAny>,
}

#[derive(Deserialize, Clone)]
#[serde(rename_all = "camelCase")]
pub struct Damage {
    #[serde(rename = "type")]
    pub kind: u8,
    #[serde(deserialize_with = "script")]
    pub formula: String,
    /// Below 0 for the attacker's own elements.
    pub element_id: i32,
    pub variance: u16,
    pub critical: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct System {
    #[serde(default)]
    pub game_title: String,
    #[serde(default)]
    pub currency_unit: String,
    pub elements: Vec<Option<String>>,
    pub equip_types: Vec<Option<String>>,
    /// Only MZ has this and `advanced`. It is 0 for battles in turns.
    pub battle_system: Option<u8>,
    /// Whether poison can take the last hp.
    #[serde(default)]
    pub opt_slip_death: bool,
    advanced: Option<IgnoredAny>,
}

/// The engine takes a bare number for a formula too.
fn script<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Number(number) => Ok(number.to_string()),
        other => String::deserialize(other).map_err(D::Error::custom),
    }
}

impl System {
    pub fn is_mz(&self) -> bool {
        self.battle_system.is_some() || self.advanced.is_some()
    }
}

/// The entries of a file, with their ids.
pub fn entries<T>(file: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    file.iter().enumerate().filter_map(|(id, entry)| Some((id, entry.as_ref()?)))
}

pub fn entry<T>(file: &[Option<T>], id: usize) -> Option<&T> {
    file.get(id)?.as_ref()
}

/// Text in angle brackets is how plugins are told what to do.
pub fn has_tags(note: &str) -> bool {
    note.split_once('<').is_some_and(|(_, rest)| rest.contains('>'))
}

/// An entry's name, or else its id.
pub fn title(name: &str, id: usize) -> String {
    if name.trim().is_empty() { id.to_string() } else { printable(name).into() }
}
