//! `tactics`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options, text};
use crate::request::options::{GameOptions, OneBoss};
use crate::request::session::Session;

pub struct Tactics {
    loadout: Option<String>,
    boss: OneBoss,
    game: GameOptions,
}

impl Options for Tactics {
    fn read(form: &mut Form) -> Self {
        let help =
            "The loadout, written like 'Club | 2x Herb' [default: the cheapest win, or else the best chance]";
        Self {
            loadout: form.flag("loadout", "ITEMS", help).one(text),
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
        session.write_solved(solver, Query::tactics_of(solver, boss, loadout))?;
        Ok(Status::Passed)
    }
}
