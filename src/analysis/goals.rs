//! What a budget can do against one boss: the best chances, and the furthest reach.

use crate::combat::Arena;
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{Bar, Entrant, Goal, Pick, Ranking};
use std::cmp::Reverse;

pub struct BestChances {
    pub boss_hp: i64,
    pub ranking: Ranking<Decimal>,
}

impl Goal for BestChances {
    type Score = Decimal;

    const SEEKS_HIGHEST: bool = true;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&Decimal>) -> bool {
        self.ranking.wants(pick, score.or(Some(&Decimal::ONE)))
    }

    fn bar(&self, _: Pick) -> Option<(i64, Bar)> {
        self.ranking.last().map(|(&least, _)| (self.boss_hp, Bar::Chance(least)))
    }

    #[inline]
    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<Decimal>> {
        let (fighter, hp) = (entrant.fighter, entrant.opening.on(self.boss_hp));
        match self.ranking.last() {
            Some((&least, _)) if !arena.may_have_chance(fighter, hp, least)? => Ok(None),
            _ => arena.chance(fighter, hp).map(Some),
        }
    }

    fn take(&mut self, _: &mut Arena, entrant: &Entrant, score: Decimal) -> Result<()> {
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
    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<Decimal>> {
        self.goal.rate(arena, entrant)
    }

    fn take(&mut self, arena: &mut Arena, entrant: &Entrant, score: Decimal) -> Result<()> {
        self.goal.take(arena, entrant, score)
    }
}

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
    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<()>> {
        Ok(arena.beats(entrant.fighter, entrant.opening.on(self.0.next_hp()))?.then_some(()))
    }

    fn take(&mut self, arena: &mut Arena, entrant: &Entrant, (): ()) -> Result<()> {
        self.0.hp = self.0.rate(arena, entrant)?.unwrap_or(self.0.hp);
        Ok(())
    }
}

/// The affordable loadout that would beat the most hp if every roll were its mean.
pub struct Promising {
    pub budget: Decimal,
    pub best: Option<(i64, Entrant)>,
}

impl Goal for Promising {
    type Score = i64;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&i64>) -> bool {
        pick.cost() <= self.budget && self.best.is_none_or(|(best, _)| *score.unwrap_or(&i64::MAX) > best)
    }

    #[inline]
    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<i64>> {
        Ok(Some(entrant.opening.stretch(arena.usual_reach(entrant.fighter))))
    }

    fn take(&mut self, _: &mut Arena, entrant: &Entrant, score: i64) -> Result<()> {
        self.best = Some((score, *entrant));
        Ok(())
    }
}

pub struct Furthest {
    pub budget: Decimal,
    /// The most hp beaten so far; `i128::MAX` if there is no most.
    pub hp: i128,
}

impl Furthest {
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
    fn rate(&mut self, arena: &mut Arena, entrant: &Entrant) -> Result<Option<i128>> {
        let no_better = entrant.opening.hp_left(self.next_hp()) - 1;
        let reach = arena.reach_beyond(entrant.fighter, no_better.into())?;
        Ok((reach > no_better.into()).then(|| entrant.opening.stretch_exactly(reach)))
    }

    fn take(&mut self, _: &mut Arena, _: &Entrant, score: i128) -> Result<()> {
        self.hp = score;
        Ok(())
    }
}
