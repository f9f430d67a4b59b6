//! One purchase written out: its items, its totals and its name.

use super::owners::STARTING_GEAR;
use crate::error::{Result, bail, error};
use crate::game::{Decimal, Game, Item, Stats};
use crate::limits;
use crate::words::{grouped, position_of, quoted, suggestion};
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

/// An item in a written loadout.
struct Listing {
    /// How many of the pieces between bars it takes up.
    pieces: usize,
    position: usize,
    copies: usize,
}

/// Reads `3x Herb`.
fn counted_name(text: &str) -> Option<(u32, &str)> {
    let (count, name) = text.split_once(['x', 'X'])?;
    Some((count.parse().ok()?, name.strip_prefix(' ')?.trim_start()))
}

/// A game's items by position.
pub struct Catalog<'a> {
    pub(super) game: &'a Game,
    pub(super) items: Vec<&'a Item>,
    pub(super) holdings: Vec<(usize, usize, Decimal)>,
}

impl<'a> Catalog<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, items: game.shop.items().collect(), holdings: game.holdings() }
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

    /// The items' names, like `Club` or `3x Herb`, and then one like `2x red potion` for each colour bought.
    pub fn parts(&self, loadout: &Loadout) -> Vec<String> {
        let gear = loadout.positions.iter().dedup_with_count().map(|(copies, &position)| match copies {
            1 => self.items[position].name.clone(),
            _ => format!("{copies}x {}", self.items[position].name),
        });
        let potions = loadout.potions.iter().zip(&self.game.potions.colors).filter(|(count, _)| **count > 0);
        gear.chain(potions.map(|(count, color)| format!("{count}x {color} potion"))).collect()
    }

    /// The reverse of [`Self::name`], in any order and letter case. Required items need not be named.
    pub fn parse(&self, text: &str) -> Result<Loadout> {
        let colors = self.game.potion_shop.as_ref().map_or(&[][..], |_| &self.game.potions.colors);
        let mut loadout = Loadout { potions: vec![0; colors.len()], ..Loadout::default() };
        if text.trim().eq_ignore_ascii_case(STARTING_GEAR) {
            return Ok(self.completed(self.starting_gear()));
        }
        if self.game.has_party() {
            return self.parse_shares(text, None);
        }
        let pieces = text.split('|').collect_vec();
        let mut rest = &pieces[..];
        while let Some(first) = rest.first().map(|first| first.trim()) {
            let potion = counted_name(first).and_then(|(count, name)| {
                Some((position_of(name.strip_suffix(" potion")?, colors.iter().map(String::as_str))?, count))
            });
            // A name that only looks like a count, or like potions, is still that item's.
            let mut listing = self.listing(rest, |text| Some((1, text)));
            if listing.is_none() && potion.is_none() {
                listing = self.listing(rest, counted_name);
            }
            match (&listing, potion) {
                (Some(listing), _) => self.add(listing, &mut loadout)?,
                (_, Some((color, count))) => {
                    loadout.potions[color] = count.saturating_add(loadout.potions[color])
                }
                _ if ["", "(nothing)"].contains(&first) => {}
                _ => {
                    let name = counted_name(first).map_or(first, |(_, name)| name);
                    bail!("the shop has no item {}; {}", quoted(first), suggestion(name, self.names()))
                }
            }
            rest = &rest[listing.map_or(1, |listing| listing.pieces)..];
        }
        Ok(self.completed(loadout))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.items.iter().map(|item| item.name.as_str())
    }

    /// The item that the first few `pieces` name. A name may hold a bar itself, so the longest that fits is taken.
    fn listing(&self, pieces: &[&str], read: impl Fn(&str) -> Option<(u32, &str)>) -> Option<Listing> {
        (1..=pieces.len()).rev().find_map(|length| {
            let text = pieces[..length].join("|");
            let (copies, name) = read(text.trim())?;
            Some(Listing {
                pieces: length,
                position: position_of(name, self.names())?,
                copies: copies as usize,
            })
        })
    }

    fn add(&self, &Listing { position, copies, .. }: &Listing, loadout: &mut Loadout) -> Result<()> {
        let slot = self.game.shop.slot_at(position);
        let name = quoted(&self.items[position].name);
        if !slot.repeat && copies + usize::from(loadout.positions.contains(&position)) > 1 {
            let slot = quoted(&slot.name);
            let error = error!(
                "{name} is listed twice, and slot {slot} holds no item twice; list it once, or let the slot `repeat`"
            );
            return Err(error.flags(format!("--repeat {slot}")));
        }
        if loadout.positions.len() + copies > limits::LOADOUT_ITEMS {
            bail!(Limit: "the loadout has more than the limit of {} items; take fewer of {name}", grouped(limits::LOADOUT_ITEMS));
        }
        loadout.positions.extend(std::iter::repeat_n(position, copies));
        Ok(())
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
        for (copies, &position) in loadout.positions.iter().dedup_with_count() {
            if copies > 1 {
                name.extend([itoa::Buffer::new().format(copies), "x "]);
            }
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
