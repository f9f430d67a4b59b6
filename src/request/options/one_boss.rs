//! The options that name one boss.

use super::game::GameOptions;
use super::many_bosses::{choose, parse_boss_stat, warn_of_unread};
use crate::error::{Error, ErrorKind, Message, Result, bail, error, message};
use crate::game::{ARMOR, Bosses, DAMAGE, Enemy, Stat, checked_boss_hp};
use crate::input::{GameFile, Input, parse_whole, read_boss};
use crate::request::form::{Form, Options, text};
use crate::request::load::{FightSheets, Loaded};
use crate::request::session::Session;
use crate::words::{closest, quoted};
use itertools::Itertools;
use std::path::Path;
use std::sync::Arc;

pub struct OneBoss {
    file: Option<Input>,
    hp: Option<i64>,
    damage: Option<Stat>,
    armor: Option<Stat>,
    boss_stat: Vec<(String, Stat)>,
    boss: Option<String>,
    sheets: FightSheets,
}

impl Options for OneBoss {
    fn read(form: &mut Form) -> Self {
        form.heading("Boss");
        let read = Self {
            file: form.positional("file", "FILE", r#"A boss as "Hit Points: 100", "Damage: 8" and "Armor: 2" lines, or - for standard input"#).input(),
            hp: form.flag("hp", "N", "The boss's hp; it beats the file's or the roster's, as do the other stats' flags").one(|text| checked_boss_hp(parse_whole(text)?)),
            damage: form.flag("damage", "N", "The boss's damage").one(str::parse),
            armor: form.flag("armor", "N", "The boss's armor").one(str::parse),
            boss_stat: form.flag("boss-stat", "STAT=VALUE", "Any other stat of the boss, like agi=3 or weapon=2d6; repeat for more").each(|text| parse_boss_stat(text, str::parse)),
            boss: form.flag("boss", "NAME", "A boss of the roster or an encounter, by name, or a list of foes like 'Bat | Bat > Orc'").one(text),
            sheets: Options::read(form),
        };
        let has_sheet = read.sheets.roster.is_some() || read.sheets.encounters.is_some();
        if read.file.is_some() && (read.boss.is_some() || has_sheet) {
            form.refuse(error!(
                "a boss file cannot be used with --boss, --bosses or --encounters; give one or the other"
            ));
        } else if has_sheet && read.boss.is_none() {
            form.refuse(error!("this command fights one boss; pick it from the sheet with --boss NAME"));
        }
        read
    }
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
            flags.push(Message::from("--hp N"));
        }
        let vocabulary = &file.overrides.vocabulary;
        let is_classic = |name: &str| {
            [DAMAGE, ARMOR].contains(&name) && vocabulary.boss_needs().contains(&name.to_string())
        };
        for (name, axis) in &grid.stats {
            if axis.len() == 1
                && enemy.stats.given(name).is_none()
                && vocabulary.boss.contains(name)
                && !is_classic(name)
            {
                enemy.stats.set(name.as_str(), axis.value(0));
            }
        }
        for name in vocabulary.boss_needs().sorted_by_key(|name| *name != DAMAGE) {
            if enemy.stats.given(name).is_some() {
                continue;
            }
            if [DAMAGE, ARMOR].contains(&name.as_str()) {
                flags.push(Message::from(if name == DAMAGE { "--damage N" } else { "--armor N" }));
            } else {
                flags.push(message!("--boss-stat {name}=N"));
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
            let missing = message!("the boss is missing a stat; add ") + Message::from_iter(flags);
            let others = message!(", or give a boss file (- for standard input) or --boss NAME{slip}");
            return Err(Error::saying(ErrorKind::Input, missing + others));
        }
        Ok(())
    }

    fn is_of_roster(&self, options: &GameOptions) -> bool {
        self.boss.is_some() || (self.file.is_none() && options.sheets.picks_bosses())
    }

    pub fn load(&self, options: &GameOptions, session: &mut Session) -> Result<(Arc<Loaded>, Bosses)> {
        let loaded = self.load_game(options, session)?;
        let boss = self.pick(options, &loaded, session)?;
        Ok((loaded, boss))
    }

    pub fn load_game(&self, options: &GameOptions, session: &mut Session) -> Result<Arc<Loaded>> {
        options.player.check_single()?;
        options.load(&self.sheets, self.is_of_roster(options), session)
    }

    /// A roster of one, whose name is empty unless it came from a roster.
    pub fn pick(&self, options: &GameOptions, loaded: &Loaded, session: &mut Session) -> Result<Bosses> {
        let draft = &loaded.draft;
        let is_name = |path: &Path| path.extension().is_none() && path != Path::new("-") && !path.exists();
        let mut bosses = match (&self.file, &self.boss) {
            (Some(file), _) if file.path().is_some_and(is_name) => {
                bail!(
                    "there is no file {}; check the path, or use --boss to pick from the roster",
                    file.name()
                )
            }
            (Some(file), _) => Bosses::roster([
                session.read_one(file, |notes| read_boss(file, &draft.file.overrides, notes))?
            ]),
            _ if self.is_of_roster(options) => choose(loaded.roster.clone(), self.boss.as_slice(), session)?,
            _ => Bosses::roster([Enemy::new("", 1)?]),
        };
        options.sheets.check_used(&draft.game, session)?;
        if let count @ 2.. = bosses.enemies().len() {
            bail!("this command fights one boss, and --boss-where leaves {count}; pick one with --boss NAME");
        }
        for enemy in bosses.roster.iter_mut().flat_map(|roster| &mut roster.enemies) {
            if self.hp.is_some() || self.stats().next().is_some() {
                enemy.check_is_lone()?;
            }
            enemy.hp = self.hp.unwrap_or(enemy.hp);
            self.stats().for_each(|(name, value)| enemy.stats.set(name, value.clone()));
            if !self.is_of_roster(options) {
                self.complete(enemy, &draft.file)?;
            }
        }
        warn_of_unread(self.boss_stat.iter().map(|(name, _)| name), &draft.file, session);
        draft.warn_of_player_columns(&bosses, session);
        Ok(bosses)
    }
}
