//! The flags that name one boss, or many.

use super::game_flags::GameFlags;
use super::rule_flags::split_stat;
use super::run::Run;
use crate::error::{Result, bail, error};
use crate::game::{ARMOR, Axis, Bosses, DAMAGE, Enemy, Grid, HP, Range, Roster, Stat, checked_boss_hp};
use crate::input::{GameFile, parse_axis, parse_boss_hp_range, parse_whole, read_boss, read_roster};
use crate::words::{closest, counted, position_of, quoted, suggestion};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The roster from `--bosses`, or else the game file's.
fn load_roster(path: Option<&Path>, file: &mut GameFile, run: &mut Run) -> Result<Option<Roster>> {
    let roster = match path {
        Some(path) => run.read(path, |path, notes| read_roster(path, &file.overrides, notes)).map(Some),
        None => file.roster(),
    };
    run.tell_notes(&mut file.notes);
    roster
}

/// A roster's own levels beat even the flags, which the user may not expect.
fn warn_of_levels(roster: &Roster, game: &GameFlags, run: &Run) {
    for (stat, _, flag) in game.player_flags() {
        let own = roster.enemies.iter().filter(|enemy| enemy.player.given(stat).is_some()).count();
        if own > 0 {
            run.tell(format_args!(
                "warning: the roster's own player column overrides {flag} for {}",
                counted(own, "boss")
            ));
        }
    }
}

/// It is harmless, but the user expects it to change something.
fn warn_of_unread<'a>(names: impl Iterator<Item = &'a String>, file: &GameFile, run: &Run) {
    let vocabulary = &file.overrides.vocabulary;
    for name in
        names.filter(|name| !vocabulary.boss.contains(*name) && vocabulary.stage.as_ref() != Some(name))
    {
        run.tell(format_args!(
            "note: no rule reads the boss's {name}, so --boss-stat {name} changes nothing"
        ));
    }
}

fn parse_boss_stat<T>(text: &str, parse: fn(&str) -> Result<T>) -> Result<(String, T)> {
    match split_stat(text, "agi=3")? {
        (name, _) if name == HP => bail!("hp has a flag of its own; use --hp"),
        (name, value) => Ok((name, parse(value)?)),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Bosses (a RANGE is 7, 1..200, 10..200:10, or a comma list of those)")]
pub struct ManyBosses {
    /// The bosses' hp [default: 1..150]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_boss_hp_range)]
    hp: Option<Range>,
    /// The bosses' damage [default: 1..12]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_axis)]
    damage: Option<Axis>,
    /// The bosses' armor [default: 0..5]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_axis)]
    armor: Option<Axis>,
    /// Any other stat of the bosses, like agi=1..5 or evasion=0,0.1; repeat for more
    #[arg(long, value_name = "STAT=RANGE", value_parser = |text: &str| parse_boss_stat(text, parse_axis))]
    boss_stat: Vec<(String, Axis)>,
    /// A roster: a sheet with a name, hp and the stats that are read
    #[arg(long, value_name = "FILE")]
    bosses: Option<PathBuf>,
    /// Only this boss of the roster
    #[arg(long, value_name = "NAME")]
    boss: Option<String>,
}

impl ManyBosses {
    fn has_ranges(&self) -> bool {
        self.hp.is_some() || self.damage.is_some() || self.armor.is_some() || !self.boss_stat.is_empty()
    }

    /// Whether the flags choose the bosses, in place of the game file.
    pub fn is_given(&self) -> bool {
        self.has_ranges() || self.bosses.is_some()
    }

    /// `None` if neither the flags nor the file give a range.
    pub fn grid(&self, file: &GameFile) -> Option<Grid> {
        let mut grid = file.grid().or_else(|| self.has_ranges().then(Grid::default))?;
        grid.hp = self.hp.clone().unwrap_or(grid.hp);
        for (name, axis) in [(DAMAGE, &self.damage), (ARMOR, &self.armor)] {
            grid.stats.extend(axis.clone().map(|axis| (name.into(), axis)));
        }
        grid.stats.extend(self.boss_stat.iter().cloned());
        Some(grid)
    }

    pub fn roster(&self, game: &GameFlags, file: &mut GameFile, run: &mut Run) -> Result<Option<Roster>> {
        let mut roster = load_roster(self.bosses.as_deref(), file, run)?;
        game.sheets.check_used(run)?;
        if let Some(name) = &self.boss {
            roster = Some(find_boss(roster, name, run)?);
        }
        roster.iter().for_each(|roster| warn_of_levels(roster, game, run));
        Ok(roster)
    }

    /// Ranges given as flags beat the game file's roster.
    pub fn load(&self, game: &GameFlags, file: &mut GameFile, run: &mut Run) -> Result<Bosses> {
        if self.has_ranges() && (self.bosses.is_some() || self.boss.is_some()) {
            bail!(
                "--bosses and --boss cannot go with --hp, --damage, --armor or --boss-stat; give a roster or ranges, not both"
            );
        }
        let roster = if self.has_ranges() { None } else { self.roster(game, file, run)? };
        game.sheets.check_used(run)?;
        warn_of_unread(self.boss_stat.iter().map(|(name, _)| name), file, run);
        Ok(Bosses { grid: self.grid(file).unwrap_or_default(), roster, player_hp: game.player_hp.clone() })
    }
}

/// `Name #2` is the second boss of that name.
fn find_boss(roster: Option<Roster>, name: &str, run: &Run) -> Result<Roster> {
    let Roster { enemies: roster, columns } = roster.ok_or_else(|| {
        error!(
            "--boss picks from a roster, and there is none; add --bosses FILE, or a game file that names one"
        )
    })?;
    let names = roster.iter().map(|row| row.name.as_str());
    let only = |enemy: &Enemy| Roster { enemies: vec![enemy.clone()], columns: columns.clone() };
    let numbered = || {
        let (name, number) = name.rsplit_once(" #")?;
        let first = &roster[position_of(name, names.clone())?];
        roster.iter().filter(|row| row.name == first.name).nth(number.parse::<usize>().ok()?.checked_sub(1)?)
    };
    let Some(row) = position_of(name, names.clone()).map(|index| &roster[index]) else {
        return numbered().map(only).ok_or_else(|| {
            error!("--boss: the roster has no {}; {}", quoted(name), suggestion(name, names.clone()))
        });
    };
    if names.filter(|other| *other == row.name).count() > 1 {
        let second = quoted(&format!("{} #2", row.name));
        run.tell(format_args!(
            "warning: several bosses are called {}; this is the first, and {second} picks the second",
            quoted(&row.name)
        ));
    }
    Ok(only(row))
}

#[derive(clap::Args)]
pub struct OneBoss {
    /// A boss as "Hit Points: 100", "Damage: 8" and "Armor: 2" lines, or - for standard input
    #[arg(conflicts_with_all = ["boss", "bosses"])]
    file: Option<PathBuf>,
    /// The boss's hp; it beats the file's or the roster's, as do the other stats' flags
    #[arg(long, help_heading = "Boss", value_name = "N", allow_hyphen_values = true, value_parser = |text: &str| checked_boss_hp(parse_whole(text)?))]
    hp: Option<i64>,
    /// The boss's damage
    #[arg(long, help_heading = "Boss", value_name = "N", allow_hyphen_values = true)]
    damage: Option<Stat>,
    /// The boss's armor
    #[arg(long, help_heading = "Boss", value_name = "N", allow_hyphen_values = true)]
    armor: Option<Stat>,
    /// Any other stat of the boss, like agi=3 or weapon=2d6; repeat for more
    #[arg(long, help_heading = "Boss", value_name = "STAT=VALUE", value_parser = |text: &str| parse_boss_stat(text, str::parse::<Stat>))]
    boss_stat: Vec<(String, Stat)>,
    /// A boss of the roster, by name
    #[arg(long, help_heading = "Boss", value_name = "NAME")]
    boss: Option<String>,
    /// The roster, if the game file names none
    #[arg(long, help_heading = "Boss", value_name = "FILE", requires = "boss")]
    bosses: Option<PathBuf>,
}

impl OneBoss {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.boss.is_some() || self.hp.is_some() || self.stats().next().is_some()
    }

    fn stats(&self) -> impl Iterator<Item = (&str, &Stat)> {
        let classic = [(DAMAGE, &self.damage), (ARMOR, &self.armor)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.as_ref()?)));
        classic.chain(self.boss_stat.iter().map(|(name, value)| (name.as_str(), value)))
    }

    /// A named stat that was left out comes from the game file, if its `[bosses]` has just one value for it.
    fn complete(&self, enemy: &mut Enemy, file: &GameFile) -> Result<()> {
        let (grid, mut flags, mut slip) = (file.grid().unwrap_or_default(), Vec::new(), String::new());
        if self.file.is_none() && self.hp.is_none() {
            flags.push("--hp N".to_string());
        }
        for name in file.overrides.vocabulary.boss.iter().sorted_by_key(|name| *name != DAMAGE) {
            if enemy.stats.given(name).is_some() {
                continue;
            }
            let is_counter = file.overrides.vocabulary.boss_counters.contains(name);
            if [DAMAGE, ARMOR].contains(&name.as_str()) && !is_counter {
                flags.push(format!("--{name} N"));
            } else if let Some(axis) = grid.stats.get(name).filter(|axis| axis.len() == 1) {
                enemy.stats.set(name.as_str(), axis.value(0));
            } else if !is_counter {
                flags.push(format!("--boss-stat {name}=N"));
                let given = enemy.stats.iter().map(|(given, _)| given);
                if let Some(meant) = closest(name, given.chain([DAMAGE, ARMOR])) {
                    slip = format!(
                        "; if a formula's {} is a slip for {}, mend that",
                        quoted(name),
                        quoted(meant)
                    );
                }
            }
        }
        if !flags.is_empty() {
            let flags = flags.join(" ");
            bail!(
                "the boss is missing a stat; add {flags}, or give a boss file (- for standard input) or --boss NAME{slip}"
            );
        }
        Ok(())
    }

    /// A roster of one, whose name is empty unless it came from a roster.
    pub fn load(&self, game: &GameFlags, file: &mut GameFile, run: &mut Run) -> Result<Bosses> {
        let mut roster = match (&self.file, &self.boss) {
            (Some(path), _) if path.extension().is_none() && path != Path::new("-") && !path.exists() => {
                bail!(
                    "there is no file {}; check the path, or use --boss to pick from the roster",
                    path.display()
                )
            }
            (Some(path), _) => {
                Roster::of(vec![run.read(path, |path, notes| read_boss(path, &file.overrides, notes))?])
            }
            (_, Some(name)) => find_boss(load_roster(self.bosses.as_deref(), file, run)?, name, run)?,
            _ => Roster::of(vec![Enemy::new("", 1)?]),
        };
        game.sheets.check_used(run)?;
        let enemy = &mut roster.enemies[0];
        enemy.hp = self.hp.unwrap_or(enemy.hp);
        self.stats().for_each(|(name, value)| enemy.stats.set(name, value.clone()));
        if self.boss.is_none() {
            self.complete(enemy, file)?;
        }
        warn_of_unread(self.boss_stat.iter().map(|(name, _)| name), file, run);
        warn_of_levels(&roster, game, run);
        Ok(Bosses::of_roster(roster))
    }
}
