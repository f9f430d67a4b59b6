//! Grouped bounding over the loadouts of a small [`Space`], which tells apart what a class cannot:
//! the runners-up of a ranking, and the loadouts with one item.

use super::bounding::{Candidate, GroupedBounding};
use crate::combat::{Grain, Opening};
use crate::error::Result;
use crate::limits;
use crate::run::Hushed;
use crate::search::pruned::{Extra, Judge, Rating, Region, Space};
use crate::search::{Entrant, Goal, Pick, Searcher};

/// Loadouts past which a walk that has directions is quicker than a list.
const MOST_WITH_DIRECTIONS: usize = if cfg!(test) { 20 } else { 10_000 };

/// Takes every legal loadout that is early enough for a goal.
struct Listing<'g, G> {
    goal: &'g G,
    loadouts: Vec<(Pick, Vec<i64>)>,
}

impl<G: Goal> Judge for Listing<'_, G> {
    type Score = ();

    fn wants(&self, pick: Pick, _: Option<&()>) -> bool {
        self.goal.wants(pick, None)
    }

    fn bound(&mut self, _: &Region, _: Grain) -> Result<Rating<()>> {
        Ok(Rating::AtMost(()))
    }

    fn rate(&mut self, _: Pick, _: &[i64]) -> Result<Option<()>> {
        Ok(Some(()))
    }

    fn take(&mut self, pick: Pick, totals: &[i64], (): ()) -> Result<()> {
        self.loadouts.push((pick, totals.into()));
        Ok(())
    }
}

impl Searcher<'_> {
    /// Whether listing a space is the quickest way through it. Bounds from above say nothing of losses.
    pub(in crate::search) fn should_list(&self, space: &Space) -> bool {
        let most =
            if self.plan.directions.can_prune() { MOST_WITH_DIRECTIONS } else { limits::BATTLE_CLASSES };
        !self.plan.has_staircase && !space.is_dearest() && space.whole_size().is_some_and(|size| size <= most)
    }

    /// As [`Space::pursue`].
    pub(in crate::search) fn pursue_grouped(
        &mut self,
        space: &Space,
        opening: Opening,
        extra: Extra,
        goal: &mut impl Goal,
    ) -> Result<()> {
        let mut listing = Listing { goal, loadouts: Vec::new() };
        space.walk(&mut self.walker, &mut self.legality, extra, &mut listing)?;
        let mut loadouts = listing.loadouts;
        loadouts.sort_unstable_by_key(|(pick, _)| *pick);
        // The evaluator must know all the fighters before it solves one, to solve its kin with it.
        let mut candidates = Vec::new();
        for (pick, totals) in &loadouts {
            let entrant = Entrant { pick: *pick, fighter: self.evaluator.fighter(totals)?, opening };
            candidates.push(Candidate { entrant, totals });
        }
        let (progress, first_answer) = (&Hushed(self.plan.progress), self.trials.first_answer);
        GroupedBounding { evaluator: &mut self.evaluator, goal, progress, first_answer }
            .run(candidates.into_iter())
    }
}
