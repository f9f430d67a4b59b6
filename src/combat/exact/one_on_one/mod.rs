//! The fast path for one fighter against the front foe, as a Markov decision process over both sides' hp at once.
//!
//! [`script`] works a loadout's fixed stats into the rules, and [`layout`] says whose turn is next. [`graph`] lays out what
//! can happen and [`tables`] works out every state's chance. The [`solver`] decides which of those solutions
//! a question needs, and [`policy`] tells how the best play goes.

mod chance_bounds;
mod graph;
mod layout;
mod loadouts;
mod policy;
mod script;
mod solver;
mod tables;

pub use loadouts::{Family, Fighter};
pub use solver::TableSolver;
