//! Who holds what: a party's loadout written member by member, and what is already owned.

use super::loadout::{Catalog, Loadout};
use crate::error::{Result, bail, error};
use crate::game::{BETWEEN_NAMES, Hero, names_in};
use crate::limits;
use crate::words::{grouped, position_of, quoted, suggestion};
use itertools::Itertools;

pub const STARTING_GEAR: &str = "(starting gear)";

impl<'a> Catalog<'a> {
    /// The prices of the copies that an owner already has, the lowest first.
    fn owned_prices(&self, copy: (usize, usize)) -> impl Iterator<Item = i64> {
        let first = self.holdings.partition_point(|&(owner, position, _)| (owner, position) < copy);
        self.holdings[first..]
            .iter()
            .take_while(move |&&(owner, position, _)| (owner, position) == copy)
            .map(|(.., price)| price.micros())
    }

    /// How many of an item an owner already has.
    pub fn owned(&self, copy: (usize, usize)) -> usize {
        self.owned_prices(copy).count()
    }

    /// In millionths, for `count` of an owner's item.
    #[inline]
    pub fn price_of(&self, copy @ (_, position): (usize, usize), count: usize) -> i64 {
        self.owned_prices(copy).chain(std::iter::repeat(self.items[position].cost.micros())).take(count).sum()
    }

    pub fn starting_gear(&self) -> Loadout {
        let place = |item: &str| self.items.iter().position(|own| own.name == item);
        let gear = self
            .game
            .starting_gear()
            .into_iter()
            .filter_map(|owned| Some((owned.owner, place(&owned.item)?)));
        self.nothing().with_copies(gear, self.game)
    }

    pub fn nothing(&self) -> Loadout {
        let colors = self.game.potion_shop.as_ref().map_or(0, |_| self.game.potions.colors.len());
        Loadout { potions: vec![0; colors], ..Loadout::default() }
    }

    /// With each required item that it lacks, on the first who may take it.
    pub(super) fn completed(&self, loadout: Loadout) -> Loadout {
        let game = self.game;
        let lacking = self
            .items
            .iter()
            .enumerate()
            .filter(|(position, item)| item.required && !loadout.positions.contains(position));
        let added = lacking.filter_map(|(position, item)| {
            let may_take =
                |&owner: &usize| game.has_slot(owner, game.shop.slot_at(position)) && game.suits(owner, item);
            Some(((0..=game.shared_owner()).find(may_take)?, position))
        });
        loadout.with_copies(loadout.copies().chain(added), game)
    }

    /// Each owner that has something, and its items. The shared slots, the potions and a lone player have no name.
    pub fn shares(&self, loadout: &Loadout) -> Vec<(Option<&'a str>, Vec<String>)> {
        let share = |owner: usize| {
            let positions =
                loadout.copies().filter(|&(own, _)| own == owner).map(|(_, position)| position).collect();
            let member = self.game.party.members.get(owner).map(|member| member.name.as_str());
            let potions = if member.is_none() { loadout.potions.clone() } else { Vec::new() };
            (member, self.parts(&Loadout { positions, owners: Vec::new(), potions }))
        };
        (0..=self.game.shared_owner()).map(share).filter(|(_, parts)| !parts.is_empty()).collect()
    }

    /// Like `Knight: Sword | Mail; Mage: Staff; 3x Tonic`.
    pub(super) fn write_shares(&self, loadout: &Loadout, name: &mut String) {
        let share = |(member, parts): (Option<&str>, Vec<String>)| {
            format!("{}{}", member.map_or(String::new(), |member| format!("{member}: ")), parts.join(" | "))
        };
        name.push_str(&self.shares(loadout).into_iter().map(share).join("; "));
        if name.is_empty() {
            name.push_str("(nothing)");
        }
    }

    /// For one fight: what is named for a member who is not in it stays behind, and a party of one need not be named.
    pub fn parse_for(&self, text: &str, heroes: &[Hero]) -> Result<Loadout> {
        let loadout = match heroes {
            [only] if !text.trim().eq_ignore_ascii_case(STARTING_GEAR) => {
                self.parse_shares(text, Some(only.place))?
            }
            _ => self.parse(text)?,
        };
        let is_there =
            |owner: usize| owner == self.game.shared_owner() || heroes.iter().any(|hero| hero.place == owner);
        Ok(loadout.with_copies(loadout.copies().filter(|&(owner, _)| is_there(owner)), self.game))
    }

    /// The member that some text begins with, and the rest.
    fn after_member<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        text.match_indices(':').find_map(|(end, _)| {
            Some((position_of(&text[..end], self.game.party.names())?, text[end + 1..].trim()))
        })
    }

    pub(super) fn parse_shares(&self, text: &str, sole_member: Option<usize>) -> Result<Loadout> {
        let (game, mut loadout, mut copies) = (self.game, self.nothing(), Vec::new());
        let sole_member = sole_member.or((game.party.members.len() == 1).then_some(0));
        let is_item = |name: &str| position_of(name, self.names()).is_some();
        let is_known = |text: &str| {
            is_item(text)
                || self
                    .after_member(text)
                    .is_some_and(|(_, rest)| is_item(names_in(rest, &[], is_item)[0].name))
        };
        let mut member = sole_member;
        for entry in names_in(text.trim().trim_start_matches('\''), BETWEEN_NAMES, is_known) {
            let (mut name, mut count) = (entry.name, entry.count);
            if let Some((named, rest)) = self.after_member(name).filter(|_| !is_item(name)) {
                let item = names_in(rest, &[], is_item)[0];
                (member, name, count) = (Some(named), item.name, item.count);
            }
            let color = name
                .strip_suffix(" potion")
                .and_then(|color| position_of(color, game.potions.colors.iter().map(String::as_str)));
            match (position_of(name, self.names()), color.and_then(|color| loadout.potions.get_mut(color))) {
                _ if copies.len().saturating_add(count) > limits::LOADOUT_ITEMS => {
                    bail!(Limit: "the loadout has more than the limit of {} items; take fewer of {}", grouped(limits::LOADOUT_ITEMS), quoted(name));
                }
                (Some(position), _) => {
                    let Some(owner) =
                        game.shop.slot_at(position).is_shared.then(|| game.shared_owner()).or(member)
                    else {
                        bail!(
                            "{} needs a member to hold it; write it like {}",
                            quoted(name),
                            quoted(&format!("{}: {name}", game.party.members[0].name))
                        );
                    };
                    copies.extend(std::iter::repeat_n((owner, position), count));
                }
                (_, Some(potions)) => *potions += count as u32,
                _ if ["", "(nothing)"].contains(&name) => {}
                _ => match name.split_once(':') {
                    Some((who, _)) => {
                        return Err(game.party.place_of(who.trim()).map_or_else(
                            |error| error,
                            |_| {
                                error!("{} names two members; part them with a semicolon", quoted(entry.name))
                            },
                        ));
                    }
                    None => {
                        bail!("the shop has no item {}; {}", quoted(name), suggestion(name, self.names()))
                    }
                },
            }
            if entry.ending == Some(';') {
                member = sole_member;
            }
        }
        Ok(self.completed(loadout.with_copies(copies, game)))
    }
}
