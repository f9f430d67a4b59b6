//! A win within a budget.

use crate::combat::Evaluator;
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{Bar, Entrant, Goal, Pick, Ranking, Searcher, Wish};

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

    fn wish(&self) -> Option<(i64, Wish)> {
        Some((self.boss_hp, if self.is_any_enough { Wish::AnyWin(self.budget) } else { Wish::CheapestWin }))
    }

    fn bar(&self, _: Pick) -> Option<(i64, Bar)> {
        Some((self.boss_hp, Bar::Win))
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        Ok(evaluator.beats(entrant.fighter, entrant.opening.on(self.boss_hp))?.then_some(()))
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        self.found = Some(entrant.pick);
        Ok(())
    }
}

/// The first by the tie rule, whatever comes of its fight.
struct Cheapest(Ranking<()>);

impl Goal for Cheapest {
    type Score = ();

    #[inline]
    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        self.0.wants(pick, Some(&()))
    }

    fn rate(&mut self, _: &mut Evaluator, _: &Entrant) -> Result<Option<()>> {
        Ok(Some(()))
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        self.0.take(entrant.pick, ());
        Ok(())
    }
}

pub fn cheapest_loadout(searcher: &mut Searcher, budget: Option<Decimal>) -> Result<Option<Pick>> {
    let mut goal = Cheapest(Ranking::new(1, budget));
    searcher.pursue(&mut goal)?;
    Ok(goal.0.last().map(|((), pick)| pick))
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
