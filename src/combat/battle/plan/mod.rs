//! The plan of one fighter: every state that it can come to, and what a person would say of it.

mod habits;
mod occupancy;
mod policy;
mod tactics;
mod tale;
mod worked;

pub use tactics::{Decision, Situation, Tactics};
pub use tale::{Conduct, Happening, LogLine, Tale};
