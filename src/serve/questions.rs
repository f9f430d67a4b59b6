//! What the page can ask about a what-if. Each question publishes what it finds through its job.

use super::jobs::Job;
use super::what_if::{Refusal, WhatIf};
use crate::analysis::{self, Fight, Lineup};
use crate::error::Result;
use crate::game::Stat;
use crate::limits;
use crate::report::{
    Depth, HpRun, Interner, Story, Subject, Usage, answer_one, answer_roster, chance_curve, item_verdicts,
};
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::HashMap;

/// Its subject has the what-if's changes made.
pub type Question = fn(&Subject, &WhatIf, &Job) -> Result<(), Refusal>;

pub fn at(path: &str) -> Option<Question> {
    Some(match path {
        "/answer" => answer,
        "/curve" => curve,
        "/why" => why,
        "/likeliest" => likeliest,
        "/effects" => effects,
        "/tune" => tune,
        _ => return None,
    })
}

fn answer_json(subject: &Subject, run: &HpRun) -> Value {
    let mut interner = Interner::new(&subject.solver.game);
    json!({ "run": interner.run(run), "interned": interner.finish() })
}

fn answer(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    job.publish(answer_json(subject, &answer_one(subject, &what_if.boss(subject)?, job)?));
    Ok(())
}

fn curve(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let mut interner = Interner::new(&subject.solver.game);
    let curve = interner.curve(chance_curve(&subject.solver, &what_if.boss(subject)?, job)?.as_deref());
    job.publish(json!({ "curve": curve, "interned": interner.finish() }));
    Ok(())
}

/// How one loadout fares.
fn why(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let boss = what_if.boss(subject)?;
    job.publish(Story::new(subject, &boss, &what_if.loadout(subject, &boss)?, job)?.to_json());
    Ok(())
}

/// The loadout with the best chance: of all, or of those that the budget affords.
fn likeliest(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let (solver, boss) = (&subject.solver, what_if.boss(subject)?);
    let budget = match what_if.get("within") {
        Ok(_) => solver.budget(&Lineup::new(solver, &boss)?.line(0).setting.matchup)?,
        Err(_) => None,
    };
    let best = solver.best_chance(&boss, budget, job)?.filter(|fight| fight.chance() > 0.into());
    job.publish(json!({ "loadout": best.as_ref().map(Fight::loadout) }));
    Ok(())
}

/// The roster's answers, one by one, and then the items' verdicts.
pub fn appraise<'a>(subject: &'a Subject, depth: Depth, job: &Job) -> Result<(Vec<HpRun>, Usage<'a>)> {
    let mut roster = Vec::new();
    job.publish(json!({ "roster": [], "items": null }));
    answer_roster(subject, job, |run| {
        let answer = answer_json(subject, &run);
        job.update(|found| found["roster"].as_array_mut().expect("it was published so").push(answer));
        roster.push(run);
    })?;
    let usage = Usage::new(subject, &roster, depth, job)?;
    let items = item_verdicts(subject, &usage);
    job.update(|found| found["items"] = items);
    Ok((roster, usage))
}

fn effects(subject: &Subject, _: &WhatIf, job: &Job) -> Result<(), Refusal> {
    appraise(subject, Depth::Verdicts, job)?;
    Ok(())
}

/// The changes that put each boss at a share of its budget.
fn tune(subject: &Subject, what_if: &WhatIf, job: &Job) -> Result<(), Refusal> {
    let (stat, share) = (what_if.get("stat")?, what_if.get("share")?.parse::<Stat>()?.number());
    let lone = subject.named_roster().unwrap_or_default().enemies.into_iter().take(limits::PAGE_ROWS);
    let bosses = subject.roster_of(&lone.filter(|boss| !boss.is_encounter()).collect_vec());
    let tuning = analysis::tune(&Lineup::new(&subject.solver, &bosses)?, stat, share, job)?;
    // Among encounters a lone boss is changed as the foe that it is, which is what its sheet has.
    let foes: HashMap<_, _> =
        bosses.enemies().iter().filter_map(|boss| Some((&boss.name, boss.made_of.first()?))).collect();
    let changes = tuning.rows.iter().map(|row| {
        [format!("set.boss.{stat}.{}", foes.get(&row.name).unwrap_or(&&row.name)), row.value.to_string()]
    });
    job.publish(json!({ "changes": changes.collect_vec(), "warnings": tuning.warnings }));
    Ok(())
}
