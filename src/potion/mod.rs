//! Splitting an inventory of coloured potions into attacks of distinct colours.
//!
//! Only the sizes of the attacks decide a plan's total. By the Gale-Ryser theorem, sizes can be filled
//! from an inventory exactly when, for every `j`, the potions beyond the `j`-th place of their attacks
//! number no more than the potions outside the `j` most plentiful colours. So a plan is an integer
//! partition under a few inequalities, and only the *shape* (the counts, sorted) matters.
//!
//! [`Potions::plan`] solves one inventory, and [`Lattice`] every shape up to a size.

mod assign;
mod corner;
#[cfg(test)]
mod exhaustive;
mod inventories;
mod lattice;
mod period;
mod planner;
mod problem;
mod remainders;
mod scores;
mod search;
mod shapes;
#[cfg(test)]
pub mod tests;

pub use assign::{Assigner, attack_colors, plenty_order, set_bits};
pub use inventories::{Inventories, InventoryIndex};
pub use lattice::{Lattice, Packing};
pub use planner::{Attack, Plan, potions_in};
pub use scores::Scores;
pub use shapes::Shapes;

#[cfg(doc)]
use crate::game::Potions;
