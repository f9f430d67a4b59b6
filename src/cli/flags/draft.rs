//! A game that waits for its roster, since a patch may name an item or a boss.

use crate::cli::run::Run;
use crate::error::Result;
use crate::game::{Bosses, Game, Patch, Roster};
use crate::input::{FightSheets, GameFile};
use crate::words::{counted, listed, shell_word};
use std::path::Path;

pub struct Draft {
    /// With every flag laid over it but `--set` and `--patch`.
    pub game: Game,
    pub file: GameFile,
    pub patch: Patch,
    /// The player's stats that flags set, each with its flag.
    pub player_flags: Vec<(String, String)>,
}

impl Draft {
    /// The roster or its encounters, from `sheets` or else the game file's. One that is not wanted is read only for the patch's names.
    pub fn read_roster(
        &mut self,
        sheets: FightSheets,
        is_wanted: bool,
        run: &mut Run,
    ) -> Result<Option<Roster>> {
        if !is_wanted && self.patch.is_empty() {
            return Ok(None);
        }
        let roster = self.file.fights(sheets);
        run.inputs.extend(sheets.roster.into_iter().chain(sheets.encounters).map(Path::to_path_buf));
        run.tell_notes(&mut self.file.notes);
        roster
    }

    /// Patches the game, and returns the patched roster if it is wanted.
    pub fn apply_patch(
        &mut self,
        mut roster: Option<Roster>,
        is_wanted: bool,
        run: &Run,
    ) -> Result<Option<Roster>> {
        let applied = self.patch.apply_to(&mut self.game, roster.as_mut())?;
        if !applied.unread.is_empty() {
            let places = listed(&applied.unread, 5);
            run.tell(format_args!("note: no rule reads the stat that is changed by {places}"));
        }
        if applied.changes_bosses && !is_wanted {
            run.tell("note: the roster is not fought here, so the changes to its bosses play no part");
        }
        for stat in applied.player_stats {
            self.player_flags.retain(|(flagged, _)| *flagged != stat);
            self.player_flags.push((stat.clone(), format!("player.{stat}")));
        }
        Ok(roster.filter(|_| is_wanted))
    }

    /// Reads the roster, and patches both it and the game.
    pub fn finish(&mut self, sheets: FightSheets, is_wanted: bool, run: &mut Run) -> Result<Option<Roster>> {
        let roster = self.read_roster(sheets, is_wanted, run)?;
        self.apply_patch(roster, is_wanted, run)
    }

    /// A roster's own columns beat even the flags, which the user may not expect.
    pub fn warn_of_player_columns(&self, bosses: &Bosses, run: &Run) {
        for (stat, flag) in &self.player_flags {
            let value = self.game.player.get(stat);
            let named = bosses.enemies().iter().zip(bosses.distinct_names());
            let is_swept = bosses.player_axis(stat).is_some();
            let mut overriding = named
                .filter(|(enemy, _)| enemy.player.given(stat).is_some_and(|own| is_swept || own != value));
            let Some((enemy, name)) = overriding.next() else { continue };
            let first = enemy.made_of.last().unwrap_or(&name);
            run.tell(format_args!(
                "warning: the roster's own player column overrides {flag} for {}; to change it for one, add --set {}",
                counted(1 + overriding.count(), "boss"),
                shell_word(&format!("{first}.player_{stat}={value}"))
            ));
        }
    }
}
