//! The one value of a formula that rolls nothing.

use crate::error::Result;
use crate::formula::syntax::term::{Fault, Operator, Term};
use crate::formula::{Formula, Input, Number};

impl Formula {
    /// Neither the formula nor the inputs may have dice.
    pub fn value(&self, inputs: &[Input]) -> Result<Number> {
        self.value_with_attack(inputs, 0)
    }

    /// `attack` is the value of `attack()`.
    pub fn value_with_attack(&self, inputs: &[Input], attack: i64) -> Result<Number> {
        let given = Given { inputs, attack };
        let work_out = || {
            let mut steps = Vec::with_capacity(self.steps.len());
            for step in &self.steps {
                steps.push(value(step, &given, &steps)?);
            }
            value(&self.result, &given, &steps)
        };
        work_out().map_err(|fault| self.explain(inputs, fault))
    }
}

/// Of a term that reads no step, and has no `attack()`.
pub(in crate::formula) fn value_of(term: &Term, inputs: &[Input]) -> Result<Number, Fault> {
    value(term, &Given { inputs, attack: 0 }, &[])
}

struct Given<'a> {
    inputs: &'a [Input],
    attack: i64,
}

/// Most terms are leaves, which are not worth a call.
#[inline(always)]
fn value(term: &Term, given: &Given, steps: &[Number]) -> Result<Number, Fault> {
    match term {
        Term::Number(number) => Ok(number.clone()),
        Term::Stat(read, _) => Ok(given.inputs[*read].number.clone()),
        Term::Step(step) => Ok(steps[*step].clone()),
        _ => compound(term, given, steps),
    }
}

fn compound(term: &Term, given: &Given, steps: &[Number]) -> Result<Number, Fault> {
    match term {
        Term::Call(function, argument, at) => {
            function.apply(&value(argument, given, steps)?).map_err(|cause| cause.at(*at))
        }
        Term::Chain(first, links) => {
            let mut left = value(first, given, steps)?;
            for link in links {
                if let Some(decided) = link.operator.shortcut(&left) {
                    return Ok(decided);
                }
                let right = value(&link.operand, given, steps)?;
                left = link.operator.apply(&left, &right).map_err(|cause| cause.at(link.at))?;
            }
            Ok(left)
        }
        Term::If(parts) => {
            let [test, yes, no] = &**parts;
            value(if value(test, given, steps)?.is_zero() { no } else { yes }, given, steps)
        }
        Term::Pool(pool) => {
            let counts = pool.counts.iter().map(|count| Ok(value(count, given, steps)?.floor_capped()));
            let times = pool.gather.most_added(&counts.collect::<Result<Vec<_>, _>>()?);
            let each = value(&pool.roll, given, steps)?;
            Operator::Multiply.apply(&each, &times.into()).map_err(|cause| cause.at(pool.at))
        }
        Term::Attack => Ok(given.attack.into()),
        _ => unreachable!("a game with dice is worked out as distributions"),
    }
}
