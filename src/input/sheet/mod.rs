//! Rows of cells from any format, what the user says about reading them, and the search for their header.

pub mod advice;
pub mod cells;
pub mod column_name;
pub mod field;
pub mod filter;
pub mod format;
pub mod header;
pub mod likeness;
pub mod options;
pub mod vocabulary;
