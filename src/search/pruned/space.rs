//! A shop as two halves, of which every loadout that can be an answer takes one point each.

use super::growth::{Folding, Part, Rest};
use super::half::Half;
use super::order::Order;
use super::sampling::Sampling;
use super::tree::{Scales, Tree};
use crate::error::Result;
use crate::formula::Trend;
use crate::game::Schema;
use crate::run::{Progress, go_on};
use crate::search::Pick;
use crate::search::shop::offer::{GroupSets, Offer, copies_of};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// Sums up to which the back half grows alone. A small shop is then one list, with no pairs to go through.
const SUMS_IN_ONE_HALF: usize = if cfg!(test) { 12 } else { 40_000 };
/// The same where pairs could not be pruned.
const UNDIRECTED_SUMS: usize = if cfg!(test) { 40 } else { 20_000_000 };
/// A list this short is quicker to go through than its tree.
const SHORT_LIST: usize = if cfg!(test) { 4 } else { 500 };

pub(super) enum Index {
    /// No loadout is legal.
    Empty,
    /// The front half is one point. These are the back half's, by the tie rule.
    List(Vec<u32>),
    Trees([Tree; 2]),
}

pub struct Space {
    pub(super) order: Order,
    /// Whether it has only some of the loadouts that can be an answer.
    pub(super) is_sample: bool,
    pub(super) halves: [Half; 2],
    pub(super) index: Index,
    /// What the slot that lies in both halves takes.
    pub(super) shared_picks: RangeInclusive<usize>,
    /// By digit: the least and the most that any loadout has.
    pub(super) limits: Vec<(i64, i64)>,
    group_sets: GroupSets,
    required: Vec<usize>,
}

fn parts(offer: &Offer) -> VecDeque<Part<'_>> {
    let mut parts = VecDeque::new();
    for (slot, shelf) in offer.shelves.iter().enumerate() {
        if *shelf.picks.end() == 1 {
            parts.push_back(Part {
                wares: &shelf.wares,
                is_optional: shelf.picks.contains(&0),
                copies: 1,
                counted: None,
            });
            continue;
        }
        let counted = shelf.is_counted().then(|| (slot, shelf.picks.clone()));
        parts.extend(shelf.wares.chunks(1).map(|wares| Part {
            wares,
            is_optional: true,
            copies: wares[0].copies,
            counted: counted.clone(),
        }));
    }
    parts
}

impl Space {
    /// Loadouts may later get one more item, from one of `outside_groups`.
    pub fn new(
        schema: &Schema,
        offer: &Offer,
        order: &Order,
        outside_groups: &[u32],
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::build(schema, offer, order, outside_groups, None, progress)
    }

    /// With only the best bargains, so that any shop fits.
    pub fn sampled(
        schema: &Schema,
        offer: &Offer,
        order: &Order,
        sampling: Sampling,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::build(schema, offer, order, &[], Some(sampling), progress)
    }

    fn build(
        schema: &Schema,
        offer: &Offer,
        order: &Order,
        outside_groups: &[u32],
        mut sampling: Option<Sampling>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let front = Half::new(schema.totals(&offer.required), order.signed(offer.required_cost));
        let mut space = Self {
            order: order.clone(),
            is_sample: sampling.is_some(),
            halves: [front, Half::new(vec![0; schema.len()], 0)],
            index: Index::Empty,
            shared_picks: 0..=0,
            limits: schema.digits.iter().map(|digit| (digit.low, digit.high)).collect(),
            group_sets: GroupSets::default(),
            required: offer.required.clone(),
        };
        if offer.obstacle.is_none() {
            let mut offer = offer.clone();
            for shelf in &mut offer.shelves {
                shelf.wares = order.split_covered(schema, shelf, order.keep - 1).0;
                if let Some(sampling) = &mut sampling {
                    sampling.thin_shelf(schema, order, shelf);
                }
            }
            space.fold(schema, &offer, outside_groups, sampling.as_ref(), progress)?;
            space.index();
        }
        Ok(space)
    }

    fn fold(
        &mut self,
        schema: &Schema,
        offer: &Offer,
        outside_groups: &[u32],
        sampling: Option<&Sampling>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut parts = parts(offer);
        let alone =
            if self.order.can_prune() || self.order.keep > 1 { SUMS_IN_ONE_HALF } else { UNDIRECTED_SUMS };
        // For each half, the items of each group and of each slot that it has not been given.
        let groups: FxHashMap<_, _> = offer
            .wares()
            .filter_map(|ware| ware.group)
            .chain(outside_groups.iter().copied())
            .counts()
            .into_iter()
            .collect();
        let slots = offer.shelves.iter().map(|shelf| copies_of(&shelf.wares)).collect_vec();
        let mut not_given = [(groups.clone(), slots.clone()), (groups, slots)];
        let mut folding = Folding { schema, order: &self.order, group_sets: &mut self.group_sets, sampling };
        // A sample's halves soon have one size, so they are balanced by the bits of their choices.
        let mut bits = [0; 2];
        while let Some(last) = parts.back() {
            let [front, back] = self.halves.each_ref().map(Half::len);
            let is_back = match sampling {
                Some(_) => bits[1] <= bits[0],
                None => {
                    (front == 1 && back * last.options() <= alone)
                        || back * last.options() < front * parts[0].options()
                }
            };
            let part = if is_back { parts.pop_back() } else { parts.pop_front() }.expect("there is a part");
            bits[usize::from(is_back)] += part.options().ilog2();
            let (groups, slots) = &mut not_given[usize::from(is_back)];
            for group in part.wares.iter().filter_map(|ware| ware.group) {
                groups.entry(group).and_modify(|left| *left -= 1);
            }
            let of_slot = part.counted.as_ref().map_or(0, |(slot, _)| {
                slots[*slot] -= part.copies;
                slots[*slot]
            });
            if parts.is_empty() && of_slot > 0 {
                self.shared_picks = part.counted.clone().map_or(0..=0, |(_, picks)| picks);
            }
            let rest = Rest { of_slot, has_group: &|group| groups[&group] > 0, is_nothing: parts.len() < 2 };
            self.halves[usize::from(is_back)].add(&part, !is_back, &rest, &mut folding)?;
            go_on(progress)?;
        }
        Ok(())
    }

    fn index(&mut self) {
        let [front, back] = &self.halves;
        self.index = match (front.len(), back.len()) {
            (0, _) | (_, 0) => Index::Empty,
            (1, points) if points <= SHORT_LIST || !self.order.can_prune() => Index::List(
                (0..points as u32).sorted_by_key(|&point| back.points[point as usize].tie).collect(),
            ),
            _ => {
                let trends = self.order.helps.iter().copied().chain([Trend::Rising]).collect_vec();
                let scales =
                    Scales::new(&self.halves, trends, self.order.has_bounds).with_minor(&self.order.minor);
                Index::Trees(
                    rayon::join(|| Tree::new(front, &scales, true), || Tree::new(back, &scales, true)).into(),
                )
            }
        };
    }

    pub fn is_dearest(&self) -> bool {
        self.order.is_dearest
    }

    /// About how many loadouts it holds; `None` for a sample.
    pub fn whole_size(&self) -> Option<usize> {
        (!self.is_sample).then(|| self.halves.iter().map(Half::len).product())
    }

    /// The points in both halves.
    pub fn len(&self) -> usize {
        self.halves.iter().map(Half::len).sum()
    }

    /// Whether a pick's two points, and one more item of `group`, hold no group twice.
    pub(super) fn is_exclusive(&self, pick: Pick, group: Option<u32>) -> bool {
        let [front, back] =
            [0, 1].map(|half| self.group_sets.get(self.halves[half].points[pick.parts[half] as usize].held));
        !front.iter().chain(&group).any(|held| back.contains(held))
            && group.is_none_or(|group| !front.contains(&group))
    }

    /// Fills `out` with the positions of a pick's items, in shop order.
    pub fn positions(&self, pick: Pick, out: &mut Vec<usize>) {
        out.clone_from(&self.required);
        self.halves.iter().zip(pick.parts).for_each(|(half, point)| half.positions(point as usize, out));
        out.sort_unstable();
    }
}
