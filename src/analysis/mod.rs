//! Typed answers to whole questions, with no formatting.

mod balance;
mod boss;
mod goals;
mod items;
mod lineup;
mod potions;
mod sweep;
mod work;

pub use balance::*;
pub use boss::{BattlePlan, Fight, Outcome, Point, Purchase, Ranked, best, frontier, frontier_points};
pub use goals::{best_chance, cheapest_win, has_win, most_hp};
pub use items::{ItemFindings, ItemRow, Verdict};
pub use lineup::{Line, Lineup};
pub use potions::{InventoryBatch, InventoryJob, InventorySweep, Measure};
pub use sweep::{Answer, Answerer, Asked, Bout, GameAxis, Given, GivenFights, LevelFinder, LevelRun};
