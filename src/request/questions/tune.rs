//! `tune`.

use super::{Question, Status};
use crate::error::{Note, Result};
use crate::game::{Decimal, HP, checked_name};
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses, share};
use crate::request::session::Session;

pub struct Tune {
    stat: String,
    share: Decimal,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for Tune {
    fn read(form: &mut Form) -> Self {
        Self {
            stat: form
                .flag("stat", "STAT", "The stat of the bosses to change [default: hp]")
                .one(checked_name)
                .unwrap_or(HP.into()),
            share: form
                .flag(
                    "share",
                    "SHARE",
                    "The most of the budget that a win may cost, like 0.8 or 80% [default: 1]",
                )
                .one(share)
                .unwrap_or(Decimal::ONE),
            bosses: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for Tune {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        self.game.player.check_single()?;
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        if self.share > Decimal::ONE {
            let (share, percent) = (self.share, self.share.percentage());
            session.tell(Note::remark(format!(
                "a share of {share} is {percent} of the budget, so wins may be unaffordable"
            )));
        }
        let solver = loaded.solver()?;
        session.write_solved(solver, Query::tune(solver, &bosses, &self.stat, self.share)?)?;
        Ok(Status::Passed)
    }
}
