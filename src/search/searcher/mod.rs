//! One thread's questions about one kind of boss, whichever strategy answers them.

mod items;
mod probe;
mod staircase;
mod standing;
mod steps;

use super::forecast::{FirstAnswer, solutions_among};
use super::full::Scan;
use super::grouped::List;
use super::pruned::{Stairs, Walker};
use super::simulated::Trials;
use super::strategy::Strategy;
use super::{Entrant, Goal, Legality, Loadout, Pick, SearchPlan, Standing, Step, Wish};
use crate::combat::{Basis, Evaluator, Matchup};
use crate::error::{Note, Result};
use crate::game::{Decimal, Range};
use crate::words::quoted;
use indexmap::IndexSet;
use itertools::Itertools;

/// Part-loadouts past which a walk takes longer than a glance at a sample.
const LARGE_SPACE: usize = if cfg!(test) { 10 } else { 4_000 };

/// A matchup, and its place among others.
#[derive(Debug, Clone)]
pub struct Setting {
    pub matchup: Matchup,
    /// For warnings. It is empty without a roster.
    pub boss_name: String,
    /// The most that the boss will be given.
    pub boss_hp: i64,
    /// Equal for matchups in which every loadout lives equally long, if there are several such.
    pub guard_group: Option<u64>,
}

/// Some numbers that a searcher holds until it meets another boss, so that an answer stays small. Equal lists have equal handles.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figures(u32);

pub struct Searcher<'a> {
    pub plan: &'a SearchPlan<'a>,
    pub evaluator: Evaluator<'a>,
    /// The last standing that was taken, and how many answers about a duel had then been simulated.
    stood: (Standing, u64),
    /// Changes whenever equal picks may stop being the same loadout.
    pub edition: u64,
    pub steps: Vec<Step>,
    /// What its exact searches of battles have taken, in terms.
    pub work: u64,
    pub(super) strategy: &'a Strategy,
    pub(super) legality: Legality<'a>,
    /// `None` until a setting has been met in full.
    tier: Option<usize>,
    boss_name: String,
    /// Whether a battle that is too large will be tried again, so that nothing need be said of it yet.
    will_retry: bool,
    // What each strategy keeps from boss to boss.
    scan: Scan<'a>,
    list: List,
    pub(super) walker: Walker<'a>,
    pub(super) stairs: Stairs,
    pub(super) trials: Trials,
    kept: IndexSet<Vec<Decimal>>,
}

impl<'a> Searcher<'a> {
    pub fn new(plan: &'a SearchPlan<'a>) -> Self {
        let (game, schema) = (&plan.solver.game, &plan.solver.schema);
        let is_pruned = plan.needs.items || plan.strategies.values().any(|own| own.classes().is_none());
        Self {
            plan,
            evaluator: if is_pruned {
                Evaluator::with_bounds(plan.context)
            } else {
                Evaluator::new(plan.context)
            },
            stood: (Standing::EXACT, 0),
            edition: 0,
            steps: Vec::new(),
            work: 0,
            strategy: &Strategy::Bounded,
            legality: Legality::new(game, schema),
            tier: None,
            boss_name: String::new(),
            will_retry: false,
            scan: Scan::new(plan.progress),
            list: List::default(),
            walker: Walker::new(plan.progress, plan.effort.pairs),
            stairs: Stairs::default(),
            trials: Trials::default(),
            kept: IndexSet::new(),
        }
    }

    /// The setting must be one of the plan's bosses. Every other method is about the last one met.
    pub fn meet(&mut self, Setting { matchup, boss_name, boss_hp, guard_group }: &Setting) -> Result<()> {
        let (solver, tier) = (self.plan.solver, self.plan.solver.stages.of_boss(&matchup.boss));
        self.evaluator.meet(matchup);
        self.evaluator.set_most_boss_hp(self.plan.context.most_boss_hp);
        self.list.forget_fighters();
        self.kept.clear();
        if !self.plan.has_staircase {
            self.trials.meet(matchup, solver.game.rules.odds);
        }
        self.boss_name.clone_from(boss_name);
        self.stand(Standing::EXACT);
        let last_strategy = std::mem::replace(&mut self.strategy, &self.plan.strategies[&tier]);
        let had_finds = self.walker.finds.clear();
        self.edition += u64::from(had_finds);
        let has_new_limits = self.legality.meet(&matchup.player);
        let last_tier = self.tier.take();
        if has_new_limits || last_tier != Some(tier) || !std::ptr::eq(last_strategy, self.strategy) {
            self.edition += 1;
            let gear = |folded| solver.gear(tier, folded, &matchup.player);
            match self.strategy {
                Strategy::Full(folded) => self.scan.wear(gear(folded)?),
                Strategy::Grouped(folded) => {
                    self.list = List::new(folded, &*gear(folded)?, &solver.schema, self.plan.stock())
                }
                Strategy::Pruned(_) | Strategy::Bounded | Strategy::Simulated => {}
            }
        }
        if self.is_full_with_chance()
            && solver.may_sample()
            && !self.scan.fits_share(&mut self.evaluator, *boss_hp, solver.game.rules.effort)?
        {
            (self.strategy, self.edition) = (self.plan.stand_in(tier)?, self.edition + 1);
            self.evaluator = Evaluator::with_bounds(self.plan.context);
            self.evaluator.meet(matchup);
        }
        self.tier = Some(tier);
        self.scan.guard_group = guard_group.filter(|_| !self.plan.has_chance);
        Ok(())
    }

    /// Fills [`Self::steps`] with the answers along `hp`.
    pub fn find_steps(&mut self, hp: &Range) -> Result<()> {
        if self.plan.has_staircase { self.find_staircase(hp) } else { self.find_steps_apart(hp) }?;
        let has_sought_losses = self.plan.needs.losses || matches!(self.strategy, Strategy::Full(_));
        let Step { win, loss, standing, .. } = self.steps[0];
        if has_sought_losses && standing == Standing::EXACT && win.or(loss).is_none() {
            self.warn_of_no_loadout();
        }
        Ok(())
    }

    /// Names the rule that leaves no loadout legal.
    pub fn warn_of_no_loadout(&self) {
        let (solver, rules) = (self.plan.solver, &self.plan.solver.game.rules);
        let allow = rules.allow.iter().map(|rule| format!("`allow` {}", quoted(rule.text())));
        let exclusive =
            solver.game.shop.items().any(|item| item.group.is_some()).then(|| "`exclusive`".into());
        let cause = solver
            .offer(self.tier())
            .obstacle
            .unwrap_or_else(|| format!("none meets {}", allow.chain(exclusive).join(" and ")));
        solver.note(Note::warning(format!(
            "for some or all bosses no loadout is legal, so nothing wins or loses: {cause}"
        )));
    }

    /// Whether this is a duel with chance in a shop of some size, and a goal with no score gets its loadouts cheapest first.
    pub fn is_cheapest_first_with_chance(&self) -> bool {
        let SearchPlan { has_chance, has_staircase, .. } = *self.plan;
        let is_large = self.strategy.classes().is_none()
            && self.strategy.space(false).is_none_or(|space| space.len() >= LARGE_SPACE);
        has_chance && has_staircase && is_large && self.plan.stock().is_empty()
    }

    /// Whether the fight has chance, and a goal gets every class and no bound.
    pub fn is_full_with_chance(&self) -> bool {
        self.plan.has_chance && matches!(self.strategy, Strategy::Full(_))
    }

    /// Puts before `goal` every loadout that can matter to it.
    pub fn pursue(&mut self, goal: &mut impl Goal) -> Result<()> {
        if self.standing().wins == Basis::None {
            return Ok(());
        }
        let pursued = self.or_unanswered(|this| {
            if !this.trials.is_simulating && this.pursue_if_it_fits(goal)? {
                return Ok(());
            }
            this.trials.is_simulating = true;
            this.pursue_simulated(goal)
        });
        if pursued?.is_none() {
            self.stand(Standing { wins: Basis::None, ..self.standing() });
        }
        Ok(())
    }

    /// Returns whether the exact search was made: see [`forecast`](super::forecast).
    fn pursue_if_it_fits(&mut self, goal: &mut impl Goal) -> Result<bool> {
        let mut first_answer = None;
        loop {
            let mut outsize = None;
            self.trials.first_answer = first_answer;
            let pursued = self.exactly(self.plan.effort.terms, |this| {
                this.pursue_exactly(goal).inspect_err(|_| outsize = this.evaluator.outsize_solution())
            });
            self.trials.first_answer = None;
            let solutions = outsize.map_or(0, |work| self.trials.exact_work / work);
            let may_fit = first_answer.is_none() && solutions >= solutions_among(0);
            let cost = match (pursued?, goal.wish()) {
                (None, Some((boss_hp, Wish::CheapestWin))) if may_fit => self.likely_cheapest_win(boss_hp)?,
                (None, Some((boss_hp, Wish::AnyWin(budget)))) if may_fit => {
                    if let Some(pick) = self.proved_win(boss_hp, budget)? {
                        return self.offer(pick, goal).map(|()| true);
                    }
                    None
                }
                (pursued, _) => return Ok(pursued.is_some()),
            };
            first_answer = Some(FirstAnswer { cost, solutions });
        }
    }

    fn pursue_exactly(&mut self, goal: &mut impl Goal) -> Result<()> {
        let plan = self.plan;
        self.evaluator.weigh_many(true);
        let pursued = match self.strategy {
            Strategy::Full(_) => {
                self.scan.pursue(&mut self.evaluator, &plan.potions(false), &plan.endurance, goal)
            }
            Strategy::Grouped(_) => {
                self.list.pursue(&mut self.evaluator, goal, self.trials.first_answer, plan.progress)
            }
            Strategy::Pruned(_) | Strategy::Bounded => self.pursue_pruned(false, goal),
            Strategy::Simulated => self.pursue_listed(goal),
        };
        self.evaluator.weigh_many(false);
        pursued
    }

    /// The stages that the boss has reached, as [`each_choice`](super::each_choice) counts them.
    pub fn tier(&self) -> usize {
        self.tier.expect("a setting has been met")
    }

    pub fn unpack(&self, pick: Pick, loadout: &mut Loadout) {
        if let Some(found) = self.walker.finds.loadout(pick) {
            loadout.clone_from(found);
            if !found.potions.is_empty() {
                return;
            }
        } else if let Some(folded) = self.strategy.classes() {
            folded.positions(pick, &mut loadout.positions);
        } else {
            let space = self.strategy.space(pick.is_dearest).expect("a pick has a source");
            space.positions(pick, &mut loadout.positions);
        }
        loadout.potions.clone_from(&self.plan.stock().inventory(pick).0);
    }

    pub fn loadout(&self, pick: Pick) -> Loadout {
        let mut loadout = Loadout::default();
        self.unpack(pick, &mut loadout);
        loadout
    }

    pub fn keep(&mut self, figures: Vec<Decimal>) -> Figures {
        Figures(self.kept.insert_full(figures).0 as u32)
    }

    pub fn figures(&self, Figures(place): Figures) -> &[Decimal] {
        &self.kept[place as usize]
    }

    fn totals(&self, pick: Pick) -> Vec<i64> {
        self.plan.solver.totals(&self.loadout(pick))
    }

    pub fn entrant(&mut self, pick: Pick) -> Result<Entrant> {
        let fighter = self.evaluator.fighter(&self.totals(pick))?;
        let found = self.walker.finds.loadout(pick).filter(|found| !found.potions.is_empty());
        let opening = found
            .map_or(Ok(self.plan.stock().inventory(pick).1), |found| self.plan.solver.opening_of(found))?;
        Ok(Entrant { pick, fighter, opening })
    }
}
