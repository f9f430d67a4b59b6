//! What a game's rules want from its sheets: the stats that they name, and the columns that they test.

use super::filter::Condition;
use super::likeness::likeness;
use crate::error::{Result, bail};
use crate::formula::{Formula, PRICE};
use crate::game::{ARMOR, DAMAGE, HP, LEVEL, Role, Rules, SIDES, Side, Stats, names_in, names_read};
use crate::input::text::list::{BETWEEN, spelled};
use crate::words::position_of;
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
    /// Those of the boss's that start at 0 if nothing gives them.
    pub boss_optional: BTreeSet<String>,
    /// Those that a formula really reads: a classic game shows damage and armor in any case.
    pub read: BTreeSet<String>,
    /// Those of either side that a fight changes.
    pub counters: BTreeSet<String>,
    /// Those that the player's attack reads of the player.
    pub attack: BTreeSet<String>,
    /// The boss's that the budget reads.
    pub budget: BTreeSet<String>,
    /// The party's names, and the lists of what is owned at the start. Both are known once the party is read.
    pub members: Vec<String>,
    pub gear: Vec<String>,
    /// Whether foes have rewards to read, and levels the exp that they take.
    pub has_route: bool,
    pub has_levels: bool,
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
        let owned = |names: BTreeSet<&str>| -> BTreeSet<String> {
            names.into_iter().filter(|name| ![HP, PRICE].contains(name)).map(String::from).collect()
        };
        let [player, boss] =
            SIDES.map(|side| owned(names_read(rules.roles().chain(score.map(Role::of_player)), side)));
        let classic = owned([DAMAGE, ARMOR].into_iter().filter(|_| is_classic).collect());
        let [player_counters, boss_counters] =
            SIDES.map(|side| owned(rules.counters(side).into_iter().collect()));
        Self {
            read: &player | &boss,
            counters: &player_counters | &boss_counters,
            boss_optional: &boss_counters | &(&classic - &boss),
            attack: &owned(names_read(rules.attack(), Side::Player)) & &(&player - &player_counters),
            budget: owned(names_read(rules.budget.iter().map(Role::of_player), Side::Boss)),
            player: &player | &classic,
            boss: &boss | &classic,
            members: Vec::new(),
            gear: Vec::new(),
            has_route: false,
            has_levels: false,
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
        self.boss_optional.extend(other.boss_optional.iter().cloned());
        self.budget.extend(other.budget.iter().chain(&other.stage).cloned());
        self
    }

    /// The stat to ask for where nothing gives any that the attack reads.
    pub fn main_attack(&self) -> Option<&str> {
        let stats = self.attack.iter().filter(|name| *name != LEVEL);
        stats.max_by_key(|name| likeness(name, DAMAGE)).map(String::as_str)
    }

    /// Whether an item is in someone's starting gear.
    pub fn is_gear(&self, item: &str) -> bool {
        let is_it = |name: &str| position_of(name, [item].into_iter()).is_some();
        self.gear.iter().any(|list| names_in(list, BETWEEN, is_it).iter().any(|entry| is_it(entry.name)))
    }

    /// The members in a list, as the party spells them. A word such as `all` is none in particular.
    pub fn members_in(&self, list: &str) -> Result<Vec<String>> {
        if !self.has_party() {
            bail!("the game has no party; add one, or drop the names");
        }
        let members = self.members.iter().map(String::as_str);
        let is_everyone =
            |word| position_of(word, ["all", "any", "anyone", "everyone"].into_iter()).is_some();
        if is_everyone(list) && position_of(list, members.clone()).is_none() {
            return Ok(Vec::new());
        }
        spelled(list, members, "the party has no member")
    }

    pub fn has_party(&self) -> bool {
        !self.members.is_empty()
    }

    /// The stats that every boss should have.
    pub fn boss_needs(&self) -> impl Iterator<Item = &String> {
        self.boss.difference(&self.boss_optional)
    }

    /// Every stat that is read, but for damage and armor.
    pub fn named(&self) -> impl Iterator<Item = &String> + Clone {
        self.player
            .union(&self.boss)
            .chain(&self.stage)
            .filter(|name| ![DAMAGE, ARMOR].contains(&name.as_str()))
    }
}
