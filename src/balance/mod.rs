//! What a whole sweep says about a shop: the Pareto front, each item's worth, and the effect of a patch.

mod choices;
mod curve;
mod diff;
mod frontier;
mod items;

pub use diff::{Changes, Diff};
pub use frontier::frontier_table;
pub use items::{ItemRow, Verdict, item_rows, item_table};
