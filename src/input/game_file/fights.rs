//! A game's named fights: its roster, or the encounters that stand in for the roster's rows.

use super::sheet_keys::{SheetKeys, resolve};
use super::{GameFile, schema};
use crate::error::{Error, Result, error};
use crate::game::{Enemy, Roster};
use crate::input::Input;
use crate::input::content::encounters::{EncounterRow, read_encounters};
use crate::input::content::roster::read_roster;
use crate::input::sheet::filter::{Condition, SheetKind};
use crate::input::sheet::options::SheetOptions;
use itertools::Itertools;
use std::path::Path;

/// Sheets to read in place of those that the game file names.
#[derive(Debug, Clone, Copy, Default)]
pub struct FightSheets<'a> {
    pub roster: Option<&'a Path>,
    pub encounters: Option<&'a Path>,
}

impl GameFile {
    pub(crate) fn fights(&mut self, sheets: FightSheets) -> Result<Option<Roster>> {
        let [roster, encounters] = [sheets.roster, sheets.encounters].map(|path| path.map(Input::from));
        self.read_fights(roster.as_ref(), encounters.as_ref())
    }

    /// From these sheets, or else the game file's. `None` if there is no roster.
    ///
    /// The flags' conditions choose among encounters, so must not take a foe out of one. A column that
    /// only the roster has is tested on the last foe.
    pub(crate) fn read_fights(
        &mut self,
        foes: Option<&Input>,
        encounters: Option<&Input>,
    ) -> Result<Option<Roster>> {
        let found_before = std::mem::take(&mut self.notes.found_columns);
        let rows = self.encounter_rows(encounters);
        let mut untested = self.overrides.for_kind(SheetKind::Bosses).filter;
        untested.retain(|condition| !self.notes.found_columns.contains(&condition.key()));
        self.notes.found_columns.extend(found_before);
        let Some(rows) = rows? else { return self.roster(foes, untested) };

        let Some(mut roster) = self.roster(foes, Vec::new())? else {
            return Err(error!("encounters name the bosses of a roster, and there is none; give one")
                .flags("--bosses FILE"));
        };
        roster.keep_cast();
        let made =
            |row: &EncounterRow| roster.encounter(&row.name, &row.foes).map_err(|error| error.at(&row.place));
        let mut encounters: Vec<_> = rows.iter().map(made).try_collect()?;
        if !untested.is_empty() {
            let kept = self.roster(foes, untested)?.unwrap_or_default();
            encounters.retain(|encounter| {
                last_foe(encounter, &roster).is_some_and(|foe| kept.enemies.contains(foe))
            });
        }
        if encounters.is_empty() {
            return Err(error!("no encounter ends with a boss that is kept; check the values in `where`"));
        }
        Ok(Some(Roster { enemies: encounters, ..roster }))
    }

    /// Its rows that meet `filter`, in place of the flags' conditions.
    fn roster(&mut self, path: Option<&Input>, filter: Vec<Condition>) -> Result<Option<Roster>> {
        let options = SheetOptions { filter, ..self.overrides.clone() };
        if let Some(path) = path {
            return read_roster(path, &options, &mut self.notes).map(Some);
        }
        let schema::BossKeys { file, sheet, encoding, r#where: filter, columns, .. } = &self.keys.bosses;
        let keys = SheetKeys { file, sheet, encoding, filter, columns };
        let read =
            |(path, own): (std::path::PathBuf, _)| read_roster(&path, &options.over(own), &mut self.notes);
        let roster = keys.resolve(&self.folder).and_then(|sheet| sheet.map(read).transpose());
        roster.map_err(|error| self.at_bosses(error))
    }

    /// The game file's sheet shares the roster's encoding, as it does its names.
    fn encounter_rows(&mut self, path: Option<&Input>) -> Result<Option<Vec<EncounterRow>>> {
        if let Some(path) = path {
            return read_encounters(path, &self.overrides, &mut self.notes).map(Some);
        }
        let schema::BossKeys { encounters: Some(file), encoding, .. } = &self.keys.bosses else {
            return Ok(None);
        };
        let own = SheetOptions { encoding: encoding.as_ref().map(|key| key.0), ..SheetOptions::default() };
        let rows = read_encounters(&resolve(&self.folder, file), &self.overrides.over(own), &mut self.notes);
        rows.map(Some).map_err(|error| self.at_bosses(error))
    }

    fn at_bosses(&self, error: Error) -> Error {
        error.at(format!("{}, [bosses]", self.toml.name))
    }
}

fn last_foe<'a>(encounter: &Enemy, roster: &'a Roster) -> Option<&'a Enemy> {
    let cast = roster.single_bosses();
    cast.enemies.get(*cast.called(encounter.made_of.last()?).first()?)
}
