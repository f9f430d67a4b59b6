//! The chance of a win under the best play, for every cell of a chart's planes.
//!
//! [`solve`] orders the [`group`]s, and [`batch`] works one out by its [`recipe`]. Most of that is
//! [`stencil`]s, which add up whole rows. Cells that depend on each other are a [`tangle`], and what has no
//! closed form there is an [`eddy`].

mod batch;
mod cannot_lose;
mod eddy;
mod frame;
mod group;
mod outright;
mod recipe;
mod solve;
mod stencil;
mod tangle;
mod ways;
mod word;

pub use cannot_lose::{can_mark, certain_wins};
pub use solve::{Aim, Schedule, Solution};
pub use word::Word;
