//! The options for the rules.

use super::axes::{Swept, swept};
use super::values::{formula, split_stat};
use crate::analysis::GameAxis;
use crate::error::Result;
use crate::formula::{Formula, Purpose};
use crate::game::{Better, RULES, Rules, StatedRule};
use crate::input::Input;
use crate::request::form::{Form, Options, text};

pub struct RuleOptions {
    stated: Vec<StatedRule>,
    /// Apart from the rest, since `diff` can take it as the change.
    pub play: Vec<StatedRule>,
    pub axes: Vec<GameAxis>,
    pub moves: Vec<Input>,
    allow: Vec<Formula>,
    exclusive: Option<String>,
    better: Vec<(String, Better)>,
}

impl Options for RuleOptions {
    fn read(form: &mut Form) -> Self {
        form.heading("Rules (in a formula, a.STAT is the one who acts and b.STAT the other)");
        let (mut stated, mut play, mut axes) = (Vec::new(), Vec::new(), Vec::new());
        for rule in RULES {
            let (field, parse) =
                (form.flag(rule.flag, rule.value, rule.help), |text: &str| rule.stated(text));
            let axis = match rule.key {
                "budget" => GameAxis::budget,
                "confidence" => GameAxis::confidence,
                key => {
                    if key == "play" { &mut play } else { &mut stated }.extend(field.one(parse));
                    continue;
                }
            };
            if let Some(Swept { value, axis }) = field.one(|text| swept(text, parse, axis)) {
                stated.push(value);
                axes.extend(axis);
            }
        }
        Self {
            stated,
            play,
            axes,
            moves: form
                .flag(
                    "moves",
                    "FILE",
                    "A TOML file with [[moves]] or [[boss_moves]], in place of the game file's",
                )
                .inputs(),
            allow: form
                .flag(
                    "allow",
                    "FORMULA",
                    "Only loadouts whose totals make this true, like 'hands <= 2'; repeat for more",
                )
                .each(formula(Purpose::Allow)),
            exclusive: form
                .flag("exclusive", "COLUMN", "No two items with the same value in this column")
                .one(text),
            better: form
                .flag(
                    "better",
                    "STAT=more|less",
                    "Which way a stat never hurts, where the formulas do not show it; repeat for more",
                )
                .list(parse_better),
        }
    }
}

fn parse_better(text: &str) -> Result<(String, Better)> {
    split_stat(text, "weight=less").and_then(|(name, way)| Ok((name, way.parse()?)))
}

impl RuleOptions {
    pub fn lay_over(&self, rules: Rules) -> Rules {
        Rules {
            allow: if self.allow.is_empty() { rules.allow } else { self.allow.clone() },
            exclusive: self.exclusive.clone().or(rules.exclusive),
            better: rules.better.into_iter().chain(self.better.iter().cloned()).collect(),
            ..rules
        }
        .stating(&self.stated)
    }
}
