//! What is on sale at one stage, in the form that both searches fold.

use super::loadout::Catalog;
use crate::error::{Result, bail};
use crate::game::{Decimal, Game, Stats};
use crate::limits;
use crate::words::{grouped, quoted};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// The stages at which items go on sale. A *tier* is how many of them a boss has reached.
pub struct Stages {
    stat: Option<String>,
    /// Ascending.
    starts: Vec<Decimal>,
}

impl Stages {
    pub fn new(game: &Game) -> Result<Self> {
        let stat = game.rules.stage.clone();
        let given = game.shop.items().filter_map(|item| item.stats.given(stat.as_ref()?));
        let starts = given.map(|stage| stage.number()).sorted().dedup().collect_vec();
        if starts.len() > limits::STAGES {
            bail!(Limit: "items go on sale at more than the limit of {} stages; round the stages", grouped(limits::STAGES));
        }
        Ok(Self { stat, starts })
    }

    /// The tier with everything on sale.
    pub fn last(&self) -> usize {
        self.starts.len()
    }

    pub fn tier_at(&self, stage: Decimal) -> usize {
        self.starts.partition_point(|&start| start <= stage)
    }

    fn given(&self, stats: &Stats) -> Option<usize> {
        Some(self.tier_at(stats.given(self.stat.as_ref()?)?.number()))
    }

    /// A boss with no stage meets the whole shop.
    pub fn of_boss(&self, boss: &Stats) -> usize {
        self.given(boss).unwrap_or(self.last())
    }

    /// An item with no stage is always on sale.
    pub fn of_item(&self, item: &Stats) -> usize {
        self.given(item).unwrap_or(0)
    }
}

#[derive(Debug, Clone)]
pub struct Ware {
    pub position: usize,
    /// In millionths.
    pub cost: i64,
    /// Set only where another item of the group could be held with it.
    pub group: Option<u32>,
    /// The most that can be bought. An item of a group has one.
    pub copies: usize,
}

/// A slot's items that are a choice.
#[derive(Debug, Clone)]
pub struct Shelf {
    pub name: String,
    pub wares: Vec<Ware>,
    pub picks: RangeInclusive<usize>,
}

impl Shelf {
    /// `None` if nothing can be bought. The wares must be enough for the least of `picks`.
    pub fn new(name: &str, mut wares: Vec<Ware>, picks: RangeInclusive<usize>) -> Option<Self> {
        let (least, most) = picks.into_inner();
        wares.iter_mut().for_each(|ware| ware.copies = ware.copies.min(most));
        let most = most.min(copies_of(&wares));
        (most > 0).then(|| Self { name: name.into(), wares, picks: least..=most })
    }

    /// Whether the items taken have to be counted. Where any number will do, that would only split classes.
    pub fn is_counted(&self) -> bool {
        self.picks != (0..=copies_of(&self.wares))
    }

    pub fn repeats(&self) -> bool {
        self.wares.iter().any(|ware| ware.copies > 1)
    }
}

pub fn copies_of(wares: &[Ware]) -> usize {
    wares.iter().map(|ware| ware.copies).sum()
}

#[derive(Debug, Clone)]
pub struct Offer {
    /// The items in every loadout, and their cost.
    pub required: Vec<usize>,
    pub required_cost: i64,
    /// Those from which something can be bought, in shop order.
    pub shelves: Vec<Shelf>,
    /// Why no loadout is legal, if the slots alone show that.
    pub obstacle: Option<String>,
}

impl Offer {
    pub fn new(game: &Game, stages: &Stages, tier: usize) -> Self {
        let mut offer = Self { required: Vec::new(), required_cost: 0, shelves: Vec::new(), obstacle: None };
        let taken_groups =
            game.shop.items().filter(|item| item.required).filter_map(|item| item.group.as_ref()).counts();
        if let Some(group) =
            taken_groups.iter().filter(|(_, count)| **count > 1).map(|(group, _)| group).min()
        {
            offer.obstacle = Some(format!("`exclusive` forbids two required items of {}", quoted(group)));
        }
        let (mut group_numbers, catalog) = (FxHashMap::default(), Catalog::new(game));
        for (first, slot) in game.shop.placed_slots() {
            let (mut wares, mut is_any_later) = (Vec::new(), false);
            let (least, most) = slot.free_picks().into_inner();
            for (position, item) in (first..).zip(&slot.items) {
                let (is_owned, cost) = (catalog.owned((0, position)) > 0, catalog.price_of((0, position), 1));
                let is_later = !is_owned && (!item.is_for_sale || stages.of_item(&item.stats) > tier);
                is_any_later |= is_later;
                if item.required {
                    offer.required.push(position);
                    offer.required_cost += cost;
                    if is_later {
                        offer.obstacle =
                            Some(format!("`stage` keeps the required {} off sale", quoted(&item.name)));
                    }
                }
                let is_shut_out = item.group.as_ref().is_some_and(|group| taken_groups.contains_key(group));
                if !is_later && !is_shut_out && (slot.repeat || !item.required) {
                    let next = group_numbers.len() as u32;
                    let group = item.group.as_ref().map(|group| *group_numbers.entry(group).or_insert(next));
                    let copies = if slot.repeat && group.is_none() { most } else { 1 };
                    wares.push(Ware { position, cost, group, copies });
                }
            }
            if least > copies_of(&wares) {
                let rule = if is_any_later { "stage" } else { "exclusive" };
                offer.obstacle =
                    Some(format!("`{rule}` leaves too few items for the slot {}", quoted(&slot.name)));
            } else {
                offer.shelves.extend(Shelf::new(&slot.name, wares, least..=most));
            }
        }
        offer.forget_harmless_groups();
        offer
    }

    /// A group needs watching only if it spans two slots, or two items of a slot that takes several.
    fn forget_harmless_groups(&mut self) {
        let mut places: FxHashMap<u32, usize> = FxHashMap::default();
        for shelf in &self.shelves {
            for (group, count) in shelf.wares.iter().filter_map(|ware| ware.group).counts() {
                *places.entry(group).or_default() += count.min(*shelf.picks.end());
            }
        }
        for ware in self.shelves.iter_mut().flat_map(|shelf| &mut shelf.wares) {
            ware.group.take_if(|group| places[group] < 2);
        }
    }

    pub fn wares(&self) -> impl Iterator<Item = &Ware> + Clone {
        self.shelves.iter().flat_map(|shelf| &shelf.wares)
    }
}

/// Sets of groups that part-loadouts hold, by number. The empty set is 0.
#[derive(Debug, Clone)]
pub struct GroupSets {
    sets: Vec<Vec<u32>>,
    numbers: FxHashMap<Vec<u32>, u32>,
}

impl Default for GroupSets {
    fn default() -> Self {
        Self { sets: vec![Vec::new()], numbers: [(Vec::new(), 0)].into_iter().collect() }
    }
}

impl GroupSets {
    pub fn get(&self, set: u32) -> &[u32] {
        &self.sets[set as usize]
    }

    /// The set with one more group, less the groups that nothing to come belongs to; `None` if it is already held.
    pub fn with(&mut self, set: u32, group: Option<u32>, is_to_come: impl Fn(u32) -> bool) -> Option<u32> {
        if group.is_some_and(|group| self.get(set).contains(&group)) {
            return None;
        }
        let groups = self
            .get(set)
            .iter()
            .copied()
            .chain(group)
            .filter(|&group| is_to_come(group))
            .sorted()
            .collect_vec();
        Some(*self.numbers.entry(groups).or_insert_with_key(|groups| {
            self.sets.push(groups.clone());
            self.sets.len() as u32 - 1
        }))
    }
}
