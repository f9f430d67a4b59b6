//! The answers along the hp axis, as a few steps.
//!
//! Each class goes in the bin for the number of swept hp values that it beats. At the `h`-th value the
//! bins above `h` win and the others lose, so one pass up gives the dearest losses and one pass down
//! the cheapest wins. With hp `10, 20, 30` and reaches `5, 25, 99`:
//!
//! ```text
//! bin      0    2    3
//! step     hp 10..20: bins 2 and 3 win     hp 30: bin 3 wins
//! ```

use super::{EnduranceCache, Hits, Matchup, Solver, Strikes, bins::Bins, endurance::Entry};
use crate::error::Result;
use crate::game::Range;
use crate::loadout::{Member, Tally, Weight};
use std::sync::Arc;

/// The answer for a run of hp values. A member's head is its gear, and its tail its potions.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// The index after the run's last hp value. It starts where the step before ends.
    pub end: u64,
    pub wins: u128,
    pub win: Option<Member>,
    pub loss: Option<Member>,
}

/// Its buffers are reused from one matchup to the next; it must stay with one solver.
#[derive(Default)]
pub struct Staircase {
    pub steps: Vec<Step>,
    pub hits: Hits,
    merged: Option<Arc<[Entry]>>,
    by_reach: Bins,
    by_beaten: Bins,
}

impl Staircase {
    pub fn build(
        &mut self,
        solver: &Solver,
        matchup: &Matchup,
        hp: &Range,
        cache: Option<&EnduranceCache>,
    ) -> Result<()> {
        let Self { steps, hits, merged, by_reach, by_beaten } = self;
        *merged = cache.map_or(Ok(None), |cache| cache.entries(solver, matchup, hits))?;
        hits.update_dealt(&solver.game.rules, &solver.gear, matchup)?;
        if merged.is_none() {
            hits.update_taken(&solver.game.rules, &solver.gear, matchup)?;
        }
        let classes = merged.as_ref().map_or(solver.gear.classes.len(), |merged| merged.len());

        let (below, top, count) = (hp.first() - 1, hp.last(), hp.len());
        let has_gaps = (top - below) as u64 > count;
        let beaten = |reach: i64| {
            if has_gaps { hp.count_up_to(reach) } else { (reach.clamp(below, top) - below) as u64 }
        };
        if solver.stock.is_empty() {
            let no_potions = &solver.stock.classes[0].1;
            by_beaten.reset(count, classes);
            each_class(solver, matchup, hits, merged, |strikes, hit, gear| {
                by_beaten.add(beaten(strikes.reach(hit)), gear)
            });
            set_steps(steps, count, by_beaten.finish(), |member| member.join(no_potions.cheapest));
            return Ok(());
        }

        // Gear with equal reach is merged first, so that far fewer pairs with potions remain.
        by_reach.reset(top as u64 + 1, classes);
        each_class(solver, matchup, hits, merged, |strikes, hit, gear| {
            by_reach.add((strikes.reach(hit).min(top) + 1) as u64, gear)
        });
        let by_reach = by_reach.finish();
        by_beaten.reset(count, by_reach.len() * solver.stock.classes.len());
        for (bin, gear) in by_reach {
            for (opening, potions) in &solver.stock.classes {
                let bin = bin.checked_sub(1).map_or(0, |reach| beaten(opening.stretch_capped(reach as i64)));
                by_beaten.add(bin, &gear.join(potions));
            }
        }
        set_steps(steps, count, by_beaten.finish(), |member| member);
        Ok(())
    }

    /// The most hp that any loadout beats in the matchup last built; `None` if there is no most.
    pub fn max_beatable_hp(&self, solver: &Solver, matchup: &Matchup) -> Option<i128> {
        let (mut most, opening) = (Some(0), solver.stock.strongest());
        each_class(solver, matchup, &self.hits, &self.merged, |strikes, hit, _| {
            most = most.zip(strikes.exact_reach(hit, opening)).map(|(most, reach)| reach.max(most));
        });
        most
    }

    /// The step that holds the hp value at `index`.
    pub fn step_at(&self, index: u64) -> usize {
        self.steps.partition_point(|step| step.end <= index)
    }
}

#[inline]
fn each_class(
    solver: &Solver,
    matchup: &Matchup,
    hits: &Hits,
    merged: &Option<Arc<[Entry]>>,
    mut visit: impl FnMut(Strikes, i64, &Tally),
) {
    if let Some(entries) = merged {
        return entries
            .iter()
            .for_each(|entry| visit(entry.strikes, hits.dealt[entry.damage_index as usize], &entry.tally));
    }
    for (strikes, classes) in solver.bands(matchup, hits) {
        for (class, &damage) in
            solver.gear.classes[classes.clone()].iter().zip(&solver.gear.damage_indices[classes])
        {
            visit(strikes, hits.dealt[damage as usize], &class.weight);
        }
    }
}

fn set_steps(steps: &mut Vec<Step>, count: u64, bins: &[(u64, Tally)], complete: impl Fn(Member) -> Member) {
    let dearest = |losers: &Tally| (losers.count > 0).then(|| complete(losers.dearest));
    let (mut losers, mut winners) = (Tally::NONE, Tally::NONE);
    steps.clear();
    for &(end, tally) in bins {
        if end > 0 {
            steps.push(Step { end, wins: 0, win: None, loss: dearest(&losers) });
        }
        losers.merge(&tally);
    }
    for (step, (_, tally)) in steps.iter_mut().rev().zip(bins.iter().rev()) {
        winners.merge(tally);
        (step.wins, step.win) = (winners.count, Some(complete(winners.cheapest)));
    }
    if steps.last().is_none_or(|step| step.end < count) {
        steps.push(Step { end: count, wins: 0, win: None, loss: dearest(&losers) });
    }
}
