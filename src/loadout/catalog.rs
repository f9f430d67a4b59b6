//! One purchase written out: its items, its totals and its name.

use crate::game::{Decimal, Game, Item, Stats};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Loadout {
    /// The items' positions in the shop, ascending.
    pub positions: Vec<usize>,
    /// A count for each colour; empty when potions are not for sale.
    pub potions: Vec<u32>,
}

/// A game's items by position.
pub struct Catalog<'a> {
    game: &'a Game,
    items: Vec<&'a Item>,
}

impl<'a> Catalog<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, items: game.shop.items().collect() }
    }

    pub fn bonus(&self, loadout: &Loadout) -> Stats {
        loadout.positions.iter().map(|&position| self.items[position].bonus).sum()
    }

    pub fn cost(&self, loadout: &Loadout) -> Decimal {
        let gear = loadout.positions.iter().map(|&position| self.items[position].cost.micros());
        let potions = self.game.potion_shop.iter().flat_map(|stall| {
            loadout
                .potions
                .iter()
                .enumerate()
                .map(|(color, &count)| stall.price(color).micros() * i64::from(count))
        });
        Decimal::from_micros(gear.chain(potions).sum())
    }

    /// Replaces `name` with text like `Dagger | Leather | 2x red potion`.
    pub fn write_name(&self, loadout: &Loadout, name: &mut String) {
        name.clear();
        for &position in &loadout.positions {
            name.push_str(&self.items[position].name);
            name.push_str(" | ");
        }
        for (&count, color) in
            loadout.potions.iter().zip(&self.game.potions.colors).filter(|(count, _)| **count > 0)
        {
            name.extend([itoa::Buffer::new().format(count), "x ", color, " potion | "]);
        }
        match name.strip_suffix(" | ") {
            Some(joined) => name.truncate(joined.len()),
            None => name.push_str("(nothing)"),
        }
    }

    pub fn name(&self, loadout: &Loadout) -> String {
        let mut name = String::new();
        self.write_name(loadout, &mut name);
        name
    }
}
