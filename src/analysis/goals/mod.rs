//! What a sum of money can do against the boss that a searcher last met.

mod both;
mod chance;
mod reach;
mod win;

pub use both::best_chance_and_most_hp;
pub use chance::{BestChances, best_chance};
pub use reach::{closest_loss, most_hp};
pub use win::{cheapest_loadout, cheapest_win, has_win};
