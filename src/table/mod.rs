//! Typed answers as columns, a file for each table; the formats; and safe replacement of files.

mod bosses;
mod format;
mod listed;
mod loadouts;
mod potion_columns;
mod potions;
mod replace;
mod source;

pub use bosses::{BossSweep, Name};
pub use format::{Cell, Column, Columns, Format, Kind, Series, Style, Texts};
pub use listed::Listed;
pub use loadouts::LoadoutList;
pub use potion_columns::plan_table;
pub use potions::PotionSweep;
pub use replace::{Output, abandon_outputs, refuse_input};
pub use source::{Rows, Table, cost_kind, count_rows, write_table};
