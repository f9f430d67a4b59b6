//! Typed answers as columns, a file for each table; the formats; and safe replacement of files.

mod balance;
mod basis;
mod bosses;
mod builds;
mod format;
mod items;
mod kinds;
mod listed;
mod loadouts;
mod names;
mod potions;
#[cfg(feature = "cli")]
mod replace;
mod source;
mod tactics;
mod value;

pub use balance::*;
pub use basis::BasisColumn;
pub use bosses::{BossLayout, BossSweep, GivenSweep, Sweep, Variants, answered_bosses};
pub use builds::{best_table, frontier_table};
pub use format::{Cell, Column, Columns, Format, Kind, Series, Style, Texts};
pub use items::{items_table, needs_price_trials};
pub use listed::Listed;
pub use loadouts::{LoadoutList, party_loadouts};
pub use potions::{PotionSweep, plan_table};
#[cfg(feature = "cli")]
pub use replace::{Output, abandon_outputs, refuse_input};
pub use source::{
    Array, ArrayValues, Decimals, Rows, Source, Table, TakeBatch, batch_rows, count_rows, visit_rows,
    write_table,
};
pub use tactics::{rules_table, states_table};
pub use value::{Row, Value, Visit};
