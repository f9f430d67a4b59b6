//! Questions about a whole game: what is wrong with it, what a change does, and what to change.

mod campaign;
mod check;
mod diff;
mod edge;
mod moves;
mod opponent;
mod pool;
mod tune;

pub use campaign::{Leg, campaign};
pub use check::{Finding, Flaw, FlawCounts, check};
pub use diff::{Change, Changes, Compared, Comparer, Comparison, changed_verdicts};
pub use moves::{Loadouts, MoveRow, MoveVerdict, moves};
pub use tune::{Tuned, Tuning, check_tunable, tuned_patch};
