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
    pub max_level: usize,
    pub equips: Vec<Option<usize>>,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Class {
    /// For each parameter, its value at each level.
    pub params: [Vec<Option<f64>>; 8],
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub learnings: Vec<Learning>,
    exp_params: Option<[f64; 4]>,
}

impl Class {
    /// The total that a level takes.
    pub fn exp(&self, level: usize) -> f64 {
        let [base, extra, early, late] = self.exp_params.unwrap_or([30.0, 20.0, 30.0, 30.0]);
        let level = level as f64;
        let growth = (level - 1.0).powf(0.9 + early / 250.0) * level * (level + 1.0);
        (base * growth / (6.0 + level * level / 50.0 / late) + (level - 1.0) * extra).round()
    }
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
    pub exp: f64,
    #[serde(default)]
    pub gold: f64,
    #[serde(default)]
    pub note: String,
}

#[derive(Deserialize, Clone)]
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

/// That turn and then every so many; only that turn if `every` is 0.
#[derive(Clone, Copy)]
pub struct Beat {
    pub first: u32,
    pub every: u32,
}

/// When an enemy may take an action.
#[derive(Clone, Copy)]
pub enum Condition {
    Always,
    Turn(Beat),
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
            1 => Condition::Turn(Beat { first: one as u32, every: two as u32 }),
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
    /// 0 for always, 1 for battles alone, and 2 or 3 for never in one.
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

    pub fn is_physical(&self) -> bool {
        self.hit_type == 1
    }

    pub fn is_magical(&self) -> bool {
        self.hit_type == 2
    }
}

/// The ids of the basic attack and of guarding.
pub const ATTACK: usize = 1;
pub const GUARD: usize = 2;
/// The id of the state of the fallen.
pub const DEATH: usize = 1;

/// The kinds of damage, besides 0 for none and 1 for hp.
pub mod damage {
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

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct State {
    pub name: String,
    pub traits: Vec<Trait>,
    /// 1 to 3 for the kinds of confusion, and 4 for one who cannot move.
    pub restriction: u8,
    /// 1 for the end of an action, 2 for the end of a round, and 0 for never.
    pub auto_removal_timing: u8,
    pub min_turns: u16,
    pub max_turns: u16,
    pub remove_by_damage: bool,
    pub chance_by_damage: f64,
    pub remove_by_restriction: bool,
    pub remove_at_battle_end: bool,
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

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct TroopPage {
    pub conditions: Value,
    /// It runs once a battle (0), once a turn (1), or whenever it can (2).
    pub span: u8,
    pub list: Vec<Command>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct CommonEvent {
    pub name: String,
    /// Above 0 if it runs by itself once its switch is on.
    pub trigger: u8,
    pub switch_id: usize,
    pub list: Vec<Command>,
}

/// A line of an event.
#[derive(Deserialize)]
pub struct Command {
    pub code: u32,
    #[serde(default)]
    pub indent: usize,
    #[serde(default)]
    pub parameters: Value,
}

impl Command {
    /// A parameter that is an id or a choice from a list; 0 if it is anything else.
    pub fn id(&self, place: usize) -> usize {
        id(&self.parameters[place])
    }

    /// The signed amount that the three parameters from `place` give, unless a variable holds it.
    pub fn amount(&self, place: usize) -> Option<f64> {
        let size = self.parameters[place + 2].as_f64().filter(|_| self.id(place + 1) == 0)?;
        Some(if self.id(place) == 0 { size } else { -size })
    }
}

pub fn id(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

/// The codes of events' commands.
pub mod command {
    pub const CHOICES: u32 = 102;
    pub const IF: u32 = 111;
    pub const CALL: u32 = 117;
    pub const SWITCHES: u32 = 121;
    pub const VARIABLES: u32 = 122;
    pub const SELF_SWITCH: u32 = 123;
    pub const GOLD: u32 = 125;
    pub const ITEMS: u32 = 126;
    pub const ARMORS: u32 = 128;
    pub const PARTY: u32 = 129;
    pub const TRANSFER: u32 = 201;
    pub const BATTLE: u32 = 301;
    pub const SHOP: u32 = 302;
    pub const ACTOR_HP: u32 = 311;
    pub const ACTOR_MP: u32 = 312;
    pub const ACTOR_STATE: u32 = 313;
    pub const ACTOR_RECOVERY: u32 = 314;
    pub const SKILL: u32 = 318;
    pub const ACTOR_TP: u32 = 326;
    pub const ENEMY_HP: u32 = 331;
    pub const ENEMY_MP: u32 = 332;
    pub const ENEMY_STATE: u32 = 333;
    pub const ENEMY_RECOVERY: u32 = 334;
    pub const APPEAR: u32 = 335;
    pub const TRANSFORM: u32 = 336;
    pub const FORCE_ACTION: u32 = 339;
    pub const ABORT: u32 = 340;
    pub const ENEMY_TP: u32 = 342;
    pub const GAME_OVER: u32 = 353;
    pub const SCRIPT: u32 = 355;
    pub const MZ_PLUGIN: u32 = 357;
    pub const WHEN: u32 = 402;
    pub const WHEN_CANCELLED: u32 = 403;
    pub const ELSE: u32 = 411;
    pub const IF_ESCAPED: u32 = 602;
    pub const IF_LOST: u32 = 603;
    pub const MORE_GOODS: u32 = 605;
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
    #[serde(default)]
    pub party_members: Vec<usize>,
    #[serde(default)]
    pub start_map_id: usize,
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

/// An entry's name, or else its id.
pub fn title(name: &str, id: usize) -> String {
    if name.trim().is_empty() { id.to_string() } else { printable(name).into() }
}
