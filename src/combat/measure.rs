//! What can be asked about one loadout's fight, and the answer.

use super::{Chance, Ending};
use crate::game::{Decimal, Tactic};

/// What to work out beside the chance.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Wanted {
    pub ending: bool,
    pub plain: bool,
    pub spent: bool,
    pub uses: bool,
    pub tactics: bool,
}

/// What was not wanted may be missing.
#[derive(Debug, Clone, Default)]
pub struct Measured {
    pub chance: Chance,
    pub unrounded_chance: f64,
    pub is_win: bool,
    /// With chance, the means over the fights won.
    pub ending: Option<Ending>,
    /// When each member always takes its first open move that uses nothing.
    pub plain_chance: Option<Decimal>,
    /// The mean fall of each of [`Game::spent_names`](crate::Game::spent_names) over the fights won, summed over the party.
    pub spent: Vec<Decimal>,
    /// By member of the fight, and then by move of the game: the mean uses in a fight. Exact play is followed while there is hope.
    pub uses: Vec<Vec<f64>>,
    /// The rows behind the chance or, for the best play, rows that come near it. A duel has none.
    pub tactics: Option<Vec<Tactic>>,
}
