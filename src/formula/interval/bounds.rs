//! What a formula can be over whole ranges of its inputs, and which way it moves with one of them.
//!
//! With dice, a trend holds for every fixed run of luck: `chance(p)` and `roll(low, high)` can be drawn
//! from one random fraction so that they never fall as their arguments rise. So a hit that rises with
//! a stat makes every fight at least as good, and the chance of a win with it.

use crate::formula::syntax::term::{Function, Gather, Operator, Term};
use crate::formula::{Formula, Number};
use itertools::Itertools;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trend {
    Flat,
    /// Never falls.
    Rising,
    /// Never rises.
    Falling,
    Unknown,
}

impl Trend {
    pub fn reversed(self) -> Self {
        match self {
            Self::Rising => Self::Falling,
            Self::Falling => Self::Rising,
            same => same,
        }
    }

    /// The trend of something that rises with both.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Flat, trend) | (trend, Self::Flat) => trend,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }

    /// This trend, multiplied by a value within `factor`.
    fn scaled(self, factor: &Bounds) -> Self {
        match &factor.range {
            _ if self == Self::Flat => self,
            Some((low, _)) if !low.is_negative() => self,
            Some((_, high)) if *high <= Number::ZERO => self.reversed(),
            _ => Self::Unknown,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Bounds {
    /// The least and the most; `None` where they cannot be told.
    pub range: Option<(Number, Number)>,
    pub trend: Trend,
}

impl Bounds {
    pub fn between(low: Number, high: Number, trend: Trend) -> Self {
        Self { trend: if low == high { Trend::Flat } else { trend }, range: Some((low, high)) }
    }

    fn new(range: Option<(Number, Number)>, trend: Trend) -> Self {
        range.map_or(Self { range: None, trend }, |(low, high)| Self::between(low, high, trend))
    }

    pub fn not_negative(trend: Trend) -> Self {
        Self::between(Number::ZERO, i64::MAX.into(), trend)
    }

    fn exactly(value: Number) -> Self {
        Self::between(value.clone(), value, Trend::Flat)
    }

    fn of_truth(may_fail: bool, may_hold: bool, trend: Trend) -> Self {
        Self::between((!may_fail).into(), may_hold.into(), trend)
    }

    pub fn may_be_zero(&self) -> bool {
        self.range.as_ref().is_none_or(|(low, high)| *low <= Number::ZERO && !high.is_negative())
    }

    pub fn may_be_true(&self) -> bool {
        self.range.as_ref().is_none_or(|(low, high)| !low.is_zero() || !high.is_zero())
    }

    pub(in crate::formula) fn may_be_negative(&self) -> bool {
        self.range.as_ref().is_none_or(|(low, _)| low.is_negative())
    }

    /// Held to 0 or more.
    pub(in crate::formula) fn held(&self) -> Self {
        self.combine(Operator::Max, &Self::exactly(Number::ZERO))
    }

    /// Of an `if` with this as its test.
    pub(in crate::formula) fn choosing(&self, yes: impl FnOnce() -> Self, no: impl FnOnce() -> Self) -> Self {
        let test = self.truth();
        if !test.may_be_zero() || !test.may_be_true() {
            return if test.may_be_true() { yes() } else { no() };
        }
        let (yes, no) = (yes(), no());
        let switch = test.trend.scaled(&yes.combine(Operator::Subtract, &no));
        yes.spanning(&no, yes.trend.and(no.trend).and(switch))
    }

    /// As 0 or 1.
    pub fn truth(&self) -> Self {
        Self::of_truth(self.may_be_zero(), self.may_be_true(), self.trend.scaled(self))
    }

    fn call(&self, function: Function) -> Self {
        let ends = self
            .range
            .as_ref()
            .and_then(|(low, high)| function.apply(low).ok().zip(function.apply(high).ok()));
        if function != Function::Abs {
            return Self::new(ends, self.trend);
        }
        let range = ends.map(|(a, b)| {
            (if self.may_be_zero() { Number::ZERO } else { a.clone().min(b.clone()) }, a.max(b))
        });
        Self::new(range, self.trend.scaled(self))
    }

    /// For an operator that is at its extremes where its arguments are.
    fn corners(&self, operator: Operator, other: &Self) -> Option<(Number, Number)> {
        let ((a, b), (c, d)) = self.range.as_ref().zip(other.range.as_ref())?;
        let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(left, right)| operator.apply(left, right).ok());
        corners.into_iter().collect::<Option<Vec<_>>>()?.into_iter().minmax().into_option()
    }

    pub(in crate::formula) fn combine(&self, operator: Operator, other: &Self) -> Self {
        let (ours, theirs) = (self.trend, other.trend);
        let trend = match operator {
            Operator::Or => return self.truth().combine(Operator::Max, &other.truth()),
            Operator::And => return self.truth().combine(Operator::Min, &other.truth()),
            Operator::Equal | Operator::Unequal => {
                let differ = self.combine(Operator::Subtract, other).truth();
                let is_same = || Self::exactly(Number::ONE).combine(Operator::Subtract, &differ);
                return if operator == Operator::Equal { is_same() } else { differ };
            }
            Operator::Power => return self.power(other),
            Operator::Divide if other.may_be_zero() => {
                return Self::new(
                    None,
                    if ours.and(theirs) == Trend::Flat { Trend::Flat } else { Trend::Unknown },
                );
            }
            Operator::Divide => ours.scaled(other).and(theirs.reversed().scaled(self)),
            Operator::Multiply => ours.scaled(other).and(theirs.scaled(self)),
            Operator::Add | Operator::Min | Operator::Max => ours.and(theirs),
            Operator::Subtract | Operator::Greater | Operator::AtLeast => ours.and(theirs.reversed()),
            Operator::Less | Operator::AtMost => ours.reversed().and(theirs),
        };
        let unsure = operator.is_comparison().then_some((Number::ZERO, Number::ONE));
        Self::new(self.corners(operator, other).or(unsure), trend)
    }

    fn power(&self, exponent: &Self) -> Self {
        let is_flat = self.trend.and(exponent.trend) == Trend::Flat;
        let is_fixed_and_even =
            matches!(&exponent.range, Some((low, high)) if low == high && low.floor_capped() % 2 == 0);
        let base = if is_fixed_and_even { self.call(Function::Abs) } else { self.clone() };
        if base.may_be_negative() {
            return Self::new(None, if is_flat { Trend::Flat } else { Trend::Unknown });
        }
        let growth = base.combine(Operator::Subtract, &Self::exactly(Number::ONE));
        let trend = base.trend.scaled(exponent).and(exponent.trend.scaled(&growth));
        let whole =
            Self::new(exponent.range.as_ref().map(|(low, high)| (low.floor(), high.ceil())), Trend::Flat);
        Self::new(base.corners(Operator::Power, &whole), trend)
    }

    /// Of several rolls of this.
    fn pooled(&self, gather: Gather, counts: &[Self]) -> Self {
        let whole = |count: &Self| count.call(Function::Floor).held();
        let rolls = whole(&counts[counts.len() - 1]);
        let mut added = whole(&counts[0]).combine(Operator::Min, &rolls);
        if gather == Gather::Explode {
            let one = Self::exactly(Number::ONE);
            added = one.spanning(&one.combine(Operator::Add, &rolls), rolls.trend);
        }
        let total = added.combine(Operator::Multiply, self);
        let trend = match gather {
            Gather::Highest if !self.may_be_negative() => total.trend.and(rolls.trend),
            Gather::Highest | Gather::Lowest if rolls.trend != Trend::Flat => Trend::Unknown,
            // A larger die explodes less often.
            Gather::Explode if self.trend != Trend::Flat => Trend::Unknown,
            _ => total.trend,
        };
        Self::new(total.range, trend)
    }

    /// The least range that holds both.
    fn spanning(&self, other: &Self, trend: Trend) -> Self {
        let ranges = self.range.clone().zip(other.range.clone());
        Self::new(ranges.map(|((a, b), (c, d))| (a.min(c), b.max(d))), trend)
    }
}

impl Formula {
    /// `inputs` hold every value of each read, dice included; the result holds every value of the formula.
    pub fn bounds(&self, inputs: &[Bounds]) -> Bounds {
        bounds(&self.result, inputs, &self.bounds_of_steps(inputs))
    }

    /// For a formula of an effect. That has no steps of its own, so `attack()` takes the first one's place.
    pub fn bounds_with_attack(&self, inputs: &[Bounds], attack: Trend) -> Bounds {
        bounds(&self.result, inputs, &[Bounds::not_negative(attack)])
    }

    pub(in crate::formula) fn bounds_of_steps(&self, inputs: &[Bounds]) -> Vec<Bounds> {
        let mut steps = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            steps.push(bounds(step, inputs, &steps));
        }
        steps
    }
}

pub fn bounds(term: &Term, inputs: &[Bounds], steps: &[Bounds]) -> Bounds {
    let of = |term| bounds(term, inputs, steps);
    match term {
        Term::Number(number) => Bounds::exactly(number.clone()),
        Term::Stat(read, _) => inputs[*read].clone(),
        // Each die is a stat's own part, which may rise while the stat's range stays what it was.
        Term::DiceOf(read, _) => Bounds::not_negative(inputs[*read].trend),
        Term::Step(step) => steps[*step].clone(),
        Term::Attack => steps.first().cloned().unwrap_or(Bounds::not_negative(Trend::Unknown)),
        Term::Dice(dice, _) => {
            let count = i64::from(dice.count);
            Bounds::between(count.into(), (count * i64::from(dice.sides)).into(), Trend::Flat)
        }
        Term::Chance(odds) => Bounds::of_truth(true, true, of(odds).trend),
        Term::Roll(ends, _) => {
            let low = of(&ends[0]).call(Function::Floor);
            let high = low.combine(Operator::Max, &of(&ends[1]).call(Function::Floor));
            low.spanning(&high, low.trend.and(high.trend))
        }
        Term::Call(function, argument, _) => of(argument).call(*function),
        Term::Chain(first, links) => {
            links.iter().fold(of(first), |left, link| left.combine(link.operator, &of(&link.operand)))
        }
        Term::Pool(pool) => of(&pool.roll).pooled(pool.gather, &pool.counts.iter().map(of).collect_vec()),
        Term::Scope(step, parts) => {
            let mut steps = steps.to_vec();
            steps.resize(steps.len().max(step + 1), Bounds::not_negative(Trend::Unknown));
            steps[*step] = of(&parts[0]);
            bounds(&parts[1], inputs, &steps)
        }
        Term::If(parts) => of(&parts[0]).choosing(|| of(&parts[1]), || of(&parts[2])),
    }
}
