//! Typed answers to whole questions, with no formatting.

mod best;
mod bosses;
mod diff;
mod fight;
mod frontier;
mod goals;
mod inventories;
mod items;
mod lineup;
mod verdicts;
mod worth;

pub use best::{Ranked, best};
pub use bosses::{Answer, Answerer, Wanted};
pub use diff::{Change, Changes, Comparison, Pairing, paired};
pub use fight::{Fight, Outcome, Purchase};
pub use frontier::{Point, frontier, frontier_points};
pub use inventories::{InventoryBatch, InventoryJob, InventorySweep, Measure};
pub use items::{ItemFindings, ItemRow};
pub use lineup::{Line, Lineup};
pub use verdicts::{Misfit, Verdict};
