//! Choosing the way to search for some bosses, and getting it ready for every stage that they are at.

use super::effort::Effort;
use super::full::{EnduranceCache, Folded, most_classes};
use super::pruned::Order;
use super::refusal::too_large;
use super::strategy::Strategy;
use super::{Directions, Pick, Solver};
use crate::combat::{Context, Opening};
use crate::error::{ErrorKind, Note, Result, error};
use crate::game::{Axis, Bosses, Odds, Search};
use crate::limits;
use crate::run::Progress;
use crate::search::shop::stock::Stock;
use crate::words::grouped;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// Classes that a full search gets through in the time that a pruned one takes to start, and to find one step.
const CLASSES_PER_START: u128 = 150_000;
const CLASSES_PER_STEP: u128 = 20_000;
/// The same in a battle, where a list is bounded in groups.
const BATTLE_CLASSES_PER_START: u128 = 10_000;
/// A line rarely has more steps than this, however many hp values it has.
const USUAL_STEPS: u64 = 100;
/// The part of a boss's work that a question asked in passing gets.
const BRIEF_SHARE: f64 = 0.05;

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
    /// The answers are rows that say their basis, so even a lone battle that is too large is no error.
    pub rows: bool,
    pub is_brief: bool,
}

impl Needs {
    /// For a question that is asked in passing, and of many bosses.
    pub fn briefly(self) -> Self {
        Self { is_brief: true, ..self }
    }
}

pub struct SearchPlan<'a> {
    pub solver: &'a Solver,
    pub has_chance: bool,
    /// Whether a loadout beats every hp up to some number.
    pub has_staircase: bool,
    pub(super) context: Context<'a>,
    pub(super) needs: Needs,
    pub(super) effort: Effort,
    /// One boss's, in terms, even where an exact search may take any amount.
    pub(super) share_of_work: u64,
    /// Whether a battle that is too large is only warned of, since other bosses may fit.
    pub(super) may_leave_gaps: bool,
    pub directions: Directions,
    /// Asked during one boss's search whether to stop.
    pub(super) progress: &'a dyn Progress,
    /// By tier, for the tiers that some boss is at.
    pub(super) strategies: BTreeMap<usize, Strategy>,
    /// By tier: what stands in for a full search, against a boss for whom that is too much work.
    stand_ins: BTreeMap<usize, OnceLock<Strategy>>,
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
        let (game, has_staircase) = (&solver.game, solver.has_staircase(bosses));
        let context @ Context { has_chance, .. } = Context::new(game, &solver.schema, bosses, progress);
        let mut effort = solver.effort.times(if needs.is_brief { BRIEF_SHARE } else { 1.0 });
        let share_of_work = effort.terms;
        if !needs.is_brief {
            effort.terms = solver.allowance();
        }
        let mut tiers = tiers(solver, bosses);
        let mut plan = Self {
            solver,
            has_chance,
            has_staircase,
            context,
            needs,
            effort,
            share_of_work,
            may_leave_gaps: !has_staircase && (needs.rows || bosses.enemies().len() > 1),
            directions: Directions::of_fight(game, &solver.schema, bosses),
            progress,
            strategies: BTreeMap::new(),
            stand_ins: tiers.iter().map(|&tier| (tier, OnceLock::new())).collect(),
            listed_stock: needs.ranked.map(|top| Stock::listed(game, top, !has_staircase)).transpose()?,
            endurance: EnduranceCache::default(),
        };
        // The other strategies know one owner, one price for each item, and the value tables.
        if !has_staircase
            && (!game.rules.is_one_on_one() || game.owns_repeating() || game.rules.odds == Odds::Simulated)
        {
            if game.rules.search == Search::Pruned {
                return Err(error!("the pruned search knows only one fighter against the front foe, solved exactly; let lootsweep choose the search").flags("--search auto"));
            }
            plan.strategies = tiers.into_iter().map(|tier| (tier, Strategy::Simulated)).collect();
            return Ok(plan);
        }
        if game.rules.search == Search::Pruned && !plan.directions.can_prune() {
            return Err(plan.directions.missing(&solver.schema));
        }
        if !plan.prefers_pruning(bosses) {
            tiers = plan.fold(&tiers)?;
        }
        plan.prune(&tiers)?;
        // A sample of a battle's shop would be a few dozen loadouts, of which the climb finds far better.
        for strategy in
            plan.strategies.values_mut().filter(|strategy| !has_staircase && !strategy.is_exhaustive())
        {
            *strategy = Strategy::Simulated;
        }
        Ok(plan)
    }

    fn prefers_pruning(&self, bosses: &Bosses) -> bool {
        let (solver, needs) = (self.solver, self.needs);
        let steps = u128::from(bosses.hp_range().map_or(1, |range| range.len()).min(USUAL_STEPS));
        let classes = most_classes(&solver.schema, solver.loadouts);
        let is_faster = match self.has_staircase {
            true => {
                needs.items
                    || classes > (CLASSES_PER_START + steps * CLASSES_PER_STEP).min(solver.effort.classes)
            }
            false => classes > BATTLE_CLASSES_PER_START,
        };
        match solver.game.rules.search {
            Search::Pruned => true,
            _ if needs.ranked.is_some() => true,
            Search::Auto | Search::Bounded => self.directions.can_prune() && !needs.counts && is_faster,
            Search::Full => false,
        }
    }

    /// Folds each tier's shop into classes, and returns the tiers that must be pruned instead.
    fn fold(&mut self, tiers: &[usize]) -> Result<Vec<usize>> {
        let mut held = 0;
        // The largest goes first, so that a refusal comes soonest.
        for &tier in tiers.iter().sorted().rev() {
            let refusal = match self.folded(tier, held) {
                Ok(folded) => {
                    held += folded.len();
                    let strategy = if self.has_staircase { Strategy::Full } else { Strategy::Grouped };
                    self.strategies.insert(tier, strategy(folded));
                    continue;
                }
                Err(error) if error.kind() == ErrorKind::Limit && self.solver.may_sample() => error,
                Err(error) => return Err(error),
            };
            if self.needs.counts {
                self.solver.note(Note::remark(format!(
                    "wins and losses are not counted, because {}",
                    refusal.cause()
                )));
            }
            if self.directions.can_prune() {
                return Ok(tiers.into());
            }
            self.strategies.insert(tier, Strategy::Bounded);
        }
        Ok(Vec::new())
    }

    /// `held` classes of other tiers are in memory already.
    fn folded(&self, tier: usize, held: usize) -> Result<Arc<Folded>> {
        let folded = self.solver.folded(tier, self.progress)?;
        if !self.has_staircase
            && folded.len().saturating_mul(self.stock().classes.len()) > limits::BATTLE_CLASSES
        {
            let limit = grouped(limits::BATTLE_CLASSES);
            return Err(too_large(format!(
                "the shop has more than the limit of {limit} classes (distinct stat totals) to fight a battle with each"
            )));
        }
        if held + folded.len() > limits::CLASSES {
            let limit = grouped(limits::CLASSES);
            return Err(too_large(format!(
                "the stages' shops have more than the limit of {limit} classes between them"
            )));
        }
        Ok(folded)
    }

    fn prune(&mut self, tiers: &[usize]) -> Result<()> {
        let strategies: Vec<Result<_>> =
            tiers.par_iter().map(|&tier| Ok((tier, self.pruned(tier)?))).collect();
        self.strategies.extend(strategies.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    fn pruned(&self, tier: usize) -> Result<Strategy> {
        let space = |is_dearest| {
            if is_dearest && !self.needs.losses {
                return Ok(None);
            }
            match self.solver.space(tier, &self.order(is_dearest), self.progress) {
                Err(error) if error.kind() == ErrorKind::Limit && self.solver.may_sample() => Ok(None),
                space => space.map(Some),
            }
        };
        let (wins, losses) = rayon::join(|| space(false), || space(true));
        Ok(match [wins?, losses?] {
            [None, None] => Strategy::Bounded,
            spaces => Strategy::Pruned(spaces),
        })
    }

    /// For a boss against whom the classes have too many different rolls to weigh them all.
    pub(super) fn stand_in(&self, tier: usize) -> Result<&Strategy> {
        if self.needs.counts {
            self.solver.note(Note::remark("wins and losses are not counted where that takes very many wide rolls; --search full counts them, as far as memory allows"));
        }
        // It is made unlocked, since a thread that waits for rayon may take up another boss.
        match self.stand_ins[&tier].get() {
            Some(strategy) => Ok(strategy),
            None => {
                let strategy =
                    if self.directions.can_prune() { self.pruned(tier)? } else { Strategy::Bounded };
                Ok(self.stand_ins[&tier].get_or_init(|| strategy))
            }
        }
    }

    pub(super) fn order(&self, is_dearest: bool) -> Order {
        Order::new(&self.directions, is_dearest, self.needs.ranked.unwrap_or(1))
    }

    /// Whether a search that runs out of work gives way to simulation.
    pub(super) fn may_simulate(&self) -> bool {
        !self.has_staircase && self.solver.may_sample()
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
            Strategy::Pruned([None, _]) | Strategy::Bounded | Strategy::Simulated => {
                100 * self.effort.proving
            }
        };
        let classes = self.strategies.values().map(work).max().unwrap_or(0).max(1);
        classes * self.stock().classes.len() as u64 * if self.has_chance { 16 } else { 1 }
    }
}
