//! The first win by the tie rule, or the first loss.

use crate::combat::Evaluator;
use crate::error::Result;
use crate::search::Pick;
use crate::search::goal::{Bar, Entrant, Goal, Wish};

pub struct First {
    boss_hp: i64,
    is_loss: bool,
    /// In millionths. A win that costs more does not matter.
    most_cost: i64,
    pub found: Option<Pick>,
    /// In millionths: no cheaper loadout is left to try.
    pub floor: i64,
}

impl First {
    pub fn win(boss_hp: i64, most_cost: i64) -> Self {
        Self { boss_hp, is_loss: false, most_cost, found: None, floor: 0 }
    }

    pub fn loss(boss_hp: i64) -> Self {
        Self { boss_hp, is_loss: true, most_cost: i64::MAX, found: None, floor: 0 }
    }
}

impl Goal for First {
    type Score = ();

    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        pick.cost().micros() <= self.most_cost && self.found.is_none_or(|found| pick < found)
    }

    fn come_to(&mut self, pick: Pick) {
        self.floor = pick.cost;
    }

    fn wish(&self) -> Option<(i64, Wish)> {
        Some((self.boss_hp, if self.is_loss { Wish::DearestLoss } else { Wish::CheapestWin }))
    }

    fn bar(&self, _: Pick) -> Option<(i64, Bar)> {
        (!self.is_loss).then_some((self.boss_hp, Bar::Win))
    }

    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        Ok((evaluator.beats(entrant.fighter, entrant.opening.on(self.boss_hp))? != self.is_loss)
            .then_some(()))
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        self.found = Some(entrant.pick);
        Ok(())
    }
}
