//! How one loadout's fight goes: in words and, for a battle, as a picture of its plan.

use super::Subject;
use super::policy_map::policy_maps;
use crate::error::{ErrorKind, Result};
use crate::game::Bosses;
use crate::run::{Progress, go_on};
use crate::search::Loadout;
use serde_json::{Value, json};

pub struct Story {
    text: String,
    tactics: Option<Value>,
}

impl Story {
    /// Against the first of `boss`.
    pub fn new(subject: &Subject, boss: &Bosses, loadout: &Loadout, progress: &dyn Progress) -> Result<Self> {
        let (solver, mut tactics) = (&subject.solver, None);
        if solver.game.is_battle(boss) {
            if let crate::analysis::BattlePlan::States(plan) =
                solver.tactics(boss, Some(loadout), false, progress)?
            {
                tactics = policy_maps(&solver.game.rules, &plan);
            }
            go_on(progress)?;
        }
        Ok(Self { text: (subject.origin.narrate)(solver, boss, loadout.clone())?, tactics })
    }

    /// For a written page. A win may be proved by bounds although its whole plan is too large.
    pub fn of_win(
        subject: &Subject,
        boss: &Bosses,
        win: Option<&Loadout>,
        progress: &dyn Progress,
    ) -> Result<Option<Self>> {
        match win.map(|win| Self::new(subject, boss, win, progress)).transpose() {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            story => story,
        }
    }

    pub fn to_json(&self) -> Value {
        json!({ "text": self.text, "policy": self.tactics })
    }
}
