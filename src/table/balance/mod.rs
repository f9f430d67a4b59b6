//! The tables about a whole game.

mod campaign;
mod check;
mod diff;
mod moves;
mod plain;
mod tune;

pub use campaign::campaign_table;
pub use check::check_table;
pub use diff::Diff;
pub use moves::moves_table;
pub use tune::tune_table;
