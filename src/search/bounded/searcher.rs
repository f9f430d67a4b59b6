//! A searcher's answers where an exact search is too much work.

use super::BoxSearch;
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Decimal, Range};
use crate::search::effort::Effort;
use crate::search::goal::First;
use crate::search::pruned::{ByFight, Extra, NO_WIN, Order, Space};
use crate::search::refusal::{is_for_size, too_large};
use crate::search::{Goal, Pick, Searcher, Standing};
use itertools::Itertools;

/// Hp values of one line that a sample is aimed at, and that get a floor of their own.
const ANCHORS: u64 = 8;

/// Up to [`ANCHORS`] of the first `count` indices, evenly spread, with both ends.
fn anchors(count: u64) -> Vec<u64> {
    let index = |anchor| (u128::from(count - 1) * u128::from(anchor) / u128::from(ANCHORS - 1)) as u64;
    (0..ANCHORS).map(index).dedup().collect()
}

fn first(boss_hp: i64, is_dearest: bool) -> First {
    if is_dearest { First::loss(boss_hp) } else { First::win(boss_hp, NO_WIN) }
}

impl Searcher<'_> {
    /// Runs a walk of the whole shop. Returns false if a sample must stand in for it.
    pub(in crate::search) fn walk_exactly(
        &mut self,
        is_dearest: bool,
        walk: impl FnOnce(&mut Self, &Space) -> Result<()>,
    ) -> Result<bool> {
        let plan = self.plan;
        match self.strategy.space(is_dearest).map(|space| walk(self, space)) {
            Some(Err(error)) if is_for_size(&error) && plan.solver.may_sample() && plan.has_staircase => {}
            Some(walked) => return walked.map(|()| true),
            None if !plan.has_staircase => {
                return Err(too_large("the shop has too many part-loadouts to walk"));
            }
            None => {}
        }
        let wins = if is_dearest { Basis::Exact } else { Basis::Bounded };
        self.stand(self.standing().and(Standing { wins, others: Basis::Bounded }));
        plan.solver.note_sampling();
        Ok(false)
    }

    /// A sample of the shop in which each goal should find about its best; `None` if nothing can matter to any.
    fn sample(
        &mut self,
        order: &Order,
        goals: &mut [&mut impl Goal],
        effort: Effort,
    ) -> Result<Option<Space>> {
        let (plan, offer) = (self.plan, self.plan.solver.offer(self.tier()));
        if offer.obstacle.is_some() {
            return Ok(None);
        }
        let (schema, potions) = (&plan.solver.schema, plan.potions(order.is_dearest));
        let (mut boxes, mut prices) = (BoxSearch::new(schema, &offer, order, plan.progress), Vec::new());
        let steps = effort.aiming.div_ceil(potions.len() as u64);
        for goal in goals {
            let mut aims = Vec::new();
            for &(opening, extra) in &potions {
                let mut judge = ByFight { goal: &mut **goal, evaluator: &mut self.evaluator, order, opening };
                aims.extend(boxes.aim(&self.legality, extra, &mut judge, steps)?);
            }
            prices.extend(aims.into_iter().max_by(|a, b| a.promise.cmp(&b.promise)).map(|aim| aim.prices));
        }
        if prices.is_empty() {
            return Ok(None);
        }
        Space::sampled(schema, &offer, order, boxes.sampling(prices, effort.points), plan.progress).map(Some)
    }

    /// Puts before `goal` the loadouts of a sample that is made for it.
    pub(in crate::search) fn pursue_in_sample(
        &mut self,
        is_dearest: bool,
        goal: &mut impl Goal,
    ) -> Result<()> {
        let Some(space) = self.sample(&self.plan.order(is_dearest), &mut [&mut *goal], self.plan.effort)?
        else {
            return Ok(());
        };
        self.pursue_in(&space, Extra::of_potions(Pick::default()), goal)
    }

    /// Puts before `goal` a few loadouts that are nearly its best, to give an exact search a good start.
    pub fn glance(&mut self, goal: &mut impl Goal) -> Result<()> {
        let Some(space) = self.sample(&self.plan.order(false), &mut [&mut *goal], Effort::GLANCE)? else {
            return Ok(());
        };
        self.pursue_in(&space, Extra::of_potions(Pick::default()), goal)
    }

    /// For the wins along `hp`, or the losses.
    pub(in crate::search) fn sample_for_line(
        &mut self,
        hp: &Range,
        is_dearest: bool,
    ) -> Result<Option<Space>> {
        let mut goals =
            anchors(hp.len()).into_iter().map(|index| first(hp.value(index), is_dearest)).collect_vec();
        self.sample(&self.plan.order(is_dearest), &mut goals.iter_mut().collect_vec(), self.plan.effort)
    }

    /// A cost below which nothing wins; `None` if nothing wins at all. `win` is the cheapest that was found.
    pub(in crate::search) fn win_floor(
        &mut self,
        boss_hp: i64,
        win: Option<Pick>,
        steps: u64,
    ) -> Result<Option<Decimal>> {
        let (plan, offer, order) = (self.plan, self.plan.solver.offer(self.tier()), &self.plan.order(false));
        if offer.obstacle.is_some() {
            return Ok(None);
        }
        let mut boxes = BoxSearch::new(&plan.solver.schema, &offer, order, plan.progress);
        let (potions, mut floor) = (plan.potions(false), win.map(|win| win.cost));
        for &(opening, extra) in &potions {
            let goal = &mut First::win(boss_hp, floor.map_or(NO_WIN, |floor| floor - 1));
            let mut judge = ByFight { goal, evaluator: &mut self.evaluator, order, opening };
            floor = boxes
                .floor(&self.legality, extra, &mut judge, steps.div_ceil(potions.len() as u64))?
                .or(floor);
        }
        Ok(floor.map(Decimal::from_micros))
    }

    /// In a duel, what is a floor at one hp is a floor at every higher one.
    pub(in crate::search) fn find_floors(&mut self, hp: &Range) -> Result<()> {
        let (anchors, mut floor) = (anchors(self.steps.len() as u64), Some(Decimal::default()));
        for place in 0..self.steps.len() {
            if floor.is_some() && anchors.contains(&(place as u64)) {
                let start = place.checked_sub(1).map_or(0, |before| self.steps[before].end);
                let steps = self.plan.effort.proving.div_ceil(anchors.len() as u64);
                floor = self
                    .win_floor(hp.value(start), self.steps[place].win, steps)?
                    .zip(floor)
                    .map(|(own, before)| own.max(before));
            }
            self.steps[place].floor = floor;
        }
        Ok(())
    }
}
