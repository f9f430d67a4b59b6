//! Bytes as text, and text as numbers, coins and ranges.

pub mod coins;
pub mod entry;
pub mod fraction;
pub mod lines;
pub mod list;
pub mod notes;
pub mod number;
pub mod range;
pub mod source;
