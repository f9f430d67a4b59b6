//! What can be asked about one loadout's fight, and the answer.

use super::{Chance, Ending};
use crate::error::{Error, error};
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

impl Wanted {
    /// Whether the play must be followed, and not only its chance found.
    pub fn has_means(self) -> bool {
        self.ending || self.spent || self.uses
    }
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
    /// With an ending, for a lone player's battle without rolls.
    pub sure_fight: Option<SureFight>,
}

/// The one way that a battle without rolls goes.
#[derive(Debug, Clone)]
pub struct SureFight {
    /// The player's, by their places in the game.
    pub moves: Vec<usize>,
    pub log: Vec<String>,
    pub is_endless: bool,
}

/// Ends an exact solution that would pass a limit, or its share of work.
pub fn too_large() -> Error {
    error!(Limit: "the battle has too many states to solve exactly; let it be simulated").flags("--odds auto")
}

/// Whether some work is `u64::MAX`, which stands for no limit, or a share of that.
pub fn is_unlimited(work: u64) -> bool {
    work > u64::MAX >> 8
}
