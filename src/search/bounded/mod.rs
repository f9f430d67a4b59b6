//! What can be said of a shop that is too large to search exactly.
//!
//! A Lagrangian relaxation puts a price on each stat. Buying, slot by slot, whatever is cheapest once its stats are taken off at those prices
//! gives a *cut*: a least cost for every total. With damage at 4 gold, a Club of 2 damage for 9 gold and a Sword of 5 for 18:
//!
//! ```text
//! Club 9 - 8 = 1     Sword 18 - 20 = -2     so every loadout costs at least 4 * damage - 2
//! ```
//!
//! A [`BoxSearch`] is branch and bound: it splits the space of totals into boxes, the cheapest by its cuts first, and drops each box that cannot win.
//! What is left gives a floor under every win. It also gives the prices near the best loadouts, and the part-loadouts
//! that are the best bargains at those prices are a sample small enough for the pruned search.

mod boxes;
mod cuts;
mod relaxation;
mod searcher;

pub use boxes::BoxSearch;
