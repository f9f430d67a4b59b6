//! The spread of a formula with dice. A named step is rolled once, so the rest is worked out for each of its values.

use super::spread::Allowance;
use super::term::{Cause, Fault, Link, Offset, Operator, Term};
use super::{Dice, Formula, Input, Number, Spread};
use crate::error::Result;

impl Formula {
    pub fn spread(&self, inputs: &[Input]) -> Result<Spread> {
        self.spread_with_attack(inputs, &[(0, 1.0)])
    }

    /// `attack` is the outcomes of `attack()`.
    pub fn spread_with_attack(&self, inputs: &[Input], attack: &[(i64, f64)]) -> Result<Spread> {
        let mut roller =
            Roller { formula: self, inputs, attack, steps: Vec::new(), allowance: Allowance::default() };
        roller.rest().map_err(|fault| self.explain(inputs, fault))
    }
}

struct Roller<'a> {
    formula: &'a Formula,
    inputs: &'a [Input],
    attack: &'a [(i64, f64)],
    /// The values taken so far.
    steps: Vec<Number>,
    allowance: Allowance,
}

impl Roller<'_> {
    /// The result, given the steps that have values.
    fn rest(&mut self) -> Result<Spread, Fault> {
        let Some(step) = self.formula.steps.get(self.steps.len()) else {
            return self.spread(&self.formula.result);
        };
        let step = self.spread(step)?;
        self.each(&step, 0, |roller, value| {
            roller.steps.push(value.clone());
            let rest = roller.rest();
            roller.steps.pop();
            rest
        })
    }

    /// The mix of what `follow` makes of each value of `spread`.
    fn each(
        &mut self,
        spread: &Spread,
        at: Offset,
        mut follow: impl FnMut(&mut Self, &Number) -> Result<Spread, Fault>,
    ) -> Result<Spread, Fault> {
        if let Some(value) = spread.sure() {
            return follow(self, value);
        }
        let mut mixed = Spread::empty();
        for (value, odds) in spread.outcomes() {
            let part = follow(self, &value)?;
            mixed.mix(part, odds, &mut self.allowance).map_err(|cause| cause.at(at))?;
        }
        Ok(mixed)
    }

    /// The mix of `branch(false)` and `branch(true)`, leaving alone one that cannot happen.
    fn either(
        &mut self,
        test: &Spread,
        mut branch: impl FnMut(&mut Self, bool) -> Result<Spread, Fault>,
    ) -> Result<Spread, Fault> {
        let (Some(no), Some(yes)) = test.odds_of_truth() else {
            return branch(self, test.odds_of_truth().1.is_some());
        };
        let mut mixed = Spread::empty();
        for (is_true, odds) in [(false, no), (true, yes)] {
            let part = branch(self, is_true)?;
            mixed.mix(part, odds, &mut self.allowance).map_err(|cause| cause.at(0))?;
        }
        Ok(mixed)
    }

    fn spread(&mut self, term: &Term) -> Result<Spread, Fault> {
        match term {
            Term::Number(number) => Ok(number.clone().into()),
            Term::Step(step) => Ok(self.steps[*step].clone().into()),
            Term::Attack => {
                let outcomes = self.attack.iter().map(|&(damage, odds)| (damage.into(), odds));
                Spread::from_outcomes(outcomes.collect()).map_err(|cause| cause.at(0))
            }
            Term::Stat(read, at) => {
                let Input { number, dice } = &self.inputs[*read];
                self.thrown(number.clone(), dice).map_err(|cause| cause.at(*at))
            }
            Term::DiceOf(read, at) => {
                self.thrown(Number::ZERO, &self.inputs[*read].dice).map_err(|cause| cause.at(*at))
            }
            Term::Dice(dice, at) => self.thrown(Number::ZERO, &[*dice]).map_err(|cause| cause.at(*at)),
            Term::Chance(odds) => {
                let odds = self.spread(odds)?;
                self.each(&odds, 0, |_, odds| Ok(Spread::chance(odds)))
            }
            Term::Roll(ends, at) => {
                let (lows, highs) = (self.spread(&ends[0])?, self.spread(&ends[1])?);
                self.each(&lows, *at, |roller, low| {
                    roller.each(&highs, *at, |_, high| Spread::roll(low, high).map_err(|cause| cause.at(*at)))
                })
            }
            Term::Call(function, argument, at) => {
                self.spread(argument)?.call(*function, &mut self.allowance).map_err(|cause| cause.at(*at))
            }
            Term::Chain(first, links) => {
                let mut left = self.spread(first)?;
                for link in links {
                    left = self.link(left, link)?;
                }
                Ok(left)
            }
            Term::If(parts) => {
                let [test, yes, no] = &**parts;
                let test = self.spread(test)?;
                self.either(&test, |roller, is_true| roller.spread(if is_true { yes } else { no }))
            }
        }
    }

    fn link(&mut self, left: Spread, Link { operator, operand, at }: &Link) -> Result<Spread, Fault> {
        let combined = |roller: &mut Self, left: Spread, operator| {
            let right = roller.spread(operand)?;
            left.combine(operator, right, &mut roller.allowance).map_err(|cause| cause.at(*at))
        };
        if ![Operator::And, Operator::Or].contains(operator) {
            return combined(self, left, *operator);
        }
        self.either(&left, |roller, is_true| match operator.shortcut(&is_true.into()) {
            Some(decided) => Ok(decided.into()),
            None => combined(roller, Number::ZERO.into(), Operator::Unequal),
        })
    }

    fn thrown(&mut self, number: Number, dice: &[Dice]) -> Result<Spread, Cause> {
        let mut total = Spread::from(number);
        for &Dice { sides, count } in dice {
            let die = Spread::roll(&Number::ONE, &i64::from(sides).into())?;
            self.allowance.spend_exact(count as usize)?;
            for _ in 0..count {
                total = total.combine(Operator::Add, die.clone(), &mut self.allowance)?;
            }
        }
        Ok(total)
    }
}
