//! Grouped bounding, for a battle, where there is no staircase along hp and each fighter costs a solution.
//!
//! The shop's classes are one [`List`], in which whole groups are ruled out by one bound. A shop with too many
//! needs directions, and is walked by the pruned search. Either way each boss hp is a question of its own.

mod bounding;
mod list;
mod listing;

pub use list::List;
