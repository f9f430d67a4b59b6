//! The formula language: reading it, working it out exactly, and reasoning about it.
//!
//! A [`Formula`] lists the stats that it reads, and is given their values in that order. It can be
//! worked out for one value, for the [`Distribution`] of values that its dice allow, or for whole ranges of
//! inputs at once, which shows its [`Bounds`] and its [`Trend`]. An [`Envelope`] does both of the last two at once.

mod compiled;
#[cfg(test)]
mod dice_tests;
mod distribution;
mod interval;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

pub use compiled::{Compiled, Line, Registers, Table, Varying};
pub use distribution::fixed_parts::FixedParts;
pub use distribution::runs::Distribution;
pub use interval::bounds::{Bounds, Trend};
pub use interval::envelope::Envelope;
pub use interval::span::Span;
pub use syntax::effect::{Assignment, Effect, Statement, Target};
pub use syntax::lexer::stat_name;
pub use syntax::term::Dice;
pub use value::number::Number;

use crate::error::{Error, Result, error};
use crate::words::quoted;
use syntax::term::{Fault, Term};
use syntax::{lexer, parser};

/// What `cost` reads in a score. No stat has a space in its name.
pub const PRICE: &str = "the cost";

/// What a formula is for, which decides what it may hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Hit,
    BossHit,
    Strikes,
    Delay,
    First,
    Allow,
    Budget,
    Score,
    /// A move's condition. Only that of a boss's move with no weight may roll.
    When,
    RolledWhen,
    Weight,
    CanAct,
    Effect,
    OnStart,
    EachTurn,
    OnJoin,
    EachRound,
    AfterMove,
    AfterFight,
    Cover,
    Initiative,
    Aggro,
    Blocked,
    Prefer,
    Again,
    Speed,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::BossHit => "boss_hit",
            Self::Strikes => "strikes",
            Self::Delay => "delay",
            Self::First => "first",
            Self::Allow => "allow",
            Self::Budget => "budget",
            Self::Score => "score",
            Self::When | Self::RolledWhen => "when",
            Self::Weight => "weight",
            Self::CanAct => "can_act",
            Self::Effect => "effect",
            Self::OnStart => "on_start",
            Self::EachTurn => "each_turn",
            Self::OnJoin => "on_join",
            Self::EachRound => "each_round",
            Self::AfterMove => "after_move",
            Self::Cover => "cover",
            Self::AfterFight => "after_fight",
            Self::Initiative => "initiative",
            Self::Aggro => "aggro",
            Self::Blocked => "blocked",
            Self::Prefer => "prefer",
            Self::Again => "again",
            Self::Speed => "speed",
        }
    }

    pub fn may_roll(self) -> bool {
        self.is_effect()
            || matches!(self, Self::Hit | Self::Strikes | Self::First | Self::RolledWhen | Self::CanAct)
            || matches!(self, Self::BossHit | Self::Initiative | Self::Again)
    }

    fn is_effect(self) -> bool {
        matches!(self, Self::Effect | Self::OnStart | Self::EachTurn)
            || matches!(self, Self::OnJoin | Self::EachRound | Self::AfterMove | Self::AfterFight)
    }

    /// Whether it is about one fighter, and so has no `b`.
    fn is_about_one(self) -> bool {
        matches!(
            self,
            Self::OnJoin
                | Self::EachRound
                | Self::AfterMove
                | Self::AfterFight
                | Self::Initiative
                | Self::Blocked
                | Self::Speed
        )
    }

    fn is_in_round(self) -> bool {
        !matches!(self, Self::Allow | Self::Score | Self::Delay | Self::Budget)
    }

    fn may_read_hp(self, whose: Whose) -> bool {
        match self {
            Self::Allow | Self::Score => whose == Whose::A,
            Self::Delay | Self::Budget => false,
            _ => true,
        }
    }
}

/// Whose stat: `a.NAME` or `b.NAME`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Whose {
    A,
    B,
}

/// Where the value of a read comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The stat as it is now.
    Present,
    /// The stat as it was before the fight.
    Start,
    /// No stat, but an earlier step of the same effect, by its number.
    Step(usize),
    /// No stat, but how many stand on that one's side.
    Standing,
}

/// A stat that a formula reads.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Read {
    pub whose: Whose,
    pub name: String,
    pub origin: Origin,
    /// The byte at which it is first mentioned.
    at: usize,
}

/// The value of a stat that is read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Input {
    pub number: Number,
    pub dice: Vec<Dice>,
}

#[derive(Debug, Clone)]
pub struct Formula {
    text: String,
    purpose: Purpose,
    reads: Vec<Read>,
    steps: Vec<Term>,
    result: Term,
    /// With the steps inside brackets, which are numbered after the others.
    step_count: usize,
    /// The result with the steps moved into it, for rolling; `None` if there are none.
    scoped: Option<Term>,
    rolls: bool,
    attacks: bool,
}

impl Formula {
    pub fn parse(text: &str, purpose: Purpose) -> Result<Self> {
        let side = ["boss", "player"].iter().position(|side| text.trim().eq_ignore_ascii_case(side));
        match side.filter(|_| purpose == Purpose::First) {
            Some(truth) => {
                Ok(Self { text: text.trim().to_lowercase(), ..parser::parse(&truth.to_string(), purpose)? })
            }
            None => parser::parse(text, purpose),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn reads(&self) -> &[Read] {
        &self.reads
    }

    /// Whether it rolls anything of its own. A stat with dice makes it random too.
    pub fn rolls(&self) -> bool {
        self.rolls
    }

    /// The whole of it as one term.
    fn tree(&self) -> &Term {
        self.scoped.as_ref().unwrap_or(&self.result)
    }

    /// Its reads, less `standing` and the steps of the effect that it is part of.
    pub fn stats_read(&self) -> impl Iterator<Item = &Read> + Clone {
        self.reads.iter().filter(|read| matches!(read.origin, Origin::Present | Origin::Start))
    }

    pub fn reads_standing(&self) -> bool {
        self.reads.iter().any(|read| read.origin == Origin::Standing)
    }

    /// Whether it mentions `attack()`.
    pub fn attacks(&self) -> bool {
        self.attacks
    }

    /// Like `character 7 of the hit formula`.
    pub fn place_of(&self, read: &Read) -> String {
        lexer::place(&self.text, read.at, self.purpose)
    }

    /// An error about the result for these inputs, such as "is not above 0".
    pub fn complaint(&self, inputs: &[Input], problem: &str) -> Error {
        let mut values = Vec::new();
        for (read, input) in self.reads.iter().zip(inputs) {
            let whose = match (read.whose, read.name.as_str()) {
                _ if matches!(read.origin, Origin::Step(_) | Origin::Standing) => "",
                (Whose::A, "damage" | PRICE) | (Whose::B, "armor") => "",
                (Whose::A, _) => "a.",
                (Whose::B, _) => "b.",
            };
            let dice: String =
                input.dice.iter().map(|dice| format!("{}d{}+", dice.count, dice.sides)).collect();
            values.push(format!("{whose}{} {dice}{}", read.name, input.number));
        }
        let with = match values.split_last() {
            None => String::new(),
            Some((only, [])) => format!("with {only}, "),
            Some((last, others)) => format!("with {} and {last}, ", others.join(", ")),
        };
        error!(Formula: "{with}the {} formula {} {problem}", self.purpose.name(), quoted(&self.text))
    }

    fn explain(&self, inputs: &[Input], fault: Fault) -> Error {
        let (problem, remedy) = fault.cause.in_words();
        let place = lexer::position(&self.text, fault.at);
        let error = self.complaint(inputs, &format!("{problem} at {place}; {remedy}"));
        if fault.cause.is_limit() { error!(Limit: "{error}") } else { error }
    }
}
