//! The spread of a formula with dice. A named step is rolled once, so the part that reads it is worked out for each of its values.

use super::spread::Allowance;
use super::term::{Fault, Link, Offset, Operator, Pool, Term};
use super::{Formula, Input, Number, Spread};
use crate::error::Result;

impl Formula {
    pub fn spread(&self, inputs: &[Input]) -> Result<Spread> {
        self.spread_with_attack(inputs, &[(0, 1.0)])
    }

    /// `attack` is the outcomes of `attack()`.
    pub fn spread_with_attack(&self, inputs: &[Input], attack: &[(i64, f64)]) -> Result<Spread> {
        let mut roller = Roller {
            inputs,
            attack,
            steps: vec![Number::ZERO; self.steps.len()],
            allowance: Allowance::default(),
        };
        roller.spread(self.tree()).map_err(|fault| self.explain(inputs, fault))
    }
}

struct Roller<'a> {
    inputs: &'a [Input],
    attack: &'a [(i64, f64)],
    /// The values of those whose scope is being worked out.
    steps: Vec<Number>,
    allowance: Allowance,
}

impl Roller<'_> {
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
                Spread::thrown(number.clone(), dice, &mut self.allowance).map_err(|cause| cause.at(*at))
            }
            Term::DiceOf(read, at) => {
                Spread::thrown(Number::ZERO, &self.inputs[*read].dice, &mut self.allowance)
                    .map_err(|cause| cause.at(*at))
            }
            Term::Dice(dice, at) => {
                Spread::thrown(Number::ZERO, &[*dice], &mut self.allowance).map_err(|cause| cause.at(*at))
            }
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
            Term::Pool(pool) => {
                let roll = self.spread(&pool.roll)?;
                self.pool(pool, &roll, &[])
            }
            Term::Scope(step, parts) => {
                let [value, readers] = &**parts;
                let value = self.spread(value)?;
                self.each(&value, 0, |roller, value| {
                    roller.steps[*step] = value.clone();
                    roller.spread(readers)
                })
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

    /// `counts` are the values of the pool's first few.
    fn pool(&mut self, pool: &Pool, roll: &Spread, counts: &[i64]) -> Result<Spread, Fault> {
        let Some(count) = pool.counts.get(counts.len()) else {
            return roll.pooled(pool.gather, counts, &mut self.allowance).map_err(|cause| cause.at(pool.at));
        };
        let count = self.spread(count)?;
        self.each(&count, pool.at, |roller, count| {
            roller.pool(pool, roll, &[counts, &[count.floor_capped()]].concat())
        })
    }
}
