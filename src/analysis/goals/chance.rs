//! The highest chances of a win.

use crate::combat::{Basis, Evaluator};
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{Bar, Entrant, Goal, Pick, Ranking, Searcher, Wish};
use std::cmp::Reverse;

pub struct BestChances {
    pub boss_hp: i64,
    pub ranking: Ranking<Decimal>,
}

impl BestChances {
    pub fn best(&self) -> Option<(Decimal, Pick)> {
        self.ranking.rows.first().map(|&(Reverse(chance), pick)| (chance, pick))
    }
}

impl Goal for BestChances {
    type Score = Decimal;

    const SEEKS_HIGHEST: bool = true;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&Decimal>) -> bool {
        self.ranking.wants(pick, score.or(Some(&Decimal::ONE)))
    }

    fn wish(&self) -> Option<(i64, Wish)> {
        Some((self.boss_hp, Wish::BestChances(self.ranking.budget, self.ranking.top)))
    }

    fn bar(&self, _: Pick) -> Option<(i64, Bar)> {
        self.ranking.last().map(|(&least, _)| (self.boss_hp, Bar::Chance(least)))
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<Decimal>> {
        let (fighter, hp) = (entrant.fighter, entrant.opening.on(self.boss_hp));
        match self.ranking.last() {
            Some((&least, _)) if !evaluator.may_have_chance(fighter, hp, least)? => Ok(None),
            _ => evaluator.chance(fighter, hp).map(Some),
        }
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, score: Decimal) -> Result<()> {
        self.ranking.take(entrant.pick, score);
        Ok(())
    }
}

/// [`BestChances`] of one row, where a loadout with this chance and this cost is known.
pub struct NoWorse<'a> {
    pub goal: &'a mut BestChances,
    pub chance: Decimal,
    pub cost: Decimal,
}

impl Goal for NoWorse<'_> {
    type Score = Decimal;

    const IS_NEARLY_MET: bool = true;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&Decimal>) -> bool {
        let most = *score.unwrap_or(&Decimal::ONE);
        (most, Reverse(pick.cost())) >= (self.chance, Reverse(self.cost)) && self.goal.wants(pick, score)
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<Decimal>> {
        self.goal.rate(evaluator, entrant)
    }

    fn take(&mut self, evaluator: &mut Evaluator, entrant: &Entrant, score: Decimal) -> Result<()> {
        self.goal.take(evaluator, entrant, score)
    }
}

/// The best chance, and of the loadouts that have it the first by the tie rule.
pub fn best_chance(
    searcher: &mut Searcher,
    boss_hp: i64,
    budget: Option<Decimal>,
) -> Result<Option<(Decimal, Pick)>> {
    let fresh = || BestChances { boss_hp, ranking: Ranking::new(1, budget) };
    // A sample's picks do not follow the shop's order, so they cannot share a ranking with the others.
    let (mut glanced, mut goal) = (fresh(), fresh());
    if searcher.is_cheapest_first_with_chance() {
        searcher.glance(&mut glanced)?;
    }
    match glanced.best() {
        Some((chance, pick)) => {
            searcher.pursue(&mut NoWorse { goal: &mut goal, chance, cost: pick.cost() })?
        }
        None => searcher.pursue(&mut goal)?,
    }
    Ok(goal.best().or(glanced.best()).filter(|_| searcher.standing().wins != Basis::None))
}
