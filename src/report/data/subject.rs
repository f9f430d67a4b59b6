//! What a report is about: a game, its bosses, and how much can be asked about them.

use super::answers::{HpRun, Inquiry};
use super::{Flag, Origin, Scope, potion_plans, ranges};
use crate::analysis::{Asked, Lineup};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{
    ARMOR, Bosses, DAMAGE, Decimal, Enemy, Game, Grid, HP, LEVEL, Roster, Rules, Side, Stat, names_read,
};
use crate::limits;
use crate::run::Progress;
use crate::search::Solver;
use itertools::Itertools;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// The part of a boss's work, and the least margin, of an answer that must come at once.
const ROUGH_EFFORT: f64 = 0.02;
const ROUGH_MARGIN: f64 = 0.03;
/// A party's bosses that each get their whole share of work.
const FULLY_WORKED: usize = 10;
/// In percent of one share: what more bosses than that divide between them, and the least that one gets.
const RATION: [usize; 2] = [600, 10];
const RATIONED_MARGIN: f64 = 0.02;

#[derive(Clone)]
pub struct Subject {
    pub solver: Arc<Solver>,
    pub origin: Arc<Origin>,
    /// What the tables and charts of ranges cover.
    pub ranges: Bosses,
    /// False where bosses are costly, and nobody asked for theirs. They then only give sliders their ends.
    pub are_ranges_swept: bool,
    pub roster: Option<Bosses>,
    /// For each boss of the roster, one that no other has.
    pub names: Vec<String>,
    /// The judged bosses, each with the level at which it is met.
    met: OnceLock<Bosses>,
}

impl Subject {
    /// `given` has the roster, if there is one, and the player's ranges. Fails if the bosses do not suit the rules.
    pub fn new(game: &Game, grid: Option<Grid>, given: Bosses, mut origin: Origin) -> Result<Self> {
        let solver = Solver::new(&rationed(game, &given, &mut origin))?;
        let roster = given.roster.is_some().then(|| given.clone());
        let is_slow = solver.is_costly(&given) || (solver.is_vast() && game.has_chance(&given));
        let are_ranges_swept = !is_slow || grid.is_some() || roster.is_none();
        let grid = match &roster {
            Some(roster) => ranges::grid_for(&Lineup::new(&solver, roster)?, grid),
            None => grid.unwrap_or_default(),
        };
        let names = given.distinct_names();
        let ranges = Bosses { grid, roster: None, names_in_whole: None, is_aside: roster.is_some(), ..given };
        Lineup::new(&solver, &ranges)?;
        for note in solver.take_typed_notes() {
            origin.warnings.push(note.to_string());
            solver.note(note);
        }
        let (solver, origin, met) = (solver.into(), origin.into(), OnceLock::new());
        Ok(Self { solver, origin, ranges, are_ranges_swept, roster, names, met })
    }

    /// The roster with each boss under its distinct name, for a patch to find.
    pub fn named_roster(&self) -> Option<Roster> {
        let mut roster = self.roster.as_ref()?.roster.clone()?;
        roster.enemies.iter_mut().zip(&self.names).for_each(|(enemy, name)| enemy.name.clone_from(name));
        Some(roster)
    }

    /// The same subject after a what-if, which has the same bosses in the same order.
    pub fn changed(&self, solver: Arc<Solver>, roster: Option<Roster>) -> Self {
        let roster = self.roster.as_ref().map(|bosses| Bosses { roster, ..bosses.clone() });
        Self { solver, roster, met: OnceLock::new(), ..self.clone() }
    }

    /// The same subject with little work for each boss, and a wide margin.
    pub fn rough(&self) -> Result<Self> {
        self.with_wide_margin(ROUGH_EFFORT)
    }

    pub fn with_wide_margin(&self, effort: f64) -> Result<Self> {
        let mut game = self.solver.game.clone();
        game.rules.effort *= effort;
        (game.rules.margin, game.rules.is_hasty) = (game.rules.margin.max(ROUGH_MARGIN), true);
        Ok(Self { solver: Solver::new(&game)?.into(), met: OnceLock::new(), ..self.clone() })
    }

    /// [`Self::judged`], where each boss that has no level gets the lowest that wins.
    pub fn met(&self, progress: &dyn Progress) -> Result<&Bosses> {
        if let Some(met) = self.met.get() {
            return Ok(met);
        }
        let met = self.solver.levelled(self.judged(), None, progress)?;
        Ok(self.met.get_or_init(|| met))
    }

    /// The lowest level that wins, if it has been looked for because the boss has none of its own.
    pub fn found_level(&self, boss: &str) -> Option<i64> {
        let mut pairs = self.judged().enemies().iter().zip(self.met.get()?.enemies());
        let (_, met) = pairs.find(|(own, _)| own.name == boss && own.player.given(LEVEL).is_none())?;
        met.player.given(LEVEL).map(Stat::as_whole)
    }

    pub fn met_enemies(&self, progress: &dyn Progress) -> Result<&[Enemy]> {
        Ok(&self.met(progress)?.enemies()[..self.listed_enemies().len()])
    }

    /// Of each chance in an answer: 0 unless it was simulated.
    pub fn margin_of(&self, run: &HpRun) -> Decimal {
        let usual =
            (run.answer.basis == Basis::Simulated).then(|| Decimal::nearest(self.solver.game.rules.margin));
        run.answer.margin.or(usual).unwrap_or_default()
    }

    /// Most games without one are in a `game.toml`, in a folder of their name.
    pub fn title(&self) -> &str {
        let (title, name) = (&self.solver.game.title, &self.origin.name);
        if title.is_empty() { name.strip_suffix("/game.toml").unwrap_or(name) } else { title }
    }

    /// What the game calls a boss.
    pub fn noun(&self) -> &str {
        Some(self.solver.game.boss_noun.as_str()).filter(|noun| !noun.is_empty()).unwrap_or("boss")
    }

    /// Whether the heroes start with gear and climb through levels, so that the first question is what level each boss needs.
    pub fn has_needs(&self) -> bool {
        let game = &self.solver.game;
        self.roster.is_some() && !game.levels.is_empty() && !game.starting_gear().is_empty()
    }

    /// The bosses that the findings and the items' verdicts are about.
    pub fn judged(&self) -> &Bosses {
        self.roster.as_ref().unwrap_or(&self.ranges)
    }

    /// The roster's bosses that a page lists.
    pub fn listed_enemies(&self) -> &[Enemy] {
        let all = self.judged().enemies();
        &all[..all.len().min(limits::PAGE_ROWS)]
    }

    /// Some bosses against the game's own player, with all the roster's columns, so that no stat becomes unknown.
    pub fn roster_of(&self, enemies: &[Enemy]) -> Bosses {
        let rules = &self.solver.game.rules;
        let read = rules.roles().flat_map(|role| role.formula.reads()).map(|read| read.name.clone());
        let columns = read.chain(rules.stage.clone()).collect();
        Bosses { is_aside: true, ..Bosses::of_roster(Roster { columns, ..Roster::of(enemies.into()) }) }
    }

    /// A boss of the ranges, which are all met at one level: the game's own.
    pub fn unnamed_boss(&self, hp: i64) -> Result<Enemy> {
        let (game, mut enemy) = (&self.solver.game, Enemy::new("", hp)?);
        if game.levels.is_open() {
            enemy.player.set(LEVEL, game.player.get(LEVEL).clone());
        }
        Ok(enemy)
    }

    pub fn has_chance(&self) -> bool {
        self.solver.game.has_chance(self.judged())
    }

    /// Whether each boss takes a long search of its own, so that little is asked beyond its cheapest win.
    pub fn is_costly(&self) -> bool {
        self.solver.is_costly(self.judged())
    }

    /// Otherwise the page only counts the cheapest wins that hold each item.
    pub fn judges_items(&self) -> bool {
        Lineup::new(&self.solver, self.judged()).is_ok_and(|lineup| lineup.can_judge_items())
    }

    /// The level of every fight; `None` without levels, or where each boss has its own.
    pub fn common_level(&self) -> Option<&Stat> {
        let game = &self.solver.game;
        let is_own = self.roster.is_some() && game.levels.is_open()
            || self.listed_enemies().iter().any(|enemy| enemy.player.given(LEVEL).is_some());
        (!game.levels.is_empty() && (game.levels.chosen().is_some() || !is_own))
            .then(|| game.player.get(LEVEL))
    }

    /// What the page shows for any of `bosses`. Most fights of a costly shop need no solving to find the
    /// cheapest win, but nearly all do to count them or to find the dearest loss.
    pub fn usual(&self, bosses: &Bosses) -> Inquiry {
        let (has_chance, is_quick) = (self.solver.game.has_chance(bosses), !self.is_costly());
        let asked = Asked {
            counts: is_quick,
            win_cost: true,
            win_floor: self.solver.may_be_inexact(bosses),
            win: true,
            win_chance: has_chance,
            margin: has_chance && !is_quick,
            turns: self.solver.game.has_party(),
            loss_cost: is_quick,
            loss: is_quick,
            loss_chance: is_quick && has_chance,
            budget: true,
            ..Asked::default()
        };
        Inquiry { asked, is_brief: false }
    }

    /// With what a budget buys, which takes a search for each hp, and with what a win costs in the fight.
    pub fn thorough(&self, bosses: &Bosses) -> Inquiry {
        let (usual, is_quick, has_needs) = (self.usual(bosses), !self.is_costly(), self.has_needs());
        let asked = Asked {
            budget_chance: is_quick,
            budget_loadout: is_quick,
            budget_max_hp: is_quick,
            turns: has_needs || usual.asked.turns,
            hp_left: has_needs,
            plain_chance: has_needs,
            spent: has_needs,
            ..usual.asked
        };
        Inquiry { asked, ..usual }
    }

    pub fn most_potions(&self) -> u32 {
        self.origin.max.unwrap_or_else(|| potion_plans::usual_max(&self.solver.game.potions))
    }

    /// The boss's stats that matter, other than hp, in the order in which people say them. A counter that nothing gives is not one.
    pub fn boss_stats(&self) -> Vec<&str> {
        let is_given = |name: &&str| self.solver.game.shows(Side::Boss, name, self.judged());
        in_spoken_order(Lineup::stats_read(&self.solver).into_iter().filter(is_given))
    }

    /// The same for the player, with hp first. A level of the game's table is picked, not typed.
    pub fn player_stats(&self) -> Vec<&str> {
        let game = &self.solver.game;
        let mut names = names_read(game.rules.roles(), Side::Player);
        names.extend(game.rules.player_columns(None));
        names.retain(|name| game.shows(Side::Player, name, self.judged()));
        names.insert(HP);
        names.retain(|name| *name != LEVEL || game.levels.is_empty());
        in_spoken_order(names)
    }

    /// Like `hp 1 to 150, damage 1 to 12, armor 2`.
    pub fn describe(&self, grid: &Grid) -> String {
        let stats =
            self.boss_stats().into_iter().map(|name| format!(", {name} {}", grid.stats[name].in_words()));
        format!("hp {}{}", grid.hp.in_words(), stats.format(""))
    }
}

/// A party's page asks many things of each boss, so a long roster shares a fixed amount of work, unless the user has set the effort or the margin.
fn rationed<'g>(game: &'g Game, bosses: &Bosses, origin: &mut Origin) -> Cow<'g, Game> {
    let (count, usual) = (bosses.enemies().len(), Rules::default());
    let is_set = origin.flags.iter().any(|flag| ["effort", "margin"].contains(&flag.name.as_str()))
        || (game.rules.effort, game.rules.margin) != (usual.effort, usual.margin);
    if !game.has_party() || count <= FULLY_WORKED || is_set {
        return Cow::Borrowed(game);
    }
    let mut game = game.clone();
    (game.rules.effort, game.rules.margin) =
        ((RATION[0] / count).max(RATION[1]) as f64 / 100.0, RATIONED_MARGIN);
    for (name, value) in [("effort", game.rules.effort), ("margin", game.rules.margin)] {
        origin.flags.push(Flag { name: name.into(), value: Some(value.to_string()), scope: Scope::Game });
    }
    origin.is_rationed = true;
    Cow::Owned(game)
}

fn in_spoken_order<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let rank = |name: &&str| [HP, DAMAGE, ARMOR].iter().position(|classic| classic == name).unwrap_or(3);
    names.into_iter().sorted_by_key(rank).collect()
}
