//! A searcher's answers about the cheapest win with one item, and without it.

use super::Searcher;
use crate::combat::{Basis, Matchup};
use crate::error::Result;
use crate::game::{Odds, Range};
use crate::search::goal::First;
use crate::search::pruned::{Branch, Curve, Extra, NO_WIN};
use crate::search::refusal::is_for_size;
use crate::search::strategy::Strategy;
use crate::search::{Pick, Racks};
use itertools::Itertools;

impl Searcher<'_> {
    /// Whether [`each_choice`](crate::search::each_choice) has branches to [trace](Self::trace) against this boss.
    pub fn can_trace(&self) -> bool {
        let wins = self.standing().wins;
        (wins == Basis::Exact || (wins == Basis::Simulated && self.plan.has_staircase))
            && self.strategy.is_exhaustive()
    }

    /// Runs the traces of one boss, which share one boss's work. Returns whether they were all done.
    pub fn tracing(&mut self, traces: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        match self.or_unanswered(|this| this.exactly(this.plan.effort.terms, traces)) {
            Err(error) if is_for_size(&error) && self.plan.solver.may_sample() => Ok(false),
            done => Ok(done?.flatten().is_some()),
        }
    }

    /// Fills `curve` with the least cost of a win in one branch, along the hp values that `caps` covers.
    /// No win costs less than `floor`, and where one costs more than `caps` it may be overstated.
    pub fn trace(
        &mut self,
        branch: &Branch,
        hp: &Range,
        (floor, caps): (i64, &Curve<i64>),
        curve: &mut Curve<i64>,
    ) -> Result<()> {
        if self.plan.has_staircase {
            let mut tools = (&mut self.walker, &mut self.evaluator, &mut self.legality);
            return self.stairs.trace(&mut tools, branch, self.plan.stock(), hp, (floor, caps), curve);
        }
        let pick = Pick { cost: branch.cost, ..Pick::default() };
        let item = Extra { pick, totals: &branch.totals, group: branch.group, least_cost: floor };
        let mut start = 0;
        curve.clear();
        for &(end, cap) in caps {
            for index in std::mem::replace(&mut start, end)..end {
                let mut win = First::win(hp.value(index), cap);
                self.pursue_in(&branch.rest, item, &mut win)?;
                curve.push((index + 1, win.found.map_or(NO_WIN, |pick| pick.cost().micros())));
            }
        }
        Ok(())
    }

    /// The positions of the items that someone in this fight may take or leave, ascending.
    pub fn choices(&self, matchup: &Matchup) -> Vec<usize> {
        let solver = self.plan.solver;
        if !solver.game.has_party() {
            return solver.offer(self.tier()).wares().map(|ware| ware.position).collect();
        }
        let racks = Racks::new(solver, matchup);
        let positions = racks.racks.iter().flat_map(|rack| &rack.wares).map(|&(position, _)| position);
        positions.filter(|&position| !racks.catalog.item(position).required).sorted().dedup().collect()
    }

    /// Where an item could not be traced: the cost in millionths of the cheapest win found with it, and without it.
    /// `win` is the cheapest of all. A cost is [`NO_WIN`] where there is none, and `None` where that was not looked into.
    pub fn with_and_without(&mut self, position: usize, boss_hp: i64, win: Pick) -> Result<[Option<i64>; 2]> {
        let may_simulate = self.plan.may_simulate() && self.plan.solver.game.rules.odds != Odds::Exact;
        if may_simulate || matches!(self.strategy, Strategy::Simulated) {
            return self.costs_by_trials(position, boss_hp, win);
        }
        let (is_held, cost) = (self.loadout(win).positions.contains(&position), win.cost().micros());
        Ok([is_held.then_some(cost), (!is_held).then_some(cost)])
    }
}
