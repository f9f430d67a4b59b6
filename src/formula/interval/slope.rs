//! Proving that an amount rises with a stat, where its signs alone do not show it.
//!
//! A usual variance, `blow - amp + roll(0, amp) + roll(0, amp)` with `amp = floor(blow / 5)`, has a part that rises with
//! the blow and a part that falls. But when a whole blow gains 1, `amp` gains 0 or 1, and so does each roll at any fixed
//! luck. The result then gains from 0 to 3, so it rises with any stat that it reads only through a rising blow.

use super::bounds::bounds;
use crate::formula::syntax::term::{Function, Link, Operator, Term};
use crate::formula::{Bounds, Formula, Number, Trend};

/// The least and the most that a term gains when one step, the *pivot*, gains 1.
#[derive(Clone, PartialEq)]
struct Gain(Number, Number);

impl Gain {
    const NONE: Self = Self(Number::ZERO, Number::ZERO);

    fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn rounded(self) -> Self {
        Self(self.0.floor(), self.1.ceil())
    }

    fn times(self, factor: &Number) -> Self {
        let [one, other] = [self.0, self.1].map(|end| end.times(factor));
        Self(one.clone().min(other.clone()), one.max(other))
    }
}

impl Formula {
    /// The trend of the result once it is held to 0 or more, as a hit is. `are_whole` is by read.
    pub fn trend_of_amount(&self, inputs: &[Bounds], are_whole: &[bool]) -> Trend {
        let (steps, mut whole_steps) = (self.bounds_of_steps(inputs), Vec::new());
        for step in &self.steps {
            whole_steps.push(is_whole(step, are_whole, &whole_steps));
        }
        let by_signs = [bounds(&self.result, inputs, &steps).trend, held(&self.result, inputs, &steps).trend];
        let by_pivots = (0..steps.len()).filter(|&pivot| whole_steps[pivot]).filter_map(|pivot| {
            let Gain(least, most) = self.gain_with(pivot, inputs, &steps)?;
            let trend = steps[pivot].trend;
            (!least.is_negative()).then_some(trend).or((most <= Number::ZERO).then_some(trend.reversed()))
        });
        by_signs.into_iter().chain(by_pivots).find(|&trend| trend != Trend::Unknown).unwrap_or(Trend::Unknown)
    }

    /// `None` if the result may change other than through the pivot.
    fn gain_with(&self, pivot: usize, inputs: &[Bounds], steps: &[Bounds]) -> Option<Gain> {
        let mut gains = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            gains.push(match steps[index].trend {
                Trend::Flat => Some(Gain::NONE),
                _ if index == pivot => Some(Gain(Number::ONE, Number::ONE)),
                _ => gain(step, inputs, &gains),
            });
        }
        gain(&self.result, inputs, &gains)
    }
}

/// The bounds of `max(0, term)`, with the `max` moved in past each branch and each factor that it can be.
fn held(term: &Term, inputs: &[Bounds], steps: &[Bounds]) -> Bounds {
    let (plain, held) = (|term| bounds(term, inputs, steps), |term| held(term, inputs, steps));
    match term {
        Term::If(parts) => plain(&parts[0]).choosing(|| held(&parts[1]), || held(&parts[2])),
        Term::Chain(first, links) if links.iter().all(|link| link.operator == Operator::Multiply) => {
            let factors = [&**first].into_iter().chain(links.iter().map(|link| &link.operand));
            match factors.clone().filter(|factor| plain(factor).may_be_negative()).count() {
                1 => factors
                    .map(held)
                    .reduce(|left, right| left.combine(Operator::Multiply, &right))
                    .expect("there is a factor"),
                _ => plain(term).held(),
            }
        }
        _ => plain(term).held(),
    }
}

fn is_whole(term: &Term, reads: &[bool], steps: &[bool]) -> bool {
    let of = |term| is_whole(term, reads, steps);
    match term {
        Term::Number(number) => number.is_whole(),
        Term::Stat(read, _) => reads[*read],
        Term::Step(step) => steps[*step],
        Term::DiceOf(..) | Term::Attack | Term::Dice(..) | Term::Chance(_) | Term::Roll(..) => true,
        Term::Call(Function::Floor | Function::Ceil | Function::Round, ..) => true,
        Term::Call(Function::Abs, argument, _) => of(argument),
        Term::Call(Function::Sqrt, ..) | Term::Scope(..) => false,
        Term::Chain(first, links) => links.iter().fold(of(first), |is_whole, link| match link.operator {
            Operator::Divide | Operator::Power => false,
            operator => operator.is_comparison() || (is_whole && of(&link.operand)),
        }),
        Term::If(parts) => of(&parts[1]) && of(&parts[2]),
        Term::Pool(pool) => of(&pool.roll),
    }
}

fn gain(term: &Term, inputs: &[Bounds], steps: &[Option<Gain>]) -> Option<Gain> {
    let of = |term| gain(term, inputs, steps);
    let fixed = |term| of(term).filter(|gain| *gain == Gain::NONE);
    match term {
        Term::Number(_) | Term::Dice(..) => Some(Gain::NONE),
        Term::Stat(read, _) | Term::DiceOf(read, _) => {
            (inputs[*read].trend == Trend::Flat).then_some(Gain::NONE)
        }
        Term::Step(step) => steps[*step].clone(),
        Term::Call(Function::Floor | Function::Ceil | Function::Round, argument, _) => {
            of(argument).map(Gain::rounded)
        }
        Term::Call(_, argument, _) | Term::Chance(argument) => fixed(argument),
        // Raising both ends by the same amount raises the roll by that, and raising either never lowers it.
        Term::Roll(ends, _) => Some(of(&ends[0])?.hull(of(&ends[1])?).rounded()),
        Term::If(parts) => fixed(&parts[0]).and(Some(of(&parts[1])?.hull(of(&parts[2])?))),
        Term::Pool(pool) => pool.counts.iter().try_fold(fixed(&pool.roll)?, |_, count| fixed(count)),
        Term::Chain(first, links) => {
            let mut left = of(first)?;
            for (place, Link { operator, operand, .. }) in links.iter().enumerate() {
                let right = of(operand)?;
                left = match (operator, &**first, operand) {
                    _ if left == Gain::NONE && right == Gain::NONE => left,
                    (Operator::Add, ..) => Gain(left.0.plus(&right.0), left.1.plus(&right.1)),
                    (Operator::Subtract, ..) => Gain(left.0.minus(&right.1), left.1.minus(&right.0)),
                    (Operator::Min | Operator::Max, ..) => left.hull(right),
                    (Operator::Multiply, _, Term::Number(factor)) => left.times(factor),
                    (Operator::Multiply, Term::Number(factor), _) if place == 0 => right.times(factor),
                    (Operator::Multiply, _, Term::Chance(_)) if right == Gain::NONE => left.hull(right),
                    (Operator::Multiply, Term::Chance(_), _) if place == 0 && left == Gain::NONE => {
                        left.hull(right)
                    }
                    (Operator::Divide, _, Term::Number(divisor)) if !divisor.is_zero() => {
                        left.times(&Number::ONE.over(divisor))
                    }
                    _ => return None,
                };
            }
            Some(left)
        }
        Term::Attack | Term::Scope(..) => None,
    }
}
