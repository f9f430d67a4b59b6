//! The options for the player before items: a level, and any stat.

use super::values::split_stat;
use crate::error::{Error, ErrorKind, Message, Result, bail, error, message};
use crate::formula::Formula;
use crate::game::{
    ARMOR, Axis, BETWEEN_NAMES, Bosses, DAMAGE, Game, HP, LEVEL, Range, Role, Side, Stat, names_in,
    names_read,
};
use crate::input::{GivenSheets, parse_axis, parse_stat_range};
use crate::request::form::{Form, Options, text};
use crate::words::{quoted, suggestion};
use std::collections::BTreeMap;

pub struct PlayerOptions {
    members: Vec<String>,
    pub sheets: GivenSheets,
    level: Option<Range>,
    player_hp: Option<Range>,
    player_damage: Option<Axis>,
    player_armor: Option<Axis>,
    player_stat: Vec<(String, Axis)>,
}

impl Options for PlayerOptions {
    fn read(form: &mut Form) -> Self {
        form.heading("Player (a stat or the level may be a range where bosses are swept)");
        Self {
            members: form.flag("members", "NAMES", "Who of the party is in every fight, like 'Knight | Mage' [default: the roster's party column, or all]").each(text),
            sheets: GivenSheets {
                party: form.flag("party", "FILE", "A party: a sheet with each member's name, hp and stats").input(),
                levels: form.flag("levels", "FILE", "A level table: a sheet with a level column, and the player's stats at each level").input(),
                tactics: form.flag("tactics", "FILE", "Play by a sheet with member, move, target, when and prefer, as `tactics` writes").input(),
                route: form.flag("route", "FILE", "A playthrough: a sheet with area, wild, fights, gold and boss").input(),
            },
            level: form.flag("level", "N", "The level of every fight [default: the roster's player_level, or the game file's level, or the lowest that wins]").one(parse_stat_range),
            player_hp: form.flag("player-hp", "N", "The player's hp before items [default: 100]").one(parse_stat_range),
            player_damage: form.flag("player-damage", "N", "The player's damage before items [default: 0]").one(parse_values),
            player_armor: form.flag("player-armor", "N", "The player's armor before items [default: 0]").one(parse_values),
            player_stat: form.flag("player-stat", "STAT=VALUE", "Any other stat of the player before items, like agi=3, crit=5% or fist=1d4; repeat for more").each(parse_player_stat),
        }
    }
}

/// A lone value is read as a stat, whose errors are the plainer.
fn parse_values(text: &str) -> Result<Axis> {
    if text.contains(',') || text.contains("..") {
        parse_axis(text)
    } else {
        Ok(Axis::single(&text.parse::<Stat>()?))
    }
}

fn parse_player_stat(text: &str) -> Result<(String, Axis)> {
    match split_stat(text, "agi=3")? {
        (name, _) if name == HP => bail!("hp has a flag of its own; use --player-hp"),
        (name, value) => Ok((name, parse_values(value)?)),
    }
}

impl PlayerOptions {
    /// Each stat that is set, with its values and its flag. Of two flags for one stat, the later holds.
    fn stats(&self) -> BTreeMap<&str, (Axis, String)> {
        let hp = self.player_hp.as_ref().map(Axis::of_wholes);
        let classic = [(HP, hp), (DAMAGE, self.player_damage.clone()), (ARMOR, self.player_armor.clone())];
        let classic =
            classic.into_iter().filter_map(|(name, axis)| Some((name, (axis?, format!("--player-{name}")))));
        let others = self
            .player_stat
            .iter()
            .map(|(name, axis)| (&**name, (axis.clone(), format!("--player-stat {name}"))));
        classic.chain(others).collect()
    }

    /// Each stat that is set, with its flag.
    pub fn given(&self) -> Vec<(String, Message)> {
        self.stats().into_iter().map(|(name, (_, flag))| (name.into(), Message::of_place(flag))).collect()
    }

    /// Refuses a stat that no formula reads and no sheet has, which is how a misspelling looks.
    pub fn check_known(&self, games: &[&Game], scores: &[Formula]) -> Result<()> {
        let roles = games
            .iter()
            .flat_map(|game| game.rules.roles())
            .chain(scores.iter().chain(games.iter().map(|game| &game.rules.delay)).map(Role::of_player));
        let read = names_read(roles, Side::Player);
        let is_known = |name: &str| {
            read.contains(name)
                || [HP, DAMAGE, ARMOR, LEVEL].contains(&name)
                || games.iter().any(|game| game.has_sheet_with(name))
        };
        let Some((name, _)) = self.player_stat.iter().find(|(name, _)| !is_known(name)) else {
            return Ok(());
        };
        let remedy = suggestion(name, read.iter().copied());
        Err(error!("no rule reads the player's {}; {remedy}", quoted(name))
            .at(format!("--player-stat {name}")))
    }

    /// `None` unless the player's hp has several values.
    pub fn hp(&self) -> Option<Range> {
        self.player_hp.clone().filter(|range| range.len() > 1)
    }

    /// For the commands that take no ranges.
    pub fn check_single(&self) -> Result<()> {
        let level = self.level.as_ref().map(|range| (Axis::of_wholes(range), "--level".into()));
        let Some((_, flag)) = self.stats().into_values().chain(level).find(|(axis, _)| axis.len() > 1) else {
            return Ok(());
        };
        let cause =
            message!(" takes a range only where bosses are swept, as in `sweep bosses`; give one value");
        Err(Error::saying(ErrorKind::Input, Message::of_place(flag) + cause))
    }

    /// The game has the lowest value of each range.
    pub fn lay_over(&self, mut game: Game) -> Result<Game> {
        if !self.members.is_empty() {
            let is_known = |name: &str| game.party.place_of(name).is_ok();
            let lists = self.members.iter().flat_map(|list| names_in(list, BETWEEN_NAMES, is_known));
            let names = Vec::from_iter(lists.map(|entry| entry.name));
            game = game.with_members(names).map_err(|error| error.at("--members"))?;
        }
        if let Some(levels) = &self.level {
            game = game.at_level(levels.first()).map_err(|error| error.at("--level"))?;
        }
        for (name, (axis, flag)) in self.stats() {
            game.set_player_stat(name, axis.value(0)).map_err(|error| error.at(flag))?;
        }
        Ok(game)
    }

    /// The same bosses, swept along the flags that have several values.
    pub fn sweep(&self, bosses: Bosses) -> Bosses {
        let stats = self.stats().into_iter().filter(|(name, (axis, _))| *name != HP && axis.len() > 1);
        Bosses {
            player_hp: self.hp(),
            player_stats: stats.map(|(name, (axis, _))| (name.into(), axis)).collect(),
            levels: self.level.clone().filter(|range| range.len() > 1),
            ..bosses
        }
    }
}
