//! Choosing the method for a battle: the value tables, state by state, or simulation.

use super::Account;
use super::simulator::Simulator;
use super::state_by_state;
use crate::combat::exact::one_on_one;
use crate::combat::model::{Layout, Model};
use crate::combat::policy::{Advice, StatePlan};
use crate::combat::simulate::Target;
use crate::combat::{BossHp, Context, Matchup, Measured, Wanted, too_large};
use crate::error::{ErrorKind, Result};
use crate::game::{Decimal, Odds, Stats, Tactic};
use crate::limits;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// Rules that only tell an exact plan in words get one part in this many of a boss's work.
const TELLING_SHARE: u64 = 40;

/// A loadout, by its number in one matchup.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fighter {
    OneOnOne(one_on_one::Fighter),
    Other(u32),
}

/// A fighter, and the first foe's hp before potions and after them.
type Key = (Fighter, [i64; 2]);

pub struct Battle<'a> {
    pub(super) context: Context<'a>,
    /// The fast path, where the rules have one.
    pub(super) tables: Option<one_on_one::TableSolver<'a>>,
    /// The game's, unless a search that counts on one method has set another.
    pub odds: Odds,
    matchup: Matchup,
    layout: Option<Arc<Layout>>,
    loadouts: IndexSet<Vec<i64>, FxBuildHasher>,
    /// What has been solved state by state, and what has been simulated.
    solved: FxHashMap<Key, (Wanted, Measured)>,
    simulated: FxHashMap<Key, (Vec<Tactic>, Option<Measured>)>,
    /// Whether a verdict was simulated, which `simulated` does not keep.
    has_simulated: bool,
    /// In terms added up, since work was last allowed.
    work: u64,
    most_work: u64,
}

impl<'a> Battle<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let rules = &context.game.rules;
        let (matchup, layout, loadouts, solved, simulated) = Default::default();
        let tables = rules.is_one_on_one().then(|| one_on_one::TableSolver::new(context));
        Self {
            context,
            tables,
            odds: rules.odds,
            matchup,
            layout,
            loadouts,
            solved,
            simulated,
            has_simulated: false,
            work: 0,
            most_work: u64::MAX,
        }
    }

    pub fn meet(&mut self, matchup: &Matchup) {
        self.tables.iter_mut().for_each(|tables| tables.meet(matchup));
        (self.matchup, self.odds) = (matchup.clone(), self.context.game.rules.odds);
        self.allow_work(u64::MAX);
        (self.layout, self.loadouts, self.solved, self.simulated, self.has_simulated) = Default::default();
    }

    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        match &mut self.tables {
            Some(tables) => tables.fighter(totals).map(Fighter::OneOnOne),
            None => Ok(Fighter::Other(self.loadouts.insert_full(totals.into()).0 as u32)),
        }
    }

    fn totals(&self, fighter: Fighter) -> Vec<i64> {
        match (fighter, &self.tables) {
            (Fighter::OneOnOne(fighter), Some(tables)) => tables.loadouts.totals(fighter),
            (Fighter::OneOnOne(_), None) => Vec::new(),
            (Fighter::Other(number), _) => self.loadouts[number as usize].clone(),
        }
    }

    /// The fast path and the fighter in it, if that is how its chance is found.
    pub(super) fn in_tables(
        &mut self,
        fighter: Fighter,
    ) -> Option<(&mut one_on_one::TableSolver<'a>, one_on_one::Fighter)> {
        let Fighter::OneOnOne(fighter) = fighter else { return None };
        Some((self.tables.as_mut().filter(|_| self.odds != Odds::Simulated)?, fighter))
    }

    pub fn allow_work(&mut self, most: u64) {
        (self.work, self.most_work) = (0, most);
        self.tables.iter_mut().for_each(|tables| tables.allow_work(most));
    }

    pub fn work(&self) -> u64 {
        self.work + self.tables.as_ref().map_or(0, |tables| tables.work)
    }

    /// One boss's.
    fn share_of_work(&self) -> u64 {
        (limits::BOSS_TERMS as f64 * self.context.game.rules.effort) as u64
    }

    /// The first foe's, before potions and after them.
    fn first_hp(&self, boss_hp: BossHp) -> [i64; 2] {
        let full = self.matchup.foes.first().map_or(boss_hp.full, |foe| foe.hp);
        [full, boss_hp.opening.hp_left(full)]
    }

    /// Each member's stats with its items and the shared ones.
    fn members(&self, totals: &[i64]) -> Vec<Stats> {
        self.context.schema.members(&self.matchup.player, &self.matchup.heroes, totals)
    }

    pub fn model(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Model> {
        let layout = self
            .layout
            .get_or_insert_with(|| Layout::new(self.context.game, &self.matchup, false).into())
            .clone();
        Model::new(&layout, self.members(totals), self.first_hp(boss_hp))
    }

    pub fn simulator_for_search(&self) -> Simulator<'a> {
        Simulator::unchecked(self.context)
    }

    fn simulator(&self) -> Result<Simulator<'a>> {
        Simulator::new(self.context)
    }

    pub fn has_simulated(&self) -> bool {
        self.has_simulated || !self.simulated.is_empty()
    }

    /// From now on this loadout is simulated, under these rows.
    pub fn adopt(&mut self, totals: &[i64], boss_hp: BossHp, rows: Vec<Tactic>) -> Result<()> {
        let key = (self.fighter(totals)?, self.first_hp(boss_hp));
        if self.simulated.get(&key).is_none_or(|(known, _)| *known != rows) {
            self.simulated.insert(key, (rows, None));
        }
        Ok(())
    }

    /// The rows that a loadout is simulated under, if it is.
    pub fn play(&self, fighter: Fighter, boss_hp: BossHp) -> Option<Vec<Tactic>> {
        self.simulated.get(&(fighter, self.first_hp(boss_hp))).map(|(rows, _)| rows.clone())
    }

    /// `None` where the chance is to be simulated. Left to itself, an exact method gets one boss's share of work.
    fn exactly<T>(&mut self, key: Key, solve: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        match self.odds {
            _ if self.simulated.contains_key(&key) => return Ok(None),
            Odds::Exact => return solve(self).map(Some),
            Odds::Auto => {}
            Odds::Simulated => return Ok(None),
        }
        let (work, most_work) = (self.work(), self.most_work);
        self.allow_work(self.share_of_work().min(most_work));
        let solved = solve(self);
        self.allow_work(most_work);
        self.work = work;
        match solved {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            solved => solved.map(Some),
        }
    }

    pub fn beats(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<bool> {
        let solve = |this: &mut Self| match this.in_tables(fighter) {
            Some((tables, fighter)) => tables.beats(fighter, boss_hp),
            None => Ok(this.solve_state_by_state(fighter, boss_hp, Wanted::default())?.is_win),
        };
        let solved = self.exactly((fighter, self.first_hp(boss_hp)), solve)?;
        solved.map_or_else(|| self.simulated_verdict(fighter, boss_hp), Ok)
    }

    pub fn chance(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Decimal> {
        let quickly = |this: &mut Self| {
            this.in_tables(fighter).map(|(tables, fighter)| tables.chance(fighter, boss_hp)).transpose()
        };
        match self.exactly((fighter, self.first_hp(boss_hp)), quickly)? {
            Some(Some(chance)) => Ok(chance),
            Some(None) => Ok(self.measure(fighter, boss_hp, Wanted::default())?.chance.value),
            None => Ok(self.simulate(fighter, boss_hp, Wanted::default())?.chance.value),
        }
    }

    pub fn measure(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        let solve = |this: &mut Self| match this.in_tables(fighter) {
            Some((tables, fighter)) => tables.measure(fighter, boss_hp, wanted),
            None => this.solve_state_by_state(fighter, boss_hp, wanted),
        };
        let Some(mut measured) = self.exactly((fighter, self.first_hp(boss_hp)), solve)? else {
            return self.simulate(fighter, boss_hp, wanted);
        };
        if wanted.tactics {
            measured.tactics = Some(
                self.advice(&self.totals(fighter), boss_hp, Some(measured.unrounded_chance), false)?.rows,
            );
        }
        if wanted.plain && measured.plain_chance.is_none() && self.odds == Odds::Auto {
            let model = self.model(&self.totals(fighter), boss_hp)?;
            measured.plain_chance = Some(self.simulator()?.plain_chance(&model)?);
        }
        Ok(measured)
    }

    fn solve_state_by_state(
        &mut self,
        fighter: Fighter,
        boss_hp: BossHp,
        wanted: Wanted,
    ) -> Result<Measured> {
        let key = (fighter, self.first_hp(boss_hp));
        let is_covered =
            |known: &Wanted| (known.has_means() || !wanted.has_means()) && (known.plain || !wanted.plain);
        if let Some((_, measured)) = self.solved.get(&key).filter(|(known, _)| is_covered(known)) {
            return Ok(measured.clone());
        }
        let (model, left) = (
            self.model(&self.totals(fighter), boss_hp)?,
            self.most_work.checked_sub(self.work).ok_or_else(too_large)?,
        );
        let measured = state_by_state::measure(&model, self.context, wanted, left, &mut self.work)?;
        self.solved.insert(key, (wanted, measured.clone()));
        Ok(measured)
    }

    /// Of the search for a loadout's play. Near a sure win, a gain would be lost in the margin.
    fn target(&self, needed: Option<f64>) -> Target {
        let chance = (1.0 - self.context.game.rules.margin / 5.0)
            .max(self.context.game.rules.confidence.to_f64().midpoint(1.0));
        Target { work: self.share_of_work().min(self.most_work) / 5 * 3, chance, needed }
    }

    /// As [`Self::simulate`], but the search and the measure stop as soon as it is clear. A search that falls far behind is a loss.
    fn simulated_verdict(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<bool> {
        let (key, rules) = ((fighter, self.first_hp(boss_hp)), &self.context.game.rules);
        let (rows, known) = self.simulated.get(&key).cloned().unzip();
        if let Some(measured) = known.flatten() {
            return Ok(measured.is_win);
        }
        let (model, mut simulator) = (self.model(&self.totals(fighter), boss_hp)?, self.simulator()?);
        let needed = Some(rules.confidence.to_f64());
        self.has_simulated = true;
        let Some(rows) =
            rows.map_or_else(|| simulator.search(&model, self.target(needed)), |rows| Ok(Some(rows)))?
        else {
            return Ok(false);
        };
        let measured = simulator.measure(&model, &rows, needed)?;
        let is_win = measured.is_win;
        // Rows from a search that stopped early must not stand for the loadout's best.
        if let Some((_, known)) = self.simulated.get_mut(&key) {
            *known = (measured.chance.margin.to_f64() <= simulator.margin()).then_some(measured);
        }
        Ok(is_win)
    }

    fn simulate(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        let key = (fighter, self.first_hp(boss_hp));
        let (rows, known) = self.simulated.get(&key).cloned().unzip();
        let known = known.flatten();
        if let Some(measured) = known.as_ref().filter(|known| known.plain_chance.is_some() || !wanted.plain) {
            return Ok(measured.clone());
        }
        let (model, mut simulator) = (self.model(&self.totals(fighter), boss_hp)?, self.simulator()?);
        let rows = match rows {
            Some(rows) => rows,
            None => simulator.search(&model, self.target(None))?.unwrap_or_default(),
        };
        let mut measured = known.map_or_else(|| simulator.measure(&model, &rows, None), Ok)?;
        measured.plain_chance = wanted.plain.then(|| simulator.plain_chance(&model)).transpose()?;
        self.simulated.insert(key, (rows, Some(measured.clone())));
        Ok(measured)
    }

    /// Rows that come near the best play's chance, if that is known. `is_thorough` gives their search a whole share of work.
    pub fn advice(
        &mut self,
        totals: &[i64],
        boss_hp: BossHp,
        best: Option<f64>,
        is_thorough: bool,
    ) -> Result<Advice> {
        let (model, mut simulator) = (self.model(totals, boss_hp)?, Simulator::unchecked(self.context));
        let work = self.share_of_work() / if is_thorough { 2 } else { TELLING_SHARE };
        let chance = best.map_or(1.0, |best| best - if best < 1.0 { Advice::NEAR_ENOUGH } else { 0.0 });
        let rows = simulator.search(&model, Target { work, chance, needed: None })?.unwrap_or_default();
        Ok(Advice { chance: simulator.measure(&model, &rows, None)?.chance, rows })
    }

    /// `None` if the fight is not one that has a table of states, or is too large for one.
    pub fn state_plan(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Option<StatePlan>> {
        let key = (self.fighter(totals)?, self.first_hp(boss_hp));
        let plan = self.exactly(key, |this| {
            this.tables.as_mut().map(|tables| tables.state_plan(totals, boss_hp)).transpose()
        });
        plan.map(Option::flatten)
    }

    pub fn account(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Account> {
        let (fighter, has_choice) = (self.fighter(totals)?, self.context.game.rules.move_names().count() > 1);
        let wanted =
            Wanted { ending: true, plain: has_choice, spent: self.tables.is_none(), ..Wanted::default() };
        let measured = self.measure(fighter, boss_hp, wanted)?;
        Ok(Account::of_battle(
            measured,
            self.members(totals),
            self.context.has_chance,
            self.first_hp(boss_hp)[1],
        ))
    }
}
