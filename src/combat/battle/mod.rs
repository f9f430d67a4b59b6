//! A battle: a fight with choices and a memory, and its best play.
//!
//! [`script`] works a loadout's fixed stats into the rules, and [`cast`] says whose turn is next. [`chart`] lays out what
//! can happen and [`planes`] works out every state's chance. The [`arena`] decides which of those solutions
//! a question needs, and [`plan`] tells how the best play goes.

mod arena;
mod cast;
mod chart;
mod circles;
mod known;
mod plan;
mod planes;
mod script;
mod troupe;

pub use arena::Arena;
pub use circles::{Circles, Links};
pub use troupe::{Family, Fighter};
