//! Fights. A search holds a [`Fighter`] that it cannot look into, and asks an [`Arena`] whether it wins,
//! what its chance is, and how the fight ends.

mod arena;
pub mod battle;
mod chance;
pub mod duel;
mod ending;
mod matchup;
mod measure;
mod memo;
mod opening;
mod strikes;
mod venue;

pub use arena::{Account, Arena, Detail, Fighter};
pub use chance::{Basis, Chance};
pub use duel::{Grain, Hits, Lean, Log};
pub use ending::{Ending, Figure};
pub use matchup::Matchup;
pub use measure::{Measured, Wanted};
pub use opening::{BossHp, Opening};
pub use venue::Venue;
