//! `items`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses, read_shard};
use crate::request::session::Session;
use crate::run::Shard;

pub struct Items {
    shard: Shard,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for Items {
    fn read(form: &mut Form) -> Self {
        Self { shard: read_shard(form), bosses: Options::read(form), game: Options::read(form) }
    }
}

impl Question for Items {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        self.game.note_unused_budget("`check` finds the bosses that a budget cannot afford", session);
        let solver = loaded.solver()?;
        session.write_solved(solver, Query::items(solver, &bosses).shard(self.shard))?;
        Ok(Status::Passed)
    }
}
