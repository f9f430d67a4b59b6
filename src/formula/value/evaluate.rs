//! The one value of a formula: its only one, or the one that some luck draws.

use super::draw;
use crate::error::Result;
use crate::formula::distribution::rolled::greatest;
use crate::formula::syntax::term::{Cause, Fault, Gather, Operator, Pool, Term};
use crate::formula::{Formula, Input, Number};
use crate::limits;
use fastrand::Rng;
use std::cell::RefCell;

impl Formula {
    /// Neither the formula nor the inputs may have dice.
    pub fn value(&self, inputs: &[Input]) -> Result<Number> {
        self.work_out(&Given { inputs, luck: None, step_count: self.step_count })
    }

    /// The inputs may not have dice. It adds the rolls that it makes to `rolls`.
    pub fn drawn(&self, inputs: &[Input], luck: &mut Rng, rolls: &mut u64) -> Result<Number> {
        let luck = RefCell::new((luck, rolls));
        self.work_out(&Given { inputs, luck: self.rolls.then_some(&luck), step_count: self.step_count })
    }

    #[inline]
    fn work_out(&self, given: &Given) -> Result<Number> {
        let work_out = || {
            let mut steps = Vec::with_capacity(self.steps.len());
            for step in &self.steps {
                steps.push(value(step, given, &steps)?);
            }
            value(&self.result, given, &steps)
        };
        work_out().map_err(|fault| self.explain(given.inputs, fault))
    }
}

/// Of a term that reads no step, and rolls nothing.
pub(in crate::formula) fn value_of(term: &Term, inputs: &[Input]) -> Result<Number, Fault> {
    value(term, &Given { inputs, luck: None, step_count: 0 }, &[])
}

struct Given<'a, 'l> {
    inputs: &'a [Input],
    luck: Option<&'a RefCell<(&'l mut Rng, &'l mut u64)>>,
    step_count: usize,
}

impl Given<'_, '_> {
    fn draw<T>(&self, draw: impl FnOnce(&mut Rng) -> T) -> T {
        let (luck, rolls) = &mut *self.luck.expect("a formula that rolls is given luck").borrow_mut();
        **rolls += 1;
        draw(luck)
    }
}

fn drawn_pool(pool: &Pool, counts: &[i64], given: &Given, steps: &[Number]) -> Result<Number, Fault> {
    let (added, made) = (pool.gather.most_added(counts) as usize, counts[counts.len() - 1].max(0) as usize);
    if made > limits::OUTCOMES {
        return Err(Cause::TooManyOutcomes.at(pool.at));
    }
    let roll = || value(&pool.roll, given, steps);
    let mut rolls = Vec::new();
    if pool.gather == Gather::Explode {
        let mut known = steps.to_vec();
        known.resize(given.step_count, Number::ZERO);
        let most = greatest(&pool.roll, given.inputs, known)?;
        while rolls.len() < added && rolls.last().is_none_or(|last| *last == most) {
            rolls.push(roll()?);
        }
    } else {
        rolls = (0..made).map(|_| roll()).collect::<Result<_, _>>()?;
    }
    match pool.gather {
        Gather::Highest => rolls.sort_by(|a, b| b.cmp(a)),
        Gather::Lowest => rolls.sort(),
        Gather::Sum | Gather::Explode => {}
    }
    Ok(rolls.iter().take(added).fold(Number::ZERO, |total, roll| total.plus(roll)))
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
            let counts = counts.collect::<Result<Vec<_>, _>>()?;
            if given.luck.is_some() {
                return drawn_pool(pool, &counts, given, steps);
            }
            let each = value(&pool.roll, given, steps)?;
            Operator::Multiply
                .apply(&each, &pool.gather.most_added(&counts).into())
                .map_err(|cause| cause.at(pool.at))
        }
        Term::Dice(dice, _) => Ok(given.draw(|luck| draw::dice(luck, *dice)).into()),
        Term::Chance(odds) => {
            let odds = value(odds, given, steps)?.to_f64();
            Ok(given.draw(|luck| draw::chance(luck, odds)).into())
        }
        Term::Roll(ends, _) => {
            let low = value(&ends[0], given, steps)?.floor();
            let span = value(&ends[1], given, steps)?.minus(&low).floor_capped();
            Ok(low.plus(&given.draw(|luck| draw::up_to(luck, span)).into()))
        }
        Term::Scope(step, parts) => {
            let mut inner = steps.to_vec();
            inner.resize(steps.len().max(step + 1), Number::ZERO);
            inner[*step] = value(&parts[0], given, steps)?;
            value(&parts[1], given, &inner)
        }
        _ => unreachable!("attack() and a stat's dice are written out first"),
    }
}
