//! The lowest level at which the budget buys a win.
//!
//! A higher level need not be stronger, and the budget may read it, so levels are tried from the lowest up.
//! Once an answer is not exact, nothing is left to prove, and the rest are bisected.

use crate::analysis::{Line, Lineup, has_win, most_hp};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Decimal, Game};
use crate::search::{Budget, SearchPlan, Searcher};
use itertools::Itertools;
use std::ops::Range;

/// Some hp indices of a line, and their lowest level.
#[derive(Debug, Clone)]
pub struct LevelRun {
    pub indices: Range<u64>,
    pub level: Option<i64>,
    pub basis: Basis,
}

impl LevelRun {
    /// Where a boss with no level of its own is met: at its lowest, or at the last if nothing wins.
    pub fn met_at(&self, game: &Game) -> Option<i64> {
        self.level.or(game.levels.numbers().last())
    }
}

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
            let run = |place| {
                let (level, basis) = lowest_level(game, |level| {
                    let budget = self.meet(index, level)?;
                    Ok((
                        has_win(&mut self.searcher, line.hp.value(place), budget)?,
                        self.searcher.standing().wins,
                    ))
                })?;
                Ok(LevelRun { indices: place..place + 1, level, basis })
            };
            let mut runs: Vec<LevelRun> = window.map(run).collect::<Result<_>>()?;
            runs.dedup_by(|later, earlier| {
                let is_same = (later.level, later.basis) == (earlier.level, earlier.basis);
                earlier.indices.end = if is_same { later.indices.end } else { earlier.indices.end };
                is_same
            });
            return Ok(runs);
        }
        // In a duel a level beats every hp up to some number, so it takes those that no lower level has.
        let (mut runs, mut start, mut basis) = (Vec::new(), window.start, Basis::Exact);
        for level in game.levels.numbers() {
            let budget = self.meet(index, level)?;
            let most = most_hp(&mut self.searcher, budget)?.and_then(|hp| hp.try_into().ok());
            let end = most
                .map_or(window.end, |hp: i64| line.hp.count_up_to(hp.min(line.hp.last())).min(window.end));
            basis = basis.weaker(self.searcher.standing().wins);
            if end > start {
                runs.push(LevelRun { indices: start..end, level: Some(level), basis });
                start = end;
            }
            if start == window.end {
                return Ok(runs);
            }
        }
        runs.push(LevelRun { indices: start..window.end, level: None, basis });
        Ok(runs)
    }

    /// Returns what can be spent at that level.
    fn meet(&mut self, index: u64, level: i64) -> Result<Decimal> {
        let setting = self.lineup.line_at(index, Some(level)).setting;
        self.searcher.meet(&setting)?;
        Ok(self.budget.against(&setting.matchup)?.unwrap_or(Decimal::MAX))
    }
}

/// The lowest of the game's levels at which `wins` says so, and what that rests on.
pub fn lowest_level(
    game: &Game,
    mut wins: impl FnMut(i64) -> Result<(bool, Basis)>,
) -> Result<(Option<i64>, Basis)> {
    let levels = game.levels.numbers().collect_vec();
    let (mut open, mut weakest) = (0..levels.len(), Basis::Exact);
    while !open.is_empty() {
        let place = if weakest == Basis::Exact { open.start } else { open.start.midpoint(open.end) };
        let (is_win, basis) = wins(levels[place])?;
        weakest = weakest.weaker(basis);
        match is_win {
            true => open.end = place,
            // This level may win, so a higher one that does is not known to be the lowest.
            false if basis == Basis::None => return Ok((None, basis)),
            false => open.start = place + 1,
        }
    }
    Ok((levels.get(open.end).copied(), weakest))
}
