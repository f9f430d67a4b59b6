//! Fights played with drawn luck: measuring a chance, and searching for tactics where the best play is out of reach.
//!
//! Each fight's luck comes from the seed and its own number alone. So rivals meet the same dice, and no answer
//! depends on the threads. A search and a measure never share a stream.

mod coach;
mod critic;
mod edits;
mod fights;
mod fit;
mod interval;
mod lessons;
mod plan;
mod probe;
mod race;
mod survival;
mod tidy;

pub use coach::{Coach, Target};
pub use fights::{Sample, Stream, Tally, log_of_fight, sample, tally};
pub use interval::{Played, measure};
pub use plan::Plan;
pub use probe::Repertoire;
pub use survival::survival;
