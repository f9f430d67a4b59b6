//! `frontier`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, OneBoss};
use crate::request::session::Session;

pub struct Frontier {
    boss: OneBoss,
    game: GameOptions,
}

impl Options for Frontier {
    fn read(form: &mut Form) -> Self {
        Self { boss: Options::read(form), game: Options::read(form) }
    }
}

impl Question for Frontier {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, boss) = self.boss.load(&self.game, session)?;
        self.game.note_unused_budget("`best` lists the builds within a budget", session);
        let solver = loaded.solver()?;
        session.write_solved(solver, Query::frontier_of(solver, boss))?;
        Ok(Status::Passed)
    }
}
