//! The one value of a formula that rolls nothing.

use super::term::{Fault, Term};
use super::{Formula, Input, Number};
use crate::error::Result;

impl Formula {
    /// Neither the formula nor the inputs may have dice.
    pub fn value(&self, inputs: &[Input]) -> Result<Number> {
        let work_out = || {
            let mut steps = Vec::with_capacity(self.steps.len());
            for step in &self.steps {
                steps.push(value(step, inputs, &steps)?);
            }
            value(&self.result, inputs, &steps)
        };
        work_out().map_err(|fault| self.explain(inputs, fault))
    }
}

/// Most terms are leaves, which are not worth a call.
#[inline(always)]
fn value(term: &Term, inputs: &[Input], steps: &[Number]) -> Result<Number, Fault> {
    match term {
        Term::Number(number) => Ok(number.clone()),
        Term::Stat(read, _) => Ok(inputs[*read].number.clone()),
        Term::Step(step) => Ok(steps[*step].clone()),
        _ => compound(term, inputs, steps),
    }
}

fn compound(term: &Term, inputs: &[Input], steps: &[Number]) -> Result<Number, Fault> {
    match term {
        Term::Call(function, argument, at) => {
            function.apply(&value(argument, inputs, steps)?).map_err(|cause| cause.at(*at))
        }
        Term::Chain(first, links) => {
            let mut left = value(first, inputs, steps)?;
            for link in links {
                if let Some(decided) = link.operator.shortcut(&left) {
                    return Ok(decided);
                }
                let right = value(&link.operand, inputs, steps)?;
                left = link.operator.apply(&left, &right).map_err(|cause| cause.at(link.at))?;
            }
            Ok(left)
        }
        Term::If(parts) => {
            let [test, yes, no] = &**parts;
            value(if value(test, inputs, steps)?.is_zero() { no } else { yes }, inputs, steps)
        }
        _ => unreachable!("a game with dice is worked out as spreads"),
    }
}
