//! Searching a shop for a battle, where there is no staircase along hp and each fighter costs a solution.
//!
//! A shop with few enough classes is a [`List`], in which whole groups are ruled out by one bound. A larger
//! one needs directions, and is walked by the pruned search. Either way each boss hp is a question of its own.

mod first;
mod hunt;
mod list;

pub use first::First;
pub use list::List;
