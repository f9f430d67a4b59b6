//! A fight of any number of fighters, solved state by state.
//!
//! The [`graph`] has a node for each decision and for each roll. Its strongly connected components are solved from the
//! end of the fight back, which gives the [`values`]. A [`strategy`] then says what the best play comes to on average.

mod forecast;
mod graph;
mod interner;
mod shortest_win;
mod strategy;
mod values;

pub use graph::Graph;
pub use shortest_win::{Playout, ShortestWin};
pub use strategy::Means;
pub use values::Solution;
