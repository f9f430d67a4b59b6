//! `loadouts`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::GameOptions;
use crate::request::session::Session;

pub struct Loadouts {
    game: GameOptions,
}

impl Options for Loadouts {
    fn read(form: &mut Form) -> Self {
        Self { game: Options::read(form) }
    }
}

impl Question for Loadouts {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let loaded = self.game.load_alone(session)?;
        self.game.note_unused_budget("`best --by 0 --top 1000` lists the loadouts within a budget", session);
        session.write(Query::loadouts(&loaded.draft.game))?;
        Ok(Status::Passed)
    }
}
