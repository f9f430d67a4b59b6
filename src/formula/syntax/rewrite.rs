//! Formulas made from others, so that a round has only whole formulas to work out.

use super::scope::scoped;
use super::term::{Function, Gather, Link, Operator, Pool, Term};
use crate::formula::{Formula, Number};

fn linked(term: Term, operator: Operator, number: Number) -> Term {
    Term::Chain(term.into(), vec![Link { operator, operand: Term::Number(number), at: 0 }])
}

fn floored(term: Term) -> Term {
    Term::Call(Function::Floor, term.into(), 0)
}

impl Formula {
    fn with_result(mut self, change: impl FnOnce(Term) -> Term) -> Self {
        self.result = change(self.result);
        Self { scoped: scoped(&self.steps, &self.result), ..self }
    }

    #[must_use]
    pub fn rounded_down(self) -> Self {
        self.with_result(floored)
    }

    /// Whether its last act is to round, so that it is whole.
    pub fn is_rounded(&self) -> bool {
        matches!(self.result, Term::Call(Function::Floor, ..))
    }

    /// 1 where it is true, and otherwise 0.
    #[must_use]
    pub fn as_truth(&self) -> Self {
        self.clone().with_result(|result| linked(result, Operator::Unequal, Number::ZERO))
    }

    /// With each `attack()` written out as the total of `strikes` rolls of `hit`. It must be a formula of an effect.
    #[must_use]
    pub fn with_attack(&self, hit: &Self, strikes: &Self) -> Self {
        let mut whole = self.clone();
        if self.attacks {
            let [roll, count] = [hit, strikes].map(|part| whole.adopted(part));
            let roll = linked(floored(roll), Operator::Max, Number::ZERO);
            let attack = Term::Pool(Pool { gather: Gather::Sum, counts: vec![count], roll, at: 0 }.into());
            whole.result.each_part(&mut |part| {
                if *part == Term::Attack {
                    *part = attack.clone();
                }
            });
            (whole.attacks, whole.rolls) = (false, self.rolls || hit.rolls || strikes.rolls);
        }
        whole
    }

    /// Another formula as a term of this one, which takes on its reads and its steps.
    fn adopted(&mut self, other: &Self) -> Term {
        let (mut term, first_step) = (other.tree().clone(), self.step_count);
        term.renumber_steps(&|step| first_step + step);
        self.step_count += other.step_count;
        term.each_part(&mut |part| {
            if let Term::Stat(read, _) | Term::DiceOf(read, _) = part {
                let new = &other.reads[*read];
                let known = self
                    .reads
                    .iter()
                    .position(|own| (own.whose, &own.name, own.origin) == (new.whose, &new.name, new.origin));
                *read = known.unwrap_or(self.reads.len());
                self.reads.extend(known.is_none().then(|| new.clone()));
            }
        });
        term
    }
}
