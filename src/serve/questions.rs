//! What the page can ask about a what-if.

use super::edition::{Appraisal, Edition};
use super::http::{Reply, Status};
use super::jobs::{Job, lock};
use super::what_if::{Refusal, WhatIf};
use crate::analysis::{self, Fight, Lineup};
use crate::error::Result;
use crate::game::Stat;
use crate::limits;
use crate::report::{Depth, Interner, Story, Subject, answer_one, chance_curve};
use crate::run::Progress;
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Arc;

pub fn answer(edition: &Edition, what_if: &WhatIf, progress: &dyn Progress) -> Result<Value, Refusal> {
    let subject = edition.subject_with(what_if)?;
    let mut interner = Interner::new(&subject.solver.game);
    let run = interner.run(&answer_one(&subject, &what_if.boss(&subject)?, progress)?);
    Ok(json!({ "run": run, "interned": interner.finish() }))
}

pub fn curve(edition: &Edition, what_if: &WhatIf, progress: &dyn Progress) -> Result<Value, Refusal> {
    let subject = edition.subject_with(what_if)?;
    let mut interner = Interner::new(&subject.solver.game);
    let curve = interner.curve(chance_curve(&subject.solver, &what_if.boss(&subject)?, progress)?.as_deref());
    Ok(json!({ "curve": curve, "interned": interner.finish() }))
}

/// How one loadout fares.
pub fn why(edition: &Edition, what_if: &WhatIf, progress: &dyn Progress) -> Result<Value, Refusal> {
    let subject = edition.subject_with(what_if)?;
    let (solver, boss) = (&subject.solver, what_if.boss(&subject)?);
    let loadout = solver.read_loadout(what_if.get("loadout")?, &Lineup::new(solver, &boss)?.line(0))?;
    Ok(Story::new(&subject, &boss, &loadout, &what_if.under("with."), progress)?.to_json())
}

/// The loadout with the best chance: of all, or of those that the budget affords.
pub fn likeliest(edition: &Edition, what_if: &WhatIf, progress: &dyn Progress) -> Result<Value, Refusal> {
    let subject = edition.subject_with(what_if)?;
    let (solver, boss) = (&subject.solver, what_if.boss(&subject)?);
    let budget = match what_if.get("within") {
        Ok(_) => solver.budget(&Lineup::new(solver, &boss)?.line(0).setting.matchup)?,
        Err(_) => None,
    };
    let best = solver.best_chance(&boss, budget, progress)?.filter(|fight| fight.chance() > 0.into());
    Ok(json!({ "loadout": best.as_ref().map(Fight::loadout) }))
}

/// Reports on the job that `start` finds or starts for the changed game.
fn follow<T>(
    edition: &Edition,
    what_if: &WhatIf,
    start: impl FnOnce(Subject) -> Option<Arc<Job<T>>>,
    describe: impl FnOnce(&Subject, &T) -> Value,
) -> Reply {
    let subject = match edition.subject_with(what_if) {
        Ok(subject) => subject,
        Err(refusal) => return refusal.into(),
    };
    match start(subject.clone()) {
        Some(job) => Reply::json(Status::Fine, &job.report(|found| describe(&subject, found))),
        None => Reply::refusal(Status::Busy, "too much is being worked on; ask again in a moment"),
    }
}

/// The whole roster's answers, and the items' verdicts.
pub fn effects(edition: &Edition, what_if: WhatIf) -> Reply {
    let start = |subject: Subject| match what_if.is_empty() {
        true => Some(edition.saved.clone()),
        false => edition
            .appraisals
            .get(what_if.key(), move |job| job.appraise(&subject, Depth::Verdicts).map(drop)),
    };
    follow(edition, &what_if, start, |subject, Appraisal { roster, items }| {
        let mut interner = Interner::new(&subject.solver.game);
        json!({ "roster": interner.line(roster), "items": items, "interned": interner.finish() })
    })
}

fn tuned(subject: &Subject, what_if: &WhatIf, progress: &dyn Progress) -> Result<Value> {
    let (stat, share) = (what_if.get("stat")?, what_if.get("share")?.parse::<Stat>()?.number());
    let lone = subject.named_roster().unwrap_or_default().enemies.into_iter().take(limits::PAGE_ROWS);
    let bosses = subject.roster_of(&lone.filter(|boss| !boss.is_encounter()).collect_vec());
    let tuning = analysis::tune(&Lineup::new(&subject.solver, &bosses)?, stat, share, progress)?;
    // Among encounters a lone boss is changed as the foe that it is, which is what its sheet has.
    let foes: HashMap<_, _> =
        bosses.enemies().iter().filter_map(|boss| Some((&boss.name, boss.made_of.first()?))).collect();
    let changes = tuning.rows.iter().map(|row| {
        [format!("set.boss.{stat}.{}", foes.get(&row.name).unwrap_or(&&row.name)), row.value.to_string()]
    });
    Ok(json!({ "changes": changes.collect_vec(), "warnings": tuning.warnings }))
}

/// The changes that put each boss at a share of its budget.
pub fn tune(edition: &Edition, what_if: WhatIf) -> Reply {
    let asked = what_if.clone();
    let start = |subject: Subject| {
        edition.tunings.get(what_if.key(), move |job| {
            tuned(&subject, &asked, job).map(|found| *lock(&job.found) = found)
        })
    };
    follow(edition, &what_if, start, |_, found| found.clone())
}
