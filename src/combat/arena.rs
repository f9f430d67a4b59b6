//! The one seam between searching and fighting. Every `boss_hp` here is what is left after any potions.

use super::duel::{self, Account};
use super::{Ending, Matchup};
use crate::error::Result;
use crate::game::{Decimal, Game, Schema};
use std::ops::RangeInclusive;

/// A loadout as one arena sees it. It means nothing to another arena, nor after the next [`Arena::meet`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter(Kind);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Duel(duel::Fighter),
}

impl From<duel::Fighter> for Fighter {
    #[inline]
    fn from(fighter: duel::Fighter) -> Self {
        Self(Kind::Duel(fighter))
    }
}

impl Fighter {
    #[inline]
    fn in_duel(self) -> duel::Fighter {
        match self.0 {
            Kind::Duel(fighter) => fighter,
        }
    }
}

/// One thread's place to fight in.
pub enum Arena<'a> {
    Duel(duel::Arena<'a>),
}

impl<'a> Arena<'a> {
    /// `sweeps_hp` says that many boss hp values will be asked about, which changes only what is fastest.
    pub fn new(game: &'a Game, schema: &'a Schema, has_chance: bool, sweeps_hp: bool) -> Self {
        Self::Duel(duel::Arena::new(game, schema, has_chance, sweeps_hp))
    }

    /// Every other method is about the last matchup met.
    pub fn meet(&mut self, matchup: &Matchup) {
        match self {
            Self::Duel(arena) => arena.meet(matchup),
        }
    }

    #[inline]
    pub fn has_chance(&self) -> bool {
        match self {
            Self::Duel(arena) => arena.has_chance(),
        }
    }

    /// The player, with items that have these totals.
    #[inline]
    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        match self {
            Self::Duel(arena) => arena.fighter(totals).map(Fighter::from),
        }
    }

    /// Whether the chance of a win reaches the game's confidence.
    #[inline]
    pub fn beats(&mut self, fighter: Fighter, boss_hp: i64) -> Result<bool> {
        match self {
            Self::Duel(arena) => arena.beats(fighter.in_duel(), boss_hp),
        }
    }

    /// The chance of a win, to six places.
    #[inline]
    pub fn chance(&mut self, fighter: Fighter, boss_hp: i64) -> Result<Decimal> {
        match self {
            Self::Duel(arena) => arena.chance(fighter.in_duel(), boss_hp),
        }
    }

    /// Whether the chance may be `least` or more. It is quicker than [`Self::chance`], and errs only towards yes.
    #[inline]
    pub fn may_have_chance(&mut self, fighter: Fighter, boss_hp: i64, least: Decimal) -> Result<bool> {
        match self {
            Self::Duel(arena) => arena.may_have_chance(fighter.in_duel(), boss_hp, least),
        }
    }

    /// With chance, the means over the fights won; zero if none is.
    pub fn ending(&mut self, fighter: Fighter, boss_hp: i64) -> Result<Ending> {
        match self {
            Self::Duel(arena) => arena.ending(fighter.in_duel(), boss_hp),
        }
    }

    /// One loadout's fight in full. With chance, the log is worked out only if `wants_log`.
    pub fn account(&mut self, totals: &[i64], boss_hp: i64, wants_log: bool) -> Result<Account> {
        match self {
            Self::Duel(arena) => arena.account(totals, boss_hp, wants_log),
        }
    }
}

/// What only a duel answers, since only there does a loadout beat every hp up to some number.
impl<'a> Arena<'a> {
    /// For the staircases along hp.
    #[inline]
    pub fn duel(&mut self) -> &mut duel::Arena<'a> {
        match self {
            Self::Duel(arena) => arena,
        }
    }

    /// See [`duel::Arena::reach`].
    #[inline]
    pub fn reach(&mut self, fighter: Fighter, window: RangeInclusive<i64>) -> Result<i64> {
        self.duel().reach(fighter.in_duel(), window)
    }

    /// The reach if it is above `least`, and otherwise `least`; `i128::MAX` if there is no most.
    pub fn reach_beyond(&mut self, fighter: Fighter, least: i128) -> Result<i128> {
        self.duel().reach_beyond(fighter.in_duel(), least)
    }
}
