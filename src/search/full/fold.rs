//! Folding a shop into classes, slot by slot from the last, and item by item where a slot takes many.

use super::Tally;
use super::backpointers::Backpointers;
use super::classes::{Class, Full, coalesce, combine, too_many_while_counting, with_or_without};
use super::key::{Key, Layout};
use crate::error::Result;
use crate::game::{Schema, binomial};
use crate::limits;
use crate::run::{Progress, step};
use crate::search::shop::offer::{GroupSets, Offer, Shelf, Ware, copies_of};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The most ways to buy from a slot for which it may be folded apart just to save memory.
const FEW_WAYS: u128 = 10_000;

pub struct Fold<'a> {
    schema: &'a Schema,
    layout: &'a Layout,
    backpointers: &'a mut Backpointers,
    progress: &'a dyn Progress,
    group_sets: GroupSets,
    /// For each group, the position of its first item, which is the last to be folded.
    group_starts: FxHashMap<u32, usize>,
}

/// With no item taken twice.
fn ways(shelf: &Shelf) -> u128 {
    let ways = shelf
        .picks
        .clone()
        .take_while(|&taken| taken <= shelf.wares.len())
        .map(|taken| binomial(shelf.wares.len() as u128, taken as u128).unwrap_or(u128::MAX));
    ways.fold(0, u128::saturating_add)
}

fn has_groups(shelf: &Shelf) -> bool {
    shelf.wares.iter().any(|ware| ware.group.is_some())
}

/// Whether to fold a slot apart and then combine it, rather than add its items to `classes` classes.
/// The first costs a pass for each pick; the second a few for each item, and a copy for each number taken.
fn is_cheaper_alone(shelf: &Shelf, classes: usize) -> bool {
    let (ways, copies) = (ways(shelf), shelf.picks.end() + 1);
    let is_small = shelf.repeats()
        || ways <= (2 * shelf.wares.len() * copies) as u128
        || (classes * copies > limits::CLASSES && ways <= FEW_WAYS);
    !has_groups(shelf) && (is_small || (copies == 3 && classes < 2 * shelf.wares.len()))
}

/// Whether the slot's items are sure to be added to all the classes so far, with a count of those taken.
pub fn is_counted_among_all(shelf: &Shelf) -> bool {
    let is_ever_alone = [1, limits::CLASSES].into_iter().any(|classes| is_cheaper_alone(shelf, classes));
    *shelf.picks.end() > 1 && shelf.is_counted() && !is_ever_alone
}

impl<'a> Fold<'a> {
    pub fn run<const N: usize>(
        schema: &'a Schema,
        layout: &'a Layout,
        offer: &Offer,
        backpointers: &'a mut Backpointers,
        progress: &'a dyn Progress,
    ) -> Result<Vec<Class<N>>> {
        if offer.obstacle.is_some() {
            return Ok(Vec::new());
        }
        let mut group_starts = FxHashMap::default();
        for ware in offer.wares() {
            ware.group.map(|group| group_starts.entry(group).or_insert(ware.position));
        }
        let required = Class {
            key: layout.pack(&schema.totals(&offer.required)),
            tally: backpointers.purchase(offer.required_cost, None),
        };
        let mut fold =
            Self { schema, layout, backpointers, progress, group_sets: GroupSets::default(), group_starts };
        offer.shelves.iter().rev().try_fold(vec![required], |classes, shelf| fold.add_slot(classes, shelf))
    }

    fn class_of<const N: usize>(&self, ware: &Ware) -> Class<N> {
        let group = self.layout.incoming.key(ware.group.map_or(0, |group| i64::from(group) + 1));
        Class {
            key: self.layout.pack(self.schema.row(ware.position)).plus(group),
            tally: self.backpointers.purchase(ware.cost, Some(ware.position)),
        }
    }

    /// Adds a slot that comes before all those in `classes`.
    fn add_slot<const N: usize>(&mut self, classes: Vec<Class<N>>, shelf: &Shelf) -> Result<Vec<Class<N>>> {
        let nothing = Class { key: Key::ZERO, tally: self.backpointers.purchase(0, None) };
        let own = match shelf.picks.end() {
            most if (*most > 2 || shelf.repeats()) && is_cheaper_alone(shelf, classes.len()) => {
                self.add_one_by_one(vec![nothing], shelf, false)?
            }
            most if *most == 1 || is_cheaper_alone(shelf, classes.len()) => {
                let singles = shelf
                    .wares
                    .iter()
                    .map(|ware| self.class_of(ware))
                    .sorted_by_key(|class| class.key)
                    .collect_vec();
                let mut own = if *most == 2 { self.pairs(&singles)? } else { Vec::new() };
                own.extend(singles.into_iter().filter(|_| shelf.picks.contains(&1)));
                own.extend(shelf.picks.contains(&0).then_some(nothing));
                own.sort_by_key(|class| class.key);
                coalesce(&mut own);
                self.backpointers.settle(&mut own)?;
                own
            }
            _ => return self.add_one_by_one(classes, shelf, true),
        };
        let mut combined = combine(&own, &classes, Class::join, self.progress)?;
        drop(classes);
        self.apply_groups(&mut combined, shelf, shelf.wares[0].position);
        self.backpointers.settle(&mut combined)?;
        self.backpointers.forget_others(&mut combined);
        Ok(combined)
    }

    /// Every two of `singles`, which are sorted. Equal items are merged first, so the work is in their distinct totals.
    fn pairs<const N: usize>(&self, singles: &[Class<N>]) -> Result<Vec<Class<N>>> {
        let mut distinct = singles.to_vec();
        coalesce(&mut distinct);
        let pair = |one: &Class<N>, other: &Class<N>| {
            let (ours, theirs) = (&one.tally, &other.tally);
            (one.key < other.key).then(|| Tally {
                count: ours.count * theirs.count,
                cheapest: ours.cheapest.pair(theirs.cheapest),
                dearest: ours.dearest.pair(theirs.dearest),
            })
        };
        let mut pairs = combine(&distinct, &distinct, pair, self.progress)?;
        for equal in singles.chunk_by(|a, b| a.key == b.key).filter(|equal| equal.len() > 1) {
            let best_two = |member: fn(&Tally) -> super::Member| {
                equal
                    .iter()
                    .map(|class| member(&class.tally))
                    .k_smallest(2)
                    .reduce(super::Member::pair)
                    .expect("there are two")
            };
            let count = (equal.len() * (equal.len() - 1) / 2) as u128;
            let tally = Tally {
                count,
                cheapest: best_two(|tally| tally.cheapest),
                dearest: best_two(|tally| tally.dearest),
            };
            pairs.push(Class { key: equal[0].key.plus(equal[0].key), tally });
        }
        Ok(pairs)
    }

    /// Every number of one item, from none to `most`.
    fn copies<const N: usize>(&mut self, item: &Class<N>, most: usize) -> Result<Vec<Class<N>>> {
        let mut copies = vec![Class { key: Key::ZERO, tally: self.backpointers.purchase(0, None) }];
        for fewer in 0..most {
            let Class { key, tally } = copies[fewer];
            copies.push(Class { key: item.key.plus(key), tally: item.tally.join(&tally) });
            self.backpointers.settle(&mut copies[fewer + 1..])?;
        }
        copies.sort_by_key(|class| class.key);
        coalesce(&mut copies);
        Ok(copies)
    }

    /// Adds each of a slot's items or leaves it, keeping the classes that can end with a legal number taken.
    fn add_one_by_one<const N: usize>(
        &mut self,
        mut classes: Vec<Class<N>>,
        shelf: &Shelf,
        are_the_only_classes: bool,
    ) -> Result<Vec<Class<N>>> {
        let (is_counted, mut still_to_come) = (shelf.is_counted(), copies_of(&shelf.wares));
        let (layout, (least, most), mut next) = (self.layout, shelf.picks.clone().into_inner(), Vec::new());
        self.progress.start(shelf.wares.len() as u128, "items");
        for ware in shelf.wares.iter().rev() {
            still_to_come -= ware.copies;
            let mut item = self.class_of(ware);
            item.key = item.key.plus(layout.taken.key(is_counted.into()));
            // A full class is turned down before its totals are looked at, since one more item can overflow them.
            let can_end = |key: Key<N>, more: usize| {
                let taken = layout.get(key, layout.taken) as usize + more;
                !is_counted || (taken <= most && taken + still_to_come >= least)
            };
            if ware.copies > 1 {
                let join = |copies: &Class<N>, rest: &Class<N>| {
                    let more = layout.get(copies.key, layout.taken) as usize;
                    can_end(rest.key, more).then(|| copies.tally.join(&rest.tally))
                };
                next = combine(&self.copies(&item, ware.copies)?, &classes, join, self.progress)?;
            } else {
                with_or_without(&item, &classes, can_end, &mut next).map_err(|full| match full {
                    Full::Classes if is_counted => too_many_while_counting(&shelf.name),
                    full => full.into(),
                })?;
            }
            std::mem::swap(&mut classes, &mut next);
            self.apply_groups(&mut classes, shelf, ware.position);
            self.backpointers.settle(&mut classes)?;
            if are_the_only_classes {
                self.backpointers.forget_others(&mut classes);
            }
            step(self.progress, 1)?;
        }
        for class in &mut classes {
            class.key = class.key.plus(layout.taken.key(-layout.get(class.key, layout.taken)));
        }
        coalesce(&mut classes);
        Ok(classes)
    }

    /// Drops the classes whose new item is of a group already held, and forgets the groups with no item before `position`.
    fn apply_groups<const N: usize>(&mut self, classes: &mut Vec<Class<N>>, shelf: &Shelf, position: usize) {
        if !has_groups(shelf) {
            return;
        }
        let (layout, mut known) = (self.layout, FxHashMap::default());
        classes.retain_mut(|class| {
            let (held, incoming) =
                (layout.get(class.key, layout.held), layout.get(class.key, layout.incoming));
            let now_held = *known.entry((held, incoming)).or_insert_with(|| {
                let group = (incoming as u32).checked_sub(1);
                self.group_sets.with(held as u32, group, |group| self.group_starts[&group] < position)
            });
            let Some(now_held) = now_held else { return false };
            class.key = class
                .key
                .plus(layout.held.key(i64::from(now_held) - held))
                .plus(layout.incoming.key(-incoming));
            true
        });
        classes.sort_by_key(|class| class.key);
        coalesce(classes);
    }
}
