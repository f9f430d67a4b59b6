//! Fights. A search holds a [`Fighter`] that it cannot look into, and asks an [`Arena`] whether it wins,
//! what its chance is, and how the fight ends.

mod arena;
pub mod duel;
mod ending;
mod matchup;
mod memo;
mod opening;

pub use arena::{Arena, Fighter};
pub use duel::{Account, Hits, Log};
pub use ending::{Ending, Figure};
pub use matchup::Matchup;
pub use opening::Opening;
