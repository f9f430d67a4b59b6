//! The chance of a win under the best play, for every cell of a state graph's value tables.
//!
//! [`solve`] orders the [`group`]s, and [`batch`] works one out by its [`recipe`]. Most of that is
//! [`stencil`]s, which add up whole rows. Cells that depend on each other are a [`cyclic_system`], and what has no
//! closed form there is an [`interval_iteration`].

mod almost_sure;
mod batch;
mod cyclic_system;
mod entry;
mod frame;
mod group;
mod interval_iteration;
mod policy_iteration;
mod recipe;
mod solve;
mod stencil;
mod ways;

pub use almost_sure::{can_mark, certain_wins};
pub use entry::PolicyEntry;
pub use solve::{Aim, Schedule, Solution};
