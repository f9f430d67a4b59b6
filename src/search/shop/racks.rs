//! The shop as each owner sees it in one fight: whether a loadout is legal, every one that is, and those one change away.

use super::legality::Legality;
use super::loadout::{Catalog, Loadout};
use crate::combat::Matchup;
use crate::error::Result;
use crate::game::{Game, Slot, Stats};
use crate::search::Solver;
use crate::words::{counted, quoted};
use itertools::{Either, Itertools};

/// Items that one slot is filled with, and random changes after which no loadout is taken to be legal.
const MOST_FILLS: usize = 60;
const MOST_MENDINGS: usize = 200;

/// One owner's slot.
pub struct Rack<'a> {
    pub owner: usize,
    slot: &'a Slot,
    /// The slot's positions in the shop.
    span: std::ops::Range<usize>,
    /// The position of each item that the owner can have, and the most copies.
    pub wares: Vec<(usize, usize)>,
}

/// Puts one item down, takes one up, or both, in one rack.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    pub rack: usize,
    pub dropped: Option<usize>,
    pub taken: Option<usize>,
}

pub struct Racks<'a> {
    pub solver: &'a Solver,
    pub catalog: Catalog<'a>,
    pub racks: Vec<Rack<'a>>,
    /// Each member's place, with its `allow` rules.
    members: Vec<(usize, Legality<'a>)>,
    boss: Stats,
}

fn whose(game: &Game, owner: usize) -> String {
    game.party.members.get(owner).map_or(String::new(), |member| format!("{}'s ", quoted(&member.name)))
}

impl Rack<'_> {
    fn held<'l>(&self, loadout: &'l Loadout) -> impl Iterator<Item = usize> + Clone + use<'l> {
        let (owner, span) = (self.owner, self.span.clone());
        loadout
            .copies()
            .filter(move |(own, position)| *own == owner && span.contains(position))
            .map(|(_, position)| position)
    }

    /// Fewest items first, and then in shop order.
    fn picks(&self) -> impl Iterator<Item = Vec<usize>> + Clone {
        let positions = self.wares.iter().map(|(position, _)| *position);
        let picks = (self.slot.min..=self.slot.most()).flat_map(move |count| match self.slot.repeat {
            true => Either::Left(positions.clone().combinations_with_replacement(count)),
            false => Either::Right(positions.clone().combinations(count)),
        });
        picks.filter(|pick| {
            self.wares
                .iter()
                .all(|(position, most)| pick.iter().filter(|&own| own == position).count() <= *most)
        })
    }
}

impl<'a> Racks<'a> {
    pub fn new(solver: &'a Solver, matchup: &Matchup) -> Self {
        let (game, catalog) = (&solver.game, Catalog::new(&solver.game));
        let alone = matchup.heroes.is_empty().then_some((0, &matchup.player));
        let members =
            matchup.heroes.iter().map(|hero| (hero.place, &hero.stats)).chain(alone).map(|(place, stats)| {
                let mut legality = Legality::new(game, &solver.schema);
                legality.meet(stats);
                (place, legality)
            });
        let (members, mut racks) = (members.collect_vec(), Vec::new());
        for owner in members.iter().map(|(place, _)| *place).chain([game.shared_owner()]).dedup() {
            for (first, slot) in game.shop.placed_slots().filter(|(_, slot)| game.has_slot(owner, slot)) {
                let wares = (first..).zip(&slot.items).map(|(position, item)| {
                    let is_sold = item.is_for_sale
                        && game.suits(owner, item)
                        && solver.is_on_sale(&item.stats, &matchup.boss);
                    let most = if slot.repeat && item.group.is_none() { slot.max } else { 1 };
                    (position, if is_sold { most } else { most.min(catalog.owned((owner, position))) })
                });
                racks.push(Rack {
                    owner,
                    slot,
                    span: first..first + slot.items.len(),
                    wares: wares.filter(|(_, most)| *most > 0).collect(),
                });
            }
        }
        Self { solver, catalog, racks, members, boss: matchup.boss.clone() }
    }

    /// The first rule of the shop that a loadout breaks, in words with a remedy.
    pub fn broken_purchase(&self, loadout: &Loadout) -> Option<String> {
        let (solver, game) = (self.solver, &self.solver.game);
        for rack in &self.racks {
            let (Rack { owner, slot, wares, .. }, held) = (rack, rack.held(loadout));
            let name = || format!("{}slot {}", whose(game, *owner), quoted(&slot.name));
            if !(slot.min..=slot.max).contains(&held.clone().count()) {
                return Some(format!(
                    "{} takes {}, but has {}; change the loadout or the slot",
                    name(),
                    slot.takes(),
                    counted(held.count(), "item")
                ));
            }
            let is_too_many = |&(count, position): &(usize, usize)| {
                !wares.iter().any(|&(own, most)| own == position && count <= most)
            };
            let Some((count, position)) = held.dedup_with_count().find(is_too_many) else { continue };
            let item = self.catalog.item(position);
            let cause = match item.group.as_ref() {
                _ if count > 1 && !slot.repeat => {
                    format!("is listed twice, and {} holds no item twice; list it once", name())
                }
                _ if !game.suits(*owner, item) => {
                    format!("is `for` {} alone; give it to one of them", item.wearers.join(", "))
                }
                _ if !item.is_for_sale => {
                    "has no price, so only one whose `gear` it is can hold it; drop it".into()
                }
                _ if !solver.is_on_sale(&item.stats, &self.boss) => {
                    "is not on sale by this boss's stage; drop it".into()
                }
                group => format!(
                    "is held twice, and `exclusive` forbids two items of {}; drop one",
                    quoted(group.map_or("", String::as_str))
                ),
            };
            return Some(format!("{} {cause}", quoted(&item.name)));
        }
        let groups = loadout
            .copies()
            .filter_map(|(owner, position)| Some((owner, self.catalog.item(position).group.as_ref()?)));
        if let Some((_, group)) = groups.duplicates().next() {
            return Some(format!("`exclusive` forbids two items of {}; drop one", quoted(group)));
        }
        let mut positions = self.racks.iter().flat_map(|rack| rack.span.clone());
        if let Some(position) = positions
            .find(|position| self.catalog.item(*position).required && !loadout.positions.contains(position))
        {
            return Some(format!(
                "it lacks the required {}; add it",
                quoted(&self.catalog.item(position).name)
            ));
        }
        if let Some(stall) =
            game.potion_shop.as_ref().filter(|stall| loadout.potions.iter().any(|&count| count > stall.stock))
        {
            return Some(format!("only {} of each colour are for sale; take fewer", stall.stock));
        }
        None
    }

    /// The same, and then the first `allow` that some member's gear breaks.
    pub fn broken_rule(&mut self, loadout: &Loadout) -> Result<Option<String>> {
        let (solver, game) = (self.solver, &self.solver.game);
        if let Some(broken) = self.broken_purchase(loadout) {
            return Ok(Some(broken));
        }
        for (place, legality) in self.members.iter_mut().filter(|_| !game.rules.allow.is_empty()) {
            let own = loadout.copies().filter(|&(owner, _)| owner == *place || owner == game.shared_owner());
            if let Some(rule) = legality
                .broken_rule(&solver.schema.totals(&own.map(|(_, position)| position).collect_vec()))?
            {
                return Ok(Some(format!(
                    "{} breaks `allow` {}; change it",
                    if game.has_party() { format!("{}gear", whose(game, *place)) } else { "it".into() },
                    quoted(rule.text())
                )));
            }
        }
        Ok(None)
    }

    pub fn is_legal(&mut self, loadout: &Loadout) -> Result<bool> {
        Ok(self.broken_rule(loadout)?.is_none())
    }

    /// Every legal loadout with no potions; `None` if the slots allow more than `most`.
    pub fn all(&mut self, most: usize) -> Result<Option<Vec<Loadout>>> {
        let mut counts = self.racks.iter().map(|rack| rack.picks().take(most + 1).count());
        if counts.try_fold(1_usize, |all, count| all.checked_mul(count).filter(|&all| all <= most)).is_none()
        {
            return Ok(None);
        }
        let (nothing, mut legal) = (self.catalog.nothing(), Vec::new());
        let picks = self.racks.iter().map(|rack| {
            rack.picks()
                .map(|pick| pick.into_iter().map(|position| (rack.owner, position)).collect_vec())
                .collect_vec()
        });
        for picks in picks.collect_vec().iter().map(|picks| picks.iter()).multi_cartesian_product() {
            let loadout = nothing.with_copies(picks.into_iter().flatten().copied(), &self.solver.game);
            legal.extend(self.is_legal(&loadout)?.then_some(loadout));
        }
        Ok(Some(legal))
    }

    /// Each change that the rack's own limits allow.
    pub fn changes(&self, loadout: &Loadout) -> Vec<Change> {
        let mut changes = Vec::new();
        for (index, rack) in self.racks.iter().enumerate() {
            let held = rack.held(loadout).collect_vec();
            let dropped =
                held.iter().copied().dedup().map(Some).chain((held.len() < rack.slot.max).then_some(None));
            let open = rack
                .wares
                .iter()
                .filter(|(position, most)| held.iter().filter(|&own| own == position).count() < *most);
            let taken =
                open.map(|(position, _)| Some(*position)).chain((held.len() > rack.slot.min).then_some(None));
            changes.extend(
                dropped
                    .cartesian_product(taken)
                    .filter(|(dropped, taken)| dropped != taken)
                    .map(|(dropped, taken)| Change { rack: index, dropped, taken }),
            );
        }
        changes
    }

    pub fn changed(&self, loadout: &Loadout, Change { rack, dropped, taken }: Change) -> Loadout {
        let (owner, mut copies) = (self.racks[rack].owner, loadout.copies().collect_vec());
        if let Some(place) =
            copies.iter().position(|&(own, position)| own == owner && Some(position) == dropped)
        {
            copies.remove(place);
        }
        loadout
            .with_copies(copies.into_iter().chain(taken.map(|position| (owner, position))), &self.solver.game)
    }

    /// A legal loadout in which each rack has about its dearest items of at most this price in millionths; `None` if none was found.
    /// What is free is always taken, and a slot that repeats gets some of each.
    pub fn filled(&mut self, most_price: i64) -> Result<Option<Loadout>> {
        let Some(mut loadout) = self.least()? else { return Ok(None) };
        for rack in 0..self.racks.len() {
            for _ in 0..self.racks[rack].slot.most().min(MOST_FILLS) {
                let (owner, held) = (self.racks[rack].owner, self.racks[rack].held(&loadout).counts());
                let price = |position: usize, more: usize| {
                    let count = held.get(&position).copied().unwrap_or(0) + more;
                    self.catalog.price_of((owner, position), count)
                        - self.catalog.price_of((owner, position), count - 1)
                };
                let mut changes = self
                    .changes(&loadout)
                    .into_iter()
                    .filter(|change| change.rack == rack)
                    .filter_map(|change| {
                        let (taken, dropped) =
                            (change.taken?, change.dropped.map(|position| self.catalog.item(position).cost));
                        let (worth, copies) =
                            (self.catalog.item(taken).cost, held.get(&taken).copied().unwrap_or(0));
                        let is_better =
                            dropped.is_none_or(|dropped| dropped < worth && !self.racks[rack].slot.repeat);
                        let is_affordable = price(taken, 1).saturating_mul(1 + copies as i64) <= most_price;
                        (is_better && is_affordable).then_some((
                            (copies, dropped.is_some(), std::cmp::Reverse(worth), dropped),
                            change,
                        ))
                    })
                    .collect_vec();
                changes.sort_by_key(|(order, _)| *order);
                let tried =
                    changes.into_iter().map(|(_, change)| self.changed(&loadout, change)).collect_vec();
                let Some(next) = self.first_legal(tried)? else { break };
                loadout = next;
            }
        }
        Ok(Some(loadout))
    }

    pub fn first_legal(&mut self, loadouts: impl IntoIterator<Item = Loadout>) -> Result<Option<Loadout>> {
        loadouts
            .into_iter()
            .find_map(|loadout| {
                self.is_legal(&loadout).map(|is_legal| is_legal.then_some(loadout)).transpose()
            })
            .transpose()
    }

    /// A legal loadout that is about the cheapest: what the slots demand, mended by random changes until no rule objects.
    pub fn least(&mut self) -> Result<Option<Loadout>> {
        let mut loadout = self.catalog.completed(self.catalog.nothing());
        for (index, rack) in self.racks.iter().enumerate() {
            for _ in rack.held(&loadout).count()..rack.slot.min {
                let additions = self
                    .changes(&loadout)
                    .into_iter()
                    .filter(|change| change.rack == index && change.dropped.is_none());
                let Some(cheapest) = additions
                    .map(|change| self.changed(&loadout, change))
                    .min_by_key(|next| self.catalog.cost(next))
                else {
                    return Ok(None);
                };
                loadout = cheapest;
            }
        }
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..MOST_MENDINGS {
            let neighbours = self.changes(&loadout).into_iter().map(|change| self.changed(&loadout, change));
            let neighbours = neighbours.sorted_by_key(|next| self.catalog.cost(next)).collect_vec();
            if let Some(legal) = self.first_legal([loadout].into_iter().chain(neighbours.iter().cloned()))? {
                return Ok(Some(legal));
            }
            let Some(next) = random.choice(neighbours) else { break };
            loadout = next;
        }
        Ok(None)
    }
}
