//! What is left of a formula once some of its reads are known.
//!
//! `chance(a.heals) and a.hp < 10`, for a boss whose `heals` is 0, is just 0: it reads no hp, and its
//! move is never open. Two loadouts that leave equal formulas fight alike, whatever their stats.

use crate::formula::syntax::scope::scoped;
use crate::formula::syntax::term::{Gather, Link, Offset, Operator, Pool, Term};
use crate::formula::{Formula, Input, Number, Read};
use std::hash::{Hash, Hasher};

impl Formula {
    /// The same formula with the reads that `known` has a value for put in, and all that follows worked out.
    /// A part that would fail is left as it is, to fail only if it is reached.
    pub fn given(&self, known: impl Fn(&Read) -> Option<Input>) -> Self {
        let mut folder =
            Folder { known: self.reads.iter().map(known).collect(), steps: vec![None; self.step_count] };
        let mut steps = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            steps.push(folder.fold(step));
            folder.steps[index] = steps[index].number().cloned();
        }
        let mut result = folder.fold(&self.result);

        let (mut reads, mut is_used) = (Vec::<Read>::new(), vec![false; self.step_count]);
        let (mut rolls, mut attacks) = (false, false);
        let mut note = |term: &mut Term, is_used: &mut [bool]| {
            term.each_part(&mut |part| match part {
                Term::Stat(read, _) | Term::DiceOf(read, _) => {
                    let old = &self.reads[*read];
                    *read = reads.iter().position(|kept| kept == old).unwrap_or(reads.len());
                    if *read == reads.len() {
                        reads.push(old.clone());
                    }
                }
                Term::Step(step) => is_used[*step] = true,
                Term::Attack => attacks = true,
                Term::Number(_)
                | Term::Call(..)
                | Term::Chain(..)
                | Term::If(_)
                | Term::Pool(_)
                | Term::Scope(..) => {}
                _ => rolls = true,
            });
        };
        note(&mut result, &mut is_used);
        for (index, step) in steps.iter_mut().enumerate().rev() {
            if is_used[index] { note(step, &mut is_used) } else { *step = Term::Number(Number::ZERO) }
        }
        let scoped = scoped(&steps, &result);
        Self { text: self.text.clone(), reads, steps, result, scoped, rolls, attacks, ..*self }
    }

    /// Its value, if it is a plain number.
    pub fn constant(&self) -> Option<&Number> {
        self.result.number()
    }
}

/// Formulas are equal if they work the same thing out in the same way.
impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        (&self.result, &self.steps, &self.reads) == (&other.result, &other.steps, &other.reads)
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.result, &self.steps).hash(state);
    }
}

struct Folder {
    /// By read.
    known: Vec<Option<Input>>,
    /// Those that are plain numbers.
    steps: Vec<Option<Number>>,
}

impl Folder {
    fn fold(&mut self, term: &Term) -> Term {
        match term {
            Term::Number(_) | Term::Attack | Term::Dice(..) => term.clone(),
            Term::Stat(read, at) | Term::DiceOf(read, at) => match &self.known[*read] {
                Some(input) if matches!(term, Term::Stat(..)) => thrown(input.number.clone(), input, *at),
                Some(input) => thrown(Number::ZERO, input, *at),
                None => term.clone(),
            },
            Term::Step(step) => self.steps[*step].clone().map_or(term.clone(), Term::Number),
            Term::Chance(odds) => match self.fold(odds) {
                Term::Number(odds) if odds <= Number::ZERO || odds >= Number::ONE => {
                    Term::Number((odds >= Number::ONE).into())
                }
                odds => Term::Chance(odds.into()),
            },
            Term::Roll(ends, at) => match ends.each_ref().map(|end| self.fold(end)) {
                [Term::Number(low), Term::Number(high)] if high.floor() <= low.floor() => {
                    Term::Number(low.floor())
                }
                ends => Term::Roll(ends.into(), *at),
            },
            Term::Call(function, argument, at) => {
                let argument = self.fold(argument);
                match argument.number().map(|number| function.apply(number)) {
                    Some(Ok(result)) => Term::Number(result),
                    _ => Term::Call(*function, argument.into(), *at),
                }
            }
            Term::Chain(first, links) => {
                let first = self.fold(first);
                links.iter().fold(first, |left, link| self.link(left, link))
            }
            Term::Pool(pool) => {
                let counts: Vec<_> = pool.counts.iter().map(|count| self.fold(count)).collect();
                match (pool.gather, &counts[..], self.fold(&pool.roll)) {
                    (Gather::Sum, [Term::Number(count)], roll) if count.floor_capped() == 1 => roll,
                    (Gather::Sum, [Term::Number(count)], _) if count.floor_capped() <= 0 => {
                        Term::Number(Number::ZERO)
                    }
                    (.., roll) => Term::Pool(Pool { counts, roll, ..**pool }.into()),
                }
            }
            Term::Scope(step, parts) => {
                let value = self.fold(&parts[0]);
                self.steps[*step] = value.number().cloned();
                match self.fold(&parts[1]) {
                    readers if value.number().or(readers.number()).is_some() => readers,
                    readers => Term::Scope(*step, [value, readers].into()),
                }
            }
            Term::If(parts) => {
                let [test, yes, no] = &**parts;
                match self.fold(test) {
                    Term::Number(test) => self.fold(if test.is_zero() { no } else { yes }),
                    test => Term::If([test, self.fold(yes), self.fold(no)].into()),
                }
            }
        }
    }

    fn link(&mut self, left: Term, &Link { operator, ref operand, at }: &Link) -> Term {
        let operand = self.fold(operand);
        let numbers = [left.number(), operand.number()];
        let decided = match numbers {
            [Some(left), Some(right)] => operator.apply(left, right).ok(),
            [Some(one), _] | [_, Some(one)] if operator == Operator::Multiply && one.is_zero() => {
                Some(Number::ZERO)
            }
            [Some(one), _] | [_, Some(one)] => operator.shortcut(one),
            _ => None,
        };
        let link = Link { operator, operand, at };
        match (decided, left) {
            (Some(number), _) => Term::Number(number),
            // A shortcut ends a whole chain, so `and` and `or` share one only with their own kind.
            (_, Term::Chain(first, mut links))
                if links.iter().all(|earlier| can_follow(earlier.operator, operator)) =>
            {
                links.push(link);
                Term::Chain(first, links)
            }
            (_, left) => Term::Chain(left.into(), vec![link]),
        }
    }
}

fn can_follow(earlier: Operator, later: Operator) -> bool {
    earlier == later || !matches!(earlier, Operator::And | Operator::Or)
}

/// `number` plus the input's dice.
fn thrown(number: Number, input: &Input, at: Offset) -> Term {
    let links =
        input.dice.iter().map(|&dice| Link { operator: Operator::Add, operand: Term::Dice(dice, at), at });
    if input.dice.is_empty() {
        Term::Number(number)
    } else {
        Term::Chain(Term::Number(number).into(), links.collect())
    }
}
