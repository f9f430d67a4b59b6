//! The distribution of a formula with dice. A named step is rolled once, so the part that reads it is worked out for each of its values.

use super::runs::Allowance;
use crate::error::Result;
use crate::formula::syntax::term::{Fault, Link, Offset, Operator, Pool, Term};
use crate::formula::{Dice, Distribution, Formula, Input, Number};

/// The more wide rolls a formula has, the fewer steps each can have.
const COARSE_STEPS: [i64; 3] = [4_096, 256, 32];

impl Formula {
    pub fn distribution(&self, inputs: &[Input]) -> Result<Distribution> {
        self.distribution_with_attack(inputs, &[(0, 1.0)])
    }

    /// `attack` is the outcomes of `attack()`.
    pub fn distribution_with_attack(&self, inputs: &[Input], attack: &[(i64, f64)]) -> Result<Distribution> {
        let mut roller = Roller::new(inputs, attack, vec![Number::ZERO; self.step_count]);
        roller.distribution(self.tree()).map_err(|fault| self.explain(inputs, fault))
    }

    /// For a formula with too many values. Each wide roll is taken in even steps, which keep its ends and its mean.
    pub fn coarse_distribution(&self, inputs: &[Input]) -> Option<Distribution> {
        COARSE_STEPS.into_iter().find_map(|most_steps| {
            let exact = Roller::new(inputs, &[], vec![Number::ZERO; self.step_count]);
            Roller { most_steps, allowance: Allowance::brief(), ..exact }.distribution(self.tree()).ok()
        })
    }
}

/// The most that a term can roll.
pub fn greatest(term: &Term, inputs: &[Input], steps: Vec<Number>) -> Result<Number, Fault> {
    let mut roller = Roller::new(inputs, &[], steps);
    Ok(roller.distribution(term)?.outcomes().pop().map(|(value, _)| value).unwrap_or_default())
}

struct Roller<'a> {
    inputs: &'a [Input],
    attack: &'a [(i64, f64)],
    /// The values of those whose scope is being worked out.
    steps: Vec<Number>,
    allowance: Allowance,
    /// From one end of a roll to the other.
    most_steps: i64,
}

impl<'a> Roller<'a> {
    fn new(inputs: &'a [Input], attack: &'a [(i64, f64)], steps: Vec<Number>) -> Self {
        Self { inputs, attack, steps, allowance: Allowance::default(), most_steps: i64::MAX }
    }

    fn roll(&self, low: &Number, high: &Number, at: Offset) -> Result<Distribution, Fault> {
        match high.minus(&low.floor()).floor_capped() > self.most_steps {
            true => Ok(Distribution::roll_in_steps(low, high, self.most_steps)),
            false => Distribution::roll(low, high).map_err(|cause| cause.at(at)),
        }
    }

    /// The mix of what `follow` makes of each value of `distribution`.
    fn each(
        &mut self,
        distribution: &Distribution,
        at: Offset,
        mut follow: impl FnMut(&mut Self, &Number) -> Result<Distribution, Fault>,
    ) -> Result<Distribution, Fault> {
        if let Some(value) = distribution.sure() {
            return follow(self, value);
        }
        let mut mixed = Distribution::empty();
        for (value, odds) in distribution.outcomes() {
            let part = follow(self, &value)?;
            mixed.mix(part, odds, &mut self.allowance).map_err(|cause| cause.at(at))?;
        }
        Ok(mixed)
    }

    /// The mix of `branch(false)` and `branch(true)`, leaving alone one that cannot happen.
    fn either(
        &mut self,
        test: &Distribution,
        mut branch: impl FnMut(&mut Self, bool) -> Result<Distribution, Fault>,
    ) -> Result<Distribution, Fault> {
        let (Some(no), Some(yes)) = test.odds_of_truth() else {
            return branch(self, test.odds_of_truth().1.is_some());
        };
        let mut mixed = Distribution::empty();
        for (is_true, odds) in [(false, no), (true, yes)] {
            let part = branch(self, is_true)?;
            mixed.mix(part, odds, &mut self.allowance).map_err(|cause| cause.at(0))?;
        }
        Ok(mixed)
    }

    fn distribution(&mut self, term: &Term) -> Result<Distribution, Fault> {
        match term {
            Term::Number(number) => Ok(number.clone().into()),
            Term::Step(step) => Ok(self.steps[*step].clone().into()),
            Term::Attack => {
                let outcomes = self.attack.iter().map(|&(damage, odds)| (damage.into(), odds));
                Distribution::from_outcomes(outcomes.collect()).map_err(|cause| cause.at(0))
            }
            Term::Stat(read, at) => {
                let Input { number, dice } = &self.inputs[*read];
                Distribution::thrown(number.clone(), dice, &mut self.allowance).map_err(|cause| cause.at(*at))
            }
            Term::DiceOf(read, at) => {
                Distribution::thrown(Number::ZERO, &self.inputs[*read].dice, &mut self.allowance)
                    .map_err(|cause| cause.at(*at))
            }
            Term::Dice(Dice { sides, count: 1 }, at) if i64::from(*sides) > self.most_steps => {
                self.roll(&Number::ONE, &i64::from(*sides).into(), *at)
            }
            Term::Dice(dice, at) => Distribution::thrown(Number::ZERO, &[*dice], &mut self.allowance)
                .map_err(|cause| cause.at(*at)),
            Term::Chance(odds) => {
                let odds = self.distribution(odds)?;
                self.each(&odds, 0, |_, odds| Ok(Distribution::chance(odds)))
            }
            Term::Roll(ends, at) => {
                let (lows, highs) = (self.distribution(&ends[0])?, self.distribution(&ends[1])?);
                self.each(&lows, *at, |roller, low| {
                    roller.each(&highs, *at, |roller, high| roller.roll(low, high, *at))
                })
            }
            Term::Call(function, argument, at) => self
                .distribution(argument)?
                .call(*function, &mut self.allowance)
                .map_err(|cause| cause.at(*at)),
            Term::Chain(first, links) => {
                let mut left = self.distribution(first)?;
                for link in links {
                    left = self.link(left, link)?;
                }
                Ok(left)
            }
            Term::Pool(pool) => {
                let roll = self.distribution(&pool.roll)?;
                self.pool(pool, &roll, &[])
            }
            Term::Scope(step, parts) => {
                let [value, readers] = &**parts;
                let value = self.distribution(value)?;
                self.each(&value, 0, |roller, value| {
                    roller.steps[*step] = value.clone();
                    roller.distribution(readers)
                })
            }
            Term::If(parts) => {
                let [test, yes, no] = &**parts;
                let test = self.distribution(test)?;
                self.either(&test, |roller, is_true| roller.distribution(if is_true { yes } else { no }))
            }
        }
    }

    fn link(
        &mut self,
        left: Distribution,
        Link { operator, operand, at }: &Link,
    ) -> Result<Distribution, Fault> {
        let combined = |roller: &mut Self, left: Distribution, operator| {
            let right = roller.distribution(operand)?;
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
    fn pool(&mut self, pool: &Pool, roll: &Distribution, counts: &[i64]) -> Result<Distribution, Fault> {
        let Some(count) = pool.counts.get(counts.len()) else {
            return roll.pooled(pool.gather, counts, &mut self.allowance).map_err(|cause| cause.at(pool.at));
        };
        let count = self.distribution(count)?;
        self.each(&count, pool.at, |roller, count| {
            roller.pool(pool, roll, &[counts, &[count.floor_capped()]].concat())
        })
    }
}
