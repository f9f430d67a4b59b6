//! Choosing the way to search for some bosses, and getting it ready for every stage that they are at.

use super::full::{EnduranceCache, Folded, most_classes};
use super::pruned::{Order, Space};
use super::stock::Stock;
use super::{Directions, Solver};
use crate::combat::Venue;
use crate::error::{ErrorKind, Result, bail};
use crate::game::{Axis, Bosses, Search};
use crate::limits;
use crate::run::Progress;
use crate::words::grouped;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Classes that a full search gets through in the time that a pruned one takes to start, and to find one step.
const CLASSES_PER_START: u128 = 150_000;
const CLASSES_PER_STEP: u128 = 20_000;
/// The same in a battle, where a list is bounded in groups.
const BATTLE_CLASSES_PER_START: u128 = 10_000;
/// A line rarely has more steps than this, however many hp values it has.
const USUAL_STEPS: u64 = 100;

/// What will be asked.
#[derive(Debug, Clone, Copy, Default)]
pub struct Needs {
    pub counts: bool,
    pub losses: bool,
    /// Staircases will serve only to judge items, which is pruned work anyway.
    pub items: bool,
    /// How many loadouts will be ranked, if more than the best one. Classes cannot tell their members apart.
    pub ranked: Option<usize>,
}

pub(super) enum Way {
    Full(Arc<Folded>),
    /// For wins, and for losses if they are needed.
    Pruned(Arc<Space>, Option<Arc<Space>>),
}

pub struct Plan<'a> {
    pub solver: &'a Solver,
    pub has_chance: bool,
    pub is_battle: bool,
    pub(super) venue: Venue<'a>,
    pub(super) needs: Needs,
    /// Whether a battle that is too large is only warned of, since other bosses may fit.
    pub(super) skips_large_battles: bool,
    pub directions: Directions,
    /// Asked during one boss's search whether to stop.
    pub(super) progress: &'a dyn Progress,
    /// By tier, for the tiers that some boss is at.
    pub(super) ways: BTreeMap<usize, Way>,
    /// In place of the solver's, where loadouts are ranked.
    listed_stock: Option<Stock>,
    pub(super) endurance: EnduranceCache,
}

fn tiers(solver: &Solver, bosses: &Bosses) -> Vec<usize> {
    let stages = &solver.stages;
    let axis = solver.game.rules.stage.as_ref().and_then(|stage| bosses.axis(stage));
    match axis {
        None if bosses.roster.is_some() => {
            bosses.enemies().iter().map(|enemy| stages.of_boss(&enemy.stats)).unique().collect()
        }
        Some(axis @ Axis::Numbers(_)) => {
            let tier = |index| stages.tier_at(axis.value(index).number());
            if axis.len() > limits::STAGES as u64 {
                return (tier(0)..=tier(axis.len() - 1)).collect();
            }
            (0..axis.len()).map(tier).dedup().collect()
        }
        _ => vec![stages.last()],
    }
}

impl<'a> Plan<'a> {
    pub fn new(
        solver: &'a Solver,
        bosses: &Bosses,
        needs: Needs,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let game = &solver.game;
        let hp_values = bosses.hp_range().map_or(1, |range| range.len());
        let venue @ Venue { has_chance, is_battle, .. } = Venue::new(game, &solver.schema, bosses, progress);
        let mut plan = Self {
            solver,
            has_chance,
            is_battle,
            venue,
            needs,
            skips_large_battles: is_battle && bosses.enemies().len() > 1,
            directions: Directions::of_duel(game, &solver.schema, bosses),
            progress,
            ways: BTreeMap::new(),
            listed_stock: needs.ranked.map(|top| Stock::listed(game, top, is_battle)).transpose()?,
            endurance: EnduranceCache::default(),
        };
        let (tiers, can_prune) = (tiers(solver, bosses), plan.directions.are_known());
        let is_pruning_faster = || {
            let steps = u128::from(hp_values.min(USUAL_STEPS));
            if is_battle {
                return most_classes(&solver.schema, solver.loadouts) > BATTLE_CLASSES_PER_START;
            }
            needs.items
                || most_classes(&solver.schema, solver.loadouts)
                    > CLASSES_PER_START + steps * CLASSES_PER_STEP
        };
        let is_pruned = match game.rules.search {
            Search::Pruned if !can_prune => return Err(plan.directions.missing(&solver.schema, "")),
            Search::Pruned => true,
            _ if needs.ranked.is_some() => true,
            Search::Auto => can_prune && !needs.counts && is_pruning_faster(),
            Search::Full => false,
        };
        if !is_pruned {
            match plan.fold(&tiers) {
                Err(error) if error.kind() == ErrorKind::Limit && game.rules.search == Search::Auto => {
                    let cause = error.to_string();
                    let cause = cause.split_once("; ").map_or(&*cause, |(cause, _)| cause);
                    if !can_prune {
                        return Err(plan.directions.missing(&solver.schema, &format!("{cause}; ")));
                    }
                    if needs.counts {
                        solver.note(format!("note: wins and losses are not counted, because {cause}; the other answers are exact"));
                    }
                }
                folded => return folded.map(|()| plan),
            }
        }
        plan.prune(&tiers, needs)?;
        Ok(plan)
    }

    fn fold(&mut self, tiers: &[usize]) -> Result<()> {
        let mut classes = 0;
        // The largest goes first, so that a refusal comes soonest.
        for &tier in tiers.iter().sorted().rev() {
            let folded = self.solver.folded(tier, self.progress)?;
            if self.is_battle
                && folded.len().saturating_mul(self.stock().classes.len()) > limits::BATTLE_CLASSES
            {
                let limit = grouped(limits::BATTLE_CLASSES);
                bail!(Limit: "the shop has more than the limit of {limit} classes (distinct stat totals) to fight a battle with each; remove items or slots, or state which way each stat is `better`");
            }
            classes += folded.len();
            if classes > limits::CLASSES {
                let limit = grouped(limits::CLASSES);
                bail!(Limit: "the stages' shops have more than the limit of {limit} classes between them; merge stages, or sweep fewer bosses at once");
            }
            self.ways.insert(tier, Way::Full(folded));
        }
        Ok(())
    }

    fn prune(&mut self, tiers: &[usize], needs: Needs) -> Result<()> {
        let [wins, losses] = [false, true]
            .map(|is_dearest| Order::new(&self.directions, is_dearest, needs.ranked.unwrap_or(1)));
        let way = |&tier: &usize| {
            let space = |order| self.solver.space(tier, order, self.progress);
            let (wins, losses) = rayon::join(|| space(&wins), || needs.losses.then(|| space(&losses)));
            Ok((tier, Way::Pruned(wins?, losses.transpose()?)))
        };
        self.ways = tiers.par_iter().map(way).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
        Ok(())
    }

    pub(super) fn stock(&self) -> &Stock {
        self.listed_stock.as_ref().unwrap_or(&self.solver.stock)
    }

    pub(super) fn is_ranked(&self) -> bool {
        self.listed_stock.is_some()
    }

    /// About the work of one staircase, in classes visited; also about the most steps that it can have.
    pub fn work_per_line(&self) -> u64 {
        if self.is_battle {
            return u64::from(u32::MAX);
        }
        let work = |way: &Way| match way {
            Way::Full(folded) => folded.len() as u64,
            Way::Pruned(wins, _) => 100 * wins.len() as u64,
        };
        let classes = self.ways.values().map(work).max().unwrap_or(0).max(1);
        classes * self.stock().classes.len() as u64 * if self.has_chance { 16 } else { 1 }
    }
}
