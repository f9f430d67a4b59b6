//! One purchase written out: its items, its totals and its name.

use crate::game::{Decimal, Game, Item, Stats};
use crate::words::position_of;
use itertools::Itertools;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Loadout {
    /// The items' positions in the shop, once for each copy: by owner, and then ascending.
    pub positions: Vec<usize>,
    /// Beside each position: a member's place in the party, or the shared owner. It is empty without a party.
    pub owners: Vec<u8>,
    /// A count for each colour; empty when potions are not for sale.
    pub potions: Vec<u32>,
}

impl Loadout {
    /// Each copy's owner and position.
    pub fn copies(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let owners = self.owners.iter().map(|&owner| usize::from(owner)).chain(std::iter::repeat(0));
        owners.zip(self.positions.iter().copied())
    }

    /// The same potions with these copies, in any order.
    #[must_use]
    pub fn with_copies(&self, copies: impl IntoIterator<Item = (usize, usize)>, game: &Game) -> Self {
        let (owners, positions): (Vec<_>, _) =
            copies.into_iter().sorted().map(|(owner, position)| (owner as u8, position)).unzip();
        Self {
            positions,
            owners: if game.has_party() { owners } else { Vec::new() },
            potions: self.potions.clone(),
        }
    }
}

/// A game's items by position.
pub struct Catalog<'a> {
    pub(super) game: &'a Game,
    pub(super) items: Vec<&'a Item>,
    pub(super) holdings: Vec<(usize, usize, Decimal)>,
    /// Those that begin with a digit, and so may look like copies of another item.
    numbered_names: Vec<&'a str>,
}

impl<'a> Catalog<'a> {
    pub fn new(game: &'a Game) -> Self {
        let names = game.shop.items().map(|item| item.name.as_str());
        let numbered_names =
            names.filter(|name| name.starts_with(|first: char| first.is_ascii_digit())).collect();
        Self { game, items: game.shop.items().collect(), holdings: game.holdings(), numbered_names }
    }

    pub fn item(&self, position: usize) -> &'a Item {
        self.items[position]
    }

    /// The player's totals with these items.
    pub fn stats(&self, base: &Stats, loadout: &Loadout) -> Stats {
        let mut totals = base.clone();
        loadout.positions.iter().for_each(|&position| totals.add(&self.items[position].stats));
        totals
    }

    /// Whether copies can be written like `2x Axe`, which they cannot if an item is really called that.
    #[inline]
    fn may_count(&self, copies: usize, name: &str) -> bool {
        let is_taken =
            || position_of(&format!("{copies}x {name}"), self.numbered_names.iter().copied()).is_some();
        copies > 1 && (self.numbered_names.is_empty() || !is_taken())
    }

    /// The items' names, like `Club` or `3x Herb`, and then one like `2x red potion` for each colour bought.
    pub fn parts(&self, loadout: &Loadout) -> Vec<String> {
        let gear = loadout.positions.iter().dedup_with_count().flat_map(|(copies, &position)| {
            let name = &self.items[position].name;
            if self.may_count(copies, name) {
                vec![format!("{copies}x {name}")]
            } else {
                vec![name.clone(); copies]
            }
        });
        let potions = loadout.potions.iter().zip(&self.game.potions.colors).filter(|(count, _)| **count > 0);
        gear.chain(potions.map(|(count, color)| format!("{count}x {color} potion"))).collect()
    }

    pub fn cost(&self, loadout: &Loadout) -> Decimal {
        let gear = loadout.copies().dedup_with_count().map(|(count, copy)| self.price_of(copy, count));
        let potions = self.game.potion_shop.iter().flat_map(|stall| {
            loadout
                .potions
                .iter()
                .enumerate()
                .map(|(color, &count)| stall.price(color).micros() * i64::from(count))
        });
        Decimal::from_micros(gear.chain(potions).sum())
    }

    /// Replaces `name` with text like `Dagger | 3x Herb | 2x red potion`.
    pub fn write_name(&self, loadout: &Loadout, name: &mut String) {
        name.clear();
        if self.game.party.members.len() > 1 {
            return self.write_shares(loadout, name);
        }
        for (mut copies, &position) in loadout.positions.iter().dedup_with_count() {
            let own = &self.items[position].name;
            if self.may_count(copies, own) {
                name.extend([itoa::Buffer::new().format(std::mem::replace(&mut copies, 1)), "x "]);
            }
            for _ in 0..copies {
                name.push_str(own);
                name.push_str(" | ");
            }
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
