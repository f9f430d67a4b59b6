//! A sheet under its header: its columns by meaning, and the rows that count.

pub mod columns;
mod labels;
mod misfits;
pub mod prices;
mod rows;
pub mod selection;
pub mod stat_columns;
pub mod strays;
pub mod summary;
pub mod table;
pub mod units;
