//! `check`.

use super::{Question, Status};
use crate::analysis::{Flaw, FlawCounts};
use crate::error::{Note, Result};
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses, read_shard};
use crate::request::session::Session;
use crate::run::Shard;
use std::sync::Arc;

const DENIED: [Flaw; 2] = [Flaw::Unwinnable, Flaw::Unaffordable];

pub struct Check {
    denied: Vec<Flaw>,
    sought: Vec<Flaw>,
    shard: Shard,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for Check {
    fn read(form: &mut Form) -> Self {
        let kinds = Flaw::ALL.map(Flaw::name);
        let help = "The kinds of finding that fail the check [default: unwinnable,unaffordable]";
        let deny = form.flag("deny", "KIND,...", help).choices(kinds.into_iter().chain(["none"]));
        let help = "Look only for these kinds, and for those that are denied by name; judging items takes the longest";
        let only = form.flag("only", "KIND,...", help).choices(kinds);
        let flaws = |is_kept: &dyn Fn(&str) -> bool| {
            Flaw::ALL.into_iter().filter(|flaw| is_kept(flaw.name())).collect()
        };
        Self {
            denied: if deny.is_empty() { DENIED.into() } else { flaws(&|kind| deny.contains(&kind)) },
            sought: flaws(&|kind| only.is_empty() || only.contains(&kind) || deny.contains(&kind)),
            shard: read_shard(form),
            bosses: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for Check {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        let (game, denied) = (&loaded.draft.game, &self.denied);
        if game.rules.budget.is_none() && self.sought.contains(&Flaw::Unaffordable) {
            session
                .tell(Note::remark("the game has no budget, so no boss is unaffordable; --budget gives one"));
        }
        let (solver, counts) = (loaded.solver()?, Arc::<FlawCounts>::default());
        let query = Query::counted_check(solver, &bosses, self.sought.clone(), counts.clone());
        match session.write_solved(solver, query.shard(self.shard)) {
            // A reader that left early must not hide a finding from CI.
            Err(error) if !error.is_closed_pipe() => return Err(error),
            _ => {}
        }
        session.tell(Note::summary(counts.summary(denied)));
        Ok(Status::failed_if(counts.fails(denied)))
    }
}
