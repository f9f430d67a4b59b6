//! Legal purchases: listed one by one, or folded into classes.
//!
//! Loadouts with equal totals fight alike, so a search needs one *class* for each total, with its
//! count and its cheapest and dearest member. The classic 660 loadouts are 94 classes.

mod catalog;
mod classes;
mod enumerate;
mod fold;
mod forecast;
mod gear;
mod ledger;
mod stock;
mod tally;
#[cfg(test)]
pub mod tests;

pub use catalog::{Catalog, Loadout};
pub use classes::Class;
pub use enumerate::{Aisle, aisles};
pub use fold::{Cheapest, Costs, Fold, close_slot, free_items};
pub use gear::Gear;
pub use stock::{Opening, Stock};
pub use tally::{Member, Tally, Weight};
