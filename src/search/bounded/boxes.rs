//! Going through boxes of totals from the most promising, with no loadout in hand.

use super::cuts::Cuts;
use super::relaxation::{Cut, Relaxation};
use crate::combat::Grain;
use crate::error::{ErrorKind, Result};
use crate::formula::Trend;
use crate::game::Schema;
use crate::run::{Progress, go_on};
use crate::search::pruned::{Judge, Order, Rating, Region, Sampling};
use crate::search::shop::offer::Offer;
use crate::search::{Legality, Pick};
use itertools::{Itertools, izip};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Boxes between two searches for a new cut, at first and at most, for each thousand items.
const BOXES_PER_CUT: [u64; 2] = [16, 2_048];
/// Boxes between two looks at a single total, while aiming.
const BOXES_PER_PROBE: u64 = 4;
/// How much of the way to each box's prices the recent ones move.
const DRIFT: f64 = 0.002;
/// The least that a stat counts for when choosing where to split, as a share of its usual price.
const LEAST_WEIGHT: f64 = 0.01;

/// How good the loadouts of a box may be. The greatest is the most promising.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Promise<S> {
    is_unknown: bool,
    score: Option<S>,
    cost: Reverse<i64>,
}

/// The prices at the best totals that were seen.
pub struct Aim<S> {
    pub promise: Promise<S>,
    pub prices: Vec<f64>,
}

/// Boxes, each as its least totals and then its most.
struct Queue<S> {
    waiting: BinaryHeap<(Promise<S>, u32)>,
    ends: Vec<i64>,
    free: Vec<u32>,
}

impl<S: Ord> Queue<S> {
    fn push(&mut self, promise: Promise<S>, ends: &[i64]) {
        let place = self.free.pop().unwrap_or_else(|| {
            self.ends.extend_from_slice(ends);
            self.waiting.len() as u32
        });
        self.ends[place as usize * ends.len()..][..ends.len()].copy_from_slice(ends);
        self.waiting.push((promise, place));
    }

    fn pop(&mut self, ends: &mut [i64]) -> Option<Promise<S>> {
        let (promise, place) = self.waiting.pop()?;
        ends.copy_from_slice(&self.ends[place as usize * ends.len()..][..ends.len()]);
        self.free.push(place);
        Some(promise)
    }
}

pub struct BoxSearch<'a> {
    order: &'a Order,
    schema: &'a Schema,
    progress: &'a dyn Progress,
    relaxation: Relaxation,
    cuts: Cuts,
    /// The highest for the box in hand.
    cut: Cut,
    /// By digit: the mean size of the price in the boxes lately split.
    recent_prices: Vec<f64>,
    /// Buffers for the box in hand: its best totals, and the totals that do as well as some in it.
    best: Vec<i64>,
    as_good: [Vec<f64>; 2],
}

/// One pass through the boxes, for loadouts that each have `extra` too.
struct Pass<'p, 'a, 'l, J: Judge> {
    boxes: &'p mut BoxSearch<'a>,
    legality: &'p Legality<'l>,
    judge: &'p mut J,
    extra: Pick,
    queue: Queue<J::Score>,
    /// The box in hand.
    ends: Vec<i64>,
    grain: Grain,
    steps: u64,
    next_cut: u64,
    /// Whether some fight was too large to work out. The loadouts that matter may still fit.
    has_met_limit: bool,
}

impl<'a> BoxSearch<'a> {
    pub fn new(schema: &'a Schema, offer: &Offer, order: &'a Order, progress: &'a dyn Progress) -> Self {
        let (relaxation, zeros) = (Relaxation::new(schema, offer, order), vec![0.0; schema.len()]);
        let cut = relaxation.cut(&zeros, &mut Vec::new());
        Self {
            order,
            schema,
            progress,
            cuts: Cuts::new(&cut),
            cut,
            recent_prices: relaxation.usual_prices.clone(),
            relaxation,
            best: vec![0; schema.len()],
            as_good: [zeros.clone(), zeros],
        }
    }

    /// A cost, with `extra`, below which no loadout can matter to the judge; `None` if none can at all.
    pub fn floor(
        &mut self,
        legality: &Legality,
        extra: Pick,
        judge: &mut impl Judge,
        steps: u64,
    ) -> Result<Option<i64>> {
        let mut pass = Pass::new(self, legality, extra, judge);
        for grain in [Grain::Coarse, Grain::Fine] {
            pass.grain = grain;
            while pass.steps < steps && pass.step()? {}
        }
        Ok(pass.queue.waiting.iter().map(|(promise, _)| promise.cost.0 + extra.cost).min())
    }

    /// `None` if no loadout can matter to the judge.
    pub fn aim<J: Judge>(
        &mut self,
        legality: &Legality,
        extra: Pick,
        judge: &mut J,
        steps: u64,
    ) -> Result<Option<Aim<J::Score>>> {
        let (mut pass, mut best) = (Pass::new(self, legality, extra, judge), None);
        while pass.steps < steps && !pass.has_met_limit && pass.step()? {
            if pass.steps.is_multiple_of(BOXES_PER_PROBE) {
                pass.probe(pass.steps / BOXES_PER_PROBE % 3, &mut best)?;
            }
        }
        let Some(promise) = pass.queue.pop(&mut pass.ends) else { return Ok(None) };
        pass.probe(2, &mut best)?;
        let mut aim = best.unwrap_or_else(|| Aim { promise, prices: pass.boxes.cut.prices.clone() });
        aim.promise.cost.0 += extra.cost;
        Ok(Some(aim))
    }

    /// For a sample that is dense at each of some prices, and thin at all others.
    pub fn sampling(&self, aims: Vec<Vec<f64>>, points: usize) -> Sampling {
        let signed = |(price, trend): (&f64, &Trend)| match trend {
            Trend::Flat => 0.0,
            Trend::Falling => -price,
            Trend::Rising => *price,
            // A stat with no direction more often helps the player than not.
            Trend::Unknown if self.order.is_dearest => -price,
            Trend::Unknown => *price,
        };
        Sampling::new(
            aims,
            &izip!(&self.relaxation.usual_prices, &self.order.helps).map(signed).collect_vec(),
            points,
        )
    }

    /// Sets [`Self::as_good`]. A cut is then about all loadouts that cover some of the box, which keeps its prices of one sign.
    fn open(&mut self, ends: &[i64]) {
        let (low, high) = ends.split_at(self.schema.len());
        for (index, (digit, trend)) in izip!(&self.schema.digits, &self.order.covers).enumerate() {
            self.as_good[0][index] =
                if matches!(trend, Trend::Rising | Trend::Unknown) { low[index] } else { digit.low } as f64;
            self.as_good[1][index] =
                if matches!(trend, Trend::Falling | Trend::Unknown) { high[index] } else { digit.high }
                    as f64;
        }
    }

    /// The least that a loadout of a box costs by [`Self::cut`]; `None` if there is no such loadout.
    fn least_cost(&mut self, ends: &[i64]) -> Option<i64> {
        self.open(ends);
        let (cost, coin) = (self.cut.least_cost([&self.as_good[0], &self.as_good[1]]), self.relaxation.coin);
        let is_beyond = if self.order.is_dearest { cost > 0.0 } else { self.relaxation.is_beyond(cost) };
        (!is_beyond).then(|| ((cost / coin as f64).ceil() as i64).saturating_mul(coin))
    }

    /// As [`Self::least_cost`], by the highest cut that is known or, if `seeks_cut`, that can be found.
    fn price(&mut self, ends: &[i64], seeks_cut: bool) -> Option<i64> {
        self.open(ends);
        let range = [&self.as_good[0][..], &self.as_good[1]];
        self.cuts.find_highest(range, &mut self.cut);
        if seeks_cut {
            self.cut = self.relaxation.best_cut(range, &self.cut.prices);
            self.cuts.add(&self.cut);
        }
        self.least_cost(ends)
    }

    /// The digit whose range is worth the most; `None` if the box is a single total.
    fn widest(&mut self, ends: &[i64]) -> Option<usize> {
        let (low, high) = ends.split_at(self.schema.len());
        for (recent, price) in izip!(&mut self.recent_prices, &self.cut.prices) {
            *recent += DRIFT * (price.abs() - *recent);
        }
        let worth = |&digit: &usize| {
            let least = LEAST_WEIGHT * self.relaxation.usual_prices[digit];
            (high[digit] - low[digit]) as f64
                * (self.cut.prices[digit].abs() + self.recent_prices[digit] + least)
        };
        let open = (0..low.len())
            .filter(|&digit| low[digit] < high[digit] && self.order.covers[digit] != Trend::Flat);
        open.max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }
}

impl<'p, 'a, 'l, J: Judge> Pass<'p, 'a, 'l, J> {
    fn new(boxes: &'p mut BoxSearch<'a>, legality: &'p Legality<'l>, extra: Pick, judge: &'p mut J) -> Self {
        let digits = &boxes.schema.digits;
        let ends =
            digits.iter().map(|digit| digit.low).chain(digits.iter().map(|digit| digit.high)).collect_vec();
        let mut queue = Queue { waiting: BinaryHeap::new(), ends: Vec::new(), free: Vec::new() };
        boxes.cut = boxes.relaxation.cut(&vec![0.0; digits.len()], &mut Vec::new());
        if let Some(cost) = boxes.least_cost(&ends) {
            let cost = if boxes.order.is_dearest { cost } else { cost.max(0) };
            queue.push(Promise { is_unknown: true, score: None, cost: Reverse(cost) }, &ends);
        }
        Self {
            boxes,
            legality,
            judge,
            extra,
            queue,
            ends,
            grain: Grain::Coarse,
            steps: 0,
            next_cut: 0,
            has_met_limit: false,
        }
    }

    /// No loadout that costs as much is earlier.
    fn pick(&self, promise: &Promise<J::Score>) -> Pick {
        let cost = promise.cost.0 + self.extra.cost;
        Pick { cost, is_dearest: self.boxes.order.is_dearest, ..Pick::default() }
    }

    fn is_wanted(&self, promise: &Promise<J::Score>) -> bool {
        self.judge.wants(self.pick(promise), promise.score.as_ref())
    }

    /// Bounds the score of the box in hand. Returns whether any of its loadouts can matter.
    fn rate(&mut self, promise: &mut Promise<J::Score>) -> Result<bool> {
        let (pick, range) = (self.pick(promise), self.ends.split_at(self.boxes.schema.len()).into());
        let best = self.boxes.order.best_of(range, &mut self.boxes.best);
        match self.judge.bound(&Region { pick, range, best }, self.grain) {
            Ok(Rating::Hopeless) => return Ok(false),
            Ok(Rating::AtMost(score)) => (promise.is_unknown, promise.score) = (false, Some(score)),
            Err(error) if error.kind() == ErrorKind::Limit => self.has_met_limit = true,
            Err(error) if error.kind() != ErrorKind::Formula => return Err(error),
            Ok(Rating::Unknown) | Err(_) => {}
        }
        Ok(self.is_wanted(promise) && self.legality.verdict(range) != Some(false))
    }

    /// Drops the most promising box, or splits it. Returns false if there is none, or if it is a single total that no other betters.
    fn step(&mut self) -> Result<bool> {
        let Some(mut promise) = self.queue.pop(&mut self.ends) else { return Ok(false) };
        self.steps += 1;
        if !self.rate(&mut promise)? {
            return Ok(true);
        }
        let seeks_cut = self.steps >= self.next_cut;
        if seeks_cut {
            go_on(self.boxes.progress)?;
            let stride = (self.steps / 32).clamp(BOXES_PER_CUT[0], BOXES_PER_CUT[1]);
            self.next_cut = self.steps + stride * (1 + self.boxes.relaxation.items() as u64 / 1_000);
        }
        let Some(cost) = self.boxes.price(&self.ends, seeks_cut) else { return Ok(true) };
        promise.cost.0 = promise.cost.0.max(cost);
        let Some(digit) = self.boxes.widest(&self.ends) else {
            let is_best = self.queue.waiting.peek().is_none_or(|(other, _)| *other <= promise);
            let is_last = is_best && self.is_wanted(&promise);
            self.offer(promise);
            return Ok(!is_last);
        };
        let ends = [digit, digit + self.boxes.schema.len()];
        let [low, high] = ends.map(|end| self.ends[end]);
        let middle = low + (high - low) / 2;
        for half in [[low, middle], [middle + 1, high]] {
            (self.ends[ends[0]], self.ends[ends[1]]) = half.into();
            if let Some(cost) = self.boxes.least_cost(&self.ends) {
                self.offer(Promise { cost: Reverse(cost.max(promise.cost.0)), ..promise.clone() });
            }
        }
        Ok(true)
    }

    /// Queues the box in hand, if it can matter.
    fn offer(&mut self, promise: Promise<J::Score>) {
        if self.is_wanted(&promise) {
            self.queue.push(promise, &self.ends);
        }
    }

    /// Shrinks the box in hand to one total, `halves` of the way from its worst to its best, and keeps the better aim.
    fn probe(&mut self, halves: u64, best: &mut Option<Aim<J::Score>>) -> Result<()> {
        let (low, high) = self.ends.split_at_mut(self.boxes.schema.len());
        for (low, high, trend) in izip!(low, high, &self.boxes.order.helps) {
            let is_less_better =
                *trend == Trend::Falling || (*trend == Trend::Unknown && self.boxes.order.is_dearest);
            let halves = if is_less_better { 2 - halves } else { halves };
            *low += (*high - *low) * halves as i64 / 2;
            *high = *low;
        }
        // The known cuts may be far below the true cost here, so a total that looks the best is priced again.
        let mut promise = Promise { is_unknown: true, score: None, cost: Reverse(0) };
        for seeks_cut in [false, true] {
            let Some(cost) = self.boxes.price(&self.ends, seeks_cut) else { return Ok(()) };
            promise.cost.0 = cost;
            let matters = if seeks_cut { self.is_wanted(&promise) } else { self.rate(&mut promise)? };
            if !matters || promise.is_unknown || best.as_ref().is_some_and(|best| best.promise >= promise) {
                return Ok(());
            }
        }
        *best = Some(Aim { promise, prices: self.boxes.cut.prices.clone() });
        Ok(())
    }
}
