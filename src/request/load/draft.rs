//! A game that waits for its roster, since a patch may name an item or a boss.

use crate::error::{Message, Note, Result, flag, message};
use crate::game::{Bosses, Game, Patch, Roster};
use crate::input::{GameFile, Input};
use crate::request::form::{Form, Options};
use crate::request::session::Session;
use crate::words::{counted, listed};

/// Sheets to read in place of those that the game file names.
#[derive(Clone, Default, PartialEq)]
pub struct FightSheets {
    pub roster: Option<Input>,
    pub encounters: Option<Input>,
}

impl Options for FightSheets {
    fn read(form: &mut Form) -> Self {
        Self {
            roster: form.flag("bosses", "FILE", "A roster: a sheet with a name, hp and the stats that are read").input(),
            encounters: form.flag("encounters", "FILE", "A sheet with name and foes, like 'Bat | Bat > Orc', whose rows stand in for the roster's").input(),
        }
    }
}

pub struct Draft {
    /// With every flag laid over it but `--set` and `--patch`.
    pub game: Game,
    pub file: GameFile,
    pub patch: Patch,
    /// The player's stats that flags set, each with its flag.
    pub player_flags: Vec<(String, Message)>,
}

impl Draft {
    /// The roster or its encounters, from `sheets` or else the game file's. One that is not wanted is read only for the patch's names.
    pub fn read_roster(
        &mut self,
        sheets: &FightSheets,
        is_wanted: bool,
        session: &mut Session,
    ) -> Result<Option<Roster>> {
        if !is_wanted && self.patch.is_empty() {
            return Ok(None);
        }
        for path in sheets.roster.iter().chain(&sheets.encounters).filter_map(Input::path) {
            session.will_read(path);
        }
        let roster = self.file.read_fights(sheets.roster.as_ref(), sheets.encounters.as_ref());
        session.tell_notes(&mut self.file.notes);
        roster
    }

    /// Patches the game, and returns the patched roster if it is wanted.
    pub fn apply_patch(
        &mut self,
        mut roster: Option<Roster>,
        is_wanted: bool,
        session: &mut Session,
    ) -> Result<Option<Roster>> {
        let applied = self.patch.apply_to(&mut self.game, roster.as_mut())?;
        if !applied.unread.is_empty() {
            let places = listed(&applied.unread, 5);
            session.tell(Note::remark(message!("no rule reads the stat that is changed by {places}")));
        }
        if applied.changes_bosses && !is_wanted {
            session.tell(Note::remark(
                "the roster is not fought here, so the changes to its bosses play no part",
            ));
        }
        for stat in applied.player_stats {
            self.player_flags.retain(|(flagged, _)| *flagged != stat);
            self.player_flags.push((stat.clone(), format!("player.{stat}").into()));
        }
        Ok(roster.filter(|_| is_wanted))
    }

    /// Reads the roster, and patches both it and the game.
    pub fn finish(
        &mut self,
        sheets: &FightSheets,
        is_wanted: bool,
        session: &mut Session,
    ) -> Result<Option<Roster>> {
        let roster = self.read_roster(sheets, is_wanted, session)?;
        roster.iter().try_for_each(|roster| self.game.check_roster(roster))?;
        self.apply_patch(roster, is_wanted, session)
    }

    /// A roster's own columns beat even the flags, which the user may not expect.
    pub fn warn_of_player_columns(&self, bosses: &Bosses, session: &mut Session) {
        for (stat, setter) in &self.player_flags {
            let value = self.game.player.get(stat);
            let named = bosses.enemies().iter().zip(bosses.distinct_names());
            let is_swept = bosses.player_axis(stat).is_some();
            let mut overriding = named
                .filter(|(enemy, _)| enemy.player.given(stat).is_some_and(|own| is_swept || own != value));
            let Some((enemy, name)) = overriding.next() else { continue };
            let first = enemy.made_of.last().unwrap_or(&name);
            let bosses = counted(1 + overriding.count(), "boss");
            session.tell(Note::warning(
                message!("the roster's own player column overrides ")
                    + setter.clone()
                    + message!(" for {bosses}; to change it for one, add ")
                    + flag("set", format!("{first}.player_{stat}={value}")),
            ));
        }
    }
}
