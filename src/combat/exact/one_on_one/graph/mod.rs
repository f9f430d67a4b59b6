//! A battle with chance as a graph of *value tables*.
//!
//! A node is a phase and a value for each counter, and stands for every pair of the player's hp and the
//! front foe's. What happens there is a few [`Kernel`]s: shifts across the value table, with their odds. Nodes
//! that must have equal values share a value table, and value tables that lead to each other form a group.

mod builder;
mod cache;
mod explore;
mod kernel;
mod merge;
mod rank;

pub use cache::TransitionCache;
pub use explore::{Choice, Explorer, NOWHERE, PASS, TERMS_PER_NODE};
pub use kernel::{Area, BOSS, HpRange, KernelTerm, Map, PLAYER, To};
pub use merge::StateGraph;
