//! A formula's tree, and what each operator makes of plain numbers.

use crate::formula::Number;
use crate::limits;
use crate::words::grouped;

/// Some dice of one size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice {
    pub sides: u32,
    pub count: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Term {
    Number(Number),
    /// By index into the reads: the number and the dice.
    Stat(usize, Offset),
    /// The dice alone.
    DiceOf(usize, Offset),
    Step(usize),
    /// `attack()`, which is rolled anew at each mention.
    Attack,
    Dice(Dice, Offset),
    Chance(Box<Term>),
    Roll(Box<[Term; 2]>, Offset),
    Call(Function, Box<Term>, Offset),
    /// Worked out from the left. A list keeps a long sum from being a deep tree.
    Chain(Box<Term>, Vec<Link>),
    If(Box<[Term; 3]>),
    Pool(Box<Pool>),
    /// A step's number, its value, and the part of the formula that reads it.
    Scope(usize, Box<[Term; 2]>),
}

/// Several separate rolls of one term, made into a total.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pool {
    pub gather: Gather,
    /// As they are written: how many rolls are kept, if only some are, and then how many are made.
    pub counts: Vec<Term>,
    pub roll: Term,
    pub at: Offset,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gather {
    Sum,
    Highest,
    Lowest,
    /// Its count is of the further rolls that it may make.
    Explode,
}

impl Gather {
    /// How many rolls are added up, if each has the greatest value.
    pub fn most_added(self, counts: &[i64]) -> i64 {
        let least = counts.iter().copied().min().unwrap_or(0).max(0);
        least.saturating_add((self == Self::Explode).into())
    }
}

impl Term {
    /// Visits this term and all within it.
    pub fn each_part(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.parts_mut().into_iter().for_each(|part| part.each_part(visit));
    }

    pub fn renumber_steps(&mut self, number: &impl Fn(usize) -> usize) {
        self.each_part(&mut |part| {
            if let Self::Step(step) | Self::Scope(step, _) = part {
                *step = number(*step);
            }
        });
    }

    pub fn number(&self) -> Option<&Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The terms directly within it.
    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Number(_)
            | Self::Stat(..)
            | Self::DiceOf(..)
            | Self::Step(_)
            | Self::Attack
            | Self::Dice(..) => Vec::new(),
            Self::Chance(inner) | Self::Call(_, inner, _) => vec![inner],
            Self::Roll(parts, _) | Self::Scope(_, parts) => parts.iter_mut().collect(),
            Self::If(parts) => parts.iter_mut().collect(),
            Self::Chain(first, links) => {
                [&mut **first].into_iter().chain(links.iter_mut().map(|link| &mut link.operand)).collect()
            }
            Self::Pool(pool) => pool.counts.iter_mut().chain([&mut pool.roll]).collect(),
        }
    }
}

/// A byte of the formula's text.
pub type Offset = usize;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Link {
    pub operator: Operator,
    pub operand: Term,
    pub at: Offset,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Function {
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

#[derive(Debug, Clone, Copy)]
pub struct Fault {
    pub cause: Cause,
    pub at: Offset,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    DivisionByZero,
    BrokenExponent,
    HugeExponent,
    NegativeRoot,
    TooManyDigits,
    TooManyOutcomes,
}

impl Cause {
    pub fn at(self, at: Offset) -> Fault {
        Fault { cause: self, at }
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::HugeExponent | Self::TooManyDigits | Self::TooManyOutcomes)
    }

    /// The problem and the remedy.
    pub fn in_words(self) -> (String, &'static str) {
        match self {
            Self::DivisionByZero => ("divides by zero".into(), "guard the divisor, as in max(1, armor)"),
            Self::BrokenExponent => ("has an exponent that is not whole".into(), "round it, or use sqrt"),
            Self::HugeExponent => (
                format!("has an exponent past the limit of ±{}", grouped(limits::EXPONENT)),
                "hold it down with min or clamp",
            ),
            Self::NegativeRoot => ("takes the root of a negative number".into(), "write sqrt(max(0, ...))"),
            Self::TooManyDigits => (
                format!("needs a fraction too large for the limit of {} bits", grouped(limits::NUMBER_BITS)),
                "use a smaller exponent, or round a step",
            ),
            Self::TooManyOutcomes => (
                format!(
                    "has too many rolls to weigh, past the limit of {} outcomes or {} combinations",
                    grouped(limits::OUTCOMES),
                    grouped(limits::ROLL_PAIRS)
                ),
                "roll fewer or smaller dice, and multiply the result",
            ),
        }
    }
}

impl Function {
    pub fn apply(self, value: &Number) -> Result<Number, Cause> {
        Ok(match self {
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => value.plus(&Number::fraction(1, 2)).floor(),
            Self::Abs if value.is_negative() => value.negated(),
            Self::Abs => value.clone(),
            Self::Sqrt if value.is_negative() => return Err(Cause::NegativeRoot),
            Self::Sqrt => value.root(),
        })
    }
}

impl Operator {
    /// The result if the left side alone decides it.
    #[inline]
    pub fn shortcut(self, left: &Number) -> Option<Number> {
        match self {
            Self::Or if !left.is_zero() => Some(true.into()),
            Self::And if left.is_zero() => Some(false.into()),
            _ => None,
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal
        )
    }

    #[inline]
    pub fn apply(self, left: &Number, right: &Number) -> Result<Number, Cause> {
        let result = match self {
            Self::Or => (!left.is_zero() || !right.is_zero()).into(),
            Self::And => (!left.is_zero() && !right.is_zero()).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide if right.is_zero() => return Err(Cause::DivisionByZero),
            Self::Divide => left.over(right),
            Self::Power => power(left, right)?,
            Self::Min => left.min(right).clone(),
            Self::Max => left.max(right).clone(),
        };
        if result.is_big() && result.bits() > limits::NUMBER_BITS {
            return Err(Cause::TooManyDigits);
        }
        Ok(result)
    }
}

fn power(base: &Number, exponent: &Number) -> Result<Number, Cause> {
    if !exponent.is_whole() {
        return Err(Cause::BrokenExponent);
    }
    let exponent = exponent.floor_capped();
    if exponent.unsigned_abs() > limits::EXPONENT {
        return Err(Cause::HugeExponent);
    }
    if base.is_zero() && exponent < 0 {
        return Err(Cause::DivisionByZero);
    }
    if base.bits().saturating_sub(1) * exponent.unsigned_abs() > limits::NUMBER_BITS {
        return Err(Cause::TooManyDigits);
    }
    Ok(base.to_the(exponent as i32))
}
