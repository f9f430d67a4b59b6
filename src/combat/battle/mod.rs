//! A battle: a fight with choices and a memory, and its best play.
//!
//! [`script`] works a loadout's fixed stats into the rules, and [`cast`] says whose turn is next. With no
//! rolls, [`sure`] plays states one by one and [`route`] searches them. With rolls, [`chart`] lays out what
//! can happen and [`planes`] works out every state's chance. The [`arena`] decides which of those solutions
//! a question needs, and [`plan`] tells how the best play goes.

mod arena;
mod cast;
mod chart;
mod circles;
mod excess;
mod known;
mod plan;
mod planes;
mod route;
mod script;
mod sure;
mod troupe;

pub use arena::Arena;
pub use plan::{Conduct, Decision, Happening, LogLine, Situation, Tactics, Tale};
pub use troupe::{Family, Fighter};
