//! Typed answers to whole questions, with no formatting.

mod answer;
mod balance;
mod best;
mod bosses;
mod budget;
mod doubts;
mod fight;
mod frontier;
mod goals;
mod inventories;
mod items;
mod lineup;
mod min_level;
mod tactics;
mod verdicts;
mod what_ifs;
mod within;
mod worth;

pub use answer::{Answer, Asked};
pub use balance::*;
pub use best::{Ranked, best};
pub use bosses::Answerer;
pub use budget::Budget;
pub use fight::{Fight, Judged, Outcome, Purchase};
pub use frontier::{Point, frontier, frontier_points};
pub use inventories::{InventoryBatch, InventoryJob, InventorySweep, Measure};
pub use items::ItemFindings;
pub use lineup::{Line, Lineup};
pub use min_level::LevelFinder;
pub use verdicts::{ItemRow, Misfit, Verdict};
