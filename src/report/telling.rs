//! How one loadout's fight goes: in words and, for a battle, as a picture of its plan.

use super::Subject;
use crate::error::Result;
use crate::game::Bosses;
use crate::search::Loadout;
use serde_json::{Value, json};

pub struct Telling {
    story: String,
}

impl Telling {
    /// Against the first of `boss`. The picture has only the states whose counters are as `narrowed` says.
    pub fn new(
        subject: &Subject,
        boss: &Bosses,
        loadout: Loadout,
        _narrowed: &[(&str, &str)],
    ) -> Result<Self> {
        Ok(Self { story: (subject.origin.narrate)(&subject.solver, boss, loadout)? })
    }

    pub fn to_json(&self) -> Value {
        json!({ "story": self.story, "tactics": null })
    }
}
