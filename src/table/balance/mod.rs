//! The tables about a whole game.

mod advice;
mod diff;

pub use advice::{check_table, tune_table};
pub use diff::Diff;
