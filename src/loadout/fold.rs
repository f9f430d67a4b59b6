//! Folding a shop into classes, slot by slot from the last, and item by item where a slot takes many.

use super::Weight;
use super::classes::{Class, Key, coalesce, combine, with_or_without};
use crate::error::Result;
use crate::game::{Item, Shop, Slot, Stats, binomial};
use itertools::Itertools;
use std::ops::RangeInclusive;

type Classes<F> = Vec<Class<<F as Fold>::Weight>>;

/// The items of a slot that are a choice, with their positions in the shop.
pub fn free_items(first_position: usize, slot: &Slot) -> Vec<(usize, &Item)> {
    (first_position..).zip(&slot.items).filter(|(_, item)| !item.required).collect()
}

/// A fold. What it remembers about each class is up to the implementer.
pub trait Fold {
    type Weight: Weight;

    /// Paying `cost` for the item at `position`, or for no item that is a choice.
    fn purchase(&self, cost: i64, position: Option<usize>) -> Self::Weight;

    /// Called on the result of every join, before it is joined again.
    fn settle(&mut self, _classes: &mut [Class<Self::Weight>]) -> Result<()> {
        Ok(())
    }

    /// Called when `classes` are the only ones still in use.
    fn forget_others(&mut self, _classes: &mut [Class<Self::Weight>]) {}

    /// The one class that every loadout starts from: the required items.
    fn required(&self, shop: &Shop) -> Classes<Self> {
        let items = shop.items().filter(|item| item.required);
        let key = Key::new(items.clone().map(|item| item.bonus).sum(), 0);
        vec![Class { key, weight: self.purchase(items.map(|item| item.cost.micros()).sum(), None) }]
    }

    /// Adds a slot that comes before all those in `classes`.
    fn add_slot(
        &mut self,
        classes: Classes<Self>,
        first_position: usize,
        slot: &Slot,
    ) -> Result<Classes<Self>> {
        let (items, picks) = (free_items(first_position, slot), slot.free_picks());
        let nothing = Class { key: Key::new(Stats::default(), 0), weight: self.purchase(0, None) };
        let own = if *picks.end() <= 1 {
            let single = |&(position, item): &(usize, &Item)| Class {
                key: Key::new(item.bonus, 0),
                weight: self.purchase(item.cost.micros(), Some(position)),
            };
            let singles = items.iter().filter(|_| picks.contains(&1)).map(single);
            close_slot(
                singles
                    .chain(picks.contains(&0).then_some(nothing))
                    .sorted_by_key(|class| class.key)
                    .collect(),
                0..=0,
            )
        } else if is_cheaper_alone(items.len(), &picks, classes.len()) {
            self.add_whole(vec![nothing], &items, picks, false)?
        } else {
            return self.add_whole(classes, &items, picks, true);
        };
        let mut combined = combine(&own, &classes)?;
        drop(classes);
        self.settle(&mut combined)?;
        self.forget_others(&mut combined);
        Ok(combined)
    }

    /// Adds all of a slot's items, one by one.
    fn add_whole(
        &mut self,
        classes: Classes<Self>,
        items: &[(usize, &Item)],
        picks: RangeInclusive<usize>,
        only_classes_in_use: bool,
    ) -> Result<Classes<Self>> {
        // Where any number will do, counting would only split classes.
        let counted = (picks != (0..=items.len())).then(|| picks.clone());
        let open = self.add_items(classes, items, counted.clone(), only_classes_in_use)?;
        Ok(close_slot(open, counted.unwrap_or(0..=0)))
    }

    /// Adds items of an open slot, keeping the classes that can end with a number taken in `picks`.
    /// With no `picks`, the items are not counted.
    fn add_items(
        &mut self,
        mut classes: Classes<Self>,
        items: &[(usize, &Item)],
        picks: Option<RangeInclusive<usize>>,
        only_classes_in_use: bool,
    ) -> Result<Classes<Self>> {
        let mut next = Vec::new();
        for (still_to_come, &(position, item)) in items.iter().enumerate().rev() {
            let key = Key::new(item.bonus, picks.is_some().into());
            let item = Class { key, weight: self.purchase(item.cost.micros(), Some(position)) };
            let (least, most) = picks.clone().map_or((0, 0), RangeInclusive::into_inner);
            with_or_without(
                &item,
                &classes,
                |taken| taken <= most && taken + still_to_come >= least,
                &mut next,
            )?;
            std::mem::swap(&mut classes, &mut next);
            self.settle(&mut classes)?;
            if only_classes_in_use {
                self.forget_others(&mut classes);
            }
        }
        Ok(classes)
    }
}

/// Whether to fold a slot apart and then combine it, rather than add its items to `classes` classes.
/// The first costs a pass for each pick; the second a few for each item, and a copy for each number taken.
pub(super) fn is_cheaper_alone(items: usize, picks: &RangeInclusive<usize>, classes: usize) -> bool {
    let ways = picks
        .clone()
        .filter_map(|taken| binomial(items as u128, taken as u128))
        .fold(0, u128::saturating_add);
    let copies = picks.end() + 1;
    ways <= (2 * items * copies) as u128 || (classes * copies > crate::limits::CLASSES && ways <= 10_000)
}

/// Keeps the classes whose number taken is in `picks`, and forgets that number.
pub fn close_slot<W: Weight>(mut classes: Vec<Class<W>>, picks: RangeInclusive<usize>) -> Vec<Class<W>> {
    classes.retain(|class| picks.contains(&class.key.taken()));
    classes.iter_mut().for_each(|class| class.key = Key::new(class.key.bonus(), 0));
    coalesce(&mut classes);
    classes
}

/// The least cost of a class, in millionths.
#[derive(Debug, Clone, Copy)]
pub struct Cheapest(pub i64);

impl Weight for Cheapest {
    fn join(&self, back: &Self) -> Self {
        Self(self.0 + back.0)
    }

    fn merge(&mut self, other: &Self) {
        self.0 = self.0.min(other.0);
    }
}

/// The fold that keeps only least costs. With no ties to break, it takes slots and items in any order.
pub struct Costs;

impl Fold for Costs {
    type Weight = Cheapest;

    fn purchase(&self, cost: i64, _: Option<usize>) -> Cheapest {
        Cheapest(cost)
    }
}
