//! Prices as a stat, for a score that reads what a loadout costs.

use super::{Bosses, Game, Role, Side, Stat, names_read};
use crate::formula::{Formula, PRICE};

impl Game {
    /// `cost` alone is the price, and so is `a.cost` unless it is a stat of the game's own.
    pub(crate) fn is_price(&self, stat: &str, bosses: &Bosses) -> bool {
        stat == PRICE || (stat == "cost" && !self.gives(Side::Player, stat, bosses))
    }

    /// The game in which each item has its price as the stats that `score` reads it by; `None` if it reads none.
    /// It sells no potions, which have no stats to hold a price.
    pub(crate) fn priced_for(&self, score: &Formula, bosses: &Bosses) -> Option<Self> {
        let mut names = names_read([Role::of_player(score)], Side::Player);
        names.retain(|name| self.is_price(name, bosses));
        if names.is_empty() {
            return None;
        }
        let mut game = Self { potion_shop: None, ..self.clone() };
        for item in game.shop.slots.iter_mut().flat_map(|slot| &mut slot.items) {
            names.iter().for_each(|&name| item.stats.set(name, Stat::of_micros(item.cost.micros())));
        }
        Some(game)
    }
}
