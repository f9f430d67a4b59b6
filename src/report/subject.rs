//! What a report is about: a game, its bosses, and where they came from.

use super::{plans, spanning};
use crate::analysis::Lineup;
use crate::error::Result;
use crate::game::{ARMOR, Bosses, DAMAGE, Game, Grid, HP, Range, Roster, Side, names_read};
use crate::search::Solver;
use itertools::Itertools;

/// A flag as the user gave it, without its dashes.
pub struct Flag {
    pub name: String,
    pub value: Option<String>,
    /// Whether it changes the game, and so belongs in a command about one boss too.
    pub is_about_game: bool,
}

/// How the user asked for a game.
pub struct Origin {
    pub name: String,
    pub flags: Vec<Flag>,
    /// False for a user's game that has the classic potions only because every game does.
    pub has_potions: bool,
    /// The most potions of each colour to plan for.
    pub max: Option<u32>,
}

pub struct Subject {
    pub solver: Solver,
    pub(super) origin: Origin,
    /// What the tables and charts of ranges cover.
    pub(super) ranges: Bosses,
    pub(super) roster: Option<Bosses>,
}

impl Subject {
    /// Fails if the bosses do not suit the rules.
    pub fn new(
        game: &Game,
        grid: Option<Grid>,
        roster: Option<Roster>,
        player_hp: Option<Range>,
        origin: Origin,
    ) -> Result<Self> {
        let solver = Solver::new(game)?;
        let roster =
            roster.map(|roster| Bosses { player_hp: player_hp.clone(), ..Bosses::of_roster(roster) });
        let grid = match &roster {
            Some(roster) => spanning::grid_for(&Lineup::new(&solver, roster)?, grid),
            None => grid.unwrap_or_default(),
        };
        let ranges = Bosses { player_hp, ..Bosses::of_grid(grid) };
        Lineup::new(&solver, &ranges)?;
        Ok(Self { solver, origin, ranges, roster })
    }

    /// The bosses that the findings and the items' verdicts are about.
    pub(super) fn judged(&self) -> &Bosses {
        self.roster.as_ref().unwrap_or(&self.ranges)
    }

    pub(super) fn has_chance(&self) -> bool {
        self.solver.game.has_chance(self.judged())
    }

    pub(super) fn most_potions(&self) -> u32 {
        self.origin.max.unwrap_or_else(|| plans::usual_max(&self.solver.game.potions))
    }

    /// The boss's stats that matter, other than hp, in the order in which people say them.
    pub(super) fn boss_stats(&self) -> Vec<&str> {
        in_spoken_order(Lineup::stats_read(&self.solver))
    }

    /// The same for the player, with hp first.
    pub(super) fn player_stats(&self) -> Vec<&str> {
        let rules = &self.solver.game.rules;
        let mut names = names_read(rules.roles(), Side::Player);
        names.extend(rules.player_columns(None));
        names.insert(HP);
        in_spoken_order(names)
    }

    /// Like `hp 1 to 150, damage 1 to 12, armor 2`.
    pub(super) fn describe(&self, grid: &Grid) -> String {
        let stats =
            self.boss_stats().into_iter().map(|name| format!(", {name} {}", grid.stats[name].in_words()));
        format!("hp {}{}", grid.hp.in_words(), stats.format(""))
    }
}

fn in_spoken_order<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let rank = |name: &&str| [HP, DAMAGE, ARMOR].iter().position(|classic| classic == name).unwrap_or(3);
    names.into_iter().sorted_by_key(rank).collect()
}
