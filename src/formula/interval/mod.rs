//! What a formula can be over whole ranges of its inputs.

pub mod bounds;
pub mod envelope;
mod slope;
pub mod span;
