//! A formula made quick to draw from, once all that stays fixed in a fight is worked into it.
//!
//! What is left reads a few counters. If it rolls, and tells only a few of their values apart, it has a
//! [`Table`] of outcomes for each. Otherwise it is a [`Program`] in whole numbers. Where that cannot say it, or
//! overflows, the formula is worked out in exact fractions with the same luck, so the arithmetic is always the same.

mod emit;
mod program;
mod table;
#[cfg(test)]
mod tests;

pub use program::{Line, Registers};
pub use table::Table;

use super::{Formula, Input, Number};
use crate::error::Result;
use fastrand::Rng;
use program::Program;
use smallvec::SmallVec;
use table::Tables;

/// What working a formula out in exact fractions costs, and each of its rolls, in instructions.
const EXACT_WORK: u64 = 150;
const ROLL_WORK: u64 = 15;

/// What one of a formula's reads can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Varying {
    /// A whole number of 0 or more.
    Counter,
    /// A fraction, with its denominator if that is always the same.
    Step(Option<i64>),
}

pub struct Compiled {
    pub formula: Formula,
    program: Option<Program>,
    tables: Option<Tables>,
}

impl Compiled {
    /// `reads` has an entry for each of the formula's.
    pub fn new(formula: Formula, reads: &[Varying]) -> Self {
        let program = emit::program(&formula, reads);
        let denominator = program.as_ref().map_or(formula.is_rounded().then_some(1), Program::denominator);
        Self {
            tables: denominator.and_then(|denominator| Tables::new(&formula, reads, denominator)),
            program,
            formula,
        }
    }

    /// A denominator that every value has, if there is one.
    pub fn denominator(&self) -> Option<i64> {
        self.program.as_ref().map_or(self.formula.is_rounded().then_some(1), Program::denominator)
    }

    /// The whole formula, if it is a line through its one counter, or a test of it.
    pub fn line(&self) -> Option<Line> {
        self.program.as_ref().filter(|_| self.formula.reads().len() == 1)?.line()
    }

    /// The table of its numerators when its counters are these, if it has one.
    #[inline(always)]
    pub fn table(&self, counter: impl Fn(usize) -> i64) -> Option<&Table> {
        self.tables.as_ref()?.of(&self.formula, counter)
    }

    /// By its program, from and to numerators with their denominators. If that cannot say it, the luck is left as it was.
    /// It adds about the instructions that it takes to `work`.
    #[inline(always)]
    pub fn run(
        &self,
        input: impl Fn(usize) -> Option<[i64; 2]>,
        registers: &mut Registers,
        luck: &mut Rng,
        work: &mut u64,
    ) -> Option<[i64; 2]> {
        let (program, before) = (self.program.as_ref()?, luck.get_seed());
        *work += program.len();
        let value = program.run(input, registers, luck);
        if value.is_none() {
            luck.seed(before);
        }
        value
    }

    /// Does not use the tables.
    pub fn draw(
        &self,
        input: impl Fn(usize) -> Number,
        registers: &mut Registers,
        luck: &mut Rng,
        work: &mut u64,
    ) -> Result<Number> {
        if let Some([numerator, denominator]) =
            self.run(|read| input(read).as_fraction(), registers, luck, work)
        {
            return Ok(Number::fraction(numerator, denominator));
        }
        let mut rolls = 0;
        let value = self.formula.drawn(&self.inputs(input), luck, &mut rolls);
        *work += EXACT_WORK + ROLL_WORK * rolls;
        value
    }

    pub fn inputs(&self, input: impl Fn(usize) -> Number) -> SmallVec<[Input; 4]> {
        (0..self.formula.reads().len()).map(|read| Input { number: input(read), dice: Vec::new() }).collect()
    }
}
