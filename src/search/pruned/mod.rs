//! The pruned search, for shops with too many classes to fold.
//!
//! Each half of the slots is folded apart, dropping every part-loadout that an earlier one (by the tie
//! rule) covers in all stats. Each half goes in a k-d tree whose nodes know their earliest member and
//! their range of stats. The two trees are descended together, the earliest pair of nodes first, and a
//! pair is dropped if it would not do even with the best of its stats. So loadouts come out in the
//! order of the tie rule, and the first that wins is the cheapest win. The dearest loss is the mirror image.

mod branch;
mod choices;
mod finds;
mod growth;
mod half;
mod judge;
mod order;
mod sampling;
mod searcher;
mod sieve;
mod space;
mod stairs;
mod tree;
mod waiting;
mod walk;

pub use branch::Branch;
pub use choices::{Choice, each_choice};
pub use judge::{ByFight, Judge, Rating, Region};
pub use order::Order;
pub use sampling::Sampling;
pub use space::Space;
pub use stairs::{Curve, NO_WIN, Stairs};
pub use walk::{Extra, Walker};
