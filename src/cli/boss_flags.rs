//! The flags that name one boss, or many.

use super::game_flags::{GameFlags, parse_stat};
use super::run::Run;
use crate::error::{Result, bail, error};
use crate::game::{Boss, Bosses, Grid, Range, RosterRow, checked_boss_hp};
use crate::input::{GameFile, parse_boss_hp_range, parse_stat_range, parse_whole, read_boss, read_roster};
use crate::words::{counted, position_of, quoted, suggestion};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The roster from `--bosses`, or else the game file's.
fn load_roster(path: Option<&Path>, file: &mut GameFile, run: &mut Run) -> Result<Option<Vec<RosterRow>>> {
    let roster = match path {
        Some(path) => run.read(path, |path, notes| read_roster(path, &file.overrides, notes)).map(Some),
        None => file.roster(),
    };
    run.tell_notes(&mut file.notes);
    roster
}

/// A roster's own levels beat even the flags, which the user may not expect.
fn warn_of_levels(rows: &[RosterRow], game: &GameFlags, run: &Run) {
    for (stat, flag) in game.player_flags().into_iter().enumerate() {
        let own = rows
            .iter()
            .filter(|row| [row.player_hp, row.player_damage, row.player_armor][stat].is_some())
            .count();
        if let Some(flag) = flag.filter(|_| own > 0) {
            run.tell(format_args!(
                "warning: the roster's own player column overrides {flag} for {}",
                counted(own, "boss")
            ));
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Bosses (a RANGE is 7, 1..200, 10..200:10, or a comma list of those)")]
pub struct ManyBosses {
    /// The bosses' hp [default: 1..150]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_boss_hp_range)]
    hp: Option<Range>,
    /// The bosses' damage [default: 1..12]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_stat_range)]
    damage: Option<Range>,
    /// The bosses' armor [default: 0..5]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_stat_range)]
    armor: Option<Range>,
    /// A roster: a sheet with name, hp, damage and armor
    #[arg(long, value_name = "FILE")]
    bosses: Option<PathBuf>,
    /// Only this boss of the roster
    #[arg(long, value_name = "NAME")]
    boss: Option<String>,
}

impl ManyBosses {
    fn has_ranges(&self) -> bool {
        self.hp.is_some() || self.damage.is_some() || self.armor.is_some()
    }

    /// `None` if neither the flags nor the file give a range.
    pub fn grid(&self, file: &GameFile) -> Option<Grid> {
        let base = file.grid().or_else(|| self.has_ranges().then(Grid::default))?;
        let axis = |flag: &Option<Range>, base| flag.clone().unwrap_or(base);
        Some(Grid {
            hp: axis(&self.hp, base.hp),
            damage: axis(&self.damage, base.damage),
            armor: axis(&self.armor, base.armor),
        })
    }

    pub fn roster(
        &self,
        game: &GameFlags,
        file: &mut GameFile,
        run: &mut Run,
    ) -> Result<Option<Vec<RosterRow>>> {
        let mut roster = load_roster(self.bosses.as_deref(), file, run)?;
        game.sheets.check_used(run)?;
        if let Some(name) = &self.boss {
            roster = Some(vec![find_boss(roster, name, run)?]);
        }
        warn_of_levels(roster.as_deref().unwrap_or_default(), game, run);
        Ok(roster)
    }

    /// Ranges given as flags beat the game file's roster.
    pub fn load(&self, game: &GameFlags, file: &mut GameFile, run: &mut Run) -> Result<Bosses> {
        if self.has_ranges() && (self.bosses.is_some() || self.boss.is_some()) {
            bail!(
                "--bosses and --boss cannot go with --hp, --damage or --armor; give a roster or ranges, not both"
            );
        }
        let roster = if self.has_ranges() { None } else { self.roster(game, file, run)? };
        game.sheets.check_used(run)?;
        Ok(Bosses { grid: self.grid(file).unwrap_or_default(), roster, player_hp: game.player_hp.clone() })
    }
}

/// `Name #2` is the second boss of that name.
fn find_boss(roster: Option<Vec<RosterRow>>, name: &str, run: &Run) -> Result<RosterRow> {
    let roster = roster.ok_or_else(|| {
        error!(
            "--boss picks from a roster, and there is none; add --bosses FILE, or a game file that names one"
        )
    })?;
    let names = roster.iter().map(|row| row.name.as_str());
    let numbered = || {
        let (name, number) = name.rsplit_once(" #")?;
        let first = &roster[position_of(name, names.clone())?];
        roster.iter().filter(|row| row.name == first.name).nth(number.parse::<usize>().ok()?.checked_sub(1)?)
    };
    let Some(row) = position_of(name, names.clone()).map(|index| &roster[index]) else {
        return numbered().cloned().ok_or_else(|| {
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
    Ok(row.clone())
}

#[derive(clap::Args)]
pub struct OneBoss {
    /// A boss as "Hit Points: 100", "Damage: 8" and "Armor: 2" lines, or - for standard input
    #[arg(conflicts_with_all = ["boss", "bosses"])]
    file: Option<PathBuf>,
    /// The boss's hp; it beats the file's or the roster's, as do --damage and --armor
    #[arg(long, help_heading = "Boss", value_name = "N", allow_hyphen_values = true, value_parser = |text: &str| checked_boss_hp(parse_whole(text)?))]
    hp: Option<i64>,
    /// The boss's damage
    #[arg(long, help_heading = "Boss", value_name = "N", allow_hyphen_values = true, value_parser = parse_stat)]
    damage: Option<i64>,
    /// The boss's armor
    #[arg(long, help_heading = "Boss", value_name = "N", allow_hyphen_values = true, value_parser = parse_stat)]
    armor: Option<i64>,
    /// A boss of the roster, by name
    #[arg(long, help_heading = "Boss", value_name = "NAME")]
    boss: Option<String>,
    /// The roster, if the game file names none
    #[arg(long, help_heading = "Boss", value_name = "FILE", requires = "boss")]
    bosses: Option<PathBuf>,
}

impl OneBoss {
    /// The name is empty unless the boss is from a roster.
    pub fn load(&self, game: &GameFlags, file: &mut GameFile, run: &mut Run) -> Result<RosterRow> {
        let unnamed = |boss| RosterRow {
            name: String::new(),
            boss,
            player_hp: None,
            player_damage: None,
            player_armor: None,
        };
        let mut row = match (&self.file, &self.boss, self.hp, self.damage, self.armor) {
            (Some(path), ..) if path.extension().is_none() && path != Path::new("-") && !path.exists() => {
                bail!(
                    "there is no file {}; check the path, or use --boss to pick from the roster",
                    path.display()
                )
            }
            (Some(path), ..) => {
                unnamed(run.read(path, |path, notes| read_boss(path, &file.overrides, notes))?)
            }
            (_, Some(name), ..) => find_boss(load_roster(self.bosses.as_deref(), file, run)?, name, run)?,
            (.., Some(hp), Some(damage), Some(armor)) => unnamed(Boss { hp, damage, armor }),
            _ => {
                let flags = [("--hp", self.hp), ("--damage", self.damage), ("--armor", self.armor)];
                let missing = flags
                    .iter()
                    .filter(|(_, value)| value.is_none())
                    .map(|(flag, _)| format!("{flag} N"))
                    .join(" ");
                bail!(
                    "the boss is missing a stat; add {missing}, or give a boss file (- for standard input) or --boss NAME"
                );
            }
        };
        game.sheets.check_used(run)?;
        let Boss { hp, damage, armor } = row.boss;
        row.boss = Boss {
            hp: self.hp.unwrap_or(hp),
            damage: self.damage.unwrap_or(damage),
            armor: self.armor.unwrap_or(armor),
        };
        warn_of_levels(std::slice::from_ref(&row), game, run);
        Ok(row)
    }
}
