//! The heroes: who they are, what they own, and their stats in one fight.

use super::{Decimal, Game, Item, LEVEL, Slot, Stat, Stats, Tactic, is_called};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::words::{position_of, quoted, suggestion};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt::Display;

/// What a game with no party calls its one fighter.
pub const PLAYER: &str = "player";

/// One hero of a party. Its stats replace the player's.
///
/// ```
/// use lootsweep::{Boss, Game, Member, Solver};
///
/// let hero = |name| Member::new(name).with_stat("hp", 3)?.with_stat("damage", 2);
/// let game = Game::classic().with_slots([])?.with_party([hero("Ann")?, hero("Bo")?])?;
/// let fight = Solver::new(&game)?.fight_with("(nothing)", &Boss::new(8, 1, 0)?.into())?;
/// assert_eq!((fight.is_win(), fight.turns()), (true, 2));
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    pub(crate) name: String,
    pub(crate) stats: Stats,
    /// What it owns at the start, once for each copy. `None` is the player's.
    pub(crate) gear: Option<Vec<String>>,
    /// Set later, so they hold at every level.
    pub(crate) changes: Stats,
}

impl Member {
    /// A member with the player's stats.
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().into(), stats: Stats::default(), gear: None, changes: Stats::default() }
    }

    /// The same member with a base stat, whose value is anything that a [`Stat`] can be read from.
    pub fn with_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        self.stats.set_written(name, &value.to_string())?;
        Ok(self)
    }

    /// The same member, who owns these items of the shop at the start, and so pays nothing for them.
    #[must_use]
    pub fn with_gear<S: Into<String>>(self, items: impl IntoIterator<Item = S>) -> Self {
        Self { gear: Some(items.into_iter().map(Into::into).collect()), ..self }
    }
}

/// One copy of an item that is already held.
#[derive(Debug, Clone, PartialEq)]
pub struct Owned {
    /// A member's place in the party, or the [shared owner](Game::shared_owner).
    pub owner: usize,
    pub item: String,
    /// What keeping it costs.
    pub price: Decimal,
}

#[derive(Debug, Clone, Default)]
pub struct Party {
    /// Empty in a game with one fighter.
    pub members: Vec<Member>,
    /// The player's.
    pub gear: Vec<String>,
    /// Who is in every fight, whatever a roster says. Empty leaves it to the roster.
    pub chosen: Vec<String>,
    /// Held beside the starting gear, as on a route.
    pub owned: Vec<Owned>,
}

/// A member in one fight, before items.
#[derive(Debug, Clone, PartialEq)]
pub struct Hero {
    /// In the game's party.
    pub place: usize,
    pub name: String,
    pub stats: Stats,
}

impl Party {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let lone = self.members.is_empty().then_some(PLAYER);
        self.members.iter().map(|member| member.name.as_str()).chain(lone)
    }

    pub fn place_of(&self, name: &str) -> Result<usize> {
        position_of(name, self.names()).ok_or_else(|| match self.members.is_empty() {
            true => {
                error!("the game has no party to find {} in; add one", quoted(name)).flags("--party FILE")
            }
            false => error!("the party has no member {}; {}", quoted(name), suggestion(name, self.names())),
        })
    }
}

impl Game {
    /// The same game with a party in place of its one fighter. A player's stat that is set later holds for every member.
    pub fn with_party(mut self, members: impl IntoIterator<Item = Member>) -> Result<Self> {
        let members = members.into_iter().take(limits::ROSTERED_MEMBERS + 1).collect_vec();
        if members.len() > limits::ROSTERED_MEMBERS {
            bail!(Limit: "the party has more than the limit of {} members; remove some", limits::ROSTERED_MEMBERS);
        }
        if members.is_empty() || members.iter().any(|member| member.name.is_empty()) {
            bail!("a party needs a member at least, and each a name; add one");
        }
        if let Some(member) = members.iter().duplicates_by(|member| member.name.to_lowercase()).next() {
            bail!("the party has {} twice; give each member its own name", quoted(&member.name));
        }
        if members.iter().all(|member| member.stats.given(LEVEL).is_some()) {
            self.levels.state();
        }
        (self.party.members, self.rules.battle.has_party) = (members, true);
        Ok(self)
    }

    /// The same game with only these members in every fight, whatever a roster says.
    pub fn with_members<S: Into<String>>(mut self, names: impl IntoIterator<Item = S>) -> Result<Self> {
        self.party.chosen = names.into_iter().map(Into::into).collect();
        self.fighting_members(&[])?;
        Ok(self)
    }

    /// The same game with items of the shop that the player owns at the start, and so pays nothing for.
    /// In a party, they are the gear of each member that has none of its own; one of a shared slot is owned once.
    #[must_use]
    pub fn with_gear<S: Into<String>>(mut self, items: impl IntoIterator<Item = S>) -> Self {
        self.party.gear = items.into_iter().map(Into::into).collect();
        self
    }

    /// The same game, played by these rows, and as listed where none applies.
    pub fn with_tactics(mut self, rows: impl IntoIterator<Item = Tactic>) -> Result<Self> {
        let rows = rows.into_iter().take(limits::TACTICS + 1).collect_vec();
        if rows.len() > limits::TACTICS {
            bail!(Limit: "the tactics have more than the limit of {} rows; remove some", limits::TACTICS);
        }
        self.rules.battle.tactics = Some(rows);
        Ok(self)
    }

    pub(crate) fn has_party(&self) -> bool {
        !self.party.members.is_empty()
    }

    /// Who holds the items of the shared slots. It comes after the members; a lone player holds all.
    pub(crate) fn shared_owner(&self) -> usize {
        self.party.members.len()
    }

    /// Sets one member's base stat at every level. The stat `level` picks its row of the table.
    pub(crate) fn set_member_stat(&mut self, place: usize, name: &str, value: Stat) -> Result<()> {
        if name == LEVEL && !self.levels.is_empty() {
            self.levels.player_at(&value)?;
        }
        self.party.members[place].changes.set(name, value);
        Ok(())
    }

    /// The same game, in which one member lacks one of the player's moves, by their places.
    pub(crate) fn without_move(&self, member: usize, index: usize) -> Self {
        let mut game = self.clone();
        let moves = &mut game.rules.battle.moves;
        if moves.is_empty() {
            moves.push(super::Move::new("Attack"));
        }
        match self.party.members.get(member) {
            Some(member) => moves[index].closed_to.push(member.name.clone()),
            None => moves[index].is_banned = true,
        }
        game
    }

    /// The places of those who fight a boss whose `party` is `listed`, in the party's order.
    pub(crate) fn fighting_members(&self, listed: &[String]) -> Result<Vec<usize>> {
        let names = if self.party.chosen.is_empty() { listed } else { &self.party.chosen };
        let places: BTreeSet<_> = names.iter().map(|name| self.party.place_of(name)).try_collect()?;
        let all = 0..self.party.members.len();
        let places = all.filter(|place| places.is_empty() || places.contains(place)).collect_vec();
        if places.len() > limits::MEMBERS {
            let error = error!(Limit: "more than the limit of {} members fight at once; say who does in a `party` column", limits::MEMBERS);
            return Err(error.flags("--members"));
        }
        Ok(places)
    }

    /// The members of a fight that has stats of its `own`, at `level` whatever those say. Empty without a party.
    pub(crate) fn heroes(&self, listed: &[String], own: &Stats, level: Option<i64>) -> Result<Vec<Hero>> {
        if !self.has_party() {
            return Ok(Vec::new());
        }
        let shared_level =
            level.or(self.levels.chosen()).map(Stat::whole).or_else(|| own.given(LEVEL).cloned());
        let hero = |place: usize| {
            let Member { name, stats: base, changes, .. } = &self.party.members[place];
            let levels =
                [changes.given(LEVEL), shared_level.as_ref(), base.given(LEVEL), self.player.given(LEVEL)];
            let level = levels.into_iter().flatten().next();
            let table_level = level.filter(|_| !self.levels.is_empty());
            let mut stats =
                table_level.map_or(Ok(&self.player), |level| self.levels.player_at(level))?.clone();
            stats.overlay(base);
            for row in
                table_level.map(|level| self.levels.rows_of(name, level)).transpose()?.into_iter().flatten()
            {
                stats.overlay(row);
            }
            stats.overlay(changes);
            stats.overlay(own);
            level.into_iter().for_each(|level| stats.set(LEVEL, level.clone()));
            Ok(Hero { place, name: name.clone(), stats })
        };
        self.fighting_members(listed)?.into_iter().map(hero).collect()
    }

    /// Every set of base stats that the members are made from.
    pub(crate) fn members_stats(&self) -> impl Iterator<Item = &Stats> + Clone {
        self.party
            .members
            .iter()
            .flat_map(|member| [&member.stats, &member.changes])
            .chain(self.levels.members_rows())
    }

    /// The stats that the party holds once: those that the items of shared slots change.
    pub(crate) fn pooled_stats(&self) -> BTreeSet<&str> {
        let items = self
            .shop
            .slots
            .iter()
            .filter(|slot| slot.is_shared && self.has_party())
            .flat_map(|slot| &slot.items);
        let changed = items.flat_map(|item| item.stats.iter()).filter(|(_, value)| *value != Stat::ZERO);
        changed.map(|(name, _)| name).filter(|&name| Some(name) != self.rules.stage.as_deref()).collect()
    }

    /// The player's counters, which a fight can spend.
    pub(crate) fn spent_names(&self) -> Vec<&str> {
        self.rules.counters(super::Side::Player).into_iter().collect()
    }

    /// Plays by those of these rows whose member and move the game has.
    pub(crate) fn keep_fitting_tactics(&mut self, rows: &[Tactic]) {
        let rows = rows.iter().filter(|row| self.check_tactic(row, None).is_ok()).cloned().collect();
        self.rules.battle.tactics = Some(rows);
    }

    /// Whether an owner has a slot at all.
    pub(crate) fn has_slot(&self, owner: usize, slot: &Slot) -> bool {
        !self.has_party() || slot.is_shared == (owner == self.shared_owner())
    }

    /// Whether an item's `for` lets an owner take it.
    pub(crate) fn suits(&self, owner: usize, item: &Item) -> bool {
        let name = self.party.names().nth(owner);
        item.wearers.is_empty()
            || name.is_none_or(|name| item.wearers.iter().any(|wearer| is_called(name, wearer)))
    }

    /// Every copy that is already held: its owner, its position in the shop and its price, in that order.
    pub(crate) fn holdings(&self) -> Vec<(usize, usize, Decimal)> {
        let place = |Owned { owner, item, price }| {
            Some((owner, self.shop.items().position(|own| own.name == item)?, price))
        };
        self.starting_gear()
            .into_iter()
            .chain(self.party.owned.iter().cloned())
            .filter_map(place)
            .sorted()
            .collect()
    }

    /// Whether some copies of an item are held and more can be bought, so that it has no one price.
    pub(crate) fn owns_repeating(&self) -> bool {
        self.holdings().iter().any(|&(_, position, _)| self.shop.slot_at(position).repeat)
    }

    /// What is owned at the start, by owner. An item that has been banned is passed over.
    pub(crate) fn starting_gear(&self) -> Vec<Owned> {
        let items = self.shop.slots.iter().flat_map(|slot| slot.items.iter().map(move |item| (slot, item)));
        let find = |name: &String| {
            items.clone().nth(position_of(name, items.clone().map(|(_, item)| item.name.as_str()))?)
        };
        let (shared, mut gear) = (self.shared_owner(), Vec::new());
        let mut own = |owner, item: &Item| {
            gear.push(Owned { owner, item: item.name.clone(), price: Decimal::default() })
        };
        for (place, member) in self.party.members.iter().enumerate() {
            for (slot, item) in member.gear.as_ref().unwrap_or(&self.party.gear).iter().filter_map(find) {
                match (slot.is_shared, &member.gear) {
                    (true, Some(_)) => own(shared, item),
                    (false, gear) if gear.is_some() || self.suits(place, item) => own(place, item),
                    _ => {}
                }
            }
        }
        let of_player =
            self.party.gear.iter().filter_map(find).filter(|(slot, _)| self.has_slot(shared, slot));
        of_player.for_each(|(_, item)| own(shared, item));
        gear
    }
}
