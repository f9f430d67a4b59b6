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
