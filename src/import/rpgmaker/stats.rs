//! Parameters and traits as named stats.

use super::data::Trait;
use super::project::Project;
use std::collections::{BTreeMap, BTreeSet};

/// The engine's own names, in the order of their ids.
pub const PARAMS: [&str; 8] = ["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"];
pub const SUMMED: [&str; 10] = ["hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg"];
pub const MULTIPLIED: [&str; 10] = ["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"];
const FLAGS: [&str; 4] = ["fights_alone", "guards", "covers", "keeps_tp"];
const SKILL_TRAITS: [&str; 4] = ["has_type", "seals_type", "has_skill", "seals_skill"];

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
    pub const PARTY_ABILITY: u32 = 64;
}

/// What an actor, an enemy, an item or a state brings to a fight.
#[derive(Clone, Default)]
pub struct Stats {
    pub sums: BTreeMap<String, f64>,
    pub rates: BTreeMap<String, f64>,
    /// The code and the id of each trait.
    traits: BTreeSet<(u32, usize)>,
    /// What is not modelled.
    pub left_out: BTreeSet<String>,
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

impl Stats {
    pub fn new<'a>(project: &Project, traits: impl IntoIterator<Item = &'a Trait>, note: &str) -> Self {
        let mut stats = Self::default();
        traits.into_iter().for_each(|one| stats.take(project, one));
        if project.heeds(note) {
            stats.leave_out("note tags");
        }
        if stats.sum("fights_alone") > 0.0 {
            stats.leave_out("auto battle");
        }
        stats
    }

    fn take(&mut self, project: &Project, &Trait { code, data_id: id, value }: &Trait) {
        let value = value.unwrap_or(0.0);
        self.traits.insert((code, id));
        match code {
            code::ELEMENT_RATE => self.multiply(&format!("takes_{}", project.element_label(id)), value),
            code::DEBUFF_RATE if id < PARAMS.len() => {
                self.multiply(&format!("weakens_{}", PARAMS[id]), value)
            }
            code::STATE_RATE => self.multiply(&format!("catches_{}", project.state_label(id)), value),
            code::STATE_RESIST => self.set(&format!("resists_{}", project.state_label(id)), 1.0),
            code::PARAM_RATE if id < PARAMS.len() => self.multiply(&format!("{}_rate", PARAMS[id]), value),
            code::SUMMED if id < SUMMED.len() => self.add(SUMMED[id], value),
            code::MULTIPLIED if id < MULTIPLIED.len() => self.multiply(MULTIPLIED[id], value),
            code::ATTACK_ELEMENT => self.set(&format!("deals_{}", project.element_label(id)), 1.0),
            code::ATTACK_STATE => {
                self.add(&format!("inflicts_{}", project.state_label(id)), value);
                self.add(&format!("tries_{}", project.state_label(id)), 1.0);
            }
            code::ATTACK_SPEED => self.add("attack_speed", value),
            code::ATTACK_TIMES => self.add("extra_attacks", value),
            code::ATTACK_SKILL => self.set(&format!("attacks_with{id}"), 1.0),
            code::ADD_SKILL_TYPE..=code::SEAL_SKILL => {
                self.set(&format!("{}{id}", SKILL_TRAITS[(code - code::ADD_SKILL_TYPE) as usize]), 1.0);
            }
            code::EXTRA_ACTION if value >= 1.0 => self.add("extra_actions", 1.0),
            code::EXTRA_ACTION => {
                self.add("action_odds", value);
                self.add("action_tries", 1.0);
            }
            code::SPECIAL_FLAG if id < FLAGS.len() => self.set(FLAGS[id], 1.0),
            // These change nothing in a fight.
            code::WEAPON_TYPE..=code::SLOT_TYPE | code::SPECIAL_FLAG..=code::PARTY_ABILITY => {}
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

    pub fn teach(&mut self, skill: usize) {
        self.traits.insert((code::ADD_SKILL, skill));
        self.set(&format!("has_skill{skill}"), 1.0);
    }

    pub fn leave_out(&mut self, what: &str) {
        self.left_out.insert(what.into());
    }

    /// Max hp and max mp are fixed before a fight, by sums alone. So items and states cannot scale them.
    pub fn leave_out_pool_rates(&mut self) {
        for (rate, words) in [("mhp_rate", "a rate on max hp"), ("mmp_rate", "a rate on max mp")] {
            if self.rates.remove(rate).is_some_and(|rate| rate != 1.0) {
                self.leave_out(words);
            }
        }
    }

    /// The ids in its traits of one code.
    pub fn ids(&self, code: u32) -> impl Iterator<Item = usize> {
        self.traits.range((code, 0)..=(code, usize::MAX)).map(|(_, id)| *id)
    }

    pub fn has(&self, code: u32, id: usize) -> bool {
        self.traits.contains(&(code, id))
    }

    pub fn sum(&self, name: &str) -> f64 {
        self.sums.get(name).copied().unwrap_or(0.0)
    }

    pub fn rate(&self, name: &str) -> f64 {
        self.rates.get(name).copied().unwrap_or(1.0)
    }

    /// The value of an actor's or an enemy's stat of either sort.
    pub fn value(&self, name: &str) -> f64 {
        let is_rate = match name.split_once('_') {
            Some(("takes" | "catches" | "weakens", label)) => !label.contains('_'),
            Some((param, "rate")) => PARAMS.contains(&param),
            _ => MULTIPLIED.contains(&name),
        };
        if is_rate { self.rate(name) } else { self.sum(name) }
    }
}
