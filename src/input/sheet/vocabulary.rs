//! What a game's rules want from its sheets: the stats that they name, and the columns that they test.

use super::filter::Condition;
use crate::formula::{Formula, PRICE};
use crate::game::{ARMOR, DAMAGE, HP, Role, Rules, Side, Stats, names_read};
use std::collections::BTreeSet;

/// Stats for the rows that pass a test.
#[derive(Debug, Clone)]
pub struct Trait {
    pub filter: Vec<Condition>,
    pub add: Stats,
}

#[derive(Debug, Clone)]
pub struct Vocabulary {
    /// The stats that are read of each side, without hp and the stage.
    pub player: BTreeSet<String>,
    pub boss: BTreeSet<String>,
    /// Those of the boss's that are counters, which start at 0 if nothing gives them.
    pub boss_counters: BTreeSet<String>,
    pub stage: Option<String>,
    pub exclusive: Option<String>,
    pub traits: Vec<Trait>,
    /// Whether the fight reads nothing but damage and armor, so that a sheet without them is a mistake.
    pub is_classic: bool,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self::new(&Rules::default(), None, Vec::new())
    }
}

impl Vocabulary {
    pub fn new(rules: &Rules, score: Option<&Formula>, traits: Vec<Trait>) -> Self {
        let is_classic = rules.is_classic()
            && score
                .iter()
                .flat_map(|score| score.reads())
                .all(|read| [DAMAGE, ARMOR, HP, PRICE].contains(&&*read.name));
        let names = |side| {
            let classic = [DAMAGE, ARMOR].into_iter().filter(|_| is_classic);
            let read = names_read(rules.roles().chain(score.map(Role::of_player)), side);
            read.into_iter()
                .chain(classic)
                .filter(|name| ![HP, PRICE].contains(name))
                .map(String::from)
                .collect()
        };
        Self {
            player: names(Side::Player),
            boss: names(Side::Boss),
            boss_counters: rules.counters(Side::Boss).into_iter().map(String::from).collect(),
            stage: rules.stage.clone(),
            exclusive: rules.exclusive.clone(),
            traits,
            is_classic,
        }
    }

    /// For a roster that two games share.
    pub fn with(mut self, other: &Self) -> Self {
        self.player.extend(other.player.iter().cloned());
        self.boss.extend(other.boss.iter().chain(&other.stage).cloned());
        self.boss_counters.extend(other.boss_counters.iter().cloned());
        self
    }

    /// The stats that every boss should have.
    pub fn boss_needs(&self) -> impl Iterator<Item = &String> {
        self.boss.difference(&self.boss_counters)
    }

    /// Every stat that is read, but for damage and armor.
    pub fn named(&self) -> impl Iterator<Item = &String> + Clone {
        self.player
            .union(&self.boss)
            .chain(&self.stage)
            .filter(|name| ![DAMAGE, ARMOR].contains(&name.as_str()))
    }
}
