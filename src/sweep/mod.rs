//! The sweeps, and the ordered parallel pipeline that runs them.

mod bosses;
mod lineup;
mod listed;
mod loadouts;
mod pipeline;
mod potion_columns;
mod potions;
mod shard;
mod source;

pub use bosses::{BossSweep, Name};
pub use lineup::{Line, Lineup};
pub use listed::Listed;
pub use loadouts::LoadoutList;
pub use pipeline::{Progress, Silent, in_order};
pub use potion_columns::plan_table;
pub use potions::PotionSweep;
pub use shard::{Shard, pieces};
pub use source::{Rows, Table, cost_kind, count_rows, write_table};
