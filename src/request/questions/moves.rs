//! `moves`.

use super::{Question, Status};
use crate::error::Result;
use crate::query::Query;
use crate::request::form::{Form, Options, text};
use crate::request::options::{GameOptions, ManyBosses, read_shard};
use crate::request::session::Session;
use crate::run::Shard;

pub struct Moves {
    loadout: Option<String>,
    shard: Shard,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for Moves {
    fn read(form: &mut Form) -> Self {
        let help = "The loadout of every fight [default: each boss's cheapest win, or else its best chance]";
        Self {
            loadout: form.flag("loadout", "ITEMS", help).one(text),
            shard: read_shard(form),
            bosses: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for Moves {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        let solver = loaded.solver()?;
        session
            .write_solved(solver, Query::moves(solver, &bosses, self.loadout.as_deref()).shard(self.shard))?;
        Ok(Status::Passed)
    }
}
