//! Who fights whom.

use crate::game::Stats;

/// Everything about a fight but the loadout and the boss's hp.
#[derive(Debug, Clone, PartialEq)]
pub struct Matchup {
    /// Before any items.
    pub player: Stats,
    pub boss: Stats,
}
