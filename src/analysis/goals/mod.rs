//! What a sum of money can do against the boss that a searcher last met.

mod chance;
mod reach;
mod win;

pub use chance::{BestChances, best_chance};
pub use reach::{closest_loss, most_hp};
pub use win::{cheapest_loadout, cheapest_win, has_win};
