//! Keeping only the best bargains of a shop that is too large to hold.
//!
//! At some prices for the stats, a part-loadout's *net* cost is its cost less what its totals are worth. Net costs add up,
//! so the loadouts that are the best bargains are made of parts that are too.

use super::half::Half;
use super::order::Order;
use crate::game::Schema;
use crate::search::shop::offer::Shelf;
use itertools::{Itertools, izip};

/// The share of a sample that is at the prices aimed for.
const AIMED_SHARE: f64 = 0.7;
/// The rest is at these multiples of the usual prices, from the cheapest loadouts to the strongest.
const MULTIPLES: [f64; 7] = [0.0, 0.125, 0.25, 0.5, 1.0, 3.0, 1_000.0];
/// Items kept of a slot, beside this many times the most that it takes.
const ITEMS: [usize; 2] = [48, 3];

struct Rung {
    prices: Vec<f64>,
    share: f64,
    /// By slot: what one of its places is worth. Without that, a slot that takes several would fill with its first items.
    places: Vec<f64>,
}

pub struct Sampling {
    rungs: Vec<Rung>,
    pub(super) points: usize,
}

impl Rung {
    fn net(&self, cost: i64, totals: &[i64]) -> f64 {
        cost as f64 - izip!(&self.prices, totals).map(|(price, &total)| price * total as f64).sum::<f64>()
    }
}

impl Sampling {
    /// `points` are for each half.
    pub fn new(aims: Vec<Vec<f64>>, usual: &[f64], points: usize) -> Self {
        let rung = |prices, share| Rung { prices, share, places: Vec::new() };
        let (aimed, other) = (AIMED_SHARE / aims.len() as f64, (1.0 - AIMED_SHARE) / MULTIPLES.len() as f64);
        let others =
            MULTIPLES.map(|multiple| rung(usual.iter().map(|price| price * multiple).collect(), other));
        Self { rungs: aims.into_iter().map(|prices| rung(prices, aimed)).chain(others).collect(), points }
    }

    /// For each of `count` things, whether it is among about `most` that are kept.
    fn chosen(&self, count: usize, most: usize, net: impl Fn(&Rung, usize) -> f64) -> Vec<bool> {
        let mut is_kept = vec![count <= most; count];
        for rung in &self.rungs {
            let mut others =
                (0..count).filter(|&one| !is_kept[one]).map(|one| (net(rung, one), one)).collect_vec();
            let room = (most.max(1) as f64 * rung.share).ceil() as usize;
            if room < others.len() {
                others.select_nth_unstable_by(room, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            }
            others.iter().take(room).for_each(|&(_, one)| is_kept[one] = true);
        }
        is_kept
    }

    /// Every shelf must be given once, in order, before any half.
    pub(super) fn thin_shelf(&mut self, schema: &Schema, order: &Order, shelf: &mut Shelf) {
        let (wares, (least, most)) = (&shelf.wares, shelf.picks.clone().into_inner());
        let net = |rung: &Rung, ware: usize| {
            rung.net(order.signed(wares[ware].cost), schema.row(wares[ware].position))
        };
        for rung in &mut self.rungs {
            let nets = (0..wares.len()).map(|ware| (net(rung, ware), wares[ware].copies));
            let nets = nets.k_smallest_by(most, |a, b| a.0.total_cmp(&b.0));
            let nets =
                nets.flat_map(|(net, copies)| std::iter::repeat_n(net, copies)).take(most).collect_vec();
            let last =
                |picks: usize| picks.checked_sub(1).and_then(|last| nets.get(last)).copied().unwrap_or(0.0);
            rung.places.push(-(last(most).min(0.0) + last(least).max(0.0)));
        }
        let mut is_kept = self.chosen(wares.len(), ITEMS[0] + ITEMS[1] * most, net).into_iter();
        shelf.wares.retain(|_| is_kept.next() == Some(true));
    }

    /// `slot` is the one whose items the half is counting, if any.
    pub(super) fn thin(&self, half: &mut Half, most: usize, slot: Option<usize>) {
        if half.len() <= most {
            return;
        }
        let is_kept = self.chosen(half.len(), most, |rung, point| {
            let totals = half.totals_of(point);
            let places = slot.map_or(0.0, |slot| rung.places[slot] * totals[half.width - 1] as f64);
            rung.net(half.points[point].tie.cost, totals) + places
        });
        half.retain(&is_kept);
    }
}
