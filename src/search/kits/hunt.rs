//! Putting a list of loadouts before a goal, with few solutions.
//!
//! Loadouts are taken from the cheapest, in ever larger windows. A window is bounded as a whole. What
//! that leaves is cut in two along the stat in which it differs most, which makes each half's bound
//! tighter, until the families are so few that solving them is cheaper.

use crate::combat::Arena;
use crate::error::Result;
use crate::game::Decimal;
use crate::run::{Progress, step};
use crate::search::goal::{Bar, Entrant, Goal};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// Families in the first window, and how many times more each later one has.
const FIRST_WINDOW: usize = 2;
const WINDOW_GROWTH: usize = 3;
/// The most in one bound. Each attack or defence that no other is plainly better than adds about half a solution to its cost.
const LARGEST_WINDOW: usize = 500;
/// Fewer families than this are not worth a bound of their own.
const FEW_FAMILIES: usize = 4;

/// A loadout, and its totals.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub entrant: Entrant,
    pub totals: &'a [i64],
}

pub struct Hunt<'h, 'a, G> {
    pub arena: &'h mut Arena<'a>,
    pub goal: &'h mut G,
    pub progress: &'h dyn Progress,
}

impl<G: Goal> Hunt<'_, '_, G> {
    /// `runners` come by the tie rule.
    pub fn run<'r>(&mut self, runners: impl Iterator<Item = Runner<'r>>) -> Result<()> {
        let mut waiting: VecDeque<_> =
            runners.take_while(|runner| self.goal.wants(runner.entrant.pick, None)).collect();
        let mut size = FIRST_WINDOW;
        while let Some(first) = waiting.front().map(|runner| runner.entrant.pick)
            && self.goal.wants(first, None)
        {
            // Once nothing can have a higher chance, only a cheaper loadout matters.
            let is_topped = matches!(self.goal.bar(first), Some((_, Bar::Chance(Decimal::ONE))));
            let next = if G::SEEKS_HIGHEST && !is_topped { VecDeque::pop_back } else { VecDeque::pop_front };
            let (mut window, mut families) = (Vec::new(), FxHashSet::default());
            while families.len() < size
                && let Some(runner) = next(&mut waiting)
            {
                if self.may_matter(&runner) {
                    families.insert(self.arena.family_of(runner.entrant.fighter));
                }
                window.push(runner);
            }
            let count = window.len() as u64;
            self.search(window)?;
            step(self.progress, count)?;
            size = (size * WINDOW_GROWTH).min(LARGEST_WINDOW);
        }
        Ok(())
    }

    /// By what is known already.
    fn may_matter(&mut self, Runner { entrant, .. }: &Runner) -> bool {
        self.goal.wants(entrant.pick, None)
            && self.goal.bar(entrant.pick).is_none_or(|(hp, bar)| match bar {
                Bar::Win => self.arena.verdict(entrant.fighter, entrant.opening.on(hp)) != Some(false),
                Bar::Chance(least) => {
                    self.arena.may_have_chance(entrant.fighter, entrant.opening.on(hp), least).unwrap_or(true)
                }
            })
    }

    /// One fighter of each family that a bound could still rule out.
    fn in_doubt<'r>(&mut self, runners: &[Runner<'r>]) -> Vec<Runner<'r>> {
        let Some((hp, bar)) = runners.first().and_then(|first| self.goal.bar(first.entrant.pick)) else {
            return Vec::new();
        };
        let mut doubtful = Vec::new();
        for runner @ Runner { entrant, .. } in runners {
            let (fighter, hp) = (entrant.fighter, entrant.opening.on(hp));
            if self.arena.is_unsolved(fighter, hp)
                && (bar != Bar::Win || self.arena.verdict(fighter, hp).is_none())
            {
                doubtful.push((self.arena.family_of(fighter), *runner));
            }
        }
        doubtful.into_iter().unique_by(|(family, _)| *family).map(|(_, runner)| runner).collect()
    }

    fn search(&mut self, mut runners: Vec<Runner>) -> Result<()> {
        runners.retain(|runner| self.may_matter(runner));
        let mut doubtful = self.in_doubt(&runners);
        if let Some((hp, _)) =
            doubtful.get(FEW_FAMILIES - 1).and_then(|runner| self.goal.bar(runner.entrant.pick))
        {
            self.arena.bound_together(
                doubtful.iter().map(|runner| runner.entrant.fighter),
                doubtful[0].entrant.opening.on(hp),
            )?;
            runners.retain(|runner| self.may_matter(runner));
            doubtful = self.in_doubt(&runners);
        }
        let Some((digit, middle)) = cut(&doubtful).filter(|_| doubtful.len() > FEW_FAMILIES) else {
            return runners.iter().try_for_each(|runner| self.offer(runner));
        };
        let is_low = |runner: &Runner| runner.totals[digit] < middle;
        let side_of_first = is_low(&runners[0]);
        let (first, second) = runners.into_iter().partition(|runner| is_low(runner) == side_of_first);
        self.search(first)?;
        self.search(second)
    }

    fn offer(&mut self, runner: &Runner) -> Result<()> {
        let entrant = &runner.entrant;
        if self.may_matter(runner)
            && let Some(score) = self.goal.rate(self.arena, entrant)?
            && self.goal.wants(entrant.pick, Some(&score))
        {
            self.goal.take(self.arena, entrant, score)?;
        }
        Ok(())
    }
}

/// The digit whose values lie furthest apart, and a value that has some of them below it and some not.
fn cut(runners: &[Runner]) -> Option<(usize, i64)> {
    let values = |digit: usize| runners.iter().map(move |runner| runner.totals[digit]).sorted().collect_vec();
    let all = (0..runners.first()?.totals.len()).map(|digit| (digit, values(digit)));
    let (digit, values) = all.max_by_key(|(_, values)| values[values.len() - 1] - values[0])?;
    let middle = values[values.len() / 2..].iter().copied().find(|&value| value > values[0])?;
    Some((digit, middle))
}
