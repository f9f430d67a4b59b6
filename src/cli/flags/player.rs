//! The flags for the player before items: a level, and any stat.

use crate::cli::flags::rule::split_stat;
use crate::cli::run::Run;
use crate::error::{Result, bail};
use crate::game::{ARMOR, Axis, Bosses, DAMAGE, Game, HP, Range, Stat};
use crate::input::{GameFile, parse_axis, parse_stat_range, read_levels};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Player (a stat or the level may be a range where bosses are swept)")]
pub struct PlayerFlags {
    /// A level table: a sheet with a level column, and the player's stats at each level
    #[arg(long, value_name = "FILE")]
    levels: Option<PathBuf>,
    /// The level of every fight [default: the roster's player_level, or the game file's level, or the first]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = parse_stat_range)]
    level: Option<Range>,
    /// The player's hp before items [default: 100]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = parse_stat_range)]
    player_hp: Option<Range>,
    /// The player's damage before items [default: 0]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = parse_values)]
    player_damage: Option<Axis>,
    /// The player's armor before items [default: 0]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = parse_values)]
    player_armor: Option<Axis>,
    /// Any other stat of the player before items, like agi=3, crit=5% or fist=1d4; repeat for more
    #[arg(long, value_name = "STAT=VALUE", value_parser = parse_player_stat)]
    player_stat: Vec<(String, Axis)>,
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

impl PlayerFlags {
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
    pub fn given(&self) -> Vec<(String, String)> {
        self.stats().into_iter().map(|(name, (_, flag))| (name.into(), flag)).collect()
    }

    /// `None` unless the player's hp has several values.
    pub fn hp(&self) -> Option<Range> {
        self.player_hp.clone().filter(|range| range.len() > 1)
    }

    /// Refuses ranges, but for the `allowed` flag's.
    pub fn check_single(&self, allowed: Option<&str>) -> Result<()> {
        let level = self.level.as_ref().map(|range| (Axis::of_wholes(range), "--level".into()));
        let mut ranges = self.stats().into_values().chain(level).filter(|(axis, _)| axis.len() > 1);
        match ranges.find(|(_, flag)| Some(flag.as_str()) != allowed) {
            Some((_, flag)) => {
                bail!(
                    "{flag} takes a range only where bosses are swept, as in `sweep bosses`; give one value"
                )
            }
            None => Ok(()),
        }
    }

    /// The game has the lowest value of each range.
    pub fn lay_over(&self, mut game: Game, file: &mut GameFile, run: &mut Run) -> Result<Game> {
        let rows = match &self.levels {
            Some(path) => run.read(path, |path, notes| read_levels(path, &file.overrides, notes)).map(Some),
            None => file.levels(),
        };
        run.tell_notes(&mut file.notes);
        if let Some(rows) = rows? {
            game = game.with_levels(rows)?;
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
