//! What the player can spend against a boss.

use crate::combat::Matchup;
use crate::error::Result;
use crate::game::{Binding, Decimal, Role, Side};
use crate::limits;
use crate::search::Solver;
use crate::words::grouped;

/// A game's budget, ready for one matchup after another.
pub struct Budget<'a>(Option<Binding<'a>>);

impl<'a> Budget<'a> {
    pub fn of(solver: &'a Solver) -> Self {
        Self(
            solver
                .game
                .rules
                .budget
                .as_ref()
                .map(|formula| Binding::new(Role::of_player(formula), &solver.schema)),
        )
    }

    /// Rounded down to six places; `None` if the game has no budget. `a` is the player before any items.
    pub fn against(&mut self, matchup: &Matchup) -> Result<Option<Decimal>> {
        let Some(budget) = &mut self.0 else { return Ok(None) };
        if budget.role.reads_of(Side::Boss).any(|read| matchup.missing.contains(&read.name)) {
            return Ok(None);
        }
        budget.meet(&matchup.player, &matchup.boss);
        let (formula, inputs) = (budget.role.formula, budget.inputs());
        let micros = formula.value(inputs)?.floor_micros();
        if micros.unsigned_abs() >= limits::FIGURE * Decimal::ONE.micros() as u64 {
            let problem =
                format!("is past the limit of {}; use a larger unit of money", grouped(limits::FIGURE));
            return Err(formula.complaint(inputs, &problem));
        }
        Ok(Some(Decimal::from_micros(micros)))
    }
}

impl Solver {
    /// The budget in one matchup, if the game has one.
    pub(crate) fn budget(&self, matchup: &Matchup) -> Result<Option<Decimal>> {
        Budget::of(self).against(matchup)
    }
}
