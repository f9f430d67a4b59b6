//! The best chance within a budget and the most hp that it beats, in one walk.
//!
//! Each must rule out every affordable loadout, and much the same ones are hard to rule out for both. So they share
//! each pair's bound, and the second is asked only about what the first has no use for.

use super::chance::{BestChances, NoWorse};
use super::reach::{Further, Furthest};
use super::{best_chance, most_hp};
use crate::combat::Evaluator;
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{Entrant, Goal, Pick, Ranking, Searcher};

struct Both<'g> {
    chance: NoWorse<'g>,
    reach: Further<'g>,
}

impl Both<'_> {
    /// The entrant's chance, if that would be the best so far.
    #[inline]
    fn better_chance(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<Decimal>> {
        if !self.chance.wants(entrant.pick, None) {
            return Ok(None);
        }
        Ok(self
            .chance
            .rate(evaluator, entrant)?
            .filter(|chance| self.chance.wants(entrant.pick, Some(chance))))
    }

    #[inline]
    fn reaches_further(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<bool> {
        Ok(self.reach.wants(entrant.pick, None) && self.reach.rate(evaluator, entrant)?.is_some())
    }
}

impl Goal for Both<'_> {
    type Score = ();

    const IS_NEARLY_MET: bool = true;

    #[inline]
    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        self.reach.wants(pick, None) || self.chance.wants(pick, None)
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        Ok((self.reaches_further(evaluator, entrant)? || self.better_chance(evaluator, entrant)?.is_some())
            .then_some(()))
    }

    fn take(&mut self, evaluator: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        if let Some(chance) = self.better_chance(evaluator, entrant)? {
            self.chance.take(evaluator, entrant, chance)?;
        }
        if self.reaches_further(evaluator, entrant)? {
            self.reach.take(evaluator, entrant, ())?;
        }
        Ok(())
    }
}

/// The answers of [`best_chance`] and of [`most_hp`].
pub type ChanceAndReach = (Option<(Decimal, Pick)>, Option<i128>);

pub fn best_chance_and_most_hp(
    searcher: &mut Searcher,
    boss_hp: i64,
    budget: Decimal,
) -> Result<ChanceAndReach> {
    let fresh = || BestChances { boss_hp, ranking: Ranking::new(1, Some(budget)) };
    let (mut glanced, mut best) = (fresh(), fresh());
    // A sample is aimed at one goal, so only a walk of the whole shop serves two well.
    if searcher.is_cheapest_first_with_chance() && searcher.can_trace() {
        searcher.glance(&mut glanced)?;
    }
    let Some((chance, pick)) = glanced.best() else {
        return Ok((best_chance(searcher, boss_hp, Some(budget))?, most_hp(searcher, budget)?));
    };
    let mut furthest = Furthest::nearly(searcher, budget)?;
    let chance = NoWorse { goal: &mut best, chance, cost: pick.cost() };
    searcher.pursue(&mut Both { chance, reach: Further(&mut furthest) })?;
    Ok((best.best().or(glanced.best()), furthest.most()))
}
