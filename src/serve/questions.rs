//! What the page can ask about a what-if. Each question publishes what it finds through its job.

use super::jobs::Job;
use super::what_if::{Refusal, WhatIf};
use crate::analysis::{Fight, Lineup, Tuning, tuned_patch};
use crate::combat::Basis;
use crate::error::{NoteKind, Result};
use crate::game::{Bosses, Stat};
use crate::limits;
use crate::report::page::{Interner, figure, item_verdicts, move_worths, route_legs};
use crate::report::{
    Appraisal, Depth, HpRun, LoadoutMap, Part, Story, Subject, answer_one, chance_curve, charts,
};
use crate::run::Shard;
use itertools::Itertools;
use serde_json::{Value, json};

/// Its subject has the what-if's changes made.
pub type Question = fn(&Subject, &WhatIf, &Job) -> Result<(), Refusal>;

pub fn at(path: &str) -> Option<Question> {
    Some(match path {
        "/answer" => answer,
        "/curve" => curve,
        "/why" => why,
        "/likeliest" => likeliest,
        "/levels" => levels,
        "/effects" => effects,
        "/tune" => tune,
        _ => return None,
    })
}

fn answer_json(subject: &Subject, run: &HpRun) -> Value {
    let mut interner = Interner::new(subject);
    json!({ "run": interner.run(run), "interned": interner.finish() })
}

/// A costly boss gets a rough answer first.
fn answer(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let boss = what_if.boss(subject)?;
    if subject.is_costly() {
        let rough = subject.rough()?;
        let run = answer_one(&rough, &boss, job)?;
        if run.answer.basis != Basis::None {
            job.publish(answer_json(&rough, &run));
        }
    }
    job.publish(answer_json(subject, &answer_one(subject, &boss, job)?));
    Ok(())
}

fn curve(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let mut interner = Interner::new(subject);
    let curve =
        interner.curve(chance_curve(&subject.solver, &what_if.met_boss(subject, job)?, job)?.as_deref());
    job.publish(json!({ "curve": curve, "interned": interner.finish() }));
    Ok(())
}

/// How one loadout fares: if it is the answer's own, under the play that was found with it.
fn why(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let boss = what_if.met_boss(subject, job)?;
    let loadout = what_if.loadout(subject, &boss)?;
    let found = what_if.get("play").is_ok().then(|| answer_one(subject, &boss, job)).transpose()?;
    let play = found.filter(|run| run.likeliest() == Some(&loadout)).and_then(|run| run.play);
    job.publish(Story::new(subject, &boss, &loadout, play.as_deref(), job)?.to_json());
    Ok(())
}

/// The loadout with the best chance: of all, or of those that the budget affords.
fn likeliest(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let (solver, boss) = (&subject.solver, what_if.met_boss(subject, job)?);
    let budget = match what_if.get("within") {
        Ok(_) => solver.budget(&Lineup::new(solver, &boss)?.line(0).setting.matchup)?,
        Err(_) => None,
    };
    let best = solver.best_chance(&boss, budget, &[], job)?.filter(|fight| fight.chance() > 0.into());
    job.publish(json!({ "loadout": best.as_ref().map(Fight::loadout) }));
    Ok(())
}

/// The chart of one loadout against each boss at each level.
fn levels(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let text = what_if.get("loadout")?;
    let map = LoadoutMap::new(subject, text, &vec![Some(text.into()); subject.listed_enemies().len()], job)?;
    job.publish(figure(|width| charts::loadout_map(subject, &map, width), None).into());
    Ok(())
}

/// Publishes each part of the whole game's appraisal as it comes.
pub fn appraise<'a>(subject: &'a Subject, how: (Depth, bool), job: &Job) -> Result<Appraisal<'a>> {
    job.publish(json!({ "roster": [], "route": null, "moves": null, "items": null }));
    let appraisal = Appraisal::new(subject, how, job, |part| match part {
        Part::Boss(run) => {
            let answer = answer_json(subject, run);
            job.update(|found| found["roster"].as_array_mut().expect("it was published so").push(answer))
        }
        Part::Route(legs) => {
            let chart = figure(|width| charts::playthrough(subject, legs, width), None);
            job.update(|found| found["route"] = json!({ "legs": route_legs(legs), "chart": chart }))
        }
        Part::Moves(moves) => job.update(|found| found["moves"] = move_worths(subject, moves)),
    })?;
    let items = item_verdicts(subject, &appraisal.items);
    job.update(|found| found["items"] = items);
    Ok(appraisal)
}

fn effects(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    appraise(subject, (Depth::Verdicts, what_if.changes_route()), job)?;
    Ok(())
}

/// The changes that put each boss at a share of its budget.
fn tune(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let tuning =
        Tuning::of([what_if.get("stat")?])?.with_share(what_if.get("share")?.parse::<Stat>()?.number());
    let mut roster = subject.named_roster().unwrap_or_default();
    roster.enemies.truncate(limits::PAGE_ROWS);
    let bosses = Bosses::of_roster(roster);
    let (rows, notes) = tuned_patch(&Lineup::new(&subject.solver, &bosses)?, &tuning, Shard::WHOLE, job)?;
    let changes = rows
        .iter()
        .map(|row| [format!("set.{}.{}.{}", row.kind, row.field, row.name), row.value.to_f64().to_string()]);
    let warnings =
        notes.iter().filter(|note| note.kind == NoteKind::Warning).map(|note| note.message.to_string());
    job.publish(json!({ "changes": changes.collect_vec(), "warnings": warnings.collect_vec() }));
    Ok(())
}
