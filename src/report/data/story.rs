//! How one loadout's fight goes: in words, as rows of tactics, and as a map where its plan is exact.

use super::policy_map::policy_maps;
use super::{HpRun, Subject};
use crate::analysis::BattlePlan;
use crate::combat::Basis;
use crate::error::{ErrorKind, Result};
use crate::game::Bosses;
use crate::run::{Progress, go_on};
use crate::search::Loadout;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Story {
    text: String,
    policy: Option<Value>,
    /// Where the plan is no map.
    tactics: Option<Value>,
}

/// A win may be proved by bounds although its whole plan is too large.
fn unless_too_large<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        result => result.map(Some),
    }
}

impl Story {
    /// Against the first of `boss`, which has its level. The plan is a second pass over the fight.
    pub fn new(
        subject: &Subject,
        boss: &Bosses,
        loadout: &Loadout,
        wants_plan: bool,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (solver, mut story) = (&subject.solver, Self::default());
        if wants_plan && !solver.has_staircase(boss) {
            match unless_too_large(solver.tactics(boss, Some(loadout), false, progress))? {
                Some(BattlePlan::States(plan)) => story.policy = policy_maps(&solver.game.rules, &plan),
                Some(BattlePlan::Rules(advice)) => {
                    story.tactics = Some(advice.rows.iter().map(|row| json!(row.cells())).collect())
                }
                None => {}
            }
            go_on(progress)?;
        }
        Ok(Self { text: (subject.origin.narrate)(solver, boss, loadout.clone())?, ..story })
    }

    /// For a written page, which edits no tactics, and gives the command where it has no story.
    pub fn of_run(
        subject: &Subject,
        boss: &Bosses,
        run: &HpRun,
        progress: &dyn Progress,
    ) -> Result<Option<Self>> {
        let has_map = run.answer.basis <= Basis::Bounded && subject.solver.game.rules.is_one_on_one();
        run.likeliest().map_or(Ok(None), |loadout| {
            unless_too_large(Self::new(subject, boss, loadout, has_map, progress))
        })
    }

    pub fn to_json(&self) -> Value {
        json!({ "text": self.text, "policy": self.policy, "tactics": self.tactics })
    }
}
