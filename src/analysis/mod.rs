//! Typed answers to whole questions, with no formatting.

mod lineup;

pub use lineup::{Line, Lineup};
