//! `check`.

use super::{Question, Status};
use crate::analysis::{Flaw, FlawCounts};
use crate::error::{Note, Result};
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses};
use crate::request::session::Session;
use crate::words::grouped;
use itertools::Itertools;
use std::sync::Arc;

const DENIED: [Flaw; 2] = [Flaw::Unwinnable, Flaw::Unaffordable];

pub struct Check {
    denied: Vec<Flaw>,
    sought: Vec<Flaw>,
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
        match session
            .write_solved(solver, Query::counted_check(solver, &bosses, self.sought.clone(), counts.clone()))
        {
            // A reader that left early must not hide a finding from CI.
            Err(error) if !error.is_closed_pipe() => return Err(error),
            _ => {}
        }
        let found = Flaw::ALL.into_iter().filter(|&flaw| counts.of(flaw) > 0).collect_vec();
        let has_failed = found.iter().any(|flaw| denied.contains(flaw));
        let in_words = |flaw: &Flaw| {
            let mark = if denied.contains(flaw) { " (denied)" } else { "" };
            format!("{} {}{mark}", grouped(counts.of(*flaw)), flaw.name())
        };
        let summary =
            if found.is_empty() { "no findings".into() } else { found.iter().map(in_words).join(", ") };
        session.tell(Note::summary(format!(
            "The check {}: {summary}",
            if has_failed { "failed" } else { "passed" }
        )));
        Ok(Status::failed_if(has_failed))
    }
}
