//! The answers for each of many bosses.

mod answer;
mod answerer;
mod min_level;

pub use answer::{Answer, Asked};
pub use answerer::Answerer;
pub use min_level::{LevelFinder, LevelRun};
