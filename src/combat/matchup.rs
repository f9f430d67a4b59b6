//! Who fights whom.

use crate::game::{Foe, Stats};

/// Everything about a fight but the loadout and the boss's hp.
#[derive(Debug, Clone, PartialEq)]
pub struct Matchup {
    /// Before any items.
    pub player: Stats,
    /// In an encounter, the last foe's.
    pub boss: Stats,
    /// Empty unless it is an encounter.
    pub foes: Vec<Foe>,
}
