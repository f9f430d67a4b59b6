//! A plan as a person is told it: as rules and in words, or as the move at every state.

mod states;
mod words;

pub use states::{Decision, Situation, StatePlan};

use crate::combat::Chance;
use crate::game::Tactic;

/// Rows of tactics, and what following them wins.
#[derive(Debug, Clone, Default)]
pub struct Advice {
    pub rows: Vec<Tactic>,
    pub chance: Chance,
}

impl Advice {
    /// The search for rules that tell the best play stops this near to its chance.
    pub const NEAR_ENOUGH: f64 = 0.002;
}
