//! One boss, a grid of them, or a roster.

use super::stats::{ARMOR, DAMAGE, HP, checked_name};
use super::{Decimal, Range, Stat, Stats, checked_boss_hp, checked_stat};
use crate::error::{Result, bail};
use crate::formula::stat_name;
use crate::words::{grouped, listed};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

/// An opponent with the classic three stats. An [`Enemy`] has any.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Boss {
    hp: i64,
    damage: i64,
    armor: i64,
}

impl Boss {
    /// Fails if `hp` is below 1, or a stat is past its limit.
    pub fn new(hp: i64, damage: i64, armor: i64) -> Result<Self> {
        Ok(Self { hp: checked_boss_hp(hp)?, damage: checked_stat(damage)?, armor: checked_stat(armor)? })
    }

    /// Its hit points.
    pub fn hp(self) -> i64 {
        self.hp
    }

    /// Its damage.
    pub fn damage(self) -> i64 {
        self.damage
    }

    /// Its armor.
    pub fn armor(self) -> i64 {
        self.armor
    }
}

/// A boss with a name and any stats, as on a roster.
///
/// ```
/// let ogre = lootsweep::Enemy::new("Ogre", 59)?.with_stat("weapon", "2d8+4")?.with_stat("AC", 11)?;
/// assert_eq!(ogre.stat("ac").map(|ac| ac.number()), Some(11.into()));
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Enemy {
    pub(crate) name: String,
    pub(crate) hp: i64,
    pub(crate) stats: Stats,
    /// The player's level for this fight: these replace the game's base stats.
    pub(crate) player: Stats,
}

impl Enemy {
    /// Fails if `hp` is below 1 or past its limit.
    pub fn new(name: impl Into<String>, hp: i64) -> Result<Self> {
        Ok(Self {
            name: name.into(),
            hp: checked_boss_hp(hp)?,
            stats: Stats::default(),
            player: Stats::default(),
        })
    }

    /// The same boss with a stat, whose value is anything that a [`Stat`] can be read from.
    pub fn with_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        if checked_name(name)? == HP {
            bail!("a boss's hp is not one of its named stats; give it apart");
        }
        self.stats.set_written(name, &value.to_string())?;
        Ok(self)
    }

    /// The same boss, met by a player with this base stat in place of the game's.
    pub fn with_player_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        self.player.set_written(name, &value.to_string())?;
        Ok(self)
    }

    /// Its name, which is empty for a boss from a grid.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its hit points.
    pub fn hp(&self) -> i64 {
        self.hp
    }

    /// `None` if the boss lacks the stat, which formulas read as zero.
    pub fn stat(&self, name: &str) -> Option<&Stat> {
        self.stats.given(&stat_name(name))
    }
}

impl From<Boss> for Enemy {
    fn from(Boss { hp, damage, armor }: Boss) -> Self {
        let mut stats = Stats::default();
        stats.set(DAMAGE, Stat::whole(damage));
        stats.set(ARMOR, Stat::whole(armor));
        Self { name: String::new(), hp, stats, player: Stats::default() }
    }
}

/// The values of one stat in a grid: never empty, ascending, without repeats.
#[derive(Debug, Clone, PartialEq)]
pub enum Axis {
    /// In millionths.
    Numbers(Range),
    /// At least one has dice.
    Listed(Vec<Stat>),
}

impl Axis {
    pub fn of_wholes(range: &Range) -> Self {
        Self::Numbers(range.scaled(Decimal::ONE.micros()))
    }

    pub fn single(value: &Stat) -> Self {
        if value.has_dice() {
            Self::Listed(vec![value.clone()])
        } else {
            Self::Numbers(Range::single(value.number.micros()))
        }
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Numbers(range) => range.len(),
            Self::Listed(values) => values.len() as u64,
        }
    }

    pub fn value(&self, index: u64) -> Stat {
        match self {
            Self::Numbers(range) => Stat::of_micros(range.value(index)),
            Self::Listed(values) => values[index as usize].clone(),
        }
    }

    /// At most `most` evenly spread values, from the first.
    pub fn thinned(&self, most: u64) -> Self {
        match self {
            Self::Numbers(range) => Self::Numbers(range.thinned(most)),
            Self::Listed(values) => {
                Self::Listed(values.iter().step_by(self.len().div_ceil(most) as usize).cloned().collect())
            }
        }
    }

    /// Values that between them show the axis's extremes, its dice and its decimal places.
    pub fn samples(&self) -> Vec<Stat> {
        match self {
            Self::Listed(values) => values.clone(),
            Self::Numbers(range) => range
                .strides(0..range.len())
                .flat_map(|stride| [stride.first, stride.value(1.min(stride.count - 1)), stride.last()])
                .map(Stat::of_micros)
                .collect(),
        }
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Numbers(range) => range.in_words_as(|micros| grouped(Decimal::from_micros(micros))),
            Self::Listed(values) => listed(values, 6),
        }
    }
}

/// Every combination of hp and the other stats. The default has damage and armor.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub hp: Range,
    pub stats: BTreeMap<String, Axis>,
}

impl Default for Grid {
    fn default() -> Self {
        let axes = [(DAMAGE, Range::span(1, 12)), (ARMOR, Range::span(0, 5))];
        Self {
            hp: Range::span(1, 150),
            stats: axes.map(|(name, range)| (name.into(), Axis::of_wholes(&range))).into(),
        }
    }
}

/// Named bosses, in order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster {
    pub enemies: Vec<Enemy>,
    /// The stats that its sheet has a column for, filled or not.
    pub columns: BTreeSet<String>,
}

impl Roster {
    pub fn of(enemies: Vec<Enemy>) -> Self {
        Self { enemies, columns: BTreeSet::new() }
    }
}

/// The bosses of a sweep: a grid of ranges, or a roster.
///
/// The default is hp `1..150`, damage `1..12` and armor `0..5`.
#[derive(Debug, Clone, Default)]
pub struct Bosses {
    pub(crate) grid: Grid,
    /// Swept in place of the grid.
    pub(crate) roster: Option<Roster>,
    /// Swept in place of the game's own player hp.
    pub(crate) player_hp: Option<Range>,
}

impl Bosses {
    /// These bosses, in this order.
    pub fn roster(enemies: impl IntoIterator<Item = Enemy>) -> Self {
        Self::of_roster(Roster::of(enemies.into_iter().collect()))
    }

    /// The bosses of a roster; none for a grid.
    pub fn enemies(&self) -> &[Enemy] {
        self.roster.as_ref().map_or(&[], |roster| &roster.enemies)
    }

    pub(crate) fn of_grid(grid: Grid) -> Self {
        Self { grid, ..Self::default() }
    }

    pub(crate) fn of_roster(roster: Roster) -> Self {
        Self { roster: Some(roster), ..Self::default() }
    }

    /// Values that between them show a stat's extremes, its dice and its decimal places.
    pub(crate) fn samples(&self, name: &str) -> Vec<Stat> {
        match &self.roster {
            Some(roster) => roster.enemies.iter().map(|enemy| enemy.stats.get(name).clone()).collect(),
            None => self.grid.stats.get(name).map_or(vec![Stat::default()], Axis::samples),
        }
    }

    /// The same for a base stat of the player, whose own are `base`.
    pub(crate) fn player_samples(&self, name: &str, base: &Stats) -> Vec<Stat> {
        let own = match self.player_hp.as_ref().filter(|_| name == HP) {
            Some(range) => vec![Stat::whole(range.first()), Stat::whole(range.last())],
            None => vec![base.get(name).clone()],
        };
        let levels = self.enemies().iter().filter_map(|enemy| enemy.player.given(name).cloned());
        let is_own_used = self.enemies().is_empty() || levels.clone().count() < self.enemies().len();
        levels.chain(own.into_iter().filter(|_| is_own_used)).collect()
    }
}
