//! The shop at given prices for its stats, and the prices that say the most about a box of totals.

use crate::game::Schema;
use crate::search::pruned::Order;
use crate::search::shop::offer::Offer;
use itertools::{Itertools, izip};
use num_integer::Integer;
use std::ops::RangeInclusive;

/// The share of its terms by which a cut is lowered, to cover their rounding.
const ROUNDING: f64 = 1e-11;
/// The search for prices ends when it can raise a cut by no more than this share.
const CLOSE_ENOUGH: f64 = 1e-3;
/// Multiplications that one search for prices may take, and the fewest prices that it tries.
const MOST_WORK: usize = 3_000_000;
const FEWEST_TRIES: usize = 40;

/// No loadout costs less than `base` plus its totals at these prices. Among dearest losses, costs are negated.
#[derive(Debug, Clone)]
pub struct Cut {
    pub prices: Vec<f64>,
    pub base: f64,
}

impl Cut {
    #[inline]
    pub fn least_cost(&self, [low, high]: [&[f64]; 2]) -> f64 {
        self.base
            + izip!(&self.prices, low, high)
                .map(|(price, low, high)| (price * low).min(price * high))
                .sum::<f64>()
    }
}

/// A slot's items. Their groups are ignored, which only lowers a cut.
struct SlotTerms {
    costs: Vec<f64>,
    copies: Vec<usize>,
    /// By digit, and then by item.
    bonuses: Vec<Vec<f64>>,
    picks: RangeInclusive<usize>,
}

pub struct Relaxation {
    slots: Vec<SlotTerms>,
    required_cost: f64,
    required_totals: Vec<f64>,
    /// By digit: the size of the largest total.
    sizes: Vec<f64>,
    /// No loadout costs more, in size.
    most_cost: f64,
    /// Every loadout's cost is a multiple of this.
    pub coin: i64,
    /// By digit: the price at which each stat's range is worth an equal share of the dearest loadout.
    pub usual_prices: Vec<f64>,
}

impl Relaxation {
    /// It leaves out the items that `order` never needs.
    pub fn new(schema: &Schema, offer: &Offer, order: &Order) -> Self {
        let slots = offer.shelves.iter().map(|shelf| {
            let wares = order.split_covered(schema, shelf, order.keep - 1).0;
            let bonuses =
                |digit: usize| wares.iter().map(|ware| schema.row(ware.position)[digit] as f64).collect();
            SlotTerms {
                costs: wares.iter().map(|ware| order.signed(ware.cost) as f64).collect(),
                copies: wares.iter().map(|ware| ware.copies).collect(),
                bonuses: (0..schema.len()).map(bonuses).collect(),
                picks: shelf.picks.clone(),
            }
        });
        let slots = slots.collect_vec();
        let dearest = |slot: &SlotTerms| {
            slot.costs.iter().map(|cost| cost.abs()).fold(0.0, f64::max) * *slot.picks.end() as f64
        };
        let most_cost = (offer.required_cost as f64 + slots.iter().map(dearest).sum::<f64>()).max(1.0);
        let share = most_cost / schema.len().max(1) as f64;
        Self {
            slots,
            required_cost: order.signed(offer.required_cost) as f64,
            required_totals: schema.totals(&offer.required).iter().map(|&total| total as f64).collect(),
            sizes: schema.digits.iter().map(|digit| digit.low.abs().max(digit.high.abs()) as f64).collect(),
            most_cost,
            coin: offer.wares().fold(offer.required_cost, |coin, ware| coin.gcd(&ware.cost)).max(1),
            usual_prices: schema
                .digits
                .iter()
                .map(|digit| share / (digit.high - digit.low).max(1) as f64)
                .collect(),
        }
    }

    pub fn items(&self) -> usize {
        self.slots.iter().map(|slot| slot.costs.len()).sum()
    }

    /// Whether no loadout costs as much.
    pub fn is_beyond(&self, cost: f64) -> bool {
        cost > self.most_cost * (1.0 + ROUNDING)
    }

    /// The cut at these prices. It fills `totals` with those of the best bargain.
    pub fn cut(&self, prices: &[f64], totals: &mut Vec<f64>) -> Cut {
        let (mut cost, mut net) = (self.required_cost, Vec::new());
        totals.clone_from(&self.required_totals);
        for slot in &self.slots {
            net.clone_from(&slot.costs);
            for (price, bonuses) in prices.iter().zip(&slot.bonuses) {
                net.iter_mut().zip(bonuses).for_each(|(net, bonus)| *net -= price * bonus);
            }
            let (least, most) = slot.picks.clone().into_inner();
            let by_net = |a: &usize, b: &usize| net[*a].total_cmp(&net[*b]);
            let mut taken = 0;
            let mut buy = |item: usize| {
                let room = if net[item] < 0.0 { most } else { least }.saturating_sub(taken);
                let copies = slot.copies[item].min(room);
                taken += copies;
                cost += slot.costs[item] * copies as f64;
                izip!(&mut *totals, &slot.bonuses)
                    .for_each(|(total, bonuses)| *total += bonuses[item] * copies as f64);
            };
            match most {
                1 => (0..net.len()).min_by(by_net).into_iter().for_each(&mut buy),
                _ => (0..net.len()).k_smallest_by(most, by_net).for_each(&mut buy),
            }
        }
        let size =
            self.most_cost + izip!(prices, &self.sizes).map(|(price, size)| price.abs() * size).sum::<f64>();
        Cut { prices: prices.into(), base: cost - dot(prices, totals) - ROUNDING * size }
    }

    /// A cut that is about the highest for a box, found from `start` by the ellipsoid method. How far the best
    /// bargain falls short of the box shows which half of the ellipsoid the best prices lie in.
    pub fn best_cut(&self, range @ [low, high]: [&[f64]; 2], start: &[f64]) -> Cut {
        let (digits, mut prices, mut totals) = (start.len(), start.to_vec(), Vec::new());
        let mut shape = vec![vec![0.0; digits]; digits];
        for (digit, row) in shape.iter_mut().enumerate() {
            row[digit] = digits as f64 * (prices[digit].abs() + self.usual_prices[digit]).powi(2);
        }
        let mut best = self.cut(&prices, &mut totals);
        let (mut cost, mut highest) = (best.least_cost(range), best.least_cost(range));
        let size = digits.max(2) as f64;
        for _ in 0..(MOST_WORK / (1 + digits * (self.items() + digits))).max(FEWEST_TRIES) {
            let shortfall = |(&price, &low, &high, &total): (&f64, &f64, &f64, &f64)| match () {
                _ if price > 0.0 => low - total,
                _ if price < 0.0 => high - total,
                _ => total.clamp(low, high) - total,
            };
            let slope = izip!(&prices, low, high, &totals).map(shortfall).collect_vec();
            let stride = shape.iter().map(|row| dot(row, &slope)).collect_vec();
            let gain = dot(&stride, &slope).max(0.0).sqrt();
            if cost + gain <= highest + CLOSE_ENOUGH * highest.abs()
                || !gain.is_normal()
                || self.is_beyond(highest)
            {
                break;
            }
            let depth = (highest - cost) / gain;
            let step = (1.0 + size * depth) / (size + 1.0);
            let growth = size * size * (1.0 - depth * depth) / (size * size - 1.0);
            let squeeze = 2.0 * step / (1.0 + depth) / (gain * gain);
            for (price, row, own) in izip!(&mut prices, &mut shape, &stride) {
                *price += step * own / gain;
                izip!(row, &stride)
                    .for_each(|(entry, other)| *entry = growth * (*entry - squeeze * own * other));
            }
            let cut = self.cut(&prices, &mut totals);
            cost = cut.least_cost(range);
            if cost > highest {
                (best, highest) = (cut, cost);
            }
        }
        best
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
