//! The lowest level at which the budget buys a win.
//!
//! A higher level need not be stronger, and the budget may read it, so levels are tried from the lowest up.

use crate::analysis::{Budget, Line, Lineup, has_win, most_hp};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::Decimal;
use crate::search::{SearchPlan, Searcher};
use std::ops::Range;

/// Some hp indices of a line, and their lowest level.
pub type LevelRun = (Range<u64>, Option<i64>);

/// One thread's means of finding it.
pub struct LevelFinder<'a> {
    lineup: &'a Lineup<'a>,
    searcher: Searcher<'a>,
    budget: Budget<'a>,
}

impl<'a> LevelFinder<'a> {
    pub fn new(lineup: &'a Lineup<'a>, plan: &'a SearchPlan<'a>) -> Self {
        Self { lineup, searcher: Searcher::new(plan), budget: Budget::of(lineup.solver) }
    }

    /// Runs that cover the hp indices in `window`.
    pub fn runs(&mut self, (index, line): (u64, &Line), window: Range<u64>) -> Result<Vec<LevelRun>> {
        let game = &self.lineup.solver.game;
        if !self.lineup.has_staircase() || line.hp.len() == 1 {
            return window
                .map(|place| Ok((place..place + 1, self.lowest(index, line.hp.value(place))?)))
                .collect();
        }
        // In a duel a level beats every hp up to some number, so it takes those that no lower level has.
        let (mut runs, mut start) = (Vec::new(), window.start);
        for level in game.levels.numbers() {
            let budget = self.meet(index, level)?;
            let most = most_hp(&mut self.searcher, budget)?.and_then(|hp| hp.try_into().ok());
            let end = most
                .map_or(window.end, |hp: i64| line.hp.count_up_to(hp.min(line.hp.last())).min(window.end));
            if end > start {
                runs.push((start..end, Some(level)));
                start = end;
            }
            if start == window.end {
                return Ok(runs);
            }
        }
        runs.push((start..window.end, None));
        Ok(runs)
    }

    fn lowest(&mut self, index: u64, boss_hp: i64) -> Result<Option<i64>> {
        for level in self.lineup.solver.game.levels.numbers() {
            let budget = self.meet(index, level)?;
            if has_win(&mut self.searcher, boss_hp, budget)? {
                return Ok(Some(level));
            }
            // This level may win, so a higher one that does is not known to be the lowest.
            if self.searcher.standing.wins == Basis::None {
                break;
            }
        }
        Ok(None)
    }

    /// Returns what can be spent at that level.
    fn meet(&mut self, index: u64, level: i64) -> Result<Decimal> {
        let setting = self.lineup.line_at(index, Some(level)).setting;
        self.searcher.meet(&setting)?;
        Ok(self.budget.against(&setting.matchup)?.unwrap_or(Decimal::MAX))
    }
}
