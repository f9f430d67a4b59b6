//! The flags that name one boss, or many.

use crate::cli::flags::draft::Draft;
use crate::cli::flags::game::GameFlags;
use crate::cli::flags::rule::split_stat;
use crate::cli::run::Run;
use crate::error::{Result, bail};
use crate::game::{
    ARMOR, Axis, Bosses, DAMAGE, Enemy, Grid, HP, Range, Roster, Stat, Variation, checked_boss_hp,
};
use crate::input::{FightSheets, GameFile, parse_axis, parse_boss_hp_range, parse_whole, read_boss};
use crate::words::{closest, quoted};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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
    /// A sheet with name and foes, like 'Bat | Bat > Orc', whose rows stand in for the roster's
    #[arg(long, value_name = "FILE")]
    encounters: Option<PathBuf>,
    /// Only this boss, encounter or list of foes; repeat for more. Ranges then sweep a boss's stats, and it keeps the rest
    #[arg(long, value_name = "NAME")]
    boss: Vec<String>,
}

impl ManyBosses {
    pub fn has_ranges(&self) -> bool {
        self.hp.is_some() || self.damage.is_some() || self.armor.is_some() || !self.boss_stat.is_empty()
    }

    /// Whether the flags choose the bosses, in place of the game file.
    pub fn is_given(&self) -> bool {
        self.has_ranges() || self.bosses.is_some()
    }

    fn sheets(&self) -> FightSheets<'_> {
        FightSheets { roster: self.bosses.as_deref(), encounters: self.encounters.as_deref() }
    }

    fn axes(&self) -> BTreeMap<String, Axis> {
        let classic = [(DAMAGE, &self.damage), (ARMOR, &self.armor)];
        let classic = classic.into_iter().filter_map(|(name, axis)| Some((name.into(), axis.clone()?)));
        classic.chain(self.boss_stat.iter().cloned()).collect()
    }

    /// `None` if neither the flags nor the file give a range.
    pub fn grid(&self, file: &GameFile) -> Option<Grid> {
        let mut grid = file.grid().or_else(|| self.has_ranges().then(Grid::default))?;
        grid.hp = self.hp.clone().unwrap_or(grid.hp);
        grid.stats.extend(self.axes());
        Some(grid)
    }

    /// Patches the draft, and returns the roster's chosen bosses whatever ranges there are.
    pub fn roster(&self, flags: &GameFlags, draft: &mut Draft, run: &mut Run) -> Result<Bosses> {
        let roster = draft.finish(self.sheets(), true, run)?;
        flags.sheets.check_used(run)?;
        let bosses = choose(roster, &self.boss, run)?;
        draft.warn_of_player_columns(&bosses, run);
        Ok(bosses)
    }

    /// Patches the draft, and returns its bosses.
    pub fn load(&self, flags: &GameFlags, draft: &mut Draft, run: &mut Run) -> Result<Bosses> {
        let roster = self.read_roster(draft, run)?;
        self.patched(roster, flags, draft, run)
    }

    /// As [`Self::load`], with the bosses before the patch first.
    pub fn load_before_and_after(
        &self,
        flags: &GameFlags,
        draft: &mut Draft,
        run: &mut Run,
    ) -> Result<[Bosses; 2]> {
        let roster = self.read_roster(draft, run)?;
        let before = self.swept(roster.clone().filter(|_| self.wants_roster()), flags, &draft.file, run)?;
        Ok([before, self.patched(roster, flags, draft, run)?])
    }

    /// Ranges beat the game file's roster, unless they are for some of its bosses.
    fn wants_roster(&self) -> bool {
        !self.has_ranges() || !self.boss.is_empty()
    }

    /// The whole roster before any patch, if it is wanted or a patch may name its bosses.
    pub fn read_roster(&self, draft: &mut Draft, run: &mut Run) -> Result<Option<Roster>> {
        if self.bosses.is_some() && !self.wants_roster() {
            bail!(
                "--bosses cannot go with --hp, --damage, --armor or --boss-stat alone; add --boss NAME to sweep that boss's stats, or give a roster or ranges, not both"
            );
        }
        if self.encounters.is_some() && !self.wants_roster() {
            bail!(
                "--encounters cannot go with --hp, --damage, --armor or --boss-stat, since an encounter has no stats of its own; drop them, and change a foe with --set"
            );
        }
        draft.read_roster(self.sheets(), self.wants_roster(), run)
    }

    fn patched(
        &self,
        roster: Option<Roster>,
        flags: &GameFlags,
        draft: &mut Draft,
        run: &Run,
    ) -> Result<Bosses> {
        let roster = draft.apply_patch(roster, self.wants_roster(), run)?;
        flags.sheets.check_used(run)?;
        let bosses = self.swept(roster, flags, &draft.file, run)?;
        draft.warn_of_player_columns(&bosses, run);
        warn_of_unread(self.boss_stat.iter().map(|(name, _)| name), &draft.file, run);
        Ok(bosses)
    }

    fn swept(&self, roster: Option<Roster>, flags: &GameFlags, file: &GameFile, run: &Run) -> Result<Bosses> {
        let variation = Variation { hp: self.hp.clone(), stats: self.axes() };
        let grid = self.grid(file).unwrap_or_default();
        Ok(flags.player.sweep(Bosses { grid, variation, ..choose(roster, &self.boss, run)? }))
    }
}

/// The roster's bosses with these names, in its order and then any lists of foes; all of them if there are no names.
fn choose(roster: Option<Roster>, names: &[String], run: &Run) -> Result<Bosses> {
    let mut bosses = Bosses { roster, ..Bosses::default() };
    if names.is_empty() {
        return Ok(bosses);
    }
    let Some(roster) = &mut bosses.roster else {
        bail!(
            "--boss picks from a roster, and there is none; add --bosses FILE, or a game file that names one"
        );
    };
    let places: Vec<_> =
        names.iter().map(|name| roster.pick(name)).try_collect().map_err(|error| error.at("--boss"))?;
    for name in names {
        if let [first, second, ..] = roster.called(name)[..] {
            run.tell(format_args!(
                "warning: several bosses are called {}; this is the first, and {} picks the second",
                quoted(&roster.enemies[first].name),
                quoted(&roster.distinct_names()[second])
            ));
        }
    }
    bosses.keep(&places.into_iter().sorted().dedup().collect_vec());
    Ok(bosses)
}

#[derive(clap::Args)]
pub struct OneBoss {
    /// A boss as "Hit Points: 100", "Damage: 8" and "Armor: 2" lines, or - for standard input
    #[arg(conflicts_with_all = ["boss", "bosses", "encounters"])]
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
    /// A boss of the roster or an encounter, by name, or a list of foes like 'Bat | Bat > Orc'
    #[arg(long, help_heading = "Boss", value_name = "NAME")]
    boss: Option<String>,
    /// The roster, if the game file names none
    #[arg(long, help_heading = "Boss", value_name = "FILE", requires = "boss")]
    bosses: Option<PathBuf>,
    /// The sheet of encounters, if the game file names none
    #[arg(long, help_heading = "Boss", value_name = "FILE", requires = "boss")]
    encounters: Option<PathBuf>,
}

impl OneBoss {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.boss.is_some() || self.hp.is_some() || self.stats().next().is_some()
    }

    fn sheets(&self) -> FightSheets<'_> {
        FightSheets { roster: self.bosses.as_deref(), encounters: self.encounters.as_deref() }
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

    /// Patches the draft, and returns a roster of one, whose name is empty unless it came from a roster.
    pub fn load(&self, flags: &GameFlags, draft: &mut Draft, run: &mut Run) -> Result<Bosses> {
        let roster = draft.finish(self.sheets(), self.boss.is_some(), run)?;
        let mut bosses = match (&self.file, &self.boss) {
            (Some(path), _) if path.extension().is_none() && path != Path::new("-") && !path.exists() => {
                bail!(
                    "there is no file {}; check the path, or use --boss to pick from the roster",
                    path.display()
                )
            }
            (Some(path), _) => {
                Bosses::roster([run.read(path, |path, notes| read_boss(path, &draft.file.overrides, notes))?])
            }
            (_, Some(_)) => choose(roster, self.boss.as_slice(), run)?,
            _ => Bosses::roster([Enemy::new("", 1)?]),
        };
        flags.sheets.check_used(run)?;
        for enemy in bosses.roster.iter_mut().flat_map(|roster| &mut roster.enemies) {
            if self.hp.is_some() || self.stats().next().is_some() {
                enemy.check_is_lone()?;
            }
            enemy.hp = self.hp.unwrap_or(enemy.hp);
            self.stats().for_each(|(name, value)| enemy.stats.set(name, value.clone()));
            if self.boss.is_none() {
                self.complete(enemy, &draft.file)?;
            }
        }
        warn_of_unread(self.boss_stat.iter().map(|(name, _)| name), &draft.file, run);
        draft.warn_of_player_columns(&bosses, run);
        Ok(bosses)
    }
}
