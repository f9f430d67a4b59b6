//! Every value that a formula with dice can have, with its odds.

pub mod fixed_parts;
mod pool;
pub mod rolled;
pub mod runs;
