//! A searcher's answers in a duel, where one search serves every hp.

use super::Searcher;
use crate::combat::{Basis, Evaluator};
use crate::error::Result;
use crate::game::Range;
use crate::search::Step;
use crate::search::strategy::Strategy;

impl Searcher<'_> {
    pub(super) fn find_staircase(&mut self, hp: &Range) -> Result<()> {
        let before = self.standing();
        self.climb_stairs(hp)?;
        let standing = self.standing();
        if standing.basis() != Basis::Simulated {
            return Ok(());
        }
        let simulated: Vec<_> =
            self.steps.iter().map(|&step| Step { counts: None, floor: None, standing, ..step }).collect();
        // The lower hp values may need no simulation, and must not lose their basis to the higher.
        let (mut exact, mut low, mut high) = (Vec::new(), 0, hp.len());
        while low + 1 < high {
            let count = if low == 0 { 1 } else { low.midpoint(high) };
            self.stand(before);
            self.climb_stairs(&Range::union(hp.strides(0..count).collect())?)?;
            match self.standing().basis() {
                Basis::Simulated => high = count,
                _ => (exact, low) = (self.steps.clone(), count),
            }
        }
        exact.extend(simulated.into_iter().filter(|step| step.end > low));
        self.steps = exact;
        self.stand(standing);
        Ok(())
    }

    fn climb_stairs(&mut self, hp: &Range) -> Result<()> {
        match (self.strategy, &mut self.evaluator) {
            (Strategy::Full(_), Evaluator::Duel(duel)) => {
                self.scan.staircase(duel, self.plan.stock(), hp, &self.plan.endurance, &mut self.steps)
            }
            _ => self.find_pruned_steps(hp),
        }
    }
}
