//! Exact chances under the best play.

pub mod states;
