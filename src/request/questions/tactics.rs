//! `tactics`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options, text};
use crate::request::options::{GameOptions, OneBoss};
use crate::request::session::Session;

pub struct Tactics {
    loadout: Option<String>,
    rules: bool,
    boss: OneBoss,
    game: GameOptions,
}

impl Options for Tactics {
    fn read(form: &mut Form) -> Self {
        let help =
            "The loadout, written like 'Club | 2x Herb' [default: the cheapest win, or else the best chance]";
        Self {
            loadout: form.flag("loadout", "ITEMS", help).one(text),
            rules: form.switch("rules", "Write a few rows of advice that can be played by, as for a party or a simulated fight, in place of every state"),
            boss: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for Tactics {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, boss) = self.boss.load(&self.game, session)?;
        let solver = loaded.solver()?;
        let loadout =
            self.loadout.as_ref().map(|text| solver.legal_loadout(text, &boss, "--loadout")).transpose()?;
        let query = Query::tactics_of(solver, boss, loadout);
        session.write_solved(solver, if self.rules { query.in_rules() } else { query })?;
        Ok(Status::Passed)
    }
}
