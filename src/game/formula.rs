//! Hit formulas, parsed by recursive descent and evaluated as exact fractions.

use crate::error::{Error, Result, bail, error};
use crate::limits;
use crate::words::{grouped, quoted, suggestion};
use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};
use std::str::FromStr;

type Fraction = num_rational::Ratio<i128>;

/// The hp that one strike takes, from the attacker's damage and the defender's armor.
#[derive(Debug, Clone)]
pub struct Formula {
    text: String,
    root: Term,
}

#[derive(Debug, Clone)]
enum Term {
    Number(Fraction),
    Damage,
    Armor,
    Floor(Box<Term>),
    Ceil(Box<Term>),
    Pair(Operator, Box<Term>, Box<Term>),
}

#[derive(Debug, Clone, Copy)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

enum Fault {
    DivisionByZero,
    Overflow,
}

impl Formula {
    /// The result rounded down, and never below zero.
    pub fn hit(&self, damage: i64, armor: i64) -> Result<i64> {
        let problem = match self.root.value(damage, armor).map(|value| rounded_down(&value).max(0)) {
            Ok(hit) if hit <= limits::HIT.into() => return Ok(hit as i64),
            Ok(_) => format!("is too large, past the limit of {}; scale it down", grouped(limits::HIT)),
            Err(Fault::Overflow) => "needs numbers too large for 128 bits; simplify it".into(),
            Err(Fault::DivisionByZero) => "divides by zero; guard the divisor, as in max(1, armor)".into(),
        };
        bail!("with damage {damage} and armor {armor}, the hit formula {} {problem}", quoted(&self.text))
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

fn rounded_down(value: &Fraction) -> i128 {
    if value.is_integer() { *value.numer() } else { Integer::div_floor(value.numer(), value.denom()) }
}

impl Term {
    fn pair(operator: Operator, left: Self, right: Self) -> Self {
        Self::Pair(operator, Box::new(left), Box::new(right))
    }

    fn value(&self, damage: i64, armor: i64) -> Result<Fraction, Fault> {
        let whole = match self {
            Self::Number(number) => return Ok(*number),
            Self::Pair(operator, left, right) => {
                return operator.apply(left.value(damage, armor)?, right.value(damage, armor)?);
            }
            Self::Damage => damage.into(),
            Self::Armor => armor.into(),
            Self::Floor(term) => rounded_down(&term.value(damage, armor)?),
            Self::Ceil(term) => -rounded_down(&-term.value(damage, armor)?),
        };
        Ok(Fraction::from_integer(whole))
    }
}

impl Operator {
    fn apply(self, left: Fraction, right: Fraction) -> Result<Fraction, Fault> {
        // Whole numbers skip the greatest common divisors, which are most of a fraction's cost.
        let whole = left.is_integer() && right.is_integer();
        let (a, b) = (*left.numer(), *right.numer());
        let result = match self {
            Self::Add if whole => a.checked_add(b).map(Fraction::from_integer),
            Self::Subtract if whole => a.checked_sub(b).map(Fraction::from_integer),
            Self::Multiply if whole => a.checked_mul(b).map(Fraction::from_integer),
            Self::Add => left.checked_add(&right),
            Self::Subtract => left.checked_sub(&right),
            Self::Multiply => left.checked_mul(&right),
            Self::Divide if right.is_zero() => return Err(Fault::DivisionByZero),
            Self::Divide => left.checked_div(&right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        // The lowest i128 cannot be negated.
        result.filter(|value| *value.numer() != i128::MIN).ok_or(Fault::Overflow)
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.chars().count() > limits::FORMULA_LENGTH {
            bail!(
                "the formula is longer than the limit of {} characters; shorten it",
                grouped(limits::FORMULA_LENGTH)
            );
        }
        // Word processors turn a hyphen into a minus sign or a dash.
        let text = &text.replace(['−', '–', '—'], "-");
        let mut parser = Parser { text, rest: text, depth: 0 };
        let root = parser.sum()?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("+, -, * or /"));
        }
        Ok(Self { text: text.trim().into(), root })
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<Term> {
        self.chain(&[('+', Operator::Add), ('-', Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term> {
        self.chain(&[('*', Operator::Multiply), ('/', Operator::Divide)], Self::factor)
    }

    fn chain(
        &mut self,
        operators: &[(char, Operator)],
        operand: fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(*symbol)) {
            left = Term::pair(operator, left, operand(self)?);
        }
        Ok(left)
    }

    fn factor(&mut self) -> Result<Term> {
        if self.depth > limits::FORMULA_DEPTH {
            bail!(
                "the formula nests deeper than the limit of {}; remove some brackets",
                limits::FORMULA_DEPTH
            );
        }
        self.depth += 1;
        let term = if self.eat('-') {
            Term::pair(Operator::Subtract, Term::Number(Fraction::zero()), self.factor()?)
        } else if self.eat('+') {
            self.factor()?
        } else if self.rest.starts_with('(') {
            self.bracketed(None)?
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.number()?
        } else {
            self.name()?
        };
        self.depth -= 1;
        Ok(term)
    }

    fn number(&mut self) -> Result<Term> {
        let text = self.take_while(|c| c.is_ascii_digit() || c == '.');
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        match (format!("{whole}{fraction}").parse(), 10_i128.checked_pow(fraction.len() as u32)) {
            (Ok(digits), Some(scale)) => Ok(Term::Number(Fraction::new(digits, scale))),
            _ => bail!(
                "{} in the formula is not a number of at most 38 digits; write one like 2 or 0.5",
                quoted(text)
            ),
        }
    }

    fn name(&mut self) -> Result<Term> {
        let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
        match name.to_lowercase().as_str() {
            "damage" => Ok(Term::Damage),
            "armor" => Ok(Term::Armor),
            "min" => self.bracketed(Some(Operator::Min)),
            "max" => self.bracketed(Some(Operator::Max)),
            "floor" => Ok(Term::Floor(Box::new(self.bracketed(None)?))),
            "ceil" => Ok(Term::Ceil(Box::new(self.bracketed(None)?))),
            "" => Err(self.expected("damage, armor, a number or a bracket")),
            _ => {
                let known = ["damage", "armor", "min", "max", "floor", "ceil"].into_iter();
                bail!("unknown name {} in the formula; {}", quoted(name), suggestion(name, known))
            }
        }
    }

    /// One term in brackets or, given an operator, two or more that it joins.
    fn bracketed(&mut self, join: Option<Operator>) -> Result<Term> {
        if !self.eat('(') {
            return Err(self.expected("an opening bracket"));
        }
        let mut term = self.sum()?;
        if let Some(operator) = join {
            if !self.eat(',') {
                return Err(self.expected("a comma and a second value"));
            }
            term = Term::pair(operator, term, self.chain(&[(',', operator)], Self::sum)?);
        }
        if self.eat(')') { Ok(term) } else { Err(self.expected("a closing bracket")) }
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, keep: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn expected(&self, what: &str) -> Error {
        let rest = self.rest.trim_start();
        let column = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        let found = if rest.is_empty() { "the end".into() } else { quoted(rest) };
        error!(Formula: "expected {what} at character {column} of the formula, but found {found}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hit(text: &str) -> Result<i64> {
        text.parse::<Formula>()?.hit(7, 2)
    }

    #[test]
    fn evaluates_exactly() {
        for (text, expected) in [
            ("damage - armor - 1", 4),
            ("1 + 2 * damage", 15),
            ("damage / 3 * 3", 7),
            ("(0.1 + 0.2) * 10", 3),
            ("floor(damage / armor) * 2", 6),
            ("ceil(damage / armor) * 2", 8),
            ("10 + floor(-damage / 2)", 6),
            ("10 + ceil(-damage / 2)", 7),
            ("MIN(9, Damage, 8) + max(1, 2, 3)", 10),
            ("armor - damage", 0),
            ("12 / armor / 2", 3),
        ] {
            assert_eq!(hit(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn faults_are_explained() {
        let deep = format!("{}1{}", "(".repeat(60), ")".repeat(60));
        for (text, cause) in [
            ("damage / (armor - 2)", "with damage 7 and armor 2"),
            ("damage - armour", "did you mean \"armor\""),
            ("damage ^ 2", "character 8"),
            ("max(1)", "second value"),
            ("floor(1, 2)", "closing bracket"),
            ("1.2.3", "not a number"),
            ("", "the end"),
            (&deep, "deeper"),
            (&"-".repeat(60), "deeper"),
            (&"1+".repeat(600), "longer"),
            ("1000000000000000001", "too large"),
            (&["1000000000000"; 4].join("*"), "128 bits"),
        ] {
            assert!(hit(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
