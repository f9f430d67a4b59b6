//! Going through a space from the most promising loadouts, skipping all that cannot matter.

use super::finds::Finds;
use super::half::Tie;
use super::judge::{ByFight, Judge, Rating, Region};
use super::space::{Index, Space};
use super::tree::Tree;
use super::waiting::Waiting;
use crate::combat::{Evaluator, Grain, Opening};
use crate::error::{ErrorKind, Result};
use crate::run::{Progress, go_on};
use crate::search::refusal::too_large;
use crate::search::{Goal, Legality, Pick};
use crate::words::grouped;
use std::cmp::Reverse;

/// Steps of a walk between two looks at whether it should stop.
const STEPS_PER_LOOK: u64 = 256;

pub struct Walker<'a> {
    buffers: Buffers,
    pace: Pace<'a>,
    pub finds: Finds,
}

/// For the totals of a pair of nodes.
#[derive(Default)]
struct Buffers {
    low: Vec<i64>,
    high: Vec<i64>,
    best: Vec<i64>,
}

struct Pace<'a> {
    progress: &'a dyn Progress,
    steps: u64,
    /// Pairs that one walk may visit, unless it is of a sample.
    most_pairs: u64,
}

impl<'a> Walker<'a> {
    pub fn new(progress: &'a dyn Progress, most_pairs: u64) -> Self {
        Self {
            buffers: Buffers::default(),
            pace: Pace { progress, steps: 0, most_pairs },
            finds: Finds::default(),
        }
    }
}

impl Pace<'_> {
    #[inline]
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_LOOK) { go_on(self.progress) } else { Ok(()) }
    }
}

pub type Tools<'t, 'a> = (&'t mut Walker<'a>, &'t mut Evaluator<'a>, &'t mut Legality<'a>);

/// Something that every loadout of a walk has besides its two points: potions, or an item.
#[derive(Clone, Copy)]
pub struct Extra<'a> {
    pub pick: Pick,
    /// Empty for potions.
    pub totals: &'a [i64],
    pub group: Option<u32>,
    /// Loadouts that cost less are known not to matter.
    pub least_cost: i64,
}

impl Extra<'_> {
    pub fn of_potions(pick: Pick) -> Self {
        Self { pick, totals: &[], group: None, least_cost: i64::MIN }
    }
}

/// Where a pair's score comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rated {
    AsParent,
    Coarsely,
    Finely,
    Exactly,
}

/// A pair of nodes, waiting. The greatest is the most promising: an unknown score, then the highest, then the earliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair<S> {
    is_unknown: bool,
    score: Option<S>,
    pick: Reverse<Pick>,
    nodes: [u32; 2],
    rated: Rated,
    is_surely_legal: bool,
}

impl Space {
    /// Puts before `goal` every loadout that can matter to it, each with `extra`.
    pub fn pursue(
        &self,
        (walker, evaluator, legality): &mut Tools,
        opening: Opening,
        extra: Extra,
        goal: &mut impl Goal,
    ) -> Result<()> {
        self.walk(walker, legality, extra, &mut ByFight { goal, evaluator, order: &self.order, opening })
    }

    pub fn walk(
        &self,
        Walker { buffers, pace, finds }: &mut Walker,
        legality: &mut Legality,
        extra: Extra,
        judge: &mut impl Judge,
    ) -> Result<()> {
        let mut walk = Walk { space: self, legality, finds, extra, judge };
        match &self.index {
            Index::Empty => Ok(()),
            Index::List(points) => walk.go_through(points, buffers, pace),
            Index::Trees(trees) => walk.descend(trees, buffers, pace),
        }
    }

    /// `None` if the slot that both halves share would have too few items or too many.
    #[inline(always)]
    fn region<'w, S>(
        &self,
        trees: &[Tree; 2],
        Buffers { low, high, best }: &'w mut Buffers,
        pair: &Pair<S>,
        extra: &Extra,
    ) -> Option<Region<'w>> {
        let (front, back) = (trees[0].range(pair.nodes[0]), trees[1].range(pair.nodes[1]));
        let taken = self.limits.len();
        if (front.0[taken] + back.0[taken]) as usize > *self.shared_picks.end()
            || ((front.1[taken] + back.1[taken]) as usize) < *self.shared_picks.start()
        {
            return None;
        }
        let (low, high, best) = (&mut low[..taken], &mut high[..taken], &mut best[..taken]);
        for (digit, &(least, most)) in self.limits.iter().enumerate() {
            // Two nodes' ranges can add up to more than any loadout has, if they share a slot.
            let more = extra.totals.get(digit).unwrap_or(&0);
            low[digit] = (front.0[digit] + back.0[digit] + more).max(least).min(most);
            high[digit] = (front.1[digit] + back.1[digit] + more).max(least).min(most);
        }
        Some(Region { pick: pair.pick.0, range: [low, high], best: self.order.best_of([low, high], best) })
    }
}

struct Walk<'w, 'a, J> {
    space: &'w Space,
    legality: &'w mut Legality<'a>,
    finds: &'w mut Finds,
    extra: Extra<'w>,
    judge: &'w mut J,
}

impl<J: Judge> Walk<'_, '_, J> {
    #[inline]
    fn pick(&self, front: Tie, back: Tie) -> Pick {
        let (cost, items) = (front.cost + back.cost, front.items + back.items);
        let (parts, is_dearest) = ([front.rank, back.rank, 0], self.space.order.is_dearest);
        Pick { cost, items, parts, is_dearest, find: None }.and(self.extra.pick)
    }

    fn take(&mut self, pick: Pick, totals: &[i64], score: J::Score) -> Result<()> {
        self.finds.note(self.space, pick).map_or(Ok(()), |pick| self.judge.take(pick, totals, score))
    }

    /// The score of one loadout, if it is legal and wanted. One that is not legal may break a formula.
    #[inline]
    fn rate(&mut self, pick: Pick, totals: &[i64]) -> Result<Option<J::Score>> {
        let is_legal = |this: &mut Self| -> Result<bool> {
            Ok(this.space.is_exclusive(pick, this.extra.group)
                && this.legality.broken_rule(totals)?.is_none())
        };
        if self.judge.is_rating_slow() && matches!(is_legal(self), Ok(false)) {
            return Ok(None);
        }
        let score = self.judge.rate(pick, totals);
        if matches!(score, Ok(None)) || !is_legal(self)? {
            return Ok(None);
        }
        Ok(score?.filter(|score| self.judge.wants(pick, Some(score))))
    }

    fn go_through(&mut self, points: &[u32], buffers: &mut Buffers, pace: &mut Pace) -> Result<()> {
        let [front, back] = &self.space.halves;
        let pick_of =
            |this: &Self, point: u32| this.pick(front.points[0].tie, back.points[point as usize].tie);
        add(&mut buffers.low, front.totals_of(0), self.extra.totals);
        for &point in
            &points[points.partition_point(|&point| pick_of(self, point).cost < self.extra.least_cost)..]
        {
            let pick = pick_of(self, point);
            if !self.judge.wants(pick, None) {
                break;
            }
            pace.step()?;
            add(&mut buffers.best, &buffers.low, back.totals_of(point as usize));
            let totals = &buffers.best[..];
            if self.space.shared_picks.contains(&(totals[front.width - 1] as usize))
                && let Some(score) = self.rate(pick, totals)?
            {
                self.take(pick, totals, score)?;
            }
        }
        Ok(())
    }

    fn descend(&mut self, trees: &[Tree; 2], buffers: &mut Buffers, pace: &mut Pace) -> Result<()> {
        let root = Pair {
            is_unknown: true,
            score: None,
            pick: Reverse(self.pick(trees[0].nodes[0].earliest, trees[1].nodes[0].earliest)),
            nodes: [0, 0],
            rated: Rated::AsParent,
            is_surely_legal: false,
        };
        for buffer in [&mut buffers.low, &mut buffers.high, &mut buffers.best] {
            buffer.resize(self.space.halves[0].width, 0);
        }
        let (mut waiting, mut next, mut visits) = (Waiting::new(J::IS_NEARLY_MET), Some(root), 0);
        while let Some(mut pair) = next.take().or_else(|| waiting.pop()) {
            if !self.judge.wants(pair.pick.0, pair.score.as_ref()) {
                continue;
            }
            pace.step()?;
            visits += 1;
            if visits > pace.most_pairs && !self.space.is_sample {
                let limit = grouped(pace.most_pairs);
                let cause =
                    format!("the pruned search of one boss needs more than the limit of {limit} steps");
                return Err(too_large(cause));
            }
            let is_single = (0..2).all(|half| trees[half].nodes[pair.nodes[half] as usize].second == 0);
            if is_single || pair.rated == Rated::AsParent {
                let Some(region) = self.space.region(trees, buffers, &pair, &self.extra) else { continue };
                let is_exact = is_single && (pair.rated >= Rated::Finely || !self.judge.is_rating_slow());
                let rated = if is_exact {
                    self.rate_exactly(&mut pair, &region)?
                } else {
                    self.bound(&mut pair, &region)?
                };
                if !rated {
                    continue;
                }
                // With no bounds, all that waits is unknown, and would be fought before a win in hand could rule it out.
                let is_due = is_exact && !self.space.order.can_prune();
                if !is_due && waiting.has_one_before(&pair) {
                    waiting.push(pair);
                    continue;
                }
                if let Some(score) = pair.score.take_if(|_| is_exact) {
                    self.take(region.pick, region.range[0], score)?;
                    continue;
                }
            }
            next = Some(if is_single { pair } else { self.split(trees, pair, &mut waiting) });
        }
        Ok(())
    }

    /// Gives a pair of leaves its score. Returns whether it can matter.
    #[inline]
    fn rate_exactly(&mut self, pair: &mut Pair<J::Score>, region: &Region) -> Result<bool> {
        pair.score = self.rate(region.pick, region.range[0])?;
        (pair.is_unknown, pair.rated) = (false, Rated::Exactly);
        Ok(pair.score.is_some())
    }

    /// Gives a pair a score that none of its loadouts betters. Returns whether any can matter.
    #[inline]
    fn bound(&mut self, pair: &mut Pair<J::Score>, region: &Region) -> Result<bool> {
        let (grain, rated) = match pair.rated {
            Rated::AsParent => (Grain::Coarse, Rated::Coarsely),
            _ => (Grain::Fine, Rated::Finely),
        };
        match self.judge.bound(region, grain) {
            Ok(Rating::Hopeless) => return Ok(false),
            Ok(Rating::AtMost(score)) => pair.score = Some(score),
            // The best of each stat need not be any real loadout's, so a formula may fail there.
            Err(error) if error.kind() != ErrorKind::Formula => return Err(error),
            Ok(Rating::Unknown) | Err(_) => {}
        }
        let verdict = if pair.is_surely_legal { Some(true) } else { self.legality.verdict(region.range) };
        (pair.is_unknown, pair.rated, pair.is_surely_legal) =
            (pair.score.is_none(), rated, verdict == Some(true));
        Ok(verdict != Some(false) && self.judge.wants(region.pick, pair.score.as_ref()))
    }

    /// Splits the looser node. The child with the pair's earliest loadout is returned, since nothing waiting comes before it.
    #[inline]
    fn split(
        &self,
        trees: &[Tree; 2],
        pair: Pair<J::Score>,
        waiting: &mut Waiting<Pair<J::Score>>,
    ) -> Pair<J::Score> {
        let node = |half: usize, nodes: [u32; 2]| &trees[half].nodes[nodes[half] as usize];
        let (front, back) = (node(0, pair.nodes), node(1, pair.nodes));
        let half = usize::from(front.second == 0 || (back.second > 0 && back.width > front.width));
        let parent = node(half, pair.nodes);
        let (mut earlier, mut later) = (pair.nodes, pair.nodes);
        (earlier[half], later[half]) = (pair.nodes[half] + 1, parent.second);
        if node(half, earlier).earliest.rank != parent.earliest.rank {
            std::mem::swap(&mut earlier, &mut later);
        }
        let pick = self.pick(node(0, later).earliest, node(1, later).earliest);
        if self.judge.wants(pick, pair.score.as_ref()) {
            let score = pair.score.clone();
            waiting.push(Pair { score, pick: Reverse(pick), nodes: later, rated: Rated::AsParent, ..pair });
        }
        Pair { nodes: earlier, rated: Rated::AsParent, ..pair }
    }
}

/// `more` may be shorter than `base`.
#[inline]
fn add(sum: &mut Vec<i64>, base: &[i64], more: &[i64]) {
    sum.resize(base.len(), 0);
    for (digit, (sum, base)) in sum.iter_mut().zip(base).enumerate() {
        *sum = base + more.get(digit).unwrap_or(&0);
    }
}
