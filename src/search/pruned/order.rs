//! What a search is after, and which items can never serve it.

use crate::formula::Trend;
use crate::game::Schema;
use crate::search::Directions;
use crate::search::shop::offer::{Shelf, Ware};
use itertools::Itertools;

/// Items that one is held against, so that a huge slot does not take quadratic time.
const MOST_RIVALS: usize = 2_000;

/// What a search is after, which decides what covers what.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Order {
    pub is_dearest: bool,
    /// How many loadouts are wanted.
    pub keep: usize,
    /// By digit: how a loadout's claim goes as it rises, leaving legality aside; and then with it.
    pub helps: Vec<Trend>,
    pub covers: Vec<Trend>,
    /// As [`Directions::has_bounds`].
    pub has_bounds: bool,
    /// As [`Directions::minor`].
    pub minor: Vec<usize>,
}

impl Order {
    pub fn new(directions: &Directions, is_dearest: bool, keep: usize) -> Self {
        let helps = directions
            .helps
            .iter()
            .map(|trend| if is_dearest { trend.reversed() } else { *trend })
            .collect_vec();
        let covers = helps.iter().zip(&directions.allows).map(|(helps, allows)| helps.and(*allows)).collect();
        Self {
            is_dearest,
            keep,
            helps,
            covers,
            has_bounds: directions.has_bounds,
            minor: directions.minor.clone(),
        }
    }

    /// Whether many loadouts can be dropped at once, before their stats are all settled.
    pub fn can_prune(&self) -> bool {
        self.has_bounds || !self.helps.contains(&Trend::Unknown)
    }

    /// Totals that none between two rows betters; `None` while a stat with no direction is unsettled.
    #[inline(always)]
    pub fn best_of<'b>(&self, [low, high]: [&[i64]; 2], best: &'b mut [i64]) -> Option<&'b [i64]> {
        let mut is_settled = true;
        for (best, trend, &low, &high) in itertools::izip!(&mut *best, &self.helps, low, high) {
            is_settled &= *trend != Trend::Unknown || low == high;
            *best = if *trend == Trend::Rising { high } else { low };
        }
        is_settled.then_some(best)
    }

    pub fn signed(&self, cost: i64) -> i64 {
        if self.is_dearest { -cost } else { cost }
    }

    /// Splits a slot's items into the core, and those that can always be swapped for more than `spare` better ones of it.
    pub fn split_covered(&self, schema: &Schema, shelf: &Shelf, spare: usize) -> (Vec<Ware>, Vec<Ware>) {
        // An item that repeats can always take the place of another, where one that does not may be held already.
        let repeats = shelf.repeats();
        let held_already = if repeats { 0 } else { shelf.picks.end().saturating_sub(1) };
        let covers = |better: &Ware, worse: &Ware| {
            let mut digits =
                itertools::izip!(&self.covers, schema.row(better.position), schema.row(worse.position));
            better.group.is_none()
                && (better.copies > 1 || !repeats)
                && digits.all(|(trend, better, worse)| match trend {
                    Trend::Flat => true,
                    Trend::Rising => better >= worse,
                    Trend::Falling => better <= worse,
                    Trend::Unknown => better == worse,
                })
        };
        let (mut core, mut others) = (Vec::new(), Vec::new());
        for ware in shelf.wares.iter().sorted_by_key(|ware| self.signed(ware.cost)) {
            let mut rivals = core.iter().rev().take(MOST_RIVALS).filter(|better| covers(better, ware));
            let is_covered = rivals.nth(held_already + spare).is_some();
            if is_covered { &mut others } else { &mut core }.push(ware.clone());
        }
        core.sort_by_key(|ware| ware.position);
        (core, others)
    }
}
