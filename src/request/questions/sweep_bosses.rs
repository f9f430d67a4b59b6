//! `sweep bosses`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options, text};
use crate::request::options::{GameOptions, ManyBosses, read_shard};
use crate::request::session::Session;
use crate::run::Shard;

pub struct SweepBosses {
    compact: bool,
    loadout: Option<String>,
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
            loadout: form.flag("loadout", "ITEMS", "How this one loadout fares, with no search of the shop; also '(starting gear)', or '(roster)' for each boss's own").one(text),
            shard: read_shard(form),
            bosses: Options::read(form),
            game: GameOptions::read_with_axes(form),
        }
    }
}

impl Question for SweepBosses {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        let query = if self.compact { Query::compact_bosses } else { Query::bosses };
        let solver = loaded.solver()?;
        let query = query(solver, &bosses).along(self.game.axes()).shard(self.shard);
        session
            .write_solved(solver, self.loadout.iter().fold(query, |query, loadout| query.loadout(loadout)))?;
        Ok(Status::Passed)
    }
}
