//! `fight`.

use super::{Question, Status};
use crate::error::Result;
use crate::game::Bosses;
use crate::query::Query;
use crate::request::form::{Form, Options, text};
use crate::request::load::Loaded;
use crate::request::options::{GameOptions, OneBoss};
use crate::request::session::Session;
use crate::search::Loadout;
use std::sync::Arc;

pub struct Fight {
    loadout: Option<String>,
    boss: OneBoss,
    game: GameOptions,
}

impl Options for Fight {
    fn read(form: &mut Form) -> Self {
        let help = "Judge this one loadout, written like 'Dagger | Leather'";
        Self {
            loadout: form.flag("loadout", "ITEMS", help).one(text),
            boss: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for Fight {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, boss, loadout) = self.load(session)?;
        let solver = loaded.solver()?;
        match &loadout {
            Some(loadout) => session.write_solved(solver, Query::fight(solver, &boss, loadout))?,
            None => session.write_solved(solver, Query::bosses(solver, &boss))?,
        }
        Ok(Status::Passed)
    }
}

impl Fight {
    /// The game, the boss, and the loadout to judge, if any.
    pub fn load(&self, session: &mut Session) -> Result<(Arc<Loaded>, Bosses, Option<Loadout>)> {
        let (loaded, boss) = self.boss.load(&self.game, session)?;
        let solver = loaded.solver()?;
        let loadout = self.loadout.as_ref().map(|text| solver.legal_loadout(text, &boss, "--loadout"));
        let loadout = session.telling(solver, loadout.transpose())?;
        Ok((loaded, boss, loadout))
    }
}
