//! Finding the loadouts that matter without listing them.
//!
//! The [`full`] search folds a shop into classes of equal totals, and can count. The [`pruned`] search
//! skips whatever a better loadout covers, and scales further. Past that, the [`bounded`] one samples the shop
//! and proves a floor. A [`Plan`] chooses between them for some bosses,
//! and each thread asks its questions through a [`Searcher`], which hides the choice.

mod bounded;
#[cfg(test)]
mod chance_tests;
mod choices;
mod directions;
mod effort;
mod enumerate;
mod full;
mod goal;
mod kits;
mod legality;
mod loadout;
mod offer;
mod pick;
mod plan;
mod pruned;
mod refusal;
mod score;
mod searcher;
mod searcher_battles;
mod searcher_bounded;
mod solver;
mod stock;
mod tally;
#[cfg(test)]
mod tests;

pub use choices::{Choice, each_choice};
pub use directions::Directions;
pub use enumerate::{Decision, decisions};
pub use goal::{Bar, Entrant, Goal, Ranking};
pub use legality::Legality;
pub use loadout::{Catalog, Loadout};
pub use pick::{Pick, Step};
pub use plan::{Needs, Plan};
pub use pruned::{Curve, NO_WIN};
pub use score::best_by_formula;
pub use searcher::{Searcher, Setting};
pub use solver::Solver;
