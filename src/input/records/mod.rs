//! A sheet under its header: its columns by meaning, and the rows that count.

pub mod prices;
pub mod rows;
pub mod selection;
pub mod stat_columns;
pub mod summary;
pub mod table;
