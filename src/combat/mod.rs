//! One duel: fixed or with chance, in closed form or turn by turn.
//!
//! A loadout has an [`Attack`], the damage of its turn, and a [`Defence`], how many turns it lives to
//! take. Against one kind of boss it beats exactly those with hp up to some number: its *reach*. With
//! chance the damage that it deals before it falls is random, and the reach is a quantile of that. So
//! all that a search asks of an [`Arena`] is how far this attack and this defence reach.

mod account;
mod arena;
mod fixed;
mod memo;
mod odds;
mod opening;
mod replay;
#[cfg(test)]
mod tests;

pub use account::{Account, Hits, Log};
pub use arena::Arena;
pub use fixed::reach as reach_without_chance;
pub use opening::Opening;

use crate::formula::Number;
use crate::game::{Decimal, Stats};

/// Everything about a fight but the loadout and the boss's hp.
#[derive(Debug, Clone, PartialEq)]
pub struct Matchup {
    /// Before any items.
    pub player: Stats,
    pub boss: Stats,
}

/// What the player's turn deals: the damage or, with chance, the number of its spread in one arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attack(i64);

/// What the boss's turn deals, as an attack does, and the number of their timing in one arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guard {
    blow: i64,
    timing: u32,
}

/// How long the player lasts: the turns or, with chance, the number of their odds in one arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Defence(i64);

impl Defence {
    /// No hp to begin with: unlike no turns, this loses even if potions would kill the boss.
    pub const DEAD: Self = Self(-1);
    /// The boss cannot hurt the player.
    const ENDLESS: Self = Self(i64::MAX);
}

/// A loadout as one arena sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter {
    pub attack: Attack,
    pub guard: Guard,
    pub hp: i64,
}

/// How the two sides' turns interleave.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Timing {
    /// The player's delay over the boss's.
    pace: Number,
    lead: Lead,
}

/// Who goes first when both are due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Lead {
    Player,
    Boss,
    /// The bits of the odds that it is the player.
    Rolled(u64),
}

impl Timing {
    /// The boss's turns before the player's `turn`-th, if the player goes first and if the boss does.
    fn boss_turns_before(&self, turn: i64) -> [i64; 2] {
        let due = self.pace.times(&turn.into());
        [due.ceil().floor_capped() - 1, due.floor_capped()]
    }
}

/// A number of turns or of hp.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Figure {
    Exact(i64),
    /// Over the fights won, to six places.
    Mean(Decimal),
}

impl Figure {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Exact(whole) => whole as f64,
            Self::Mean(mean) => mean.to_f64(),
        }
    }

    pub fn rounded(self) -> i64 {
        match self {
            Self::Exact(whole) => whole,
            Self::Mean(mean) => mean.to_f64().round() as i64,
        }
    }
}

/// How a duel stands when it is over, or when neither side can hurt the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// The player's turns.
    pub turns: Figure,
    pub hp_left: Figure,
}
