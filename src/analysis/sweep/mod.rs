//! The answers for each of many bosses.

mod answer;
mod answerer;
mod axes;
mod given;
mod levelled;
mod min_level;

pub use answer::{Answer, Asked};
pub use answerer::Answerer;
pub use axes::GameAxis;
pub use given::{Bout, Given, GivenFights};
pub use min_level::{LevelFinder, LevelRun};
