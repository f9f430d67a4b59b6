//! How much hp can be beaten in a duel, where a loadout beats every hp up to its *reach*.

use crate::combat::Evaluator;
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{Entrant, Goal, Pick, Ranking, Searcher};

/// [`Furthest`], taking each loadout that beats more than the last. A bound is then tried at one hp and not at many,
/// which is far quicker with chance, if the first is nearly the furthest.
pub struct Further<'a>(pub &'a mut Furthest);

impl Goal for Further<'_> {
    type Score = ();

    const IS_NEARLY_MET: bool = true;

    #[inline]
    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        self.0.wants(pick, None)
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        Ok(evaluator.beats(entrant.fighter, entrant.opening.on(self.0.next_hp()))?.then_some(()))
    }

    fn take(&mut self, evaluator: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        self.0.hp = self.0.rate(evaluator, entrant)?.unwrap_or(self.0.hp);
        Ok(())
    }
}

/// The affordable loadout that would beat the most hp if every roll were its mean.
struct Promising {
    budget: Decimal,
    best: Option<(i64, Entrant)>,
}

impl Goal for Promising {
    type Score = i64;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&i64>) -> bool {
        pick.cost() <= self.budget && self.best.is_none_or(|(best, _)| *score.unwrap_or(&i64::MAX) > best)
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<i64>> {
        Ok(Some(entrant.opening.stretch(evaluator.usual_reach(entrant.fighter))))
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, score: i64) -> Result<()> {
        self.best = Some((score, *entrant));
        Ok(())
    }
}

pub struct Furthest {
    budget: Decimal,
    /// The most hp beaten so far; `i128::MAX` if there is no most.
    hp: i128,
}

impl Furthest {
    /// Starting from the reach of the most promising loadout.
    pub fn nearly(searcher: &mut Searcher, budget: Decimal) -> Result<Self> {
        let mut goal = Self { budget, hp: 0 };
        if let Some(entrant) = most_promising(searcher, budget)? {
            Further(&mut goal).take(&mut searcher.evaluator, &entrant, ())?;
        }
        Ok(goal)
    }

    pub fn most(&self) -> Option<i128> {
        Some(self.hp).filter(|&hp| hp < i128::MAX)
    }

    fn next_hp(&self) -> i64 {
        (self.hp + 1).min(i64::MAX.into()) as i64
    }
}

impl Goal for Furthest {
    type Score = i128;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&i128>) -> bool {
        pick.cost() <= self.budget && *score.unwrap_or(&i128::MAX) > self.hp
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<i128>> {
        let no_better = entrant.opening.hp_left(self.next_hp()) - 1;
        let reach = evaluator.reach_beyond(entrant.fighter, no_better.into())?;
        Ok((reach > no_better.into()).then(|| entrant.opening.stretch_exactly(reach)))
    }

    fn take(&mut self, _: &mut Evaluator, _: &Entrant, score: i128) -> Result<()> {
        self.hp = score;
        Ok(())
    }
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
        goal = Furthest::nearly(searcher, budget)?;
        searcher.pursue(&mut Further(&mut goal))?;
    } else {
        searcher.pursue(&mut goal)?;
    }
    Ok(goal.most())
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

    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<i128>> {
        let hp = i128::from(entrant.opening.hp_left(self.boss_hp));
        Ok(Some(evaluator.reach_beyond(entrant.fighter, 0)?.min(hp) - hp))
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, score: i128) -> Result<()> {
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
    if !searcher.evaluator.is_duel_without_chance() {
        return Ok(None);
    }
    let mut goal = ClosestLoss { boss_hp, ranking: Ranking::new(1, budget) };
    searcher.pursue(&mut goal)?;
    Ok(goal.ranking.last().map(|(score, pick)| (pick, -score)))
}
