//! Reading a loadout as tables write it, in any order and letter case.

use super::loadout::{Catalog, Loadout};
use crate::error::{Error, Result, bail, error, flag};
use crate::game::{BETWEEN_NAMES, Hero, names_in};
use crate::limits;
use crate::words::{grouped, position_of, quoted, suggestion};
use itertools::Itertools;

pub const STARTING_GEAR: &str = "(starting gear)";

/// Without the `'` that a CSV's formula guard puts at the start of a cell, or after what may be taken for a separator.
fn unguarded(text: &str) -> String {
    let is_guard = |&place: &usize| {
        let before = text[..place].trim_end_matches('"');
        text[place..].starts_with('\'')
            && text[place + 1..].starts_with(['=', '+', '-', '@', '\t', '\r'])
            && (before.is_empty() || before.ends_with([',', ';', '\t', '\n', '\r']))
    };
    text.char_indices().filter(|(place, _)| !is_guard(place)).map(|(_, letter)| letter).collect()
}

impl Catalog<'_> {
    /// The reverse of [`Self::name`]. Required items need not be named.
    pub fn parse(&self, text: &str) -> Result<Loadout> {
        self.read(text, (self.game.party.members.len() <= 1).then_some(0))
    }

    /// For one fight: what is named for a member who is not in it stays behind, and a party of one need not be named.
    pub fn parse_for(&self, text: &str, heroes: &[Hero]) -> Result<Loadout> {
        let loadout =
            if let [only] = heroes { self.read(text, Some(only.place))? } else { self.parse(text)? };
        let is_there =
            |owner: usize| owner == self.game.shared_owner() || heroes.iter().any(|hero| hero.place == owner);
        Ok(loadout.with_copies(loadout.copies().filter(|&(owner, _)| is_there(owner)), self.game))
    }

    /// `sole_member` holds whatever is named for nobody.
    fn read(&self, text: &str, sole_member: Option<usize>) -> Result<Loadout> {
        let text = text.trim();
        let loadout = match text.eq_ignore_ascii_case(STARTING_GEAR) {
            true => self.starting_gear(),
            // A name may really have a quote where a guard would be.
            false => self
                .read_list(text, sole_member)
                .or_else(|_| self.read_list(&unguarded(text), sole_member))?,
        };
        Ok(self.completed(loadout))
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.items.iter().map(|item| item.name.as_str())
    }

    /// The member that some text begins with, and the rest.
    fn after_member<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        text.match_indices(':').find_map(|(end, _)| {
            Some((position_of(&text[..end], self.game.party.names())?, text[end + 1..].trim()))
        })
    }

    fn read_list(&self, text: &str, sole_member: Option<usize>) -> Result<Loadout> {
        let (game, mut loadout, mut copies) = (self.game, self.nothing(), Vec::new());
        let is_item = |name: &str| position_of(name, self.names()).is_some();
        let is_known = |text: &str| {
            is_item(text)
                || self
                    .after_member(text)
                    .is_some_and(|(_, rest)| is_item(names_in(rest, &[], is_item)[0].name))
        };
        let mut member = sole_member;
        for entry in names_in(text, BETWEEN_NAMES, is_known) {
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
                    copies.extend(std::iter::repeat_n((self.owner_of(position, member)?, position), count))
                }
                (_, Some(potions)) => *potions = potions.saturating_add(count as u32),
                _ if ["", "(nothing)"].contains(&name) => {}
                _ => return Err(self.unknown(name)),
            }
            if entry.ending == Some(';') {
                member = sole_member;
            }
        }
        if let Some(&(_, position)) =
            copies.iter().duplicates().find(|(_, position)| !game.shop.slot_at(*position).repeat)
        {
            let (name, slot) = (quoted(&self.items[position].name), &game.shop.slot_at(position).name);
            let error = error!(
                "{name} is listed twice, and slot {} holds no item twice; list it once, or let the slot `repeat`",
                quoted(slot)
            );
            return Err(error.flags(flag("repeat", slot)));
        }
        Ok(loadout.with_copies(copies, game))
    }

    /// Who holds an item that is named for `member`.
    fn owner_of(&self, position: usize, member: Option<usize>) -> Result<usize> {
        let (game, name) = (self.game, &self.items[position].name);
        game.shop.slot_at(position).is_shared.then(|| game.shared_owner()).or(member).ok_or_else(|| {
            let example = format!("{}: {name}", game.party.members[0].name);
            error!("{} needs a member to hold it; write it like {}", quoted(name), quoted(&example))
        })
    }

    fn unknown(&self, name: &str) -> Error {
        match name
            .split_once(':')
            .filter(|_| self.game.has_party())
            .map(|(who, _)| self.game.party.place_of(who.trim()))
        {
            Some(Err(error)) => error,
            Some(Ok(_)) => error!("{} names a second member; part members with a semicolon", quoted(name)),
            None => error!("the shop has no item {}; {}", quoted(name), suggestion(name, self.names())),
        }
    }
}
