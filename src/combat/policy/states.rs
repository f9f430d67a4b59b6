//! The best play of a lone fighter, as the move and the chance at every state that it can come to.

use crate::game::Decimal;

#[derive(Debug, Clone, Copy)]
pub struct Decision {
    /// The player's, and the front foe's.
    pub hp: [i64; 2],
    /// By its place in [`StatePlan::moves`].
    pub action: u8,
    pub chance: Decimal,
}

/// States that differ only in the two hp values.
#[derive(Debug, Clone)]
pub struct Situation {
    /// By side, in the order of [`Rules::counters`](crate::game::Rules::counters).
    pub counters: [Vec<i64>; 2],
    pub goes_first: bool,
    /// In an encounter: the front foe's name, and how the others of its wave stand.
    pub foe: String,
    pub others: String,
    pub decisions: Vec<Decision>,
}

#[derive(Debug, Clone)]
pub struct StatePlan {
    pub moves: Vec<String>,
    pub situations: Vec<Situation>,
}
