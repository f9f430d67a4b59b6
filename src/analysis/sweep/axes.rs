//! Values of the game itself that a sweep runs along.

use crate::error::Result;
use crate::game::{Bosses, Decimal, Game, Patch};

#[derive(Debug, Clone)]
enum Subject {
    Budget,
    Confidence,
    /// As in a patch's setting, before the `=`.
    Setting(String),
}

#[derive(Debug, Clone)]
pub struct GameAxis {
    subject: Subject,
    pub values: Vec<Decimal>,
}

impl GameAxis {
    pub fn budget(values: Vec<Decimal>) -> Self {
        Self { subject: Subject::Budget, values }
    }

    /// Values above 1 are percentages, as in the rule.
    pub fn confidence(values: Vec<Decimal>) -> Self {
        Self { subject: Subject::Confidence, values }
    }

    /// `target` is like `Herb.cost`.
    pub fn setting(target: &str, values: Vec<Decimal>) -> Self {
        Self { subject: Subject::Setting(target.trim().into()), values }
    }

    /// Its column's.
    pub fn name(&self) -> &str {
        match &self.subject {
            Subject::Budget => "budget",
            Subject::Confidence => "confidence",
            Subject::Setting(target) => target,
        }
    }

    /// The game and its bosses at one value, and that value as the game holds it.
    pub fn set(&self, value: Decimal, game: Game, bosses: Bosses) -> Result<(Game, Bosses, Decimal)> {
        match &self.subject {
            Subject::Budget => Ok((game.with_budget(&value.to_string())?, bosses, value)),
            Subject::Confidence => {
                let game = game.with_confidence(value)?;
                let confidence = game.rules.confidence;
                Ok((game, bosses, confidence))
            }
            Subject::Setting(target) => {
                let (game, bosses) =
                    Patch::new().with_setting(&format!("{target}={value}"))?.apply(&game, &bosses)?;
                Ok((game, bosses, value))
            }
        }
    }
}
