//! A game's named fights: its roster, or the encounters that stand in for the roster's rows.

use super::GameFile;
use super::sheets::Opened;
use crate::error::{Result, error};
use crate::game::{Enemy, Roster};
use crate::input::content::encounters::parse_encounters;
use crate::input::content::roster::{Cast, parse_roster};
use crate::input::sheet::advice::Reach;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::{Condition, SheetKind};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::source::Input;

impl GameFile {
    /// From these sheets, or else the game file's. `None` if there is no roster.
    ///
    /// The flags' conditions choose among encounters, so must not take a foe out of one. A column that
    /// only the roster has is tested on the last foe.
    pub(crate) fn read_fights(
        &mut self,
        foes: Option<&Input>,
        encounters: Option<&Input>,
    ) -> Result<Option<Roster>> {
        let (encounters, mut untested) =
            (self.open_encounters(encounters)?, self.overrides.for_kind(SheetKind::Bosses).filter);
        let Some(foes) = self.open_sheet(foes, self.keys.bosses.sheet(), "bosses")? else {
            let error = error!("encounters name the bosses of a roster, and there is none; give one");
            return encounters.map_or(Ok(None), |_| Err(error.flags("--bosses FILE")));
        };
        let Some((source, options, section)) = encounters else {
            return Ok(Some(self.cast(&foes, untested)?.roster));
        };
        let mut cast = self.cast(&foes, Vec::new())?;
        cast.roster.keep_cast();

        let found_before = std::mem::take(&mut self.notes.found_columns);
        let read = parse_encounters(&source, &cast, &options, &mut self.notes);
        untested.retain(|condition| !self.notes.found_columns.contains(&condition.key()));
        self.notes.found_columns.extend(found_before);
        let (mut enemies, mut columns) = read.map_err(|error| self.at_section(error, section))?;
        if !untested.is_empty() {
            let kept = self.cast(&foes, untested)?.roster.enemies;
            enemies
                .retain(|encounter| last_foe(encounter, &cast.roster).is_some_and(|foe| kept.contains(foe)));
        }
        if enemies.is_empty() {
            return Err(error!("no encounter ends with a boss that is kept; check the values in `where`"));
        }
        columns.append(&mut cast.roster.columns);
        Ok(Some(Roster { enemies, columns, ..cast.roster }))
    }

    /// The roster's rows that meet `filter`, in place of the flags' conditions.
    fn cast(&mut self, (source, options, section): &Opened, filter: Vec<Condition>) -> Result<Cast> {
        let mut options = options.without_flagged_filter();
        options.filter.extend(filter);
        parse_roster(source, &options, &mut self.notes).map_err(|error| self.at_section(error, *section))
    }

    /// The game file's sheet shares the roster's encoding, as it does its names.
    fn open_encounters(&self, given: Option<&Input>) -> Result<Option<Opened>> {
        let (roster, none) = (self.keys.bosses.sheet(), Default::default());
        let mut keys = self.keys.bosses.encounters.as_ref().unwrap_or(&none).0.sheet();
        let Some(file) = keys.file.as_ref().filter(|_| given.is_none()) else {
            return self.open_sheet(given, keys, "bosses");
        };
        let reach = Reach::Encounters(file.0.to_string_lossy().into());
        let foes = roster.columns.as_ref().and_then(|columns| columns.get(Field::Foes.name())?.0.first());
        if let Some(header) = foes.filter(|_| !self.overrides.vocabulary.boss.contains(Field::Foes.name())) {
            let key = reach.key(&[(Field::Foes.name(), header)]);
            let error = error!(
                "`columns` is for the roster, which has no foes; take that out, and name the sheet with {key}"
            );
            return Err(self.at_section(error, Some("bosses")));
        }
        keys.encoding = if keys.encoding.is_some() { keys.encoding } else { roster.encoding };
        let opened = self.open_sheet(None, keys, "bosses")?;
        Ok(opened.map(|(source, options, section)| (source, SheetOptions { reach, ..options }, section)))
    }
}

fn last_foe<'a>(encounter: &Enemy, roster: &'a Roster) -> Option<&'a Enemy> {
    let cast = roster.single_bosses();
    cast.enemies.get(*cast.called(encounter.made_of.last()?).first()?)
}
