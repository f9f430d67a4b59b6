//! The flags for the rules.

use crate::error::{Result, bail};
use crate::formula::{Effect, Formula, Purpose};
use crate::game::{BattleRules, Better, Decimal, Play, Rules, Search, checked_name, parse_confidence};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules (in a formula, a.STAT is the one who acts and b.STAT the other)")]
pub struct RuleFlags {
    /// The hp that a strike takes [default: "max(1, damage - armor)"]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Hit))]
    hit: Option<Formula>,
    /// The same, for the boss's strikes alone
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Hit))]
    boss_hit: Option<Formula>,
    /// Each side's hits in one turn [default: 1]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Strikes))]
    strikes: Option<Formula>,
    /// The time between a side's turns [default: 1]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Delay))]
    delay: Option<Formula>,
    /// Who goes first when both are due; a formula is true for the player [default: player]
    #[arg(long, value_name = "player|boss|FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::First))]
    first: Option<Formula>,
    /// A TOML file with [[moves]] or [[boss_moves]], in place of the game file's
    #[arg(long, value_name = "FILE")]
    pub moves: Option<PathBuf>,
    /// An effect that opens a battle, with the player as a, like 'b.hp -= d6'
    #[arg(long, value_name = "EFFECT", value_parser = |text: &str| Effect::parse(text, Purpose::OnStart))]
    on_start: Option<Effect>,
    /// An effect that opens each side's turn, like 'a.hp += 2'
    #[arg(long, value_name = "EFFECT", value_parser = |text: &str| Effect::parse(text, Purpose::EachTurn))]
    each_turn: Option<Effect>,
    /// A side makes a move only if this is true, like 'not a.stunned'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::CanAct))]
    can_act: Option<Formula>,
    /// Whether the player takes the open move with the best chance, or the first listed [default: best]
    #[arg(long, value_name = "best|listed")]
    play: Option<Play>,
    /// The chance that counts as a win, like 0.9 or 90% [default: 0.9]
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, value_parser = parse_confidence)]
    confidence: Option<Decimal>,
    /// Only loadouts whose totals make this true, like 'hands <= 2'; repeat for more
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Allow))]
    allow: Vec<Formula>,
    /// No two items with the same value in this column
    #[arg(long, value_name = "COLUMN")]
    exclusive: Option<String>,
    /// An item is on sale only for bosses with at least as much of this stat
    #[arg(long, value_name = "STAT", value_parser = checked_name)]
    stage: Option<String>,
    /// What the player can spend: a number, or a formula like '200 * b.level'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Budget))]
    budget: Option<Formula>,
    /// A pruned search takes larger shops and counts nothing; a bounded one takes any, with a floor where it is not exact [default: auto]
    #[arg(long, value_name = "auto|full|pruned|bounded")]
    search: Option<Search>,
    /// Which way a stat never hurts, where the formulas do not show it; repeat for more
    #[arg(long, value_name = "STAT=more|less", value_delimiter = ',', value_parser = parse_better)]
    better: Vec<(String, Better)>,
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
            hit: self.hit.clone().unwrap_or(rules.hit),
            boss_hit: self.boss_hit.clone().or(rules.boss_hit),
            strikes: self.strikes.clone().unwrap_or(rules.strikes),
            delay: self.delay.clone().unwrap_or(rules.delay),
            first: self.first.clone().unwrap_or(rules.first),
            confidence: self.confidence.unwrap_or(rules.confidence),
            allow: if self.allow.is_empty() { rules.allow } else { self.allow.clone() },
            exclusive: self.exclusive.clone().or(rules.exclusive),
            stage: self.stage.clone().or(rules.stage),
            budget: self.budget.clone().or(rules.budget),
            search: self.search.unwrap_or(rules.search),
            better: rules.better.into_iter().chain(self.better.iter().cloned()).collect(),
            battle: BattleRules {
                on_start: self.on_start.clone().or(rules.battle.on_start),
                each_turn: self.each_turn.clone().or(rules.battle.each_turn),
                can_act: self.can_act.clone().or(rules.battle.can_act),
                play: self.play.unwrap_or(rules.battle.play),
                ..rules.battle
            },
        }
    }
}
