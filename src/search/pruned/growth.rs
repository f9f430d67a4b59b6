//! Adding a slot to a half, and dropping the part-loadouts that can never be the answer.

use super::half::{Half, Link, Point, Tie};
use super::order::Order;
use super::sampling::Sampling;
use super::sieve::sift;
use super::tree::{Scales, Tree};
use crate::error::{Error, Result};
use crate::formula::Trend;
use crate::game::Schema;
use crate::limits;
use crate::search::refusal::too_large;
use crate::search::shop::offer::{GroupSets, Ware};
use crate::words::grouped;
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// Sums of a point and an option that one step may try, for one answer and for a ranking: a few seconds.
const MOST_SUMS: [usize; 2] = [100_000_000, 20_000_000];
/// Up to this many points, looking for cover is too quick to skip.
const WORTH_COVERING: usize = if cfg!(test) { 8 } else { 10_000 };
/// How many times a sample's points are looked through for cover.
const BEFORE_COVERING: usize = 3;

/// One choice: a slot that takes at most one item, or one item of a slot that takes more.
#[derive(Debug, Clone)]
pub struct Part<'a> {
    pub wares: &'a [Ware],
    pub is_optional: bool,
    /// The most of a ware that it takes.
    pub copies: usize,
    /// Which slot it is of, and what that slot takes, if its items have to be counted.
    pub counted: Option<(usize, RangeInclusive<usize>)>,
}

impl Part<'_> {
    pub fn options(&self) -> usize {
        self.wares.len() * self.copies + usize::from(self.is_optional)
    }

    /// What an option buys, and how many; `None` for the last of an optional part. They come in the order of the tie rule.
    #[inline]
    fn option(&self, option: usize) -> Option<(&Ware, usize)> {
        if self.copies == 1 {
            return self.wares.get(option).map(|ware| (ware, 1));
        }
        self.wares.get(option / self.copies).map(|ware| (ware, self.copies - option % self.copies))
    }
}

/// A point with an option, before it is known to be worth keeping.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: i64,
    items: u32,
    order: (u32, u32),
    point: u32,
    option: u32,
    held: u32,
}

/// What else is still to be added to a half.
pub struct Rest<'a> {
    /// How many items of the part's own slot.
    pub of_slot: usize,
    pub has_group: &'a dyn Fn(u32) -> bool,
    /// Whether this is likely to be the half's last part.
    pub is_nothing: bool,
}

/// What stays the same while a shop is folded.
pub struct Folding<'a> {
    pub schema: &'a Schema,
    pub order: &'a Order,
    pub group_sets: &'a mut GroupSets,
    pub sampling: Option<&'a Sampling>,
}

/// A half's last step may be larger, since no later one multiplies it.
fn most_candidates(width: usize, is_last_step: bool) -> usize {
    limits::HALF_CANDIDATES[usize::from(is_last_step)] / width.max(4)
}

fn too_many(limit: usize, what: &str) -> Error {
    let limit = grouped(limit);
    let cause = format!(
        "even the pruned search cannot hold the shop: one step of folding half of its slots passes the limit of {limit} {what}"
    );
    too_large(cause)
}

/// Adding totals adds their hashes.
fn hash(totals: &[i64]) -> u64 {
    totals
        .iter()
        .fold(0_u64, |hash, &total| hash.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(total as u64))
}

impl Half {
    /// Adds a part that comes after all of this half's in the shop, or before them.
    pub fn add(
        &mut self,
        part: &Part,
        is_after: bool,
        rest: &Rest,
        &mut Folding { schema, order, ref mut group_sets, sampling }: &mut Folding,
    ) -> Result<()> {
        let slot = part.counted.as_ref().map(|(slot, _)| *slot);
        if let Some(sampling) = sampling {
            sampling.thin(self, most_candidates(self.width, false) / 8 / part.options(), slot);
        }
        let mut options = vec![0; part.options() * self.width];
        for (option, row) in options.chunks_exact_mut(self.width).enumerate() {
            let Some((ware, copies)) = part.option(option) else { break };
            let taken = i64::from(part.counted.is_some());
            for (total, each) in row.iter_mut().zip(schema.row(ware.position).iter().chain([&taken])) {
                *total = each * copies as i64;
            }
        }
        let mut candidates = self.distinct_sums(part, &options, is_after, rest, order, group_sets)?;
        candidates.sort_unstable_by_key(|candidate| candidate.order);

        let (points, totals) =
            (Vec::with_capacity(candidates.len()), Vec::with_capacity(candidates.len() * self.width));
        let mut grown = Self { points, totals, links: std::mem::take(&mut self.links), width: self.width };
        for (candidate, rank) in candidates.iter().zip(0..) {
            let option = &options[candidate.option as usize * self.width..];
            grown.totals.extend(
                self.totals_of(candidate.point as usize).iter().zip(option).map(|(ours, its)| ours + its),
            );
            let tie = Tie { cost: candidate.cost, items: candidate.items, rank };
            grown.points.push(Point { tie, held: candidate.held, link: rank });
        }
        if rest.of_slot == 0 && part.counted.is_some() {
            grown.totals.chunks_exact_mut(self.width).for_each(|totals| totals[schema.len()] = 0);
        }
        let takes_fewer_freely = part.counted.as_ref().is_none_or(|(_, picks)| *picks.start() == 0);
        let taken = if takes_fewer_freely { Trend::Falling } else { Trend::Unknown };
        if let Some(sampling) = sampling {
            sampling.thin(&mut grown, BEFORE_COVERING * sampling.points, slot);
        }
        grown.drop_covered(order, taken, rest.is_nothing);
        if let Some(sampling) = sampling {
            sampling.thin(&mut grown, sampling.points, slot);
        }

        for point in &mut grown.points {
            let candidate = &candidates[point.link as usize];
            point.link = self.points[candidate.point as usize].link;
            if let Some((ware, copies)) = part.option(candidate.option as usize) {
                grown.links.push(Link {
                    position: ware.position as u32,
                    copies: copies as u32,
                    before: point.link,
                });
                point.link = grown.links.len() as u32;
            }
        }
        *self = grown;
        Ok(())
    }

    /// Every legal sum of a point and an option, but of those with equal totals only the earliest that can be needed.
    fn distinct_sums(
        &self,
        part: &Part,
        options: &[i64],
        is_after: bool,
        rest: &Rest,
        order: &Order,
        group_sets: &mut GroupSets,
    ) -> Result<Vec<Candidate>> {
        let option_of = |option: u32| &options[option as usize * self.width..][..self.width];
        let totals_of = |candidate: &Candidate| {
            self.totals_of(candidate.point as usize)
                .iter()
                .zip(option_of(candidate.option))
                .map(|(a, b)| a + b)
        };
        let option_hashes: Vec<_> = options.chunks_exact(self.width).map(hash).collect();
        let (most, most_sums) =
            (most_candidates(self.width, rest.is_nothing), MOST_SUMS[usize::from(order.keep > 1)]);
        if self.len() * part.options() > most_sums {
            return Err(too_many(most_sums, "sums"));
        }
        // The earliest for each hash, the next few where several are kept, and any whose hash was taken.
        let (mut earliest, mut runners_up) =
            (FxHashMap::<u64, Candidate>::default(), FxHashMap::<u64, BinaryHeap<Candidate>>::default());
        let (mut collided, mut sets, mut count) = (Vec::new(), FxHashMap::default(), 0);
        for (index, point) in self.points.iter().enumerate() {
            if count > most {
                return Err(too_many(most, "distinct totals"));
            }
            let (point_hash, taken) =
                (hash(self.totals_of(index)), self.totals_of(index)[self.width - 1] as usize);
            for option in 0..part.options() as u32 {
                let (items, cost, group) =
                    part.option(option as usize).map_or((0, 0, None), |(ware, copies)| {
                        (copies as u32, ware.cost * copies as i64, ware.group)
                    });
                if let Some((_, picks)) = &part.counted
                    && (taken + items as usize > *picks.end()
                        || taken + items as usize + rest.of_slot < *picks.start())
                {
                    continue;
                }
                let held = match (point.held, group) {
                    (0, None) => Some(0),
                    key => {
                        *sets.entry(key).or_insert_with(|| group_sets.with(point.held, group, rest.has_group))
                    }
                };
                let Some(held) = held else { continue };
                let mut candidate = Candidate {
                    cost: point.tie.cost + order.signed(cost),
                    items: point.tie.items + items,
                    order: if is_after { (point.tie.rank, option) } else { (option, point.tie.rank) },
                    point: index as u32,
                    option,
                    held,
                };
                let key = point_hash.wrapping_add(option_hashes[option as usize]) ^ (u64::from(held) << 40);
                let Some(known) = earliest.get_mut(&key) else {
                    earliest.insert(key, candidate);
                    count += 1;
                    continue;
                };
                if known.held != held || !totals_of(known).eq(totals_of(&candidate)) {
                    collided.push(candidate);
                    count += 1;
                    continue;
                }
                if candidate < *known {
                    std::mem::swap(known, &mut candidate);
                }
                if order.keep > 1 {
                    let next = runners_up.entry(key).or_default();
                    next.push(candidate);
                    if next.len() < order.keep {
                        count += 1;
                    } else {
                        next.pop();
                    }
                }
            }
        }
        Ok(earliest.into_values().chain(runners_up.into_values().flatten()).chain(collided).collect())
    }

    /// Drops each point that enough earlier ones cover. Whatever completes it completes them, and no worse.
    fn drop_covered(&mut self, order: &Order, taken: Trend, is_last_step: bool) {
        if !order.covers.iter().any(|&trend| trend != Trend::Unknown) || self.len() <= order.keep {
            return;
        }
        let trends: Vec<_> = order.covers.iter().copied().chain([taken]).collect();
        if let Some(is_kept) = sift(self, &trends, order.keep) {
            self.retain(&is_kept);
        }
        // No later step will multiply what is left, so finding the rest would cost more than it saves.
        if is_last_step && self.len() > WORTH_COVERING {
            return;
        }
        let scales = Scales::new(std::slice::from_ref(self), trends, false);
        self.retain(&Tree::new(self, &scales, false).uncovered(self, &scales, order.keep));
    }
}
