//! The rules of the duel and of the shop, and which stats they read.

use super::battle::BattleRules;
use super::stats::{ARMOR, DAMAGE, HP};
use super::{Decimal, Odds, Stat};
use crate::error::{Error, Result, bail};
use crate::formula::{Formula, PRICE, Purpose, Read, Whose};
use crate::words::quoted;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Player,
    Boss,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Player { Self::Boss } else { Self::Player }
    }

    /// The side that a formula means by `whose`, when this one acts.
    pub fn of(self, whose: Whose) -> Self {
        if whose == Whose::A { self } else { self.other() }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Player { "player" } else { "boss" }
    }
}

/// How a shop is searched. Every exact way gives the same costs, loadouts, chances and ties.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// Keeps the counts of wins and losses where they are wanted and fit, and otherwise takes the faster way.
    #[default]
    Auto,
    /// Folds every class of loadouts, and refuses a shop that has too many.
    Full,
    /// Skips what cannot matter. It counts nothing, and for a battle needs to know which way each stat is [`Better`].
    Pruned,
    /// As [`Search::Auto`] where that fits. For any larger shop it gives the best loadouts that it finds, each with its
    /// exact chance, and a [floor](crate::Outcome::win_floor) below which nothing wins.
    Bounded,
}

impl FromStr for Search {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "full" => Ok(Self::Full),
            "pruned" => Ok(Self::Pruned),
            "bounded" => Ok(Self::Bounded),
            _ => bail!("{} is not a way to search; write auto, full, pruned or bounded", quoted(text)),
        }
    }
}

/// Which way a stat never hurts the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Better {
    /// More of it never hurts.
    More,
    /// Less of it never hurts.
    Less,
}

impl FromStr for Better {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "more" => Ok(Self::More),
            "less" => Ok(Self::Less),
            _ => bail!("{} is not a direction; write more or less", quoted(text)),
        }
    }
}

/// Reads `0.9`, `90` or `90%`.
pub fn parse_confidence(text: &str) -> Result<Decimal> {
    let mut value = text.parse::<Stat>().ok().filter(|_| !text.contains(char::is_alphabetic));
    if value.as_ref().is_some_and(|value| value.number > Decimal::ONE) && !text.contains('%') {
        value = format!("{text}%").parse().ok();
    }
    match value.map(|value| value.number) {
        Some(confidence) if confidence > 0.into() && confidence <= Decimal::ONE => Ok(confidence),
        _ => bail!(
            "{} is not a confidence; write a chance above 0 and up to 1, of at most six places, like 0.9 or 90%",
            quoted(text)
        ),
    }
}

#[derive(Debug, Clone)]
pub struct Rules {
    pub hit: Formula,
    /// `None` when the boss hits by the player's formula.
    pub boss_hit: Option<Formula>,
    pub strikes: Formula,
    pub delay: Formula,
    /// True when the player goes first.
    pub first: Formula,
    pub confidence: Decimal,
    pub allow: Vec<Formula>,
    /// The column that the items' groups came from.
    pub exclusive: Option<String>,
    /// The stat that says from when an item is on sale.
    pub stage: Option<String>,
    pub budget: Option<Formula>,
    pub search: Search,
    pub better: BTreeMap<String, Better>,
    pub battle: BattleRules,
    pub odds: Odds,
    /// What each boss's share of work is multiplied by.
    pub effort: f64,
    /// The half-width of a simulated chance's 99% interval.
    pub margin: f64,
    /// For an answer given in passing: where fights are very long, it may have a wider margin than that.
    pub is_hasty: bool,
    pub seed: u64,
}

impl Default for Rules {
    fn default() -> Self {
        let formula = |text, purpose| Formula::parse(text, purpose).expect("the classic formulas are valid");
        Self {
            hit: formula("max(1, damage - armor)", Purpose::Hit),
            boss_hit: None,
            strikes: formula("1", Purpose::Strikes),
            delay: formula("1", Purpose::Delay),
            first: formula("player", Purpose::First),
            confidence: Decimal::from_micros(900_000),
            allow: Vec::new(),
            exclusive: None,
            stage: None,
            budget: None,
            search: Search::Auto,
            better: BTreeMap::new(),
            battle: BattleRules::default(),
            odds: Odds::Auto,
            effort: 1.0,
            margin: 0.01,
            is_hasty: false,
            seed: 0,
        }
    }
}

/// A formula, and the side that is `a` in it.
#[derive(Debug, Clone, Copy)]
pub struct Role<'a> {
    pub formula: &'a Formula,
    pub actor: Side,
    /// Whether `b` is on the actor's own side.
    pub is_friendly: bool,
}

impl<'a> Role<'a> {
    pub fn of_player(formula: &'a Formula) -> Self {
        Self::of(formula, Side::Player)
    }

    pub fn of(formula: &'a Formula, actor: Side) -> Self {
        Self { formula, actor, is_friendly: false }
    }

    fn of_boss(formula: &'a Formula) -> Self {
        Self::of(formula, Side::Boss)
    }

    pub fn side_of(self, read: &Read) -> Side {
        if self.is_friendly { self.actor } else { self.actor.of(read.whose) }
    }

    pub fn reads_of(self, side: Side) -> impl Iterator<Item = &'a Read> + Clone {
        self.formula.stats_read().filter(move |read| self.side_of(read) == side)
    }
}

/// The names of one side's stats that these formulas read.
pub fn names_read<'a>(roles: impl IntoIterator<Item = Role<'a>>, side: Side) -> BTreeSet<&'a str> {
    roles.into_iter().flat_map(|role| role.reads_of(side)).map(|read| read.name.as_str()).collect()
}

impl Rules {
    pub fn boss_hit(&self) -> &Formula {
        self.boss_hit.as_ref().unwrap_or(&self.hit)
    }

    /// What decides the damage of the player's turn: the hit and the strikes.
    pub fn attack(&self) -> [Role<'_>; 2] {
        [&self.hit, &self.strikes].map(Role::of_player)
    }

    /// What decides, with hp, how many turns the player gets: the boss's hit and strikes, the player's
    /// delay and the boss's, and who goes first.
    pub fn guard(&self) -> [Role<'_>; 5] {
        [
            Role::of_boss(self.boss_hit()),
            Role::of_boss(&self.strikes),
            Role::of_player(&self.delay),
            Role::of_boss(&self.delay),
            Role::of_player(&self.first),
        ]
    }

    /// Every formula that decides a fight.
    pub fn fight(&self) -> impl Iterator<Item = Role<'_>> + Clone {
        let roles: Vec<_> = match self.is_battle() {
            true => self.battle_roles().into_iter().map(|(role, _)| role).collect(),
            false => self.attack().into_iter().chain(self.guard()).collect(),
        };
        roles.into_iter()
    }

    pub fn limits(&self) -> impl Iterator<Item = Role<'_>> + Clone {
        self.allow.iter().map(Role::of_player)
    }

    pub fn roles(&self) -> impl Iterator<Item = Role<'_>> + Clone {
        self.fight().chain(self.limits()).chain(self.budget.iter().map(Role::of_player))
    }

    /// Whether the fight and the limits read only damage, armor and hp.
    pub fn is_classic(&self) -> bool {
        let mut reads = self.fight().chain(self.limits()).flat_map(|role| role.formula.stats_read());
        reads.all(|read| [DAMAGE, ARMOR, HP].contains(&read.name.as_str()))
    }

    /// The boss's stats that tables show, in alphabetical order.
    pub fn boss_columns(&self) -> BTreeSet<&str> {
        let mut names =
            if self.is_classic() { [ARMOR, DAMAGE].into() } else { names_read(self.fight(), Side::Boss) };
        names.remove(HP);
        names
    }

    /// The player's stats that tables show before hp, given one more formula that reads some.
    pub fn player_columns<'a>(&'a self, also: Option<&'a Formula>) -> Vec<&'a str> {
        let mut names =
            names_read(self.fight().chain(self.limits()).chain(also.map(Role::of_player)), Side::Player);
        names.retain(|name| ![HP, PRICE].contains(name));
        if self.is_classic() && names.iter().all(|name| [DAMAGE, ARMOR].contains(name)) {
            return vec![DAMAGE, ARMOR];
        }
        names.into_iter().collect()
    }
}
