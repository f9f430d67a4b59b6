//! Formulas, effects and moves that read fields in place of stats.

use crate::combat::exact::one_on_one::layout::{Field, FullHp, Who};
use crate::error::{Error, Result};
use crate::formula::{Assignment, Formula, Input, Number};
use crate::limits;
use crate::words::{grouped, quoted};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Field(Field),
    Step(usize),
    FullHp(Who),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    pub formula: Formula,
    /// By read.
    pub sources: Vec<Source>,
}

impl Expr {
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.sources
            .iter()
            .filter_map(|source| if let Source::Field(field) = source { Some(*field) } else { None })
    }

    pub fn reads_step(&self, step: usize) -> bool {
        self.sources.contains(&Source::Step(step))
    }

    #[inline]
    pub fn inputs(
        &self,
        field: impl Fn(Field) -> i64,
        steps: &[Number],
        full: &FullHp,
    ) -> SmallVec<[Input; 4]> {
        let number = |source: &Source| match *source {
            Source::Field(index) => field(index).into(),
            Source::Step(step) => steps[step].clone(),
            Source::FullHp(who) => full.of(who).into(),
        };
        self.sources.iter().map(|source| Input { number: number(source), dice: Vec::new() }).collect()
    }

    /// The right side of a change, or a hit: rounded down, and never below 0.
    pub fn amount(&self, value: &Number, inputs: &[Input]) -> Result<i64> {
        match value.floor_capped() {
            amount if amount <= limits::HIT => Ok(amount.max(0)),
            _ => {
                let problem =
                    format!("is too large, past the limit of {}; cap it with min", grouped(limits::HIT));
                Err(self.formula.complaint(inputs, &problem))
            }
        }
    }
}

/// Where the value of an [`Op`] goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sink {
    Step(usize),
    Counter(Field, Assignment),
    Hp(Field, Assignment, Who),
}

impl Sink {
    /// What a change makes of a counter or of hp.
    #[inline]
    pub fn applied(self, before: i64, amount: i64, full: &FullHp) -> i64 {
        let (how, most) = match self {
            Self::Hp(_, how, who) => (how, full.of(who)),
            Self::Counter(_, how) => (how, i64::MAX),
            Self::Step(_) => unreachable!("a step is no change"),
        };
        match how {
            Assignment::Set => amount.min(most),
            Assignment::Add => before.saturating_add(amount).min(most),
            Assignment::Subtract => (before - amount).max(0),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Op {
    pub sink: Sink,
    pub value: Expr,
}

/// An effect.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CompiledEffect {
    pub ops: Vec<Op>,
    pub step_count: usize,
    /// The hit and the strikes, if some op mentions `attack()`.
    pub attack: Option<[Expr; 2]>,
}

impl CompiledEffect {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.ops.iter().map(|op| &op.value).chain(self.attack.iter().flatten())
    }

    /// The fields that its outcome depends on.
    pub fn fields_needed(&self) -> impl Iterator<Item = Field> {
        let changed = self.ops.iter().filter_map(|op| match op.sink {
            Sink::Counter(_, Assignment::Set) | Sink::Step(_) => None,
            Sink::Counter(field, _) | Sink::Hp(field, ..) => Some(field),
        });
        self.exprs().flat_map(Expr::fields).chain(changed)
    }
}

/// A move.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Action {
    /// Its place among its side's moves in the game.
    pub index: usize,
    pub name: Arc<str>,
    pub uses: Vec<(Field, i64)>,
    pub when: Option<Expr>,
    pub weight: Option<Expr>,
    pub effect: CompiledEffect,
}

impl Action {
    pub fn tests(&self) -> impl Iterator<Item = &Expr> {
        self.when.iter().chain(&self.weight)
    }

    pub fn fields_needed(&self) -> impl Iterator<Item = Field> {
        let spent = self.uses.iter().map(|(field, _)| *field);
        self.tests().flat_map(Expr::fields).chain(spent).chain(self.effect.fields_needed())
    }

    #[inline]
    pub fn is_affordable(&self, fields: &[i64]) -> bool {
        self.uses.iter().all(|&(field, amount)| fields[field] >= amount)
    }

    #[inline]
    pub fn pay(&self, fields: &mut [i64]) {
        self.uses.iter().for_each(|&(field, amount)| fields[field] -= amount);
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(format!("move {}", quoted(&self.name)))
    }
}
