//! A searcher's answers by walking a space: the whole shop's, or else a sample's.

use super::{Extra, Space};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::Range;
use crate::search::forecast::expected_solutions;
use crate::search::{Goal, Pick, Searcher};
use itertools::Itertools;

/// Answers of one line around which stated directions are probed.
const PROBED_ANSWERS: usize = 2;

impl Searcher<'_> {
    pub(in crate::search) fn find_pruned_steps(&mut self, hp: &Range) -> Result<()> {
        for is_dearest in [false, true].into_iter().take(1 + usize::from(self.plan.needs.losses)) {
            let find = |this: &mut Self, space: &Space| {
                let mut tools = (&mut this.walker, &mut this.evaluator, &mut this.legality);
                this.stairs.find(&mut tools, space, this.plan.stock(), hp)
            };
            if !self.walk_exactly(is_dearest, find)? {
                match self.sample_for_line(hp, is_dearest)? {
                    Some(sample) => find(self, &sample)?,
                    None => self.stairs.forget(is_dearest),
                }
            }
        }
        self.stairs.join(hp, &mut self.steps);
        let standing = self.standing();
        self.steps.iter_mut().for_each(|step| step.standing = standing);
        if standing.wins == Basis::Bounded && self.plan.needs.floor {
            self.find_floors(hp)?;
        }
        let answers = self.steps.iter().flat_map(|step| [step.win, step.loss]).flatten();
        self.probe(&answers.take(PROBED_ANSWERS).collect_vec(), hp.value(hp.len() / 2))
    }

    pub(in crate::search) fn pursue_pruned(&mut self, is_dearest: bool, goal: &mut impl Goal) -> Result<()> {
        self.walker.finds.start_ranking();
        let nothing = Extra::of_potions(Pick::default());
        let is_done = self.walk_exactly(is_dearest, |this, space| this.pursue_in(space, nothing, goal))?;
        if is_done { Ok(()) } else { self.pursue_in_sample(is_dearest, goal) }
    }

    /// Walks a space with `item`, and with each of the potions that can matter.
    pub(in crate::search) fn pursue_in(
        &mut self,
        space: &Space,
        item: Extra,
        goal: &mut impl Goal,
    ) -> Result<()> {
        for (opening, potions) in self.plan.potions(space.is_dearest()) {
            let extra = Extra { pick: potions.and(item.pick), ..item };
            match self.should_list(space) {
                true => self.pursue_grouped(space, opening, extra, goal)?,
                false => {
                    // A walk cannot count what is cheaper than a first answer, so it is refused again.
                    self.evaluator.expect_solutions(expected_solutions(goal.wish(), || space.len()));
                    space.pursue(
                        &mut (&mut self.walker, &mut self.evaluator, &mut self.legality),
                        opening,
                        extra,
                        goal,
                    )?
                }
            }
        }
        Ok(())
    }
}
