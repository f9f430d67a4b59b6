//! The bosses of a sweep, and the ranges that it runs along.

use super::stats::{ARMOR, DAMAGE, HP};
use super::{Axis, Enemy, Game, Range, Roster, Stat};
use std::collections::BTreeMap;

/// Every combination of hp and the other stats. The default has damage and armor.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub hp: Range,
    pub stats: BTreeMap<String, Axis>,
}

impl Default for Grid {
    fn default() -> Self {
        let axes = [(DAMAGE, Range::span(1, 12)), (ARMOR, Range::span(0, 5))];
        Self {
            hp: Range::span(1, 150),
            stats: axes.map(|(name, range)| (name.into(), Axis::of_wholes(&range))).into(),
        }
    }
}

/// Ranges that replace some stats of a roster's bosses, which keep the rest.
#[derive(Debug, Clone, Default)]
pub struct Variation {
    pub hp: Option<Range>,
    pub stats: BTreeMap<String, Axis>,
}

/// The bosses of a sweep: a grid of ranges, or a roster.
///
/// The default is hp `1..150`, damage `1..12` and armor `0..5`.
#[derive(Debug, Clone, Default)]
pub struct Bosses {
    pub(crate) grid: Grid,
    /// Swept in place of the grid.
    pub(crate) roster: Option<Roster>,
    pub(crate) variation: Variation,
    /// Where the roster is part of a longer one: the names that tell its bosses apart there.
    pub(crate) names_in_whole: Option<Vec<String>>,
    /// Swept in place of the game's own player hp.
    pub(crate) player_hp: Option<Range>,
    /// The same for the player's other base stats.
    pub(crate) player_stats: BTreeMap<String, Axis>,
    /// Swept in place of each fight's own level.
    pub(crate) levels: Option<Range>,
    /// True for fights that a page picks or makes up for itself, where a move that is never open is no slip.
    pub(crate) is_aside: bool,
}

impl Bosses {
    /// These bosses, in this order.
    pub fn roster(enemies: impl IntoIterator<Item = Enemy>) -> Self {
        Self::of_roster(Roster::of(enemies.into_iter().collect()))
    }

    /// The bosses of a roster; none for a grid.
    pub fn enemies(&self) -> &[Enemy] {
        self.roster.as_ref().map_or(&[], |roster| &roster.enemies)
    }

    pub(crate) fn of_grid(grid: Grid) -> Self {
        Self { grid, ..Self::default() }
    }

    pub(crate) fn of_roster(roster: Roster) -> Self {
        Self { roster: Some(roster), ..Self::default() }
    }

    /// Keeps the roster's bosses at these places.
    pub(crate) fn keep(&mut self, places: &[usize]) {
        let names = self.distinct_names();
        self.names_in_whole = Some(places.iter().map(|&place| names[place].clone()).collect());
        if let Some(roster) = &mut self.roster {
            roster.enemies = places.iter().map(|&place| roster.enemies[place].clone()).collect();
        }
    }

    /// For each boss of the roster, the name that a patch or `--boss` takes for it alone.
    pub(crate) fn distinct_names(&self) -> Vec<String> {
        let own = || self.roster.as_ref().map(Roster::distinct_names).unwrap_or_default();
        self.names_in_whole.clone().unwrap_or_else(own)
    }

    /// The names that a move's `for` and a row of tactics may give a foe.
    pub(crate) fn foe_names(&self) -> Vec<String> {
        let of_rows = self.enemies().iter().flat_map(|enemy| enemy.foes.iter().map(|foe| foe.name.clone()));
        self.roster.iter().flat_map(|roster| roster.single_bosses().distinct_names()).chain(of_rows).collect()
    }

    /// False for a grid, and for bosses that were picked from the game's own or made up.
    pub(crate) fn knows_every_foe(&self) -> bool {
        let is_whole = |roster: &Roster| {
            !roster.single_bosses().is_partial
                && (roster.cast.is_some() || (self.names_in_whole.is_none() && roster.enemies.len() > 1))
        };
        !self.is_aside && self.roster.as_ref().is_some_and(is_whole)
    }

    /// `None` where each boss has its own hp.
    pub(crate) fn hp_range(&self) -> Option<&Range> {
        if self.roster.is_some() { self.variation.hp.as_ref() } else { Some(&self.grid.hp) }
    }

    /// `None` where each boss has its own value of the stat, or none has it.
    pub(crate) fn axis(&self, name: &str) -> Option<&Axis> {
        if self.roster.is_some() { &self.variation.stats } else { &self.grid.stats }.get(name)
    }

    /// The values that one of the player's base stats is swept over, unless a boss has its own.
    pub(crate) fn player_axis(&self, name: &str) -> Option<Axis> {
        match name {
            HP => self.player_hp.as_ref().map(Axis::of_wholes),
            _ => self.player_stats.get(name).cloned(),
        }
    }

    /// Whether a boss is fought by several players.
    pub(crate) fn sweeps_player(&self) -> bool {
        self.player_hp.iter().chain(&self.levels).any(|range| range.len() > 1)
            || self.player_stats.values().any(|axis| axis.len() > 1)
    }

    /// Values that between them show a stat's extremes, its dice and its decimal places.
    pub(crate) fn samples(&self, name: &str) -> Vec<Stat> {
        match (self.axis(name), &self.roster) {
            (Some(axis), _) => axis.samples(),
            (None, Some(roster)) => roster
                .enemies
                .iter()
                .flat_map(Enemy::stats_of_each)
                .map(|stats| stats.get(name).clone())
                .collect(),
            (None, None) => vec![Stat::default()],
        }
    }

    /// The same for a base stat of the game's player, at any level.
    pub(crate) fn player_samples(&self, name: &str, game: &Game) -> Vec<Stat> {
        let mut samples: Vec<_> =
            self.enemies().iter().filter_map(|enemy| enemy.player.given(name).cloned()).collect();
        if samples.is_empty() || samples.len() < self.enemies().len() {
            let axis = self.player_axis(name);
            samples.extend(axis.as_ref().map_or_else(|| vec![game.player.get(name).clone()], Axis::samples));
        }
        samples.extend(game.levels.players().map(|player| player.get(name).clone()));
        samples.extend(game.members_stats().filter_map(|stats| stats.given(name).cloned()));
        samples
    }
}
