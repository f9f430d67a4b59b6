//! One boss, a grid of them, or a roster.

use super::{Range, Stats, checked_boss_hp, checked_stat};
use crate::error::Result;

/// One opponent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Boss {
    pub(crate) hp: i64,
    pub(crate) damage: i64,
    pub(crate) armor: i64,
}

impl Boss {
    /// Fails if `hp` is below 1, or a stat is past its limit.
    pub fn new(hp: i64, damage: i64, armor: i64) -> Result<Self> {
        Ok(Self { hp: checked_boss_hp(hp)?, damage: checked_stat(damage)?, armor: checked_stat(armor)? })
    }
}

/// Every combination of three ranges.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub hp: Range,
    pub damage: Range,
    pub armor: Range,
}

impl Default for Grid {
    fn default() -> Self {
        Self { hp: Range::span(1, 150), damage: Range::span(1, 12), armor: Range::span(0, 5) }
    }
}

impl From<Boss> for Grid {
    fn from(boss: Boss) -> Self {
        Self {
            hp: Range::single(boss.hp),
            damage: Range::single(boss.damage),
            armor: Range::single(boss.armor),
        }
    }
}

/// A named boss, and whatever its row says of the player's level.
#[derive(Debug, Clone, PartialEq)]
pub struct RosterRow {
    pub name: String,
    pub boss: Boss,
    pub player_hp: Option<i64>,
    pub player_damage: Option<i64>,
    pub player_armor: Option<i64>,
}

impl RosterRow {
    pub fn player(&self, base: Stats) -> Stats {
        Stats {
            hp: self.player_hp.unwrap_or(base.hp),
            damage: self.player_damage.unwrap_or(base.damage),
            armor: self.player_armor.unwrap_or(base.armor),
        }
    }
}

/// The bosses of a sweep: a grid of ranges, or a roster.
///
/// The default is hp `1..150`, damage `1..12` and armor `0..5`.
#[derive(Debug, Clone, Default)]
pub struct Bosses {
    pub(crate) grid: Grid,
    /// Swept in place of the grid.
    pub(crate) roster: Option<Vec<RosterRow>>,
    /// Swept in place of the game's own player hp.
    pub(crate) player_hp: Option<Range>,
}

impl Bosses {
    pub(crate) fn of_grid(grid: Grid) -> Self {
        Self { grid, ..Self::default() }
    }

    pub(crate) fn of_roster(rows: Vec<RosterRow>) -> Self {
        Self { roster: Some(rows), ..Self::default() }
    }
}
