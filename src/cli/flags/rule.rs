//! The flags for the rules.

use crate::error::{Result, bail};
use crate::formula::{Formula, Purpose};
use crate::game::{Better, RULES, Rule, Rules, StatedRule, checked_name};
use clap::{Arg, ArgMatches, Command};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules (in a formula, a.STAT is the one who acts and b.STAT the other)")]
pub struct RuleFlags {
    #[command(flatten)]
    stated: TableFlags,
    /// A TOML file with [[moves]] or [[boss_moves]], in place of the game file's
    #[arg(long, value_name = "FILE")]
    pub moves: Option<PathBuf>,
    /// Only loadouts whose totals make this true, like 'hands <= 2'; repeat for more
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Allow))]
    allow: Vec<Formula>,
    /// No two items with the same value in this column
    #[arg(long, value_name = "COLUMN")]
    exclusive: Option<String>,
    /// Which way a stat never hurts, where the formulas do not show it; repeat for more
    #[arg(long, value_name = "STAT=more|less", value_delimiter = ',', value_parser = parse_better)]
    better: Vec<(String, Better)>,
}

/// A flag for each of [`RULES`].
struct TableFlags(Vec<StatedRule>);

impl clap::Args for TableFlags {
    fn augment_args(command: Command) -> Command {
        command.args(RULES.iter().map(|rule: &'static Rule| {
            Arg::new(rule.key)
                .long(rule.flag)
                .value_name(rule.value)
                .help(rule.help)
                .allow_hyphen_values(rule.value.ends_with("FORMULA") || rule.value == "CHANCE")
                .value_parser(move |text: &str| rule.stated(text))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for TableFlags {
    fn from_arg_matches(given: &ArgMatches) -> clap::error::Result<Self> {
        Ok(Self(RULES.iter().filter_map(|rule| given.get_one(rule.key).cloned()).collect()))
    }

    fn update_from_arg_matches(&mut self, given: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(given).map(|flags| self.0.extend(flags.0))
    }
}

pub fn formula(purpose: Purpose) -> impl Fn(&str) -> Result<Formula> + Clone {
    move |text| Formula::parse(text, purpose)
}

/// A stat's name, and the text after the `=`.
pub fn split_stat<'a>(text: &'a str, example: &str) -> Result<(String, &'a str)> {
    match text.split_once('=') {
        Some((name, value)) => Ok((checked_name(name)?, value)),
        None => bail!("write the stat's name and its value, like {example}"),
    }
}

fn parse_better(text: &str) -> Result<(String, Better)> {
    split_stat(text, "weight=less").and_then(|(name, way)| Ok((name, way.parse()?)))
}

impl RuleFlags {
    pub fn lay_over(&self, rules: Rules) -> Rules {
        Rules {
            allow: if self.allow.is_empty() { rules.allow } else { self.allow.clone() },
            exclusive: self.exclusive.clone().or(rules.exclusive),
            better: rules.better.into_iter().chain(self.better.iter().cloned()).collect(),
            ..rules
        }
        .stating(&self.stated.0)
    }
}
