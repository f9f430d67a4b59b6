//! What a walk asks about the loadouts that it comes to.

use super::order::Order;
use crate::combat::{Evaluator, Grain, Lean, Opening};
use crate::error::Result;
use crate::search::{Entrant, Goal, Pick};

/// Some loadouts, or one.
pub struct Region<'a> {
    /// None is earlier.
    pub pick: Pick,
    pub range: [&'a [i64]; 2],
    /// Totals that none betters; `None` while a stat with no direction is unsettled.
    pub best: Option<&'a [i64]>,
}

pub enum Rating<S> {
    Hopeless,
    AtMost(S),
    Unknown,
}

/// A [`Goal`] over totals.
pub trait Judge {
    type Score: Ord + Clone;

    /// As [`Goal::IS_NEARLY_MET`].
    const IS_NEARLY_MET: bool = false;

    fn wants(&self, pick: Pick, score: Option<&Self::Score>) -> bool;

    /// Whether a bound costs so much less than a rating that even a single loadout should get one first.
    fn is_rating_slow(&self) -> bool {
        false
    }

    fn bound(&mut self, region: &Region, grain: Grain) -> Result<Rating<Self::Score>>;

    /// The score of one loadout; `None` if it cannot matter.
    fn rate(&mut self, pick: Pick, totals: &[i64]) -> Result<Option<Self::Score>>;

    fn take(&mut self, pick: Pick, totals: &[i64], score: Self::Score) -> Result<()>;
}

pub struct ByFight<'g, 'a, G> {
    pub goal: &'g mut G,
    pub evaluator: &'g mut Evaluator<'a>,
    pub order: &'g Order,
    pub opening: Opening,
}

impl<G: Goal> Judge for ByFight<'_, '_, G> {
    type Score = G::Score;

    const IS_NEARLY_MET: bool = G::IS_NEARLY_MET;

    #[inline]
    fn wants(&self, pick: Pick, score: Option<&G::Score>) -> bool {
        self.goal.wants(pick, score)
    }

    #[inline]
    fn is_rating_slow(&self) -> bool {
        self.order.has_bounds && self.evaluator.has_chance()
    }

    #[inline]
    fn bound(&mut self, region: &Region, grain: Grain) -> Result<Rating<G::Score>> {
        let lean = if self.order.is_dearest { Lean::Worst } else { Lean::Best };
        let is_best_quick = region.best.is_some() && !self.is_rating_slow();
        let bound = if is_best_quick {
            None
        } else {
            self.evaluator.bound(region.range, &self.order.helps, lean, grain)
        };
        let fighter = match (bound, region.best) {
            (Some(bound), _) => bound,
            (None, Some(best)) => self.evaluator.fighter(best)?,
            (None, None) => return Ok(Rating::Unknown),
        };
        let entrant = Entrant { pick: region.pick, fighter, opening: self.opening };
        Ok(self.goal.rate(self.evaluator, &entrant)?.map_or(Rating::Hopeless, Rating::AtMost))
    }

    #[inline]
    fn rate(&mut self, pick: Pick, totals: &[i64]) -> Result<Option<G::Score>> {
        let entrant = Entrant { pick, fighter: self.evaluator.fighter(totals)?, opening: self.opening };
        self.goal.rate(self.evaluator, &entrant)
    }

    fn take(&mut self, pick: Pick, totals: &[i64], score: G::Score) -> Result<()> {
        let entrant = Entrant { pick, fighter: self.evaluator.fighter(totals)?, opening: self.opening };
        self.goal.take(self.evaluator, &entrant, score)
    }
}
