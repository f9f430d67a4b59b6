//! Choosing the way to search for some bosses, and getting it ready for every stage that they are at.

use super::effort::Effort;
use super::full::{EnduranceCache, most_classes};
use super::pruned::Order;
use super::refusal::{is_for_size, too_large};
use super::strategy::Strategy;
use super::{Directions, Pick, Solver};
use crate::combat::{Opening, Venue};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Axis, Bosses, Search};
use crate::limits;
use crate::run::Progress;
use crate::search::shop::stock::Stock;
use crate::words::grouped;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;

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
    /// A floor under the wins, where the cheapest is not known.
    pub floor: bool,
    /// Staircases will serve only to judge items, which is pruned work anyway.
    pub items: bool,
    /// How many loadouts will be ranked, if more than the best one. Classes cannot tell their members apart.
    pub ranked: Option<usize>,
}

pub struct SearchPlan<'a> {
    pub solver: &'a Solver,
    pub has_chance: bool,
    /// Whether a loadout beats every hp up to some number.
    pub has_staircase: bool,
    pub is_battle: bool,
    pub(super) venue: Venue<'a>,
    pub(super) needs: Needs,
    pub(super) effort: Effort,
    /// Whether a battle that is too large is only warned of, since other bosses may fit.
    pub(super) skips_large_battles: bool,
    pub directions: Directions,
    /// Asked during one boss's search whether to stop.
    pub(super) progress: &'a dyn Progress,
    /// By tier, for the tiers that some boss is at.
    pub(super) strategies: BTreeMap<usize, Strategy>,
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

impl<'a> SearchPlan<'a> {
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
            has_staircase: solver.has_staircase(bosses),
            is_battle,
            venue,
            needs,
            effort: if is_battle { solver.effort.in_battle() } else { solver.effort },
            skips_large_battles: is_battle && bosses.enemies().len() > 1,
            directions: Directions::of_fight(game, &solver.schema, bosses),
            progress,
            strategies: BTreeMap::new(),
            listed_stock: needs.ranked.map(|top| Stock::listed(game, top, is_battle)).transpose()?,
            endurance: EnduranceCache::default(),
        };
        let (tiers, can_prune) = (tiers(solver, bosses), plan.directions.can_prune());
        let is_pruning_faster = || {
            let steps = u128::from(hp_values.min(USUAL_STEPS));
            if is_battle {
                return most_classes(&solver.schema, solver.loadouts) > BATTLE_CLASSES_PER_START;
            }
            needs.items
                || most_classes(&solver.schema, solver.loadouts)
                    > (CLASSES_PER_START + steps * CLASSES_PER_STEP).min(solver.effort.classes)
        };
        let is_pruned = match game.rules.search {
            Search::Pruned if !can_prune => {
                return Err(plan.directions.missing(&solver.schema, None, !needs.items));
            }
            Search::Pruned => true,
            _ if needs.ranked.is_some() => true,
            Search::Auto | Search::Bounded => can_prune && !needs.counts && is_pruning_faster(),
            Search::Full => false,
        };
        let refusal = match if is_pruned { None } else { Some(plan.fold(&tiers)) } {
            Some(Err(error)) if error.kind() == ErrorKind::Limit && game.rules.search != Search::Full => {
                Some(error)
            }
            Some(folded) => return folded.map(|()| plan),
            None => None,
        };
        if refusal.is_some() && !can_prune && !plan.may_sample() {
            return Err(plan.directions.missing(&solver.schema, refusal.as_ref(), !needs.items));
        }
        plan.prune(&tiers, can_prune || refusal.is_none()).map_err(|error| plan.refusing(error))?;
        if let Some(refusal) = refusal.filter(|_| needs.counts) {
            let others = if plan.may_sample() { "" } else { "; the other answers are exact" };
            solver
                .note(format!("note: wins and losses are not counted, because {}{others}", refusal.cause()));
        }
        Ok(plan)
    }

    /// Whether samples of the shop may stand in for a search that is too large.
    /// An item's verdict says that no loadout does better, which no sample can show.
    pub(super) fn may_sample(&self) -> bool {
        self.solver.game.rules.search == Search::Bounded && !self.needs.items
    }

    /// A refusal for size, with a remedy that suits what was asked.
    pub fn refusing(&self, error: Error) -> Error {
        if !self.needs.items || !is_for_size(&error) {
            return error;
        }
        let remedy = "only an exact search can judge items, so remove items or slots, or see which ones a bounded search buys";
        error.advising(remedy).flags("report --search bounded")
    }

    fn fold(&mut self, tiers: &[usize]) -> Result<()> {
        let mut classes = 0;
        // The largest goes first, so that a refusal comes soonest.
        for &tier in tiers.iter().sorted().rev() {
            let folded = self.solver.folded(tier, self.progress)?;
            if !self.has_staircase
                && folded.len().saturating_mul(self.stock().classes.len()) > limits::BATTLE_CLASSES
            {
                let limit = grouped(limits::BATTLE_CLASSES);
                let cause = format!(
                    "the shop has more than the limit of {limit} classes (distinct stat totals) to fight a battle with each"
                );
                return Err(too_large(
                    cause,
                    "remove items or slots, or state which way each stat is `better`",
                ));
            }
            classes += folded.len();
            if classes > limits::CLASSES {
                let limit = grouped(limits::CLASSES);
                let cause =
                    format!("the stages' shops have more than the limit of {limit} classes between them");
                return Err(too_large(cause, "merge stages, or sweep fewer bosses at once"));
            }
            let strategy = if self.has_staircase { Strategy::Full } else { Strategy::Grouped };
            self.strategies.insert(tier, strategy(folded));
        }
        Ok(())
    }

    /// Unless `may_fold`, every search is of a sample.
    fn prune(&mut self, tiers: &[usize], may_fold: bool) -> Result<()> {
        let space = |tier, is_dearest| {
            if !may_fold || (is_dearest && !self.needs.losses) {
                return Ok(None);
            }
            match self.solver.space(tier, &self.order(is_dearest), self.progress) {
                Err(error) if error.kind() == ErrorKind::Limit && self.may_sample() => Ok(None),
                space => space.map(Some),
            }
        };
        let strategy = |&tier: &usize| {
            let (wins, losses) = rayon::join(|| space(tier, false), || space(tier, true));
            Ok(match [wins?, losses?] {
                [None, None] => (tier, Strategy::Bounded),
                spaces => (tier, Strategy::Pruned(spaces)),
            })
        };
        self.strategies =
            tiers.par_iter().map(strategy).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
        Ok(())
    }

    pub(super) fn order(&self, is_dearest: bool) -> Order {
        Order::new(&self.directions, is_dearest, self.needs.ranked.unwrap_or(1))
    }

    /// The potions that a search must try. In a battle, less boss hp is not always better.
    pub(super) fn potions(&self, is_dearest: bool) -> Vec<(Opening, Pick)> {
        match !self.has_staircase || self.listed_stock.is_some() {
            true => self.stock().picks(is_dearest).collect(),
            false => self.stock().useful_picks(is_dearest),
        }
    }

    pub(super) fn stock(&self) -> &Stock {
        self.listed_stock.as_ref().unwrap_or(&self.solver.stock)
    }

    /// About the work of one staircase, in classes visited; also about the most steps that it can have.
    pub fn work_per_line(&self) -> u64 {
        if !self.has_staircase {
            return u64::from(u32::MAX);
        }
        let work = |strategy: &Strategy| match strategy {
            Strategy::Full(folded) | Strategy::Grouped(folded) => folded.len() as u64,
            Strategy::Pruned([Some(wins), _]) => 100 * wins.len() as u64,
            Strategy::Pruned([None, _]) | Strategy::Bounded => 100 * self.effort.proving,
        };
        let classes = self.strategies.values().map(work).max().unwrap_or(0).max(1);
        classes * self.stock().classes.len() as u64 * if self.has_chance { 16 } else { 1 }
    }
}
