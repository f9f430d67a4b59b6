//! The options that name many bosses.

use super::game::GameOptions;
use super::values::split_stat;
use crate::error::{Note, Result, bail, message};
use crate::game::{ARMOR, Axis, Bosses, DAMAGE, Grid, HP, Range, Roster, Variation};
use crate::input::{GameFile, parse_axis, parse_boss_hp_range};
use crate::request::form::{Form, Options, text};
use crate::request::load::{Draft, FightSheets, Loaded};
use crate::request::session::Session;
use crate::words::quoted;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::sync::Arc;

/// It is harmless, but the user expects it to change something.
pub fn warn_of_unread<'a>(names: impl Iterator<Item = &'a String>, file: &GameFile, session: &mut Session) {
    let vocabulary = &file.overrides.vocabulary;
    for name in
        names.filter(|name| !vocabulary.boss.contains(*name) && vocabulary.stage.as_ref() != Some(name))
    {
        session.tell(Note::remark(message!(
            "no rule reads the boss's {name}, so --boss-stat {name} changes nothing"
        )));
    }
}

pub fn parse_boss_stat<T>(text: &str, parse: fn(&str) -> Result<T>) -> Result<(String, T)> {
    match split_stat(text, "agi=3")? {
        (name, _) if name == HP => bail!("hp has a flag of its own; use --hp"),
        (name, value) => Ok((name, parse(value)?)),
    }
}

pub struct ManyBosses {
    hp: Option<Range>,
    damage: Option<Axis>,
    armor: Option<Axis>,
    boss_stat: Vec<(String, Axis)>,
    sheets: FightSheets,
    boss: Vec<String>,
}

impl Options for ManyBosses {
    fn read(form: &mut Form) -> Self {
        form.heading("Bosses (a RANGE is 7, 1..200, 10..200:10, or a comma list of those)");
        Self {
            hp: form.flag("hp", "RANGE", "The bosses' hp [default: 1..150]").one(parse_boss_hp_range),
            damage: form.flag("damage", "RANGE", "The bosses' damage [default: 1..12]").one(parse_axis),
            armor: form.flag("armor", "RANGE", "The bosses' armor [default: 0..5]").one(parse_axis),
            boss_stat: form.flag("boss-stat", "STAT=RANGE", "Any other stat of the bosses, like agi=1..5 or evasion=0,0.1; repeat for more").each(|text| parse_boss_stat(text, parse_axis)),
            sheets: Options::read(form),
            boss: form.flag("boss", "NAME", "Only this boss, encounter or list of foes; repeat for more. Ranges then sweep a boss's stats, and it keeps the rest").each(text),
        }
    }
}

impl ManyBosses {
    pub fn has_ranges(&self) -> bool {
        self.hp.is_some() || self.damage.is_some() || self.armor.is_some() || !self.boss_stat.is_empty()
    }

    /// Whether the flags choose the bosses, in place of the game file.
    pub fn is_given(&self) -> bool {
        self.has_ranges() || self.sheets.roster.is_some()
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
    pub fn roster(&self, options: &GameOptions, draft: &mut Draft, session: &mut Session) -> Result<Bosses> {
        let roster = draft.finish(&self.sheets, true, session)?;
        options.sheets.check_used(&draft.game, session)?;
        let bosses = choose(roster, &self.boss, session)?;
        draft.warn_of_player_columns(&bosses, session);
        Ok(bosses)
    }

    pub fn load(&self, options: &GameOptions, session: &mut Session) -> Result<(Arc<Loaded>, Bosses)> {
        self.check_sheets()?;
        let loaded = options.load(&self.sheets, self.wants_roster(), session)?;
        let bosses = self.chosen(loaded.roster.clone(), options, &loaded.draft, session)?;
        Ok((loaded, bosses))
    }

    /// Patches the draft, and returns its bosses.
    pub fn finish(&self, options: &GameOptions, draft: &mut Draft, session: &mut Session) -> Result<Bosses> {
        let roster = self.read_roster(draft, session)?;
        self.patched(roster, options, draft, session)
    }

    /// As [`Self::finish`], with the bosses before the patch first.
    pub fn before_and_after(
        &self,
        options: &GameOptions,
        draft: &mut Draft,
        session: &mut Session,
    ) -> Result<[Bosses; 2]> {
        let roster = self.read_roster(draft, session)?;
        let before =
            self.swept(roster.clone().filter(|_| self.wants_roster()), options, &draft.file, session)?;
        Ok([before, self.patched(roster, options, draft, session)?])
    }

    /// Ranges beat the game file's roster, unless they are for some of its bosses.
    fn wants_roster(&self) -> bool {
        !self.has_ranges() || !self.boss.is_empty()
    }

    /// The whole roster before any patch, if it is wanted or a patch may name its bosses.
    pub fn read_roster(&self, draft: &mut Draft, session: &mut Session) -> Result<Option<Roster>> {
        self.check_sheets()?;
        draft.read_roster(&self.sheets, self.wants_roster(), session)
    }

    fn check_sheets(&self) -> Result<()> {
        if self.sheets.roster.is_some() && !self.wants_roster() {
            bail!(
                "--bosses cannot go with --hp, --damage, --armor or --boss-stat alone; add --boss NAME to sweep that boss's stats, or give a roster or ranges, not both"
            );
        }
        if self.sheets.encounters.is_some() && !self.wants_roster() {
            bail!(
                "--encounters cannot go with --hp, --damage, --armor or --boss-stat, since an encounter has no stats of its own; drop them, and change a foe with --set"
            );
        }
        Ok(())
    }

    /// Patches the draft and this roster, and returns the bosses.
    pub fn patched(
        &self,
        roster: Option<Roster>,
        options: &GameOptions,
        draft: &mut Draft,
        session: &mut Session,
    ) -> Result<Bosses> {
        let roster = draft.apply_patch(roster, self.wants_roster(), session)?;
        self.chosen(roster, options, draft, session)
    }

    fn chosen(
        &self,
        roster: Option<Roster>,
        options: &GameOptions,
        draft: &Draft,
        session: &mut Session,
    ) -> Result<Bosses> {
        options.sheets.check_used(&draft.game, session)?;
        let bosses = self.swept(roster, options, &draft.file, session)?;
        draft.warn_of_player_columns(&bosses, session);
        warn_of_unread(self.boss_stat.iter().map(|(name, _)| name), &draft.file, session);
        Ok(bosses)
    }

    fn swept(
        &self,
        roster: Option<Roster>,
        options: &GameOptions,
        file: &GameFile,
        session: &mut Session,
    ) -> Result<Bosses> {
        let variation = Variation { hp: self.hp.clone(), stats: self.axes() };
        let grid = self.grid(file).unwrap_or_default();
        Ok(options.player.sweep(Bosses { grid, variation, ..choose(roster, &self.boss, session)? }))
    }
}

/// The roster's bosses with these names, in its order and then any lists of foes; all of them if there are no names.
pub fn choose(roster: Option<Roster>, names: &[String], session: &mut Session) -> Result<Bosses> {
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
            session.tell(Note::warning(message!(
                "several bosses are called {}; this is the first, and {} picks the second",
                quoted(&roster.enemies[first].name),
                quoted(&roster.distinct_names()[second])
            )));
        }
    }
    bosses.keep(&places.into_iter().sorted().dedup().collect_vec());
    Ok(bosses)
}
