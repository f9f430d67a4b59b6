//! Ranges of numbers as pairs of floats, rounded outwards so that they hold every exact result.
//!
//! A result that needs no rounding gets none, so `d20 + 3 >= 15` is as sharp here as with fractions.

use crate::formula::Number;
use crate::formula::syntax::term::{Function, Operator};
use crate::limits;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

/// Whether its product with another such is exact: it has at most 26 bits, and is neither tiny nor huge.
#[inline]
fn is_short(value: f64) -> bool {
    value.to_bits().trailing_zeros() >= 27 && (1e-100..1e100).contains(&value.abs())
}

impl Span {
    pub const ZERO: Self = Self::at(0.0);
    pub const ONE: Self = Self::at(1.0);
    /// A test that may go either way.
    pub const EITHER: Self = Self { low: 0.0, high: 1.0 };
    const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub const fn at(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub fn of(number: &Number) -> Self {
        match *number {
            Number::Small(whole, 1) if whole.unsigned_abs() < 1 << 53 => Self::at(whole as f64),
            Number::Small(above, below) if above.unsigned_abs().max(below as u64) < 1 << 53 => {
                Self::quotient(above as f64, below as f64)
            }
            _ => Self::around(number.to_f64()).widened().widened().widened(),
        }
    }

    #[inline]
    fn around(rounded: f64) -> Self {
        if rounded.is_nan() { Self::ANY } else { Self::at(rounded).widened() }
    }

    #[inline]
    fn widened(self) -> Self {
        Self { low: self.low.next_down(), high: self.high.next_up() }
    }

    #[inline]
    fn sum(left: f64, right: f64) -> Self {
        let sum = left + right;
        if sum - left == right && sum - right == left && sum.is_finite() {
            Self::at(sum)
        } else {
            Self::around(sum)
        }
    }

    #[inline]
    fn product(left: f64, right: f64) -> Self {
        match left * right {
            _ if left == 0.0 || right == 0.0 => Self::ZERO,
            product if (is_short(left) && is_short(right)) || left == 1.0 || right == 1.0 => {
                Self::at(product)
            }
            product => Self::around(product),
        }
    }

    #[inline]
    fn quotient(left: f64, right: f64) -> Self {
        let quotient = left / right;
        let is_exact = left == 0.0 || (is_short(quotient) && is_short(right) && quotient * right == left);
        if is_exact { Self::at(quotient) } else { Self::around(quotient) }
    }

    /// The least that holds both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    /// Both ends through a function that never falls.
    #[inline]
    pub fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { low: rising(self.low), high: rising(self.high) }
    }

    #[inline]
    fn test(may_fail: bool, may_hold: bool) -> Self {
        Self { low: f64::from(!may_fail), high: f64::from(may_hold) }
    }

    /// As 0 or 1.
    #[inline]
    pub fn truth(self) -> Self {
        Self::test(self.low <= 0.0 && self.high >= 0.0, self != Self::ZERO)
    }

    #[inline]
    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { low: Self::sum(self.low, other.low).low, high: Self::sum(self.high, other.high).high }
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        if self.low >= 0.0 && other.low >= 0.0 {
            return Self {
                low: Self::product(self.low, other.low).low.max(0.0),
                high: Self::product(self.high, other.high).high,
            };
        }
        self.corners(other, Self::product)
    }

    #[inline]
    fn over(self, other: Self) -> Self {
        if self.low >= 0.0 && other.low > 0.0 {
            return Self {
                low: Self::quotient(self.low, other.high).low.max(0.0),
                high: Self::quotient(self.high, other.low).high,
            };
        }
        if other.truth() == Self::ONE { self.corners(other, Self::quotient) } else { Self::ANY }
    }

    fn corners(self, other: Self, operation: fn(f64, f64) -> Self) -> Self {
        let with = |end| operation(end, other.low).hull(operation(end, other.high));
        with(self.low).hull(with(self.high))
    }

    fn abs(self) -> Self {
        Self { low: self.low.max(-self.high).max(0.0), high: self.high.max(-self.low) }
    }

    /// A formula rounds a root down to six places.
    fn root(square: f64) -> Self {
        let root = square.max(0.0).sqrt();
        if root.fract() == 0.0 && Self::product(root, root) == Self::at(square) {
            return Self::at(root);
        }
        let near = Self::around(root).plus(Self { low: -1.1e-6, high: 0.0 });
        near.map(|end| end.max(0.0))
    }

    fn to_the(self, exponent: i64) -> Self {
        let (mut base, mut power) = (if exponent % 2 == 0 { self.abs() } else { self }, Self::ONE);
        for bit in 0..64 - exponent.unsigned_abs().leading_zeros() {
            if exponent.unsigned_abs() >> bit & 1 == 1 {
                power = power.times(base);
            }
            base = base.abs().times(base.abs());
        }
        if exponent < 0 { Self::ONE.over(power) } else { power }
    }

    fn power(self, exponent: Self) -> Self {
        let (low, high) = (exponent.low.ceil(), exponent.high.floor());
        if low > high || low.abs().max(high.abs()) > limits::EXPONENT as f64 || (low < high && self.low < 0.0)
        {
            return Self::ANY;
        }
        self.to_the(low as i64).hull(self.to_the(high as i64))
    }

    #[inline]
    pub(in crate::formula) fn call(self, function: Function) -> Self {
        match function {
            Function::Floor => self.map(f64::floor),
            Function::Ceil => self.map(f64::ceil),
            Function::Round => self.plus(Self::at(0.5)).map(f64::floor),
            Function::Abs => self.abs(),
            Function::Sqrt => Self { low: Self::root(self.low).low, high: Self::root(self.high).high },
        }
    }

    /// Values for which the operator fails, as by dividing by zero, may be left out.
    #[inline(always)]
    pub(in crate::formula) fn combine(self, operator: Operator, other: Self) -> Self {
        let may_be_equal = self.low <= other.high && other.low <= self.high;
        let may_differ = !self.is_point() || self != other;
        match operator {
            Operator::Or => Self::test(
                self.truth().low + other.truth().low == 0.0,
                self != Self::ZERO || other != Self::ZERO,
            ),
            Operator::And => self.truth().times(other.truth()),
            Operator::Less => Self::test(self.high >= other.low, self.low < other.high),
            Operator::AtMost => Self::test(self.high > other.low, self.low <= other.high),
            Operator::Greater => Self::test(self.low <= other.high, self.high > other.low),
            Operator::AtLeast => Self::test(self.low < other.high, self.high >= other.low),
            Operator::Equal => Self::test(may_differ, may_be_equal),
            Operator::Unequal => Self::test(may_be_equal, may_differ),
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(other.negated()),
            Operator::Multiply => self.times(other),
            Operator::Divide => self.over(other),
            Operator::Power => self.power(other),
            Operator::Min => Self { low: self.low.min(other.low), high: self.high.min(other.high) },
            Operator::Max => Self { low: self.low.max(other.low), high: self.high.max(other.high) },
        }
    }
}
