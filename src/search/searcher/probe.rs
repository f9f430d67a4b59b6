//! Putting stated directions to the test.

use super::Searcher;
use crate::combat::Opening;
use crate::error::Result;
use crate::formula::Number;
use crate::search::Pick;
use crate::search::strategy::Strategy;
use itertools::Itertools;

impl Searcher<'_> {
    /// Looks for a counterexample around the middle of the shop and around some answers.
    pub fn probe(&mut self, answers: &[Pick], boss_hp: i64) -> Result<()> {
        let (directions, schema) = (&self.plan.directions, &self.plan.solver.schema);
        if directions.are_proved()
            || matches!(self.strategy, Strategy::Grouped(_) | Strategy::Simulated)
            || self.trials.is_simulating
        {
            return Ok(());
        }
        let standing = self.standing();
        let middle = schema.digits.iter().map(|digit| digit.low.midpoint(digit.high)).collect_vec();
        for totals in answers.iter().map(|&pick| self.totals(pick)).chain([middle]).collect_vec() {
            directions.probe(schema, &totals, |totals| {
                self.legality.broken_rule(totals).ok()?.is_none().then_some(())?;
                let fighter = self.evaluator.fighter(totals).ok()?;
                Some(match self.evaluator.is_duel_without_chance() {
                    true => Number::from(self.evaluator.reach(fighter, -1..=i64::MAX).ok()?),
                    false => {
                        let chance = self.evaluator.chance(fighter, Opening::NONE.on(boss_hp)).ok();
                        // Noise is no counterexample.
                        Number::from(chance.filter(|_| self.evaluator.duels_simulated() == 0)?.micros())
                    }
                })
            })?;
        }
        self.stand(standing);
        Ok(())
    }
}
