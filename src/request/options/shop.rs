//! The options for what is on offer. Of several games, each name need only fit one, but for a required item's.

use super::values::count;
use crate::error::{Result, bail};
use crate::game::{Decimal, Game, PotionShop, Shop, Slot};
use crate::input::GameFile;
use crate::request::form::{Form, Options, text};
use itertools::Itertools;

pub struct ShopOptions {
    slot: Vec<SlotRule>,
    repeat: Vec<String>,
    require: Vec<String>,
    pub ban: Vec<String>,
    potion_price: Vec<Decimal>,
    potion_stock: Option<u32>,
}

impl Options for ShopOptions {
    fn read(form: &mut Form) -> Self {
        Self {
            slot: form
                .flag("slot", "NAME=MIN..MAX", "How many items a slot takes; repeat for more slots")
                .each(parse_slot),
            repeat: form
                .flag(
                    "repeat",
                    "SLOT",
                    "Let a slot hold an item several times, up to its max; repeat for more slots",
                )
                .each(text),
            require: form.flag("require", "ITEM", "Only loadouts with this item; repeat for more").each(text),
            ban: form
                .flag(
                    "ban",
                    "ITEM",
                    "Take this item out of the shop, or this move from the player; repeat for more",
                )
                .each(text),
            potion_price: form
                .flag("potion-price", "PRICE", "Sell potions too, at one price or one for each colour")
                .list(str::parse),
            potion_stock: form
                .flag("potion-stock", "N", "The most potions of each colour for sale [default: 2]")
                .one(count),
        }
    }
}

struct SlotRule {
    name: String,
    min: usize,
    max: usize,
}

fn parse_slot(text: &str) -> Result<SlotRule> {
    let (name, counts) = text.rsplit_once('=').unwrap_or_default();
    let (min, max) = counts.split_once("..").unwrap_or((counts, counts));
    match (min.trim().parse(), max.trim().parse()) {
        (Ok(min), Ok(max)) if min <= max => Ok(SlotRule { name: name.trim().into(), min, max }),
        _ => bail!("write the slot's name and the least and most to buy, like ring=0..2"),
    }
}

impl ShopOptions {
    pub fn lay_over_slots(&self, games: &mut [&mut Game]) -> Result<()> {
        for SlotRule { name, min, max } in &self.slot {
            in_any(games, "--slot", |game| {
                game.shop.slot_mut(name).map(|slot| (slot.min, slot.max) = (*min, *max))
            })?;
        }
        for name in &self.repeat {
            in_any(games, "--repeat", |game| game.shop.slot_mut(name).map(|slot| slot.repeat = true))?;
        }
        let places =
            if games.len() > 1 { ["--require, in OLD", "--require, in NEW"] } else { ["--require"; 2] };
        for (game, place) in games.iter_mut().zip(places) {
            for name in &self.require {
                **game = game.clone().requiring(name).map_err(|error| error.at(place))?;
            }
        }
        Ok(())
    }

    pub fn ban_from(&self, games: &mut [&mut Game]) -> Result<()> {
        let mut names = self.ban.iter().unique_by(|name| name.to_lowercase());
        names.try_for_each(|name| {
            in_any(games, "--ban", |game| game.clone().banning(name).map(|banned| *game = banned))
        })
    }

    /// `stock` is the game's own, which holds for a price given here too.
    pub fn potion_shop(&self, own: Option<PotionShop>, stock: u32) -> Result<Option<PotionShop>> {
        let prices = Some(self.potion_price.clone()).filter(|prices| !prices.is_empty());
        let prices = prices.or(own.map(|stall| stall.prices));
        if prices.is_none() && self.potion_stock.is_some() {
            bail!("--potion-stock needs potions to be for sale; add --potion-price");
        }
        Ok(prices.map(|prices| PotionShop { prices, stock: self.potion_stock.unwrap_or(stock) }))
    }
}

/// Tries `change` on every game, and fails only if it fails on all.
fn in_any(games: &mut [&mut Game], flag: &str, change: impl Fn(&mut Game) -> Result<()>) -> Result<()> {
    games
        .iter_mut()
        .map(|game| change(game))
        .reduce(Result::or)
        .unwrap_or(Ok(()))
        .map_err(|error| error.at(flag))
}

/// A sheet's shop under a game file's slots. A slot of the sheet takes the limits of the file's slot of that name,
/// or else joins the one whose `where` takes that name.
pub fn in_slots_of(file: &GameFile, shop: Shop) -> Shop {
    let (outlines, mut has_joined) = (file.bare_slots(), false);
    let mut slots: Vec<(Option<usize>, Slot)> = Vec::new();
    for slot in shop.slots {
        let stem = |slot: &Slot| slot.name.to_lowercase().trim_end_matches('s').to_string();
        let namesake = outlines.iter().position(|outline| stem(outline) == stem(&slot));
        let place = namesake.or_else(|| file.slot_taking(&slot.name));
        has_joined |= place != namesake;
        match (place, slots.iter_mut().find(|(taken, _)| *taken == place)) {
            (None, _) => slots.push((None, slot)),
            (Some(_), Some((_, joined))) => joined.items.extend(slot.items),
            (Some(index), None) => slots.push((place, Slot { items: slot.items, ..outlines[index].clone() })),
        }
    }
    if has_joined {
        slots.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
    }
    Shop { slots: slots.into_iter().map(|(_, slot)| slot).collect(), ..shop }
}
