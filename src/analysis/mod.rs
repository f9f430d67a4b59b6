//! Typed answers to whole questions, with no formatting.

mod inventories;
mod lineup;

pub use inventories::{InventoryBatch, InventoryJob, InventorySweep, Measure};
pub use lineup::{Line, Lineup};
