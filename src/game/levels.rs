//! The level table: the player before items, at each level.

use super::{Game, Stat, Stats, checked_stat};
use crate::error::{Result, bail, error, message};
use crate::words::{grouped, listed, quoted};
use std::collections::BTreeMap;
use std::fmt::Display;

pub const LEVEL: &str = "level";
/// In a level table, the total that a level takes. On a foe, what it gives.
pub const EXP: &str = "exp";

/// One row of a level table.
///
/// ```
/// use lootsweep::{Boss, Game, Level, Solver};
///
/// let game = Game::classic().with_levels([Level::new(1).with_stat("hp", 50)?, Level::new(2).with_stat("hp", 100)?])?;
/// let outcome = Solver::new(&game.at_level(2)?)?.fight(Boss::new(100, 8, 2)?)?;
/// assert_eq!(outcome.cheapest_win().unwrap().cost(), 91.into());
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Level {
    pub(crate) number: i64,
    pub(crate) stats: Stats,
    /// Empty for the player, or for every member.
    pub(crate) member: String,
}

impl Level {
    /// A level at which the player has the game's own stats.
    pub fn new(number: i64) -> Self {
        Self { number, stats: Stats::default(), member: String::new() }
    }

    /// The same level, for one member of a party alone.
    #[must_use]
    pub fn for_member(self, name: &str) -> Self {
        Self { member: name.trim().into(), ..self }
    }

    /// The same level with a base stat of the player, whose value is anything that a [`Stat`] can be read from.
    pub fn with_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        self.stats.set_written(name, &value.to_string())?;
        Ok(self)
    }
}

/// Empty in a game with no level table.
#[derive(Debug, Clone, Default)]
pub struct Levels {
    /// The whole player at each level.
    players: BTreeMap<i64, Stats>,
    /// The table as it was written, by member and level. A row for everyone has an empty name.
    rows: BTreeMap<String, BTreeMap<i64, Stats>>,
    /// The level of every fight, whatever a roster says.
    chosen: Option<i64>,
    /// Whether the player was given a level.
    is_stated: bool,
}

impl Levels {
    pub fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    /// Whether nothing but a roster says at which level a fight is.
    pub fn is_open(&self) -> bool {
        !self.is_empty() && self.chosen.is_none() && !self.is_stated
    }

    /// Ascending.
    pub fn numbers(&self) -> impl Iterator<Item = i64> + Clone {
        self.players.keys().copied()
    }

    pub(super) fn state(&mut self) {
        self.is_stated = true;
    }

    pub fn chosen(&self) -> Option<i64> {
        self.chosen
    }

    pub fn players(&self) -> impl Iterator<Item = &Stats> {
        self.players.values()
    }

    /// Those with rows of their own.
    pub(super) fn members(&self) -> impl Iterator<Item = &str> {
        self.rows.keys().map(String::as_str).filter(|name| !name.is_empty())
    }

    pub(super) fn all_rows(&self) -> impl Iterator<Item = &Stats> {
        self.rows.values().flat_map(BTreeMap::values)
    }

    pub(super) fn members_rows(&self) -> impl Iterator<Item = &Stats> + Clone {
        self.rows.iter().filter(|(name, _)| !name.is_empty()).flat_map(|(_, rows)| rows.values())
    }

    /// The row for everyone, and then the member's own. A member with some rows needs them all.
    pub(super) fn rows_of(&self, member: &str, level: &Stat) -> Result<Vec<&Stats>> {
        let own = self.rows.iter().find(|(name, _)| super::is_called(member, name)).map(|(_, rows)| rows);
        if own.is_some_and(|rows| !rows.contains_key(&level.as_whole())) {
            bail!(
                "the level table has no level {level} for {}; add that row, or drop the level for all",
                quoted(member)
            );
        }
        Ok(self.rows.get("").into_iter().chain(own).filter_map(|rows| rows.get(&level.as_whole())).collect())
    }

    pub fn player_at(&self, level: &Stat) -> Result<&Stats> {
        let (Some(first), Some(last)) = (self.numbers().next(), self.numbers().last()) else {
            let error = error!(
                "the game has no level table to find level {level} in; add one, or set the plain stat"
            );
            return Err(error.flags(message!("--levels FILE, or --player-stat level={level}")));
        };
        let is_whole = *level == Stat::whole(level.as_whole());
        self.players.get(&level.as_whole()).filter(|_| is_whole).ok_or_else(|| {
            let known = if last - first + 1 == self.players.len() as i64 {
                format!("{} to {}", grouped(first), grouped(last))
            } else {
                listed(self.numbers(), 20)
            };
            error!("the level table has no level {level}; choose from {known}, or add a row")
        })
    }
}

impl Game {
    /// The same game with a level table. A level's stats replace the player's own, and it gives the stat `level`.
    ///
    /// A fight is at the level of [`Game::at_level`], or else at the boss's [player stat](crate::Enemy::with_player_stat)
    /// `level`, or else at the player's own, or else at the first. A player's stat that is set later holds at every level.
    pub fn with_levels(mut self, levels: impl IntoIterator<Item = Level>) -> Result<Self> {
        if !self.levels.is_empty() {
            bail!("the game already has a level table; give all its levels at once");
        }
        let mut own_level = self.player.given(LEVEL).cloned();
        self.levels.is_stated |= own_level.is_some();
        for Level { number, stats, member } in levels {
            let level = Stat::whole(checked_stat(number)?);
            let player = self.levels.players.entry(number).or_insert_with(|| self.player.clone());
            match stats.given(EXP) {
                _ if member.is_empty() => player.overlay(&stats),
                // A party has one level, so the first member's curve is everyone's.
                Some(exp) if player.given(EXP).is_none() => player.set(EXP, exp.clone()),
                _ => {}
            }
            player.set(LEVEL, level.clone());
            own_level.get_or_insert(level);
            let whose = if member.is_empty() { String::new() } else { format!(" for {}", quoted(&member)) };
            if self.levels.rows.entry(member).or_default().insert(number, stats).is_some() {
                bail!("the level table has level {number} twice{whose}; keep one");
            }
        }
        let Some(level) = own_level.filter(|_| !self.levels.is_empty()) else {
            bail!("the level table has no levels; add one");
        };
        self.player = self.levels.player_at(&level).map_err(|error| error.at("the player's level"))?.clone();
        Ok(self)
    }

    /// The same game with every fight at this level of its table, whatever a roster says.
    pub fn at_level(mut self, level: i64) -> Result<Self> {
        self.player = self.levels.player_at(&Stat::whole(checked_stat(level)?))?.clone();
        self.levels.chosen = Some(level);
        Ok(self)
    }

    /// Sets a base stat at every level. The stat `level` picks a row of the table, if there is one.
    pub(crate) fn set_player_stat(&mut self, name: &str, value: Stat) -> Result<()> {
        self.levels.is_stated |= name == LEVEL;
        for member in &mut self.party.members {
            if name == LEVEL { &mut member.stats } else { &mut member.changes }.set(name, value.clone());
        }
        if name == LEVEL && !self.levels.is_empty() {
            let player = self.levels.player_at(&value)?;
            if self.levels.chosen.is_none() {
                self.player = player.clone();
            }
            return Ok(());
        }
        self.levels.players.values_mut().for_each(|player| player.set(name, value.clone()));
        self.player.set(name, value);
        Ok(())
    }

    /// The player before items in a fight that has stats of its `own`, at `level` whatever those say.
    pub(crate) fn player_with(&self, own: &Stats, level: Option<i64>) -> Result<Stats> {
        let level = level.or(self.levels.chosen).map(Stat::whole).or_else(|| own.given(LEVEL).cloned());
        let mut player = match &level {
            Some(level) if !self.levels.is_empty() => self.levels.player_at(level)?,
            _ => &self.player,
        }
        .clone();
        player.overlay(own);
        if let Some(level) = level {
            player.set(LEVEL, level);
        }
        Ok(player)
    }
}
