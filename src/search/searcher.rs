//! One thread's questions about one kind of boss, whichever search answers them.

use super::full::Scan;
use super::kits::List;
use super::plan::Way;
use super::pruned::{Branch, Curve, Extra, Space, Stairs, Walker};
use super::{Entrant, Goal, Legality, Loadout, Pick, Plan, Step};
use crate::combat::{Arena, Matchup, Opening};
use crate::error::Result;
use crate::formula::Number;
use crate::game::Range;
use crate::words::quoted;
use itertools::Itertools;

/// Answers of one line around which stated directions are probed.
const PROBED_ANSWERS: usize = 2;
/// Part-loadouts past which a walk takes longer than a glance at a sample.
const LARGE_SPACE: usize = if cfg!(test) { 10 } else { 4_000 };

/// A matchup, and its place among others.
#[derive(Debug, Clone)]
pub struct Setting {
    pub matchup: Matchup,
    /// For warnings. It is empty without a roster.
    pub boss_name: String,
    /// Equal for matchups in which every loadout lives equally long, if there are several such.
    pub guard_group: Option<u64>,
}

pub struct Searcher<'a> {
    pub plan: &'a Plan<'a>,
    pub arena: Arena<'a>,
    pub(super) legality: Legality<'a>,
    /// `None` until a setting has been met in full.
    tier: Option<usize>,
    scan: Scan<'a>,
    pub(super) walker: Walker<'a>,
    pub(super) list: List,
    pub(super) boss_name: String,
    pub(super) has_warned: bool,
    /// Whether the battle proved too large to search. Its steps and its goals then say nothing, not that nothing wins.
    pub is_unanswered: bool,
    /// False once a sample has stood in for the shop against this boss.
    pub is_exact: bool,
    stairs: Stairs,
    /// Changes whenever equal picks may stop being the same loadout.
    pub edition: u64,
    pub steps: Vec<Step>,
}

impl<'a> Searcher<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let (game, schema) = (&plan.solver.game, &plan.solver.schema);
        let is_pruned = plan.needs.items || plan.ways.values().any(|way| matches!(way, Way::Pruned(_)));
        Self {
            plan,
            arena: if is_pruned { Arena::with_bounds(plan.venue) } else { Arena::new(plan.venue) },
            legality: Legality::new(game, schema),
            tier: None,
            scan: Scan::new(plan.progress),
            walker: Walker::new(plan.progress, plan.effort.pairs),
            list: List::default(),
            boss_name: String::new(),
            has_warned: false,
            is_unanswered: false,
            is_exact: true,
            stairs: Stairs::default(),
            edition: 0,
            steps: Vec::new(),
        }
    }

    /// The setting must be one of the plan's bosses. Every other method is about the last one met.
    pub fn meet(&mut self, Setting { matchup, boss_name, guard_group }: &Setting) -> Result<()> {
        let (solver, tier) = (self.plan.solver, self.plan.solver.stages.of_boss(&matchup.boss));
        self.arena.meet(matchup);
        self.list.forget_fighters();
        self.boss_name.clone_from(boss_name);
        (self.has_warned, self.is_unanswered, self.is_exact) = (false, false, true);
        let had_finds = self.walker.finds.clear();
        self.edition += u64::from(had_finds);
        let has_new_limits = self.legality.meet(&matchup.player);
        let last_tier = self.tier.take();
        if has_new_limits || last_tier != Some(tier) {
            self.edition += 1;
            if let Way::Full(folded) = &self.plan.ways[&tier] {
                let gear = solver.gear(tier, folded, &matchup.player)?;
                match self.plan.is_battle {
                    true => self.list = List::new(folded, &gear, &solver.schema, self.plan.stock()),
                    false => self.scan.wear(gear),
                }
            }
        }
        self.tier = Some(tier);
        self.scan.guard_group = guard_group.filter(|_| !self.plan.has_chance);
        Ok(())
    }

    /// Fills [`Self::steps`] with the answers along `hp`.
    pub fn find_steps(&mut self, hp: &Range) -> Result<()> {
        let (plan, stock) = (self.plan, self.plan.stock());
        match &plan.ways[&self.tier()] {
            _ if plan.is_battle => self.find_battle_steps(hp)?,
            Way::Full(_) => {
                self.scan.staircase(self.arena.duel(), stock, hp, &plan.endurance, &mut self.steps)?
            }
            Way::Pruned(_) => self.find_pruned_steps(hp)?,
        }
        let has_sought_losses = match plan.ways[&self.tier()] {
            _ if plan.is_battle => plan.needs.losses && !self.has_warned,
            Way::Full(_) => true,
            Way::Pruned(_) => plan.needs.losses,
        };
        if has_sought_losses && self.is_exact && self.steps[0].win.is_none() && self.steps[0].loss.is_none() {
            self.warn_of_no_loadout();
        }
        Ok(())
    }

    fn find_pruned_steps(&mut self, hp: &Range) -> Result<()> {
        let mut are_wins_exact = true;
        for is_dearest in [false, true].into_iter().take(1 + usize::from(self.plan.needs.losses)) {
            let find = |this: &mut Self, space: &Space| {
                let mut tools = (&mut this.walker, &mut this.arena, &mut this.legality);
                this.stairs.find(&mut tools, space, this.plan.stock(), hp)
            };
            if !self.walk_exactly(is_dearest, find)? {
                are_wins_exact &= is_dearest;
                match self.sample_for_line(hp, is_dearest)? {
                    Some(sample) => find(self, &sample)?,
                    None => self.stairs.forget(is_dearest),
                }
            }
        }
        self.stairs.join(hp, &mut self.steps);
        if !are_wins_exact && self.plan.needs.floor {
            self.find_floors(hp)?;
        }
        let answers = self.steps.iter().flat_map(|step| [step.win, step.loss]).flatten();
        self.probe(&answers.take(PROBED_ANSWERS).collect_vec(), hp.value(hp.len() / 2))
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
        solver.note(format!(
            "warning: for some or all bosses no loadout is legal, so nothing wins or loses: {cause}"
        ));
    }

    /// Puts stated directions to the test around the middle of the shop and around some answers.
    pub fn probe(&mut self, answers: &[Pick], boss_hp: i64) -> Result<()> {
        let (directions, schema) = (&self.plan.directions, &self.plan.solver.schema);
        let is_listed = self.plan.is_battle && matches!(self.plan.ways[&self.tier()], Way::Full(_));
        if directions.are_proved() || is_listed {
            return Ok(());
        }
        let middle = schema.digits.iter().map(|digit| digit.low.midpoint(digit.high)).collect_vec();
        for totals in answers.iter().map(|&pick| self.totals(pick)).chain([middle]).collect_vec() {
            directions.probe(schema, &totals, |totals| {
                self.legality.broken_rule(totals).ok()?.is_none().then_some(())?;
                let fighter = self.arena.fighter(totals).ok()?;
                Some(match self.arena.is_duel_without_chance() {
                    true => Number::from(self.arena.reach(fighter, -1..=i64::MAX).ok()?),
                    false => {
                        Number::from(self.arena.chance(fighter, Opening::NONE.on(boss_hp)).ok()?.micros())
                    }
                })
            })?;
        }
        Ok(())
    }

    /// Whether this is a duel with chance in a shop of some size, and a goal with no score gets its loadouts cheapest first.
    pub fn is_cheapest_first_with_chance(&self) -> bool {
        let Plan { has_chance, is_battle, .. } = *self.plan;
        let is_large = match &self.plan.ways[&self.tier()] {
            Way::Full(_) => false,
            Way::Pruned([wins, _]) => wins.as_ref().is_none_or(|space| space.len() >= LARGE_SPACE),
        };
        has_chance && !is_battle && is_large && self.plan.stock().is_empty()
    }

    /// Whether the fight has chance, and a goal gets every class and no bound.
    pub fn is_full_with_chance(&self) -> bool {
        self.plan.has_chance && matches!(self.plan.ways[&self.tier()], Way::Full(_))
    }

    /// Puts before `goal` every loadout that can matter to it.
    pub fn pursue(&mut self, goal: &mut impl Goal) -> Result<()> {
        if self.plan.is_battle {
            return self.pursue_in_battle(goal);
        }
        match self.plan.ways[&self.tier()] {
            Way::Full(_) => {
                self.scan.pursue(&mut self.arena, &self.plan.potions(false), &self.plan.endurance, goal)
            }
            Way::Pruned(_) => self.pursue_pruned(false, goal),
        }
    }

    pub(super) fn pursue_pruned(&mut self, is_dearest: bool, goal: &mut impl Goal) -> Result<()> {
        self.walker.finds.start_ranking();
        let nothing = Extra::of_potions(Pick::default());
        let is_done = self.walk_exactly(is_dearest, |this, space| this.pursue_in(space, nothing, goal))?;
        if is_done { Ok(()) } else { self.pursue_in_sample(is_dearest, goal) }
    }

    /// Walks a space with `item`, and with each of the potions that can matter.
    pub(super) fn pursue_in(&mut self, space: &Space, item: Extra, goal: &mut impl Goal) -> Result<()> {
        let mut tools = (&mut self.walker, &mut self.arena, &mut self.legality);
        self.plan.potions(space.is_dearest()).into_iter().try_for_each(|(opening, potions)| {
            space.pursue(&mut tools, opening, Extra { pick: potions.and(item.pick), ..item }, goal)
        })
    }

    /// Fills `curve` with the least cost of a win in one branch, along the first `winnable` hp values.
    /// No win costs less than `floor`, and where one costs more than `caps` it may be overstated.
    pub fn trace(
        &mut self,
        branch: &Branch,
        hp: &Range,
        (floor, caps): (i64, &Curve<i64>),
        curve: &mut Curve<i64>,
    ) -> Result<()> {
        if self.plan.is_battle {
            return self.trace_in_battle(branch, hp, (floor, caps), curve);
        }
        let mut tools = (&mut self.walker, &mut self.arena, &mut self.legality);
        self.stairs.trace(&mut tools, branch, self.plan.stock(), hp, (floor, caps), curve)
    }

    /// The stages that the boss has reached, as [`each_choice`](super::each_choice) counts them.
    pub fn tier(&self) -> usize {
        self.tier.expect("a setting has been met")
    }

    pub fn unpack(&self, pick: Pick, loadout: &mut Loadout) {
        match &self.plan.ways[&self.tier()] {
            Way::Full(folded) => folded.positions(pick, &mut loadout.positions),
            Way::Pruned(spaces) => {
                match (self.walker.finds.positions(pick), &spaces[usize::from(pick.is_dearest)]) {
                    (Some(positions), _) => loadout.positions.clone_from(positions),
                    (None, space) => {
                        space.as_ref().expect("a pick has a source").positions(pick, &mut loadout.positions)
                    }
                }
            }
        }
        loadout.potions.clone_from(&self.plan.stock().inventory(pick).0);
    }

    pub fn loadout(&self, pick: Pick) -> Loadout {
        let mut loadout = Loadout::default();
        self.unpack(pick, &mut loadout);
        loadout
    }

    fn totals(&self, pick: Pick) -> Vec<i64> {
        self.plan.solver.schema.totals(&self.loadout(pick).positions)
    }

    pub fn entrant(&mut self, pick: Pick) -> Result<Entrant> {
        let fighter = self.arena.fighter(&self.totals(pick))?;
        Ok(Entrant { pick, fighter, opening: self.plan.stock().inventory(pick).1 })
    }
}
