//! Going through a space from the most promising loadouts, skipping all that cannot matter.

use super::half::Tie;
use super::space::{Index, Space};
use super::tree::Tree;
use crate::combat::{Arena, Opening};
use crate::error::{ErrorKind, Result, bail};
use crate::formula::Trend;
use crate::limits;
use crate::run::{Progress, go_on};
use crate::search::{Entrant, Goal, Legality, Pick};
use crate::words::grouped;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Steps of a walk between two looks at whether it should stop.
const STEPS_PER_LOOK: u64 = 256;

pub struct Walker<'a> {
    /// Buffers for the totals of a pair of nodes.
    low: Vec<i64>,
    high: Vec<i64>,
    best: Vec<i64>,
    progress: &'a dyn Progress,
    steps: u64,
}

impl<'a> Walker<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self { low: Vec::new(), high: Vec::new(), best: Vec::new(), progress, steps: 0 }
    }

    #[inline]
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_LOOK) { go_on(self.progress) } else { Ok(()) }
    }
}

pub type Tools<'t, 'a> = (&'t mut Walker<'a>, &'t mut Arena<'a>, &'t mut Legality<'a>);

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

/// Some loadouts, or one.
pub struct Region<'a> {
    /// None is earlier.
    pub pick: Pick,
    pub range: [&'a [i64]; 2],
    /// Totals that none betters; `None` while a stat with no direction is unsettled.
    pub best: Option<&'a [i64]>,
}

pub enum Rating<S> {
    Hopeless,
    AtMost(S),
    Unknown,
}

/// A [`Goal`] over totals.
pub trait Judge {
    type Score: Ord + Clone;

    fn wants(&self, pick: Pick, score: Option<&Self::Score>) -> bool;

    /// Never unknown for a single loadout.
    fn rate(&mut self, region: &Region) -> Result<Rating<Self::Score>>;

    fn take(&mut self, region: &Region, score: Self::Score) -> Result<()>;
}

struct ByFight<'g, 'a, G> {
    goal: &'g mut G,
    arena: &'g mut Arena<'a>,
    opening: Opening,
}

impl<G: Goal> ByFight<'_, '_, G> {
    #[inline]
    fn entrant(&mut self, pick: Pick, totals: &[i64]) -> Result<Entrant> {
        Ok(Entrant { pick, fighter: self.arena.fighter(totals)?, opening: self.opening })
    }
}

impl<G: Goal> Judge for ByFight<'_, '_, G> {
    type Score = G::Score;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&G::Score>) -> bool {
        self.goal.wants(pick, score)
    }

    #[inline]
    fn rate(&mut self, region: &Region) -> Result<Rating<G::Score>> {
        let Some(best) = region.best else { return Ok(Rating::Unknown) };
        let entrant = self.entrant(region.pick, best)?;
        Ok(self.goal.rate(self.arena, &entrant)?.map_or(Rating::Hopeless, Rating::AtMost))
    }

    fn take(&mut self, region: &Region, score: G::Score) -> Result<()> {
        let entrant = self.entrant(region.pick, region.range[0])?;
        self.goal.take(self.arena, &entrant, score)
    }
}

/// A pair of nodes, waiting. The greatest is the most promising: an unknown score, then the highest, then the earliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair<S> {
    is_unknown: bool,
    score: Option<S>,
    pick: Reverse<Pick>,
    nodes: [u32; 2],
    /// Otherwise the score is its parent's.
    is_rated: bool,
    is_surely_legal: bool,
}

impl Space {
    /// Puts before `goal` every loadout that can matter to it, each with `extra`.
    pub fn pursue(
        &self,
        (walker, arena, legality): &mut Tools,
        opening: Opening,
        extra: Extra,
        goal: &mut impl Goal,
    ) -> Result<()> {
        self.walk(walker, legality, extra, &mut ByFight { goal, arena, opening })
    }

    pub fn walk(
        &self,
        walker: &mut Walker,
        legality: &mut Legality,
        extra: Extra,
        judge: &mut impl Judge,
    ) -> Result<()> {
        match &self.index {
            Index::Empty => Ok(()),
            Index::List(points) => self.go_through(points, walker, legality, extra, judge),
            Index::Trees(trees) => self.descend(trees, walker, legality, extra, judge),
        }
    }

    #[inline]
    fn pick(&self, front: Tie, back: Tie, extra: &Extra) -> Pick {
        let (cost, items) = (front.cost + back.cost, front.items + back.items);
        Pick { cost, items, parts: [front.rank, back.rank, 0], is_dearest: self.order.is_dearest }
            .and(extra.pick)
    }

    /// Rates one loadout, and hands it over if it is legal and wanted. One that is not legal may break a formula.
    #[inline]
    fn try_single<J: Judge>(
        &self,
        region: &Region,
        legality: &mut Legality,
        extra: &Extra,
        judge: &mut J,
    ) -> Result<Option<J::Score>> {
        let rating = judge.rate(region);
        if matches!(rating, Ok(Rating::Hopeless))
            || !self.is_exclusive(region.pick, extra.group)
            || legality.broken_rule(region.range[0])?.is_some()
        {
            return Ok(None);
        }
        Ok(match rating? {
            Rating::AtMost(score) if judge.wants(region.pick, Some(&score)) => Some(score),
            _ => None,
        })
    }

    fn go_through(
        &self,
        points: &[u32],
        walker: &mut Walker,
        legality: &mut Legality,
        extra: Extra,
        judge: &mut impl Judge,
    ) -> Result<()> {
        let [front, back] = &self.halves;
        let pick = |point: u32| self.pick(front.points[0].tie, back.points[point as usize].tie, &extra);
        add(&mut walker.low, front.totals_of(0), extra.totals);
        for &point in &points[points.partition_point(|&point| pick(point).cost < extra.least_cost)..] {
            if !judge.wants(pick(point), None) {
                break;
            }
            walker.step()?;
            add(&mut walker.best, &walker.low, back.totals_of(point as usize));
            let totals = &walker.best[..];
            let region = Region { pick: pick(point), range: [totals; 2], best: Some(totals) };
            if self.shared_picks.contains(&(totals[front.width - 1] as usize))
                && let Some(score) = self.try_single(&region, legality, &extra, judge)?
            {
                judge.take(&region, score)?;
            }
        }
        Ok(())
    }

    fn descend(
        &self,
        trees: &[Tree; 2],
        walker: &mut Walker,
        legality: &mut Legality,
        extra: Extra,
        judge: &mut impl Judge,
    ) -> Result<()> {
        let node = |half: usize, nodes: [u32; 2]| &trees[half].nodes[nodes[half] as usize];
        let pick = |nodes| Reverse(self.pick(node(0, nodes).earliest, node(1, nodes).earliest, &extra));
        let root = Pair {
            is_unknown: true,
            score: None,
            pick: pick([0, 0]),
            nodes: [0, 0],
            is_rated: false,
            is_surely_legal: false,
        };
        for buffer in [&mut walker.low, &mut walker.high, &mut walker.best] {
            buffer.resize(self.halves[0].width, 0);
        }
        let (mut waiting, mut next, mut visits) = (BinaryHeap::new(), Some(root), 0);
        while let Some(mut pair) = next.take().or_else(|| waiting.pop()) {
            if !judge.wants(pair.pick.0, pair.score.as_ref()) {
                continue;
            }
            walker.step()?;
            visits += 1;
            if visits > limits::SEARCH_PAIRS {
                bail!(
                    Limit: "the pruned search of one boss needs more than the limit of {} steps; remove items or slots, read fewer stats, or state which way each is `better`",
                    grouped(limits::SEARCH_PAIRS)
                );
            }
            let (front, back) = (node(0, pair.nodes), node(1, pair.nodes));
            let is_single = front.second == 0 && back.second == 0;
            if is_single || !pair.is_rated {
                let Some(region) = self.region(trees, walker, &pair, &extra) else { continue };
                let score = if is_single {
                    let Some(score) = self.try_single(&region, legality, &extra, judge)? else { continue };
                    Some(score)
                } else {
                    let score = match judge.rate(&region) {
                        Ok(Rating::Hopeless) => continue,
                        Ok(Rating::AtMost(score)) => Some(score),
                        // The best of each stat need not be any real loadout's, so a formula may fail there.
                        Err(error) if error.kind() != ErrorKind::Formula => return Err(error),
                        Ok(Rating::Unknown) | Err(_) => pair.score.take(),
                    };
                    match if pair.is_surely_legal { Some(true) } else { legality.verdict(region.range) } {
                        Some(false) => continue,
                        verdict => pair.is_surely_legal = verdict.is_some(),
                    }
                    score
                };
                (pair.is_unknown, pair.score, pair.is_rated) = (score.is_none(), score, true);
                if waiting.peek().is_some_and(|other| *other > pair) {
                    waiting.push(pair);
                    continue;
                }
                if let Some(score) = pair.score.take_if(|_| is_single) {
                    judge.take(&region, score)?;
                    continue;
                }
            }
            let half = usize::from(front.second == 0 || (back.second > 0 && back.width > front.width));
            let parent = node(half, pair.nodes);
            let (mut earlier, mut later) = (pair.nodes, pair.nodes);
            (earlier[half], later[half]) = (pair.nodes[half] + 1, parent.second);
            if node(half, earlier).earliest.rank != parent.earliest.rank {
                std::mem::swap(&mut earlier, &mut later);
            }
            let later_pick = pick(later);
            if judge.wants(later_pick.0, pair.score.as_ref()) {
                let score = pair.score.clone();
                waiting.push(Pair { score, pick: later_pick, nodes: later, is_rated: false, ..pair });
            }
            // This child has its parent's earliest loadout, so nothing waiting comes before it.
            next = Some(Pair { nodes: earlier, is_rated: false, ..pair });
        }
        Ok(())
    }

    /// `None` if the slot that both halves share would have too few items or too many.
    #[inline(always)]
    fn region<'w, S>(
        &self,
        trees: &[Tree; 2],
        walker: &'w mut Walker,
        pair: &Pair<S>,
        extra: &Extra,
    ) -> Option<Region<'w>> {
        let Walker { low, high, best, .. } = walker;
        let (front, back) = (trees[0].range(pair.nodes[0]), trees[1].range(pair.nodes[1]));
        let taken = self.limits.len();
        if (front.0[taken] + back.0[taken]) as usize > *self.shared_picks.end()
            || ((front.1[taken] + back.1[taken]) as usize) < *self.shared_picks.start()
        {
            return None;
        }
        let mut is_settled = true;
        let (low, high, best) = (&mut low[..taken], &mut high[..taken], &mut best[..taken]);
        for (digit, (trend, &(least, most))) in self.order.helps.iter().zip(&self.limits).enumerate() {
            // Two nodes' ranges can add up to more than any loadout has, if they share a slot.
            let more = extra.totals.get(digit).unwrap_or(&0);
            low[digit] = (front.0[digit] + back.0[digit] + more).max(least).min(most);
            high[digit] = (front.1[digit] + back.1[digit] + more).max(least).min(most);
            is_settled &= *trend != Trend::Unknown || low[digit] == high[digit];
            best[digit] = if *trend == Trend::Rising { high[digit] } else { low[digit] };
        }
        Some(Region { pick: pair.pick.0, range: [low, high], best: is_settled.then_some(best) })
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
