//! A sheet under its header: its columns by meaning, and the rows that count.

mod accounting;
mod groups;
mod labels;
pub mod lists;
mod misfits;
pub mod prices;
mod rows;
pub mod selection;
pub mod stat_columns;
pub mod strays;
pub mod summary;
pub mod table;
pub mod units;
