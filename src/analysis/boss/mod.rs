//! Questions about one boss.

mod best;
mod fight;
mod frontier;
mod legality;
mod outcome;
mod tactics;

pub use best::{Ranked, best};
pub use fight::{Fight, Purchase};
pub use frontier::{Point, frontier, frontier_points};
pub use outcome::Outcome;
pub use tactics::BattlePlan;
