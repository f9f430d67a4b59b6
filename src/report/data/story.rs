//! How one loadout's fight goes: in words, as rows of tactics, and as a map where its plan is exact.

use super::policy_map::policy_maps;
use super::{HpRun, Subject};
use crate::analysis::BattlePlan;
use crate::combat::Basis;
use crate::error::{ErrorKind, Result};
use crate::game::{Bosses, Tactic};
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
        play: Option<&[Tactic]>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (solver, mut story) = (&subject.solver, Self::default());
        let fight = solver.fight_under(boss, loadout.clone(), play)?;
        let as_json = |rows: &[Tactic]| Some(rows.iter().map(|row| json!(row.cells())).collect());
        if let Some(rows) = fight.tactics() {
            story.tactics = as_json(rows);
        } else if !solver.has_staircase(boss) {
            match unless_too_large(solver.tactics(boss, Some(loadout), false, progress))? {
                Some(BattlePlan::States(plan)) => story.policy = policy_maps(&solver.game.rules, &plan),
                Some(BattlePlan::Rules(advice)) => story.tactics = as_json(&advice.rows),
                None => {}
            }
        }
        go_on(progress)?;
        Ok(Self { text: (subject.origin.narrate)(solver, boss, fight)?, ..story })
    }

    /// For a written page, which edits no tactics, and gives the command where it has no story.
    pub fn of_run(
        subject: &Subject,
        boss: &Bosses,
        run: &HpRun,
        progress: &dyn Progress,
    ) -> Result<Option<Self>> {
        let (solver, Some(loadout)) = (&subject.solver, run.likeliest()) else { return Ok(None) };
        if run.answer.basis <= Basis::Bounded && solver.game.rules.is_one_on_one() {
            return unless_too_large(Self::new(subject, boss, loadout, None, progress));
        }
        let fight = solver.fight_under(boss, loadout.clone(), run.play.as_deref());
        let text = fight.and_then(|fight| (subject.origin.narrate)(solver, boss, fight));
        Ok(unless_too_large(text)?.map(|text| Self { text, ..Self::default() }))
    }

    pub fn to_json(&self) -> Value {
        json!({ "text": self.text, "policy": self.policy, "tactics": self.tactics })
    }
}
