//! Who wins: one duel in closed form or turn by turn, and every loadout against a whole line of bosses.
//!
//! Fix the boss's damage and armor. A loadout gets some number of strikes before it dies, so it beats
//! exactly the bosses with hp up to `strikes * hit`: its *reach*. Every answer along the hp axis is
//! therefore a step function of the reaches, a [`Staircase`].

mod bins;
mod endurance;
mod outcome;
mod reach;
mod replay;
mod solver;
mod staircase;
#[cfg(test)]
pub mod tests;

pub use endurance::EnduranceCache;
pub use outcome::{Fight, Outcome};
pub use reach::{Duel, Hits, Matchup, Strikes};
pub use solver::Solver;
pub use staircase::{Staircase, Step};
