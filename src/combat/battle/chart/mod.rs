//! A battle with chance as a graph of *planes*.
//!
//! A node is a place and a value for each counter, and stands for every pair of the player's hp and the
//! front foe's. What happens there is a few [`Shape`]s: shifts across the plane, with their odds. Nodes
//! that must have equal values share a plane, and planes that lead to each other form a group.

mod explore;
mod loom;
mod merge;
mod rank;
mod shape;
mod weave;

pub use explore::{Choice, Explorer, NOWHERE, PASS};
pub use loom::Loom;
pub use merge::Chart;
pub use shape::{Area, BOSS, Map, PLAYER, Span, Term, To};
