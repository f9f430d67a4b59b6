//! Putting a list of loadouts before a goal, with few solutions.
//!
//! Loadouts are taken from the cheapest, in ever larger windows. A window is bounded as a whole. What
//! that leaves is cut in two along the stat in which it differs most, which makes each half's bound
//! tighter, until the families are so few that solving them is cheaper. Where simulation has found a likely win,
//! the first window is all that is cheaper.

use crate::combat::{Evaluator, too_large};
use crate::error::Result;
use crate::game::Decimal;
use crate::run::{Progress, step};
use crate::search::forecast::{FirstAnswer, LARGEST_WINDOW, expected_solutions, solutions_among};
use crate::search::goal::{Bar, Entrant, Goal, Wish};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// Families in the first window, and how many times more each later one has.
const FIRST_WINDOW: usize = 2;
const WINDOW_GROWTH: usize = 3;
/// Fewer families than this are not worth a bound of their own.
const FEW_FAMILIES: usize = 4;

/// A loadout, and its totals.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub entrant: Entrant,
    pub totals: &'a [i64],
}

pub struct GroupedBounding<'h, 'a, G> {
    pub evaluator: &'h mut Evaluator<'a>,
    pub goal: &'h mut G,
    pub progress: &'h dyn Progress,
    pub first_answer: Option<FirstAnswer>,
}

impl<G: Goal> GroupedBounding<'_, '_, G> {
    /// `candidates` come by the tie rule.
    pub fn run<'r>(&mut self, candidates: impl Iterator<Item = Candidate<'r>>) -> Result<()> {
        let mut waiting: VecDeque<_> =
            candidates.take_while(|candidate| self.goal.wants(candidate.entrant.pick, None)).collect();
        self.forecast(&mut waiting)?;
        // One bound on all may show that there is no win. Where any will do, the dearest are likeliest.
        let takes_any = matches!(self.goal.wish(), Some((_, Wish::AnyWin(_))));
        let mut size = if takes_any || self.first_answer.is_some_and(|first| first.cost.is_none()) {
            LARGEST_WINDOW
        } else {
            FIRST_WINDOW
        };
        while let Some(first) = waiting.front().map(|candidate| candidate.entrant.pick)
            && self.goal.wants(first, None)
        {
            self.goal.come_to(first);
            // Once nothing can have a higher chance, only a cheaper loadout matters.
            let is_topped = matches!(self.goal.bar(first), Some((_, Bar::Chance(Decimal::ONE))));
            let next = if takes_any || (G::SEEKS_HIGHEST && !is_topped) {
                VecDeque::pop_back
            } else {
                VecDeque::pop_front
            };
            let (mut window, mut families) = (Vec::new(), FxHashSet::default());
            while families.len() < size
                && let Some(candidate) = next(&mut waiting)
            {
                if self.may_matter(&candidate) {
                    families.insert(self.evaluator.family_of(candidate.entrant.fighter));
                }
                window.push(candidate);
            }
            let count = window.len() as u64;
            self.search(window)?;
            step(self.progress, count)?;
            size = (size * WINDOW_GROWTH).min(LARGEST_WINDOW);
        }
        Ok(())
    }

    /// Refuses a search that will not fit. With a first answer, it deals with all that is cheaper.
    fn forecast(&mut self, waiting: &mut VecDeque<Candidate>) -> Result<()> {
        let mut families_among = |count: usize| {
            let families =
                waiting.range(..count).map(|candidate| self.evaluator.family_of(candidate.entrant.fighter));
            families.unique().take(LARGEST_WINDOW).count()
        };
        let Some(FirstAnswer { cost, solutions }) = self.first_answer else {
            let expected = expected_solutions(self.goal.wish(), || families_among(waiting.len()));
            self.evaluator.expect_solutions(expected);
            return Ok(());
        };
        let Some(cost) = cost else { return Ok(()) };
        let cheaper = waiting.partition_point(|candidate| candidate.entrant.pick.cost < cost);
        match families_among(cheaper) {
            families if solutions < solutions_among(families) => Err(too_large()),
            LARGEST_WINDOW => Ok(()),
            _ => self
                .search(waiting.drain(..cheaper).collect())
                .and_then(|()| step(self.progress, cheaper as u64)),
        }
    }

    /// By what is known already.
    fn may_matter(&mut self, Candidate { entrant, .. }: &Candidate) -> bool {
        self.goal.wants(entrant.pick, None)
            && self.goal.bar(entrant.pick).is_none_or(|(hp, bar)| match bar {
                Bar::Win => self.evaluator.verdict(entrant.fighter, entrant.opening.on(hp)) != Some(false),
                Bar::Chance(least) => self
                    .evaluator
                    .may_have_chance(entrant.fighter, entrant.opening.on(hp), least)
                    .unwrap_or(true),
            })
    }

    /// One fighter of each family that a bound could still rule out.
    fn in_doubt<'r>(&mut self, candidates: &[Candidate<'r>]) -> Vec<Candidate<'r>> {
        let Some((hp, bar)) = candidates.first().and_then(|first| self.goal.bar(first.entrant.pick)) else {
            return Vec::new();
        };
        let mut doubtful = Vec::new();
        for candidate @ Candidate { entrant, .. } in candidates {
            let (fighter, hp) = (entrant.fighter, entrant.opening.on(hp));
            if self.evaluator.is_unsolved(fighter, hp)
                && (bar != Bar::Win || self.evaluator.verdict(fighter, hp).is_none())
            {
                doubtful.push((self.evaluator.family_of(fighter), *candidate));
            }
        }
        doubtful.into_iter().unique_by(|(family, _)| *family).map(|(_, candidate)| candidate).collect()
    }

    fn search(&mut self, mut candidates: Vec<Candidate>) -> Result<()> {
        candidates.retain(|candidate| self.may_matter(candidate));
        let mut doubtful = self.in_doubt(&candidates);
        if let Some((hp, _)) =
            doubtful.get(FEW_FAMILIES - 1).and_then(|candidate| self.goal.bar(candidate.entrant.pick))
        {
            self.evaluator.bound_together(
                doubtful.iter().map(|candidate| candidate.entrant.fighter),
                doubtful[0].entrant.opening.on(hp),
            )?;
            candidates.retain(|candidate| self.may_matter(candidate));
            doubtful = self.in_doubt(&candidates);
        }
        let Some((digit, middle)) = cut(&doubtful).filter(|_| doubtful.len() > FEW_FAMILIES) else {
            return candidates.iter().try_for_each(|candidate| self.offer(candidate));
        };
        let is_low = |candidate: &Candidate| candidate.totals[digit] < middle;
        let side_of_first = is_low(&candidates[0]);
        let (first, second) =
            candidates.into_iter().partition(|candidate| is_low(candidate) == side_of_first);
        self.search(first)?;
        self.search(second)
    }

    fn offer(&mut self, candidate: &Candidate) -> Result<()> {
        let entrant = &candidate.entrant;
        if self.may_matter(candidate)
            && let Some(score) = self.goal.rate(self.evaluator, entrant)?
            && self.goal.wants(entrant.pick, Some(&score))
        {
            self.goal.take(self.evaluator, entrant, score)?;
        }
        Ok(())
    }
}

/// The digit whose values lie furthest apart, and a value that has some of them below it and some not.
fn cut(candidates: &[Candidate]) -> Option<(usize, i64)> {
    let values =
        |digit: usize| candidates.iter().map(move |candidate| candidate.totals[digit]).sorted().collect_vec();
    let all = (0..candidates.first()?.totals.len()).map(|digit| (digit, values(digit)));
    let (digit, values) = all.max_by_key(|(_, values)| values[values.len() - 1] - values[0])?;
    let middle = values[values.len() / 2..].iter().copied().find(|&value| value > values[0])?;
    Some((digit, middle))
}
