//! One purchase written out: its items, its totals and its name.

use crate::error::{Result, bail};
use crate::game::{Decimal, Game, Item, Stats};
use crate::words::{position_of, quoted, suggestion};
use itertools::Itertools;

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

    pub fn item(&self, position: usize) -> &'a Item {
        self.items[position]
    }

    /// The player's totals with these items.
    pub fn stats(&self, base: &Stats, loadout: &Loadout) -> Stats {
        let mut totals = base.clone();
        loadout.positions.iter().for_each(|&position| totals.add(&self.items[position].stats));
        totals
    }

    /// The items' names, and then one like `2x red potion` for each colour bought.
    pub fn parts(&self, loadout: &Loadout) -> Vec<String> {
        let gear = loadout.positions.iter().map(|&position| self.items[position].name.clone());
        let potions = loadout.potions.iter().zip(&self.game.potions.colors).filter(|(count, _)| **count > 0);
        gear.chain(potions.map(|(count, color)| format!("{count}x {color} potion"))).collect()
    }

    /// The reverse of [`Self::name`], in any order and letter case. Required items need not be named.
    pub fn parse(&self, text: &str) -> Result<Loadout> {
        let colors = self.game.potion_shop.as_ref().map_or(&[][..], |_| &self.game.potions.colors);
        let mut loadout = Loadout { positions: Vec::new(), potions: vec![0; colors.len()] };
        let names = self.items.iter().map(|item| item.name.as_str());
        let pieces = text.split('|').collect_vec();
        let mut rest = &pieces[..];
        while let Some(first) = rest.first().map(|first| first.trim()) {
            // A name may hold a bar itself, so the longest that fits is taken.
            let found = (1..=rest.len()).rev().find_map(|length| {
                Some((length, position_of(rest[..length].join("|").trim(), names.clone())?))
            });
            let potion = || {
                let (count, color) = first.strip_suffix(" potion")?.split_once("x ")?;
                position_of(color, colors.iter().map(String::as_str)).zip(count.parse::<u32>().ok())
            };
            match (found, potion()) {
                (Some((_, position)), _) if loadout.positions.contains(&position) => {
                    bail!("{} is listed twice, and no item is bought twice; list it once", quoted(first))
                }
                (Some((_, position)), _) => loadout.positions.push(position),
                (_, Some((color, count))) => {
                    loadout.potions[color] = count.saturating_add(loadout.potions[color])
                }
                _ if ["", "(nothing)"].contains(&first) => {}
                _ => bail!("the shop has no item {}; {}", quoted(first), suggestion(first, names)),
            }
            rest = &rest[found.map_or(1, |(length, _)| length)..];
        }
        loadout.positions.extend(self.items.iter().positions(|item| item.required));
        loadout.positions = loadout.positions.into_iter().sorted().dedup().collect();
        Ok(loadout)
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
