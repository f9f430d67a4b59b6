//! One boss.

use super::stats::{ARMOR, DAMAGE, HP, checked_name};
use super::{Stat, Stats, checked_boss_hp, checked_stat};
use crate::error::{Result, bail};
use crate::formula::stat_name;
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
    /// In an encounter, the last foe's.
    pub(crate) stats: Stats,
    /// These replace the player's base stats in this fight.
    pub(crate) player: Stats,
    /// Empty unless it is an encounter.
    pub(crate) foes: Vec<Foe>,
    /// The cast's name for each foe, or for a lone boss. Empty if its roster has no cast.
    pub(crate) made_of: Vec<String>,
    /// The members that fight it. Empty is all.
    pub(crate) party: Vec<String>,
    /// Its own, for `--loadout '(roster)'`.
    pub(crate) loadout: String,
    /// What its fight has that the game does not model, in its sheet's words.
    pub(crate) left_out: String,
    /// An encounter's own `stats` and `player`, which beat its last foe's.
    pub(crate) own: [Stats; 2],
    /// For a foe that is fought alone: the stats that only encounters give.
    pub(crate) missing: Vec<String>,
}

/// One of the bosses of an encounter.
#[derive(Debug, Clone, PartialEq)]
pub struct Foe {
    /// No other foe of the encounter has it.
    pub name: String,
    /// Its name on the roster.
    pub kind: String,
    /// From 0. A wave comes when the one before has fallen.
    pub wave: usize,
    pub hp: i64,
    pub stats: Stats,
}

impl Enemy {
    /// Fails if `hp` is below 1 or past its limit.
    pub fn new(name: impl Into<String>, hp: i64) -> Result<Self> {
        Ok(Self::unchecked(name.into(), checked_boss_hp(hp)?))
    }

    fn unchecked(name: String, hp: i64) -> Self {
        let (stats, player, foes, made_of, party, loadout, left_out, own, missing) = Default::default();
        Self { name, hp, stats, player, foes, made_of, party, loadout, left_out, own, missing }
    }

    /// The same boss, fought by only these members of the party.
    #[must_use]
    pub fn with_party<S: Into<String>>(self, members: impl IntoIterator<Item = S>) -> Self {
        Self { party: members.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same boss with a stat, whose value is anything that a [`Stat`] can be read from.
    pub fn with_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        self.check_is_lone()?;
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

    /// `None` if the boss lacks the stat, which formulas read as zero, or is an encounter.
    pub fn stat(&self, name: &str) -> Option<&Stat> {
        self.stats.given(&stat_name(name)).filter(|_| !self.is_encounter())
    }
}

impl From<Boss> for Enemy {
    fn from(Boss { hp, damage, armor }: Boss) -> Self {
        let mut stats = Stats::default();
        stats.set(DAMAGE, Stat::whole(damage));
        stats.set(ARMOR, Stat::whole(armor));
        Self { stats, ..Self::unchecked(String::new(), hp) }
    }
}
