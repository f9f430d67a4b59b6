//! What a report is about: a game, its bosses, and how much can be asked about them.

use super::{Origin, potion_plans, ranges};
use crate::analysis::{Asked, Lineup};
use crate::error::Result;
use crate::game::{
    ARMOR, Bosses, DAMAGE, Enemy, Game, Grid, HP, LEVEL, Roster, Search, Side, Stat, names_read,
};
use crate::limits;
use crate::search::Solver;
use itertools::Itertools;
use std::sync::Arc;

/// Bosses times loadouts, up to which a game of battles gets verdicts on its items.
const MOST_JUDGED_BATTLES: u128 = 100_000;
/// The same, with each battle counted as the player's hp times the boss's.
const MOST_JUDGED_CELLS: u128 = 1_000_000_000;
/// The bosses up to which a vast shop with dice gets them, at some ten seconds each.
const MOST_JUDGED_IN_A_VAST_SHOP: usize = 10;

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
}

impl Subject {
    /// `given` has the roster, if there is one, and the player's ranges. Fails if the bosses do not suit the rules.
    pub fn new(game: &Game, grid: Option<Grid>, given: Bosses, mut origin: Origin) -> Result<Self> {
        let solver = Solver::new(game)?;
        let roster = given.roster.is_some().then(|| given.clone());
        let is_slow = is_costly(game, &given) || (solver.is_vast() && game.has_chance(&given));
        let are_ranges_swept = !is_slow || grid.is_some() || roster.is_none();
        let grid = match &roster {
            Some(roster) => ranges::grid_for(&Lineup::new(&solver, roster)?, grid),
            None => grid.unwrap_or_default(),
        };
        let names = given.distinct_names();
        let ranges = Bosses { grid, roster: None, names_in_whole: None, is_aside: roster.is_some(), ..given };
        Lineup::new(&solver, &ranges)?;
        origin.warnings.extend(solver.notes());
        Ok(Self { solver: solver.into(), origin: origin.into(), ranges, are_ranges_swept, roster, names })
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
        Self { solver, roster, ..self.clone() }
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

    pub fn has_chance(&self) -> bool {
        self.solver.game.has_chance(self.judged())
    }

    pub fn is_battle(&self) -> bool {
        self.solver.game.is_battle(self.judged())
    }

    pub fn is_bounded(&self) -> bool {
        self.solver.game.rules.search == Search::Bounded
    }

    /// Whether each boss takes a long search of its own, so that little is asked beyond its cheapest win.
    pub fn is_costly(&self) -> bool {
        is_costly(&self.solver.game, self.judged())
    }

    /// Most battles of a shop need no solving to find the cheapest win, but nearly all do to count them or to find the dearest loss.
    pub fn has_losses(&self) -> bool {
        !self.is_costly()
    }

    /// Otherwise the page only counts the cheapest wins that hold each item.
    pub fn judges_items(&self) -> bool {
        let (bosses, player_hp) = (self.judged().enemies(), self.solver.game.player.hp().max(1) as u128);
        let cells: u128 = bosses.iter().map(|boss| boss.hp as u128 * player_hp).sum();
        let is_within = |each: u128, most| each.saturating_mul(self.solver.loadouts) <= most;
        let is_small =
            is_within(bosses.len() as u128, MOST_JUDGED_BATTLES) && is_within(cells, MOST_JUDGED_CELLS);
        if self.is_costly() {
            return !self.is_bounded() && is_small;
        }
        !(self.solver.is_vast() && self.has_chance() && bosses.len() > MOST_JUDGED_IN_A_VAST_SHOP)
    }

    /// The level of every fight; `None` without levels, or where the roster gives each boss its own.
    pub fn common_level(&self) -> Option<&Stat> {
        let game = &self.solver.game;
        let is_own = self.listed_enemies().iter().any(|enemy| enemy.player.given(LEVEL).is_some());
        (!game.levels.is_empty() && (game.levels.chosen().is_some() || !is_own))
            .then(|| game.player.get(LEVEL))
    }

    /// What the page shows for any of `bosses`.
    pub fn usual(&self, bosses: &Bosses) -> Asked {
        let (has_chance, has_losses) = (self.solver.game.has_chance(bosses), self.has_losses());
        Asked {
            counts: has_losses,
            win_cost: true,
            win_floor: self.is_bounded(),
            win: true,
            win_chance: has_chance,
            loss_cost: has_losses,
            loss: has_losses,
            loss_chance: has_losses && has_chance,
            budget: true,
            ..Asked::default()
        }
    }

    /// With what a budget buys, which takes a search for each hp.
    pub fn thorough(&self, bosses: &Bosses) -> Asked {
        let is_quick = !self.is_costly();
        Asked {
            budget_chance: is_quick,
            budget_loadout: is_quick,
            budget_max_hp: is_quick,
            ..self.usual(bosses)
        }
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

fn is_costly(game: &Game, bosses: &Bosses) -> bool {
    game.is_battle(bosses) || game.rules.search == Search::Bounded
}

fn in_spoken_order<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let rank = |name: &&str| [HP, DAMAGE, ARMOR].iter().position(|classic| classic == name).unwrap_or(3);
    names.into_iter().sorted_by_key(rank).collect()
}
