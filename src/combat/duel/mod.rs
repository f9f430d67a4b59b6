//! One duel: fixed or with chance, in closed form or turn by turn.
//!
//! A loadout has an [`Attack`], the damage of its turn, and a [`Defence`], how many turns it lives to
//! take. Against one kind of boss it beats exactly those with hp up to some number: its *reach*. With
//! chance the damage that it deals before it falls is random, and the reach is a quantile of that. So
//! all that a search asks of an [`Evaluator`] is how far this attack and this defence reach.

mod account;
mod evaluator;
mod fighter;
mod fixed;
mod odds;
mod replay;
mod rough;
mod striker;
#[cfg(test)]
mod tests;

pub use account::{Account, Hits, Log};
pub use evaluator::Evaluator;
pub use fighter::{Attack, Defence, Fighter, Guard};
pub use fixed::reach as reach_without_chance;
pub use odds::total_of_strikes;
pub use rough::{Grain, Lean};
