//! `campaign`.

use super::{Question, Status};
use crate::error::Result;
use crate::game::Bosses;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::load::FightSheets;
use crate::request::options::GameOptions;
use crate::request::session::Session;

pub struct Campaign {
    sheets: FightSheets,
    game: GameOptions,
}

impl Options for Campaign {
    fn read(form: &mut Form) -> Self {
        form.heading("Bosses");
        Self { sheets: Options::read(form), game: Options::read(form) }
    }
}

impl Question for Campaign {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        self.game.player.check_single()?;
        let loaded = self.game.load(&self.sheets, true, session)?;
        self.game.sheets.check_used(&loaded.draft.game, session)?;
        let bosses = Bosses { roster: loaded.roster.clone(), ..Bosses::default() };
        let solver = loaded.solver()?;
        session.write_solved(solver, Query::campaign(solver, &bosses))?;
        Ok(Status::Passed)
    }
}
