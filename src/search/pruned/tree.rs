//! A k-d tree over a half's points. Each node knows its earliest point and the range of each total.

use super::half::{Half, Tie};
use crate::formula::Trend;
use itertools::Itertools;

/// Points that a leaf holds when the tree only looks for cover. More mean fewer nodes, and longer leaves to go through.
const COVER_LEAF: usize = 8;
/// How much wider a total with no direction and no bounds counts as: nothing can be pruned until it is settled.
const UNDIRECTED_WIDTH: f32 = 1e6;
/// How much wider cost counts as than one total: every bound depends on it.
const COST_WIDTH: f32 = 2.0;
/// The same for a total that decides only who goes first, which loosens a bound by one turn at most.
const MINOR_WIDTH: f32 = 0.2;

/// What turns a node's spread of each total, and of cost, into a share of the whole shop's.
pub struct Scales {
    trends: Vec<Trend>,
    totals: Vec<f32>,
    cost: f32,
}

/// A gap of a few coins matters more among cheap loadouts than among dear ones.
fn felt(cost: i64) -> f32 {
    (cost.abs() as f32).sqrt()
}

impl Scales {
    /// There is a trend for each total.
    pub fn new(halves: &[Half], trends: Vec<Trend>, has_bounds: bool) -> Self {
        let spread = |value: &dyn Fn(&Half, usize) -> i64| -> i64 {
            let ends = |half: &Half| (0..half.len()).map(|point| value(half, point)).minmax().into_option();
            halves.iter().filter_map(ends).map(|(low, high)| high - low).sum::<i64>().max(1)
        };
        let scale = |(digit, &trend): (usize, &Trend)| {
            let weight = if trend == Trend::Unknown && !has_bounds { UNDIRECTED_WIDTH } else { 1.0 };
            weight / spread(&|half, point| half.totals_of(point)[digit]) as f32
        };
        let totals = trends.iter().enumerate().map(scale).collect();
        let cost = COST_WIDTH / felt(spread(&|half, point| half.points[point].tie.cost));
        Self { trends, totals, cost }
    }

    pub fn with_minor(mut self, digits: &[usize]) -> Self {
        digits.iter().for_each(|&digit| self.totals[digit] *= MINOR_WIDTH);
        self
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub earliest: Tie,
    /// The first child follows its parent, and has the better side of the split. This is the second, or 0 in a leaf.
    pub second: u32,
    /// Its points in [`Tree::order`].
    start: u32,
    end: u32,
    /// How loose its ranges are, which decides only what is split first.
    pub width: f32,
}

pub struct Tree {
    pub nodes: Vec<Node>,
    /// For each node, its least totals and then its most.
    ranges: Vec<i64>,
    order: Vec<u32>,
    width: usize,
}

impl Tree {
    /// The half must have a point. A tree to be walked has one in each leaf.
    pub fn new(half: &Half, scales: &Scales, is_walked: bool) -> Self {
        let (leaf, nodes) = if is_walked { (1, 2 * half.len()) } else { (COVER_LEAF, half.len() / 2) };
        let mut tree = Self {
            nodes: Vec::with_capacity(nodes),
            ranges: Vec::with_capacity(2 * half.width * nodes),
            order: (0..half.len() as u32).collect(),
            width: half.width,
        };
        tree.grow(half, 0, half.len(), scales, leaf);
        tree
    }

    fn grow(&mut self, half: &Half, start: usize, end: usize, scales: &Scales, leaf: usize) {
        let (node, first) = (self.nodes.len(), self.order[start] as usize);
        self.ranges.extend_from_slice(half.totals_of(first));
        self.ranges.extend_from_slice(half.totals_of(first));
        let (low, high) = self.ranges[2 * node * self.width..].split_at_mut(self.width);
        let (mut earliest, mut latest_cost) = (half.points[first].tie, half.points[first].tie.cost);
        for &point in &self.order[start + 1..end] {
            let tie = half.points[point as usize].tie;
            if tie.cost <= earliest.cost {
                earliest = earliest.min(tie);
            }
            latest_cost = latest_cost.max(tie.cost);
            for ((low, high), &total) in low.iter_mut().zip(&mut *high).zip(half.totals_of(point as usize)) {
                (*low, *high) = (total.min(*low), total.max(*high));
            }
        }
        let cost_share = (felt(latest_cost) - felt(earliest.cost)).abs() * scales.cost;
        let (mut widest, mut most, mut width) = (None, cost_share, cost_share);
        for (digit, scale) in scales.totals.iter().enumerate() {
            let share = (high[digit] - low[digit]) as f32 * scale;
            width += share;
            if share > most {
                (widest, most) = (Some(digit), share);
            }
        }
        self.nodes.push(Node { earliest, second: 0, start: start as u32, end: end as u32, width });
        if end - start <= leaf {
            return;
        }
        // Splitting the range and not the points cuts off the few extremes, which are what loosen a bound.
        let points = &mut self.order[start..end];
        let middle = match widest {
            Some(digit) => {
                let limit = low[digit] + (high[digit] - low[digit]) / 2;
                let is_less_better = scales.trends[digit] != Trend::Rising;
                itertools::partition(points, |&point| {
                    (half.totals[point as usize * half.width + digit] <= limit) == is_less_better
                })
            }
            None if latest_cost > earliest.cost => {
                let limit = earliest.cost + (latest_cost - earliest.cost) / 2;
                itertools::partition(points, |&point| half.points[point as usize].tie.cost <= limit)
            }
            None => points.len() / 2,
        };
        self.grow(half, start, start + middle, scales, leaf);
        self.nodes[node].second = self.nodes.len() as u32;
        self.grow(half, start + middle, end, scales, leaf);
    }

    #[inline]
    pub fn range(&self, node: u32) -> (&[i64], &[i64]) {
        self.ranges[2 * node as usize * self.width..][..2 * self.width].split_at(self.width)
    }

    /// For each point, whether fewer than `keep` earlier ones cover it.
    pub fn uncovered(&self, half: &Half, scales: &Scales, keep: usize) -> Vec<bool> {
        let (mut is_kept, mut stack) = (vec![true; half.len()], Vec::new());
        let (mut least, mut most) = (vec![0; self.width], vec![0; self.width]);
        let mut last_cover = None;
        for &index in &self.order {
            let (point, totals) = (half.points[index as usize], half.totals_of(index as usize));
            // What covers it lies in this box.
            for (digit, (&total, trend)) in totals.iter().zip(&scales.trends).enumerate() {
                least[digit] = if matches!(trend, Trend::Rising | Trend::Unknown) { total } else { i64::MIN };
                most[digit] = if matches!(trend, Trend::Falling | Trend::Unknown) { total } else { i64::MAX };
            }
            let meets = |low: &[i64], high: &[i64]| {
                let width = least.len();
                let (low, high, most) = (&low[..width], &high[..width], &most[..width]);
                (0..width).all(|digit| (high[digit] >= least[digit]) & (low[digit] <= most[digit]))
            };
            let covers = |other: u32| {
                let (theirs, totals) = (half.points[other as usize], half.totals_of(other as usize));
                theirs.tie < point.tie
                    && (theirs.held == 0 || theirs.held == point.held)
                    && meets(totals, totals)
            };
            // Neighbours are often covered by the same point.
            let mut found = usize::from(keep == 1 && last_cover.is_some_and(covers));
            stack.clear();
            stack.push(0);
            while found < keep
                && let Some(number) = stack.pop()
            {
                let (node, (low, high)) = (self.nodes[number as usize], self.range(number));
                if node.earliest >= point.tie || !meets(low, high) {
                    continue;
                }
                if node.second > 0 {
                    stack.push(node.second);
                    stack.push(number + 1);
                    continue;
                }
                for &other in
                    self.order[node.start as usize..node.end as usize].iter().filter(|&&other| covers(other))
                {
                    (found, last_cover) = (found + 1, Some(other));
                }
            }
            is_kept[index as usize] = found < keep;
        }
        is_kept
    }
}
