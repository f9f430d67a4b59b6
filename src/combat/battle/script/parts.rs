//! Formulas, effects and moves that read slots in place of stats.

use crate::combat::battle::cast::{FullHp, Slot, Who};
use crate::error::{Error, Result};
use crate::formula::{Assignment, Formula, Input, Number};
use crate::limits;
use crate::words::{grouped, quoted};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Slot(Slot),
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
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.sources
            .iter()
            .filter_map(|source| if let Source::Slot(slot) = source { Some(*slot) } else { None })
    }

    pub fn reads_step(&self, step: usize) -> bool {
        self.sources.contains(&Source::Step(step))
    }

    #[inline]
    pub fn inputs(
        &self,
        slot: impl Fn(Slot) -> i64,
        steps: &[Number],
        full: &FullHp,
    ) -> SmallVec<[Input; 4]> {
        let number = |source: &Source| match *source {
            Source::Slot(index) => slot(index).into(),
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
    Counter(Slot, Assignment),
    Hp(Slot, Assignment, Who),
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
pub struct Deed {
    pub ops: Vec<Op>,
    pub step_count: usize,
    /// The hit and the strikes, if some op mentions `attack()`.
    pub attack: Option<[Expr; 2]>,
}

impl Deed {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.ops.iter().map(|op| &op.value).chain(self.attack.iter().flatten())
    }

    /// The slots that its outcome depends on.
    pub fn slots_needed(&self) -> impl Iterator<Item = Slot> {
        let changed = self.ops.iter().filter_map(|op| match op.sink {
            Sink::Counter(_, Assignment::Set) | Sink::Step(_) => None,
            Sink::Counter(slot, _) | Sink::Hp(slot, ..) => Some(slot),
        });
        self.exprs().flat_map(Expr::slots).chain(changed)
    }
}

/// A move.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Action {
    /// Its place among its side's moves in the game.
    pub index: usize,
    pub name: Arc<str>,
    pub uses: Vec<(Slot, i64)>,
    pub when: Option<Expr>,
    pub weight: Option<Expr>,
    pub deed: Deed,
}

impl Action {
    pub fn tests(&self) -> impl Iterator<Item = &Expr> {
        self.when.iter().chain(&self.weight)
    }

    pub fn slots_needed(&self) -> impl Iterator<Item = Slot> {
        let spent = self.uses.iter().map(|(slot, _)| *slot);
        self.tests().flat_map(Expr::slots).chain(spent).chain(self.deed.slots_needed())
    }

    #[inline]
    pub fn is_affordable(&self, slots: &[i64]) -> bool {
        self.uses.iter().all(|&(slot, amount)| slots[slot] >= amount)
    }

    #[inline]
    pub fn pay(&self, slots: &mut [i64]) {
        self.uses.iter().for_each(|&(slot, amount)| slots[slot] -= amount);
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(format!("move {}", quoted(&self.name)))
    }
}
