//! A k-d tree over a half's points. Each node knows its earliest point and the range of each total.

use super::half::{Half, Tie};
use crate::formula::Trend;

/// Points that a leaf holds when the tree only looks for cover. More mean fewer nodes, and longer leaves to go through.
const COVER_LEAF: usize = 8;
/// How much wider a total with no direction counts as: nothing can be pruned until it is settled.
const UNDIRECTED_WIDTH: f32 = 1e6;

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub earliest: Tie,
    /// The first child follows its parent. This is the second, or 0 in a leaf.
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
    /// The half must have a point. A tree to be walked has one in each leaf, and is split by cost too.
    pub fn new(half: &Half, trends: &[Trend], is_walked: bool) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            ranges: Vec::new(),
            order: (0..half.len() as u32).collect(),
            width: half.width,
        };
        let mut scales = Vec::new();
        tree.grow(half, 0, half.len(), &mut scales, trends, if is_walked { 1 } else { COVER_LEAF });
        tree
    }

    /// `scales` turn a spread of each total, and then of cost, into a share of the root's.
    fn grow(
        &mut self,
        half: &Half,
        start: usize,
        end: usize,
        scales: &mut Vec<f32>,
        trends: &[Trend],
        leaf: usize,
    ) {
        let (node, first) = (self.nodes.len(), self.order[start] as usize);
        self.ranges.extend_from_slice(half.totals_of(first));
        self.ranges.extend_from_slice(half.totals_of(first));
        let (low, high) = self.ranges[2 * node * self.width..].split_at_mut(self.width);
        let (mut earliest, mut dearest) = (half.points[first].tie, half.points[first].tie.cost);
        for &point in &self.order[start + 1..end] {
            let tie = half.points[point as usize].tie;
            (earliest, dearest) = (earliest.min(tie), dearest.max(tie.cost));
            for ((low, high), &total) in low.iter_mut().zip(&mut *high).zip(half.totals_of(point as usize)) {
                (*low, *high) = (total.min(*low), total.max(*high));
            }
        }
        let spreads = low.iter().zip(&*high).map(|(low, high)| high - low).chain([dearest - earliest.cost]);
        if node == 0 {
            let weights = trends
                .iter()
                .map(|&trend| if trend == Trend::Unknown { UNDIRECTED_WIDTH } else { 1.0 })
                .chain([1.0]);
            scales.extend(spreads.clone().zip(weights).map(|(spread, weight)| weight / spread.max(1) as f32));
        }
        let (mut widest, mut most, mut width) = (self.width, 0.0, 0.0);
        for (axis, share) in spreads.zip(&*scales).map(|(spread, scale)| spread as f32 * scale).enumerate() {
            width += share;
            if share > most {
                (widest, most) = (axis, share);
            }
        }
        self.nodes.push(Node { earliest, second: 0, start: start as u32, end: end as u32, width });
        if end - start <= leaf {
            return;
        }
        let value = |point: u32| {
            half.totals_of(point as usize)
                .get(widest)
                .copied()
                .unwrap_or(half.points[point as usize].tie.cost)
        };
        let points = &mut self.order[start..end];
        let mut middle = points.len() / 2;
        points.select_nth_unstable_by_key(middle, |&point| {
            (value(point), half.points[point as usize].tie.cost)
        });
        if most > 0.0 {
            // Equal values stay together, or a total with few values would never be settled.
            let median = value(points[middle]);
            let below = itertools::partition(&mut *points, |&point| value(point) < median);
            let up_to = below + itertools::partition(&mut points[below..], |&point| value(point) == median);
            middle = if below > 0 && (up_to == points.len() || middle - below <= up_to - middle) {
                below
            } else {
                up_to
            };
        }
        self.grow(half, start, start + middle, scales, trends, leaf);
        self.nodes[node].second = self.nodes.len() as u32;
        self.grow(half, start + middle, end, scales, trends, leaf);
    }

    #[inline]
    pub fn range(&self, node: u32) -> (&[i64], &[i64]) {
        self.ranges[2 * node as usize * self.width..][..2 * self.width].split_at(self.width)
    }

    /// For each point, whether fewer than `keep` earlier ones cover it.
    pub fn uncovered(&self, half: &Half, trends: &[Trend], keep: usize) -> Vec<bool> {
        let (mut is_kept, mut stack) = (vec![true; half.len()], Vec::new());
        let (mut least, mut most) = (vec![0; self.width], vec![0; self.width]);
        let mut last_cover = None;
        for &index in &self.order {
            let (point, totals) = (half.points[index as usize], half.totals_of(index as usize));
            // What covers it lies in this box.
            for (digit, (&total, trend)) in totals.iter().zip(trends).enumerate() {
                least[digit] = if matches!(trend, Trend::Rising | Trend::Unknown) { total } else { i64::MIN };
                most[digit] = if matches!(trend, Trend::Falling | Trend::Unknown) { total } else { i64::MAX };
            }
            let meets = |low: &[i64], high: &[i64]| {
                itertools::izip!(low, high, &least, &most)
                    .all(|(low, high, least, most)| high >= least && low <= most)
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
                    stack.extend([node.second, number + 1]);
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
