//! Parameters and traits as named stats, and the words for those that have no stat.

use super::data::{Trait, has_tags};
use super::project::Project;
use crate::import::names::labels;
use crate::import::sheet::decimal;
use crate::words::printable;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// The engine's own names, in the order of their ids.
pub const PARAMS: [&str; 8] = ["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"];
pub const SUMMED: [&str; 10] = ["hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg"];
pub const MULTIPLIED: [&str; 10] = ["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"];

/// Stats with an effect of their own that no formula states.
const EFFECTS: [(&str, &str); 3] =
    [("mrf", "magic reflection"), ("cnt", "counterattacks"), ("hrg", "regeneration")];

/// The id of the state of the fallen.
pub const DEATH: usize = 1;
const GUARD_FLAG: usize = 1;

/// The codes of traits.
pub mod code {
    pub const ELEMENT_RATE: u32 = 11;
    pub const DEBUFF_RATE: u32 = 12;
    pub const STATE_RATE: u32 = 13;
    pub const STATE_RESIST: u32 = 14;
    pub const PARAM_RATE: u32 = 21;
    pub const SUMMED: u32 = 22;
    pub const MULTIPLIED: u32 = 23;
    pub const ATTACK_ELEMENT: u32 = 31;
    pub const ATTACK_STATE: u32 = 32;
    pub const ATTACK_SPEED: u32 = 33;
    pub const ATTACK_TIMES: u32 = 34;
    pub const ATTACK_SKILL: u32 = 35;
    pub const ADD_SKILL_TYPE: u32 = 41;
    pub const ADD_SKILL: u32 = 43;
    pub const SEAL_SKILL: u32 = 44;
    pub const WEAPON_TYPE: u32 = 51;
    pub const ARMOR_TYPE: u32 = 52;
    pub const LOCK: u32 = 53;
    pub const SEAL: u32 = 54;
    pub const SLOT_TYPE: u32 = 55;
    pub const EXTRA_ACTION: u32 = 61;
    pub const SPECIAL_FLAG: u32 = 62;
    pub const COLLAPSE: u32 = 63;
    pub const PARTY_ABILITY: u32 = 64;
}

/// What an actor, an item or an enemy brings to a fight.
#[derive(Clone, Default)]
pub struct Stats {
    sums: BTreeMap<String, f64>,
    rates: BTreeMap<String, f64>,
    /// The ids of the elements that it attacks with.
    pub elements: BTreeSet<usize>,
    /// The ids of the states that its attack inflicts, and of the skills that it grants.
    pub attack_states: BTreeSet<usize>,
    pub skills: BTreeSet<usize>,
    /// Effects that are not modelled.
    pub left_out: BTreeSet<String>,
}

/// An element in a stat's name.
pub fn element(project: &Project, id: usize) -> String {
    labels(project.system.elements.iter().map(Option::as_deref)).into_iter().nth(id).unwrap_or(id.to_string())
}

/// The stat that holds an item's part in a rate.
///
/// Rates multiply, but items can only add. So each slot has a stat of its own, for the change from 100%.
pub fn slot_rate(rate: &str, slot: usize) -> String {
    format!("{rate}_slot{slot}")
}

/// The least and the most that the engine lets a parameter be.
pub fn param_limits(project: &Project, name: &str, is_actor: bool) -> (f64, f64) {
    match (project.is_mz(), name) {
        (true, "mhp") => (1.0, f64::INFINITY),
        (true, _) => (0.0, f64::INFINITY),
        (false, "mhp") => (1.0, if is_actor { 9_999.0 } else { 999_999.0 }),
        (false, "mmp") => (0.0, 9_999.0),
        (false, _) => (1.0, 999.0),
    }
}

pub fn final_param(project: &Project, stats: &Stats, name: &str, is_actor: bool) -> f64 {
    let (least, most) = param_limits(project, name, is_actor);
    (stats.sum(name) * stats.rate(&format!("{name}_rate"))).clamp(least, most).round()
}

impl Stats {
    pub fn new<'a>(project: &Project, params: [f64; 8], traits: impl IntoIterator<Item = &'a Trait>) -> Self {
        let mut stats = Self::default();
        for (name, value) in PARAMS.iter().zip(params) {
            stats.add(name, value);
        }
        for one in traits {
            stats.take(project, one);
        }
        let is_left_out = |name| stats.sum(name) != 0.0 && !(name == "hrg" && project.has_moves);
        for (_, effect) in EFFECTS.iter().filter(|(name, _)| is_left_out(name)).collect_vec() {
            stats.leave_out(effect);
        }
        stats
    }

    fn take(&mut self, project: &Project, &Trait { code, data_id: id, value }: &Trait) {
        let value = value.unwrap_or(0.0);
        match code {
            code::ELEMENT_RATE => self.multiply(&format!("takes_{}", element(project, id)), value),
            code::PARAM_RATE if id < PARAMS.len() => self.multiply(&format!("{}_rate", PARAMS[id]), value),
            code::SUMMED if id < SUMMED.len() => self.add(SUMMED[id], value),
            code::MULTIPLIED if id < MULTIPLIED.len() => self.multiply(MULTIPLIED[id], value),
            code::ATTACK_ELEMENT => {
                self.elements.insert(id);
                self.set(&format!("deals_{}", element(project, id)), 1.0);
            }
            code::ATTACK_SPEED => self.add("attack_speed", value),
            code::ATTACK_TIMES => self.add("extra_attacks", value),
            code::EXTRA_ACTION if value >= 1.0 => self.add("extra_actions", 1.0),
            code::EXTRA_ACTION if value > 0.0 => self.leave_out("a chance of an extra action"),
            code::DEBUFF_RATE | code::STATE_RATE | code::STATE_RESIST | code::ATTACK_STATE
                if !project.has_moves =>
            {
                self.leave_out("states");
            }
            code::DEBUFF_RATE if id < PARAMS.len() => {
                self.multiply(&format!("weakens_{}", PARAMS[id]), value)
            }
            code::STATE_RATE => self.multiply(&format!("catches_{}", project.state_label(id)), value),
            code::STATE_RESIST => {
                self.set(&format!("resists_{}", project.state_label(id)), 1.0);
                if id == DEATH {
                    self.leave_out("immortality");
                }
            }
            code::ATTACK_STATE => {
                self.attack_states.insert(id);
                self.add(&format!("inflicts_{}", project.state_label(id)), value);
            }
            code::SPECIAL_FLAG if id == GUARD_FLAG && project.has_moves => self.set("guards", 1.0),
            code::ADD_SKILL_TYPE..=code::SEAL_SKILL => {
                let verb = ["has_type", "seals_type", "has_skill", "seals_skill"]
                    [(code - code::ADD_SKILL_TYPE) as usize];
                self.set(&format!("{verb}{id}"), 1.0);
                self.skills.extend((code == code::ADD_SKILL).then_some(id));
                if !project.has_moves {
                    self.leave_out("skills");
                }
            }
            code::SPECIAL_FLAG => self.leave_out("special flags"),
            code::PARTY_ABILITY => self.leave_out("party abilities"),
            // These change nothing in a fight, or depend on who has them.
            code::EXTRA_ACTION | code::COLLAPSE | code::ATTACK_SKILL => {}
            code::WEAPON_TYPE..=code::SLOT_TYPE => {}
            _ => self.leave_out(&format!("trait {code}")),
        }
    }

    pub fn add(&mut self, name: &str, value: f64) {
        self.set(name, self.sum(name) + value);
    }

    pub fn set(&mut self, name: &str, value: f64) {
        self.sums.insert(name.into(), value);
    }

    fn multiply(&mut self, name: &str, value: f64) {
        self.rates.insert(name.into(), self.rate(name) * value);
    }

    pub fn leave_out(&mut self, effect: &str) {
        self.left_out.insert(printable(effect).into());
    }

    pub fn heed_note(&mut self, note: &str) {
        if has_tags(note) {
            self.leave_out("note tags");
        }
    }

    pub fn sum(&self, name: &str) -> f64 {
        self.sums.get(name).copied().unwrap_or(0.0)
    }

    pub fn rate(&self, name: &str) -> f64 {
        self.rates.get(name).copied().unwrap_or(1.0)
    }

    /// The value of an actor's or an enemy's stat of either sort.
    pub fn value(&self, name: &str) -> f64 {
        let is_rate = match name.split('_').collect_vec()[..] {
            ["takes" | "catches" | "weakens", _] => true,
            [param, "rate"] => PARAMS.contains(&param),
            _ => MULTIPLIED.contains(&name),
        };
        if is_rate { self.rate(name) } else { self.sum(name) }
    }

    /// Restates an item's rates as stats that add up.
    pub fn put_in_slot(&mut self, slot: usize) {
        for (name, rate) in &self.rates {
            self.sums.insert(slot_rate(name, slot), rate - 1.0);
        }
    }

    pub fn changes_a_fight(&self) -> bool {
        let idle = ["mrf", "cnt", "tgr", "fdr", "exr"];
        let rates = self.rates.iter().filter(|(_, rate)| **rate != 1.0).map(|(name, _)| name.as_str());
        self.names().chain(rates).any(|name| !idle.contains(&name))
    }

    /// The names of the stats that add something.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sums.iter().filter(|(_, value)| **value != 0.0).map(|(name, _)| name.as_str())
    }

    /// What an item in `slot` changes that is not among the stats `read`, such as `mat +15`.
    pub fn unread(&self, slot: usize, read: &BTreeSet<String>) -> Vec<String> {
        let mut unread = Vec::new();
        // Max hp counts as hp, and the effects have words of their own.
        for name in PARAMS[1..].iter().chain(&SUMMED) {
            let value = self.sum(name);
            if value != 0.0 && !read.contains(*name) && EFFECTS.iter().all(|(effect, _)| effect != name) {
                unread.push(format!("{name} {}{}", if value > 0.0 { "+" } else { "" }, shown(value)));
            }
        }
        unread.extend(self.shown_rates(|name| name == "mhp_rate" || !read.contains(&slot_rate(name, slot))));
        unread
    }

    /// Such as `mhp_rate 150%`.
    pub fn shown_rates(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let wanted = self.rates.iter().filter(|(name, rate)| **rate != 1.0 && is_wanted(name));
        wanted.map(|(name, rate)| format!("{name} {}%", shown(100.0 * rate))).collect()
    }
}

pub fn shown(value: f64) -> String {
    decimal(value).map_or(value.to_string(), |exact| exact.to_string())
}
