//! Hp, damage and armor, and their limits.

use crate::error::{Result, bail};
use crate::limits;
use crate::words::grouped;
use std::{iter::Sum, ops::Add};

/// A fighter's totals, or an item's bonuses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub hp: i64,
    pub damage: i64,
    pub armor: i64,
}

impl Stats {
    /// Hp, damage, armor.
    pub fn listed(self) -> [i64; 3] {
        [self.hp, self.damage, self.armor]
    }

    /// Whether no stat is lower than in `other`.
    pub fn covers(self, other: Self) -> bool {
        self.hp >= other.hp && self.damage >= other.damage && self.armor >= other.armor
    }
}

impl Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hp: self.hp + other.hp, damage: self.damage + other.damage, armor: self.armor + other.armor }
    }
}

impl Sum for Stats {
    fn sum<I: Iterator<Item = Self>>(stats: I) -> Self {
        stats.fold(Self::default(), Add::add)
    }
}

pub fn checked_stat(value: i64) -> Result<i64> {
    if !(-limits::STAT..=limits::STAT).contains(&value) {
        bail!("{value} is too large for a stat; keep it within ±{}", grouped(limits::STAT));
    }
    Ok(value)
}

pub fn checked_boss_hp(value: i64) -> Result<i64> {
    if value < 1 {
        bail!("a boss has at least 1 hp, not {value}; use 1 or more");
    }
    if value > limits::BOSS_HP {
        bail!("{value} is too large for a boss's hp; the limit is {}", grouped(limits::BOSS_HP));
    }
    Ok(value)
}
