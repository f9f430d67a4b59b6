//! Exact fractions: two machine words while they fit, and big integers after that.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::fmt;

const MILLION: i64 = 1_000_000;

#[derive(Debug, Clone)]
pub enum Number {
    /// The denominator is positive. Common factors are cancelled only on overflow, since finding
    /// them is most of a fraction's cost.
    Small(i64, i64),
    Big(Box<BigRational>),
}

use Number::{Big, Small};

impl Number {
    pub const ZERO: Self = Small(0, 1);
    pub const ONE: Self = Small(1, 1);

    /// Its numerator and denominator, if they are small.
    #[inline]
    pub fn as_fraction(&self) -> Option<[i64; 2]> {
        if let &Small(numerator, denominator) = self { Some([numerator, denominator]) } else { None }
    }

    /// The denominator must be positive.
    #[inline]
    pub fn fraction(numerator: i64, denominator: i64) -> Self {
        Small(numerator, denominator)
    }

    #[inline]
    pub fn from_micros(micros: i64) -> Self {
        if micros % MILLION == 0 { Small(micros / MILLION, 1) } else { Small(micros, MILLION).reduced() }
    }

    /// Digits with at most one point.
    pub fn from_digits(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
        Some(Self::from_big(BigRational::new(digits, BigInt::from(10).pow(fraction.len() as u32))))
    }

    #[inline]
    fn from_wide(numerator: i128, denominator: i128) -> Self {
        match (numerator.try_into(), denominator.try_into()) {
            (Ok(numerator), Ok(denominator)) => Small(numerator, denominator),
            _ => Self::from_overflow(numerator, denominator),
        }
    }

    #[cold]
    fn from_overflow(numerator: i128, denominator: i128) -> Self {
        let common = numerator.gcd(&denominator);
        Self::from_big(BigRational::new_raw((numerator / common).into(), (denominator / common).into()))
    }

    fn from_big(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(numerator), Some(denominator)) => Small(numerator, denominator),
            _ => Big(big.into()),
        }
    }

    fn to_big(&self) -> BigRational {
        match self {
            Small(numerator, denominator) => BigRational::new((*numerator).into(), (*denominator).into()),
            Big(big) => (**big).clone(),
        }
    }

    /// In lowest terms.
    pub fn reduced(&self) -> Self {
        match *self {
            Small(numerator, denominator @ 2..) => {
                let common = numerator.unsigned_abs().gcd(&denominator.unsigned_abs()) as i64;
                Small(numerator / common, denominator / common)
            }
            _ => self.clone(),
        }
    }

    /// `small` gets both numerators and denominators as `a / b` and `c / d`.
    #[inline]
    fn combine(
        &self,
        other: &Self,
        small: impl Fn([i128; 4]) -> (i128, i128),
        big: fn(BigRational, BigRational) -> BigRational,
    ) -> Self {
        match (self, other) {
            (&Small(a, b), &Small(c, d)) => {
                let (numerator, denominator) = small([a.into(), b.into(), c.into(), d.into()]);
                Self::from_wide(numerator, denominator)
            }
            _ => self.combine_big(other, big),
        }
    }

    #[cold]
    fn combine_big(&self, other: &Self, big: fn(BigRational, BigRational) -> BigRational) -> Self {
        Self::from_big(big(self.to_big(), other.to_big()))
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        self.combine(
            other,
            |[a, b, c, d]| if b == d { (a + c, b) } else { (a * d + c * b, b * d) },
            |x, y| x + y,
        )
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Self {
        self.combine(
            other,
            |[a, b, c, d]| if b == d { (a - c, b) } else { (a * d - c * b, b * d) },
            |x, y| x - y,
        )
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        self.combine(other, |[a, b, c, d]| (a * c, b * d), |x, y| x * y)
    }

    /// `other` must not be zero.
    #[inline]
    pub fn over(&self, other: &Self) -> Self {
        self.combine(other, |[a, b, c, d]| (a * d * c.signum(), b * c.abs()), |x, y| x / y)
    }

    pub fn negated(&self) -> Self {
        Self::ZERO.minus(self)
    }

    /// Zero must not have a negative exponent.
    pub fn to_the(&self, exponent: i32) -> Self {
        if let (Small(numerator, denominator), Ok(exponent)) = (self.reduced(), exponent.try_into())
            && let Some((numerator, denominator)) =
                numerator.checked_pow(exponent).zip(denominator.checked_pow(exponent))
        {
            return Small(numerator, denominator);
        }
        Self::from_big(self.to_big().pow(exponent))
    }

    /// The square root, rounded down to six places. The number must not be negative.
    pub fn root(&self) -> Self {
        let scaled = (self.to_big() * BigInt::from(MILLION * MILLION)).to_integer();
        Self::from_big(BigRational::new(scaled.sqrt(), MILLION.into()))
    }

    #[inline]
    pub fn floor(&self) -> Self {
        match self {
            Small(..) => Small(self.floor_capped(), 1),
            Big(big) => Self::from_big(big.floor()),
        }
    }

    pub fn ceil(&self) -> Self {
        self.negated().floor().negated()
    }

    /// Rounded down, and held within `i64`.
    #[inline]
    pub fn floor_capped(&self) -> i64 {
        match self {
            &Small(whole, 1) => whole,
            &Small(numerator, denominator) => numerator.div_euclid(denominator),
            Big(big) => {
                let cap = if big.is_negative() { i64::MIN } else { i64::MAX };
                big.floor().numer().to_i64().unwrap_or(cap)
            }
        }
    }

    /// In millionths, rounded down, and held within `i64`.
    pub fn floor_micros(&self) -> i64 {
        self.times(&MILLION.into()).floor_capped()
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            &Small(numerator, denominator) => numerator as f64 / denominator as f64,
            Big(big) => big.to_f64().unwrap_or(0.0),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0, _))
    }

    pub fn is_negative(&self) -> bool {
        *self < Self::ZERO
    }

    pub fn is_whole(&self) -> bool {
        match self {
            &Small(numerator, denominator) => denominator == 1 || numerator % denominator == 0,
            Big(big) => big.is_integer(),
        }
    }

    #[inline]
    pub fn is_big(&self) -> bool {
        matches!(self, Big(_))
    }

    /// The length of the longer of the numerator and the denominator, in lowest terms.
    pub fn bits(&self) -> u64 {
        match self.reduced() {
            Small(numerator, denominator) => {
                (64 - numerator.unsigned_abs().max(denominator.unsigned_abs()).leading_zeros()).into()
            }
            Big(big) => big.numer().bits().max(big.denom().bits()),
        }
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Small(whole, 1)
    }
}

impl From<bool> for Number {
    fn from(truth: bool) -> Self {
        Small(truth.into(), 1)
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (&Small(a, b), &Small(c, d)) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl std::hash::Hash for Number {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        match self.reduced() {
            Small(numerator, denominator) => (numerator, denominator).hash(state),
            Big(big) => (big.numer(), big.denom()).hash(state),
        }
    }
}

/// For messages, so a long fraction is rounded.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reduced() {
            Small(whole, 1) => whole.fmt(f),
            _ if self.to_f64().abs() < 0.001 => self.to_f64().fmt(f),
            _ => format!("{:.6}", self.to_f64()).trim_end_matches('0').trim_end_matches('.').fmt(f),
        }
    }
}
