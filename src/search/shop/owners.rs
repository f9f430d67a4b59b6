//! Who holds what: a party's loadout written member by member, and what is already owned.

use super::loadout::{Catalog, Loadout};
use itertools::Itertools;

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
}
