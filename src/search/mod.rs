//! Finding the loadouts that matter without listing them.
//!
//! Each [`Strategy`](strategy::Strategy) has a folder. A [`SearchPlan`] chooses between them for some bosses, and each
//! thread asks its questions through a [`Searcher`], which hides the choice and says what its answers rest on.

mod bounded;
mod budget;
mod directions;
mod effort;
mod forecast;
mod full;
mod goal;
mod grouped;
mod plan;
mod pruned;
mod refusal;
mod score;
mod searcher;
mod shop;
mod simulated;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use directions::Directions;
pub use goal::{Bar, Entrant, Goal, Pick, Ranking, Standing, Step, Wish};
pub use plan::{Needs, SearchPlan};
pub use pruned::{Branch, Choice, Curve, NO_WIN, each_choice};
pub use score::best_by_formula;
pub use searcher::{Figures, Searcher, Setting};
pub use shop::enumerate::{Decision, decisions};
pub use shop::legality::Legality;
pub use shop::loadout::{Catalog, Loadout};
pub use shop::racks::Racks;
#[cfg(feature = "page")]
pub use shop::reading::STARTING_GEAR;
pub use solver::Solver;
