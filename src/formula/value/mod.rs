//! Exact numbers: the one value of a formula, and what is left of it once some reads are known.

pub mod draw;
pub mod evaluate;
pub mod number;
mod partial;
