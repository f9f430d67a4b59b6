//! `sweep bosses`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses, read_shard};
use crate::request::session::Session;
use crate::run::Shard;

pub struct SweepBosses {
    compact: bool,
    shard: Shard,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for SweepBosses {
    fn read(form: &mut Form) -> Self {
        Self {
            compact: form.switch(
                "compact",
                "One row for each run of hp values over which the other columns stay the same",
            ),
            shard: read_shard(form),
            bosses: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for SweepBosses {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        let query = if self.compact { Query::compact_bosses } else { Query::bosses };
        let solver = loaded.solver()?;
        session.write_solved(solver, query(solver, &bosses).shard(self.shard))?;
        Ok(Status::Passed)
    }
}
