//! Questions about a whole game: what is wrong with it, what a change does, and what to change.

mod check;
mod diff;
mod tune;

pub use check::{Finding, Flaw, FlawCounts, check};
pub use diff::{Change, Changes, Comparison, Pairing, changed_verdicts, paired};
pub use tune::{Tuned, check_tunable, tune};
