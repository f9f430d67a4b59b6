//! What a sum of money can do against the boss last met: a win, the most hp, or the closest loss.

use super::goals::{BestChances, Further, Furthest, NoWorse, Promising};
use super::{Fight, Lineup};
use crate::combat::Arena;
use crate::error::Result;
use crate::game::{Bosses, Decimal};
use crate::run::Progress;
use crate::search::{Bar, Entrant, Goal, Needs, Pick, Plan, Ranking, Searcher, Solver};

struct Win {
    boss_hp: i64,
    budget: Decimal,
    /// Whether the first that is found will do.
    is_any_enough: bool,
    found: Option<Pick>,
}

impl Goal for Win {
    type Score = ();

    #[inline]
    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        pick.cost() <= self.budget && self.found.is_none_or(|found| !self.is_any_enough && pick < found)
    }

    fn bar(&self, _: Pick) -> Option<(i64, Bar)> {
        Some((self.boss_hp, Bar::Win))
    }

    #[inline]
    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<()>> {
        Ok(arena.beats(entrant.fighter, entrant.opening.on(self.boss_hp))?.then_some(()))
    }

    fn take(&mut self, _: &mut Arena, entrant: &Entrant, (): ()) -> Result<()> {
        self.found = Some(entrant.pick);
        Ok(())
    }
}

pub fn has_win(searcher: &mut Searcher, boss_hp: i64, budget: Decimal) -> Result<bool> {
    let mut goal = Win { boss_hp, budget, is_any_enough: true, found: None };
    searcher.pursue(&mut goal)?;
    Ok(goal.found.is_some())
}

pub fn cheapest_win(searcher: &mut Searcher, boss_hp: i64, budget: Decimal) -> Result<Option<Pick>> {
    let mut goal = Win { boss_hp, budget, is_any_enough: false, found: None };
    searcher.pursue(&mut goal)?;
    searcher.probe(goal.found.as_slice(), boss_hp)?;
    Ok(goal.found)
}

/// The best chance, and of the loadouts that have it the first by the tie rule.
pub fn best_chance(
    searcher: &mut Searcher,
    boss_hp: i64,
    budget: Option<Decimal>,
) -> Result<Option<(Decimal, Pick)>> {
    let fresh = || BestChances { boss_hp, ranking: Ranking::new(1, budget) };
    let found = |goal: &BestChances| goal.ranking.last().map(|(&chance, pick)| (chance, pick));
    // A sample's picks do not follow the shop's order, so they cannot share a ranking with the others.
    let (mut glanced, mut goal) = (fresh(), fresh());
    if searcher.is_cheapest_first_with_chance() {
        searcher.glance(&mut glanced)?;
    }
    match found(&glanced) {
        Some((chance, pick)) => {
            searcher.pursue(&mut NoWorse { goal: &mut goal, chance, cost: pick.cost() })?
        }
        None => searcher.pursue(&mut goal)?,
    }
    Ok(found(&goal).or(found(&glanced)).filter(|_| !searcher.is_unanswered))
}

/// By means and not by odds, since aiming a sample looks at totals far beyond the budget, whose fights can be very long.
fn most_promising(searcher: &mut Searcher, budget: Decimal) -> Result<Option<Entrant>> {
    let mut goal = Promising { budget, best: None };
    match searcher.is_full_with_chance() {
        true => searcher.pursue(&mut goal)?,
        false => searcher.glance(&mut goal)?,
    }
    Ok(goal.best.map(|(_, entrant)| entrant))
}

/// In a duel: 0 if even 1 hp is too much, and `None` if there is no most.
pub fn most_hp(searcher: &mut Searcher, budget: Decimal) -> Result<Option<i128>> {
    let mut goal = Furthest { budget, hp: 0 };
    if searcher.is_cheapest_first_with_chance() || searcher.is_full_with_chance() {
        if let Some(entrant) = most_promising(searcher, budget)? {
            Further(&mut goal).take(&mut searcher.arena, &entrant, ())?;
        }
        searcher.pursue(&mut Further(&mut goal))?;
    } else {
        searcher.pursue(&mut goal)?;
    }
    Ok(Some(goal.hp).filter(|&hp| hp < i128::MAX))
}

/// Scores a loss by the hp that it leaves the boss, negated.
struct ClosestLoss {
    boss_hp: i64,
    ranking: Ranking<i128>,
}

impl Goal for ClosestLoss {
    type Score = i128;

    fn wants(&self, pick: Pick, score: Option<&i128>) -> bool {
        self.ranking.wants(pick, score)
    }

    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<i128>> {
        let hp = i128::from(entrant.opening.hp_left(self.boss_hp));
        Ok(Some(arena.reach_beyond(entrant.fighter, 0)?.min(hp) - hp))
    }

    fn take(&mut self, _: &mut Arena, entrant: &Entrant, score: i128) -> Result<()> {
        self.ranking.take(entrant.pick, score);
        Ok(())
    }
}

/// The loadout that leaves the boss the least hp, and that hp. Only a duel without chance has one.
pub fn closest_loss(
    searcher: &mut Searcher,
    boss_hp: i64,
    budget: Option<Decimal>,
) -> Result<Option<(Pick, i128)>> {
    if !searcher.arena.is_duel_without_chance() {
        return Ok(None);
    }
    let mut goal = ClosestLoss { boss_hp, ranking: Ranking::new(1, budget) };
    searcher.pursue(&mut goal)?;
    Ok(goal.ranking.last().map(|(score, pick)| (pick, -score)))
}

impl Solver {
    /// The [`closest_loss`] against the first of `bosses`.
    pub(crate) fn closest_loss(
        &self,
        bosses: &Bosses,
        budget: Option<Decimal>,
        progress: &dyn Progress,
    ) -> Result<Option<Fight>> {
        let (line, plan) =
            (Lineup::new(self, bosses)?.line(0), Plan::new(self, bosses, Needs::default(), progress)?);
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&line.setting)?;
        let closest = closest_loss(&mut searcher, line.hp.first(), budget)?;
        closest.map(|(pick, _)| self.fight_of(bosses, searcher.loadout(pick), false)).transpose()
    }
}
