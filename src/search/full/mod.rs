//! The full search. Loadouts with equal totals fight alike, so it keeps one *class* for each total,
//! with its count and its cheapest and dearest member. The classic 660 loadouts are 94 classes.

mod backpointers;
mod bins;
mod classes;
mod endurance;
mod fold;
mod folded;
pub(super) mod forecast;
mod gear;
mod key;
mod scan;

pub use endurance::EnduranceCache;
pub use folded::Folded;
pub use forecast::most_classes;
pub use gear::Gear;
pub use scan::Scan;

use crate::search::shop::tally::{Member, Tally};
