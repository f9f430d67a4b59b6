//! A translated piece of a script, with what is known of its value.

use crate::error::{Result, error};
use itertools::Itertools;

/// Each is also all that follow it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Truth,
    Whole,
    Any,
}

/// Each is also all that follow it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Positive,
    NotNegative,
    Any,
}

/// How tightly a part holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Bond {
    Logic,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

#[derive(Clone)]
pub struct Part {
    /// Only to be worked out where `nan` is false.
    pub text: String,
    pub bond: Bond,
    pub sort: Sort,
    pub sign: Sign,
    /// The test of whether JavaScript would give NaN, if it can. It never rolls.
    pub nan: Option<String>,
}

fn any_of<'a>(tests: impl IntoIterator<Item = &'a Option<String>>) -> Option<String> {
    Some(tests.into_iter().flatten().unique().join(" or ")).filter(|test| !test.is_empty())
}

impl Part {
    pub fn atom(text: impl Into<String>, sort: Sort, sign: Sign) -> Self {
        Self { text: text.into(), bond: Bond::Atom, sort, sign, nan: None }
    }

    pub fn truth(text: impl Into<String>) -> Self {
        Self::atom(text, Sort::Truth, Sign::NotNegative)
    }

    pub fn zero() -> Self {
        Self::atom("0", Sort::Whole, Sign::NotNegative)
    }

    pub fn number(token: &str) -> Option<Self> {
        let is_octal =
            token.strip_prefix('0').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let number = token.parse::<f64>().ok().filter(|number| number.is_finite() && !is_octal)?;
        let sort = if number.fract() == 0.0 { Sort::Whole } else { Sort::Any };
        Some(Self::atom(
            number.to_string(),
            sort,
            if number > 0.0 { Sign::Positive } else { Sign::NotNegative },
        ))
    }

    /// The text, fit to stand beside an operator of that `bond`.
    pub fn beside(&self, bond: Bond) -> String {
        if self.bond > bond { self.text.clone() } else { format!("({})", self.text) }
    }

    /// NaN as 0, which is how a test takes it, and how the engine takes a result.
    pub fn or_zero(self) -> Self {
        let Some(nan) = &self.nan else { return self };
        Self::atom(format!("if({nan}, 0, {})", self.text), self.sort, self.sign.max(Sign::NotNegative))
    }

    pub fn also_nan_if(self, test: String) -> Self {
        Self { nan: any_of([&self.nan, &Some(test)]), ..self }
    }

    pub fn join(self, operator: &str, right: &Self, bond: Bond, sort: Sort) -> Self {
        let nan = any_of([&self.nan, &right.nan]);
        let sign = match (operator, self.sign.max(right.sign)) {
            _ if sort == Sort::Truth => Sign::NotNegative,
            ("-", _) | (_, Sign::Any) => Sign::Any,
            ("+", _) => self.sign.min(right.sign),
            (_, weaker) => weaker,
        };
        let runs_on = self.bond == bond && bond >= Bond::Sum;
        let left = if runs_on { self.text } else { self.beside(bond) };
        Self { text: format!("{left} {operator} {}", right.beside(bond)), bond, sort, sign, nan }
    }

    /// NaN differs from everything, and is neither less nor more.
    pub fn compare(self, operator: &str, right: &Self) -> Self {
        let test = self.join(operator, right, Bond::Comparison, Sort::Truth);
        let Some(nan) = &test.nan else { return test };
        Self::truth(format!("if({nan}, {}, {})", u8::from(operator == "!="), test.text))
    }

    /// If a branch can be NaN, this test is written twice and must not roll.
    pub fn choose(self, yes: Self, no: Self) -> Self {
        match self.or_zero().text.as_str() {
            "1" => yes,
            "0" => no,
            test => {
                let nan = any_of([&yes.nan, &no.nan]).map(|_| {
                    let [yes, no] = [&yes, &no].map(|branch| branch.nan.as_deref().unwrap_or("0"));
                    format!("if({test}, {yes}, {no})")
                });
                let text = format!("if({test}, {}, {})", yes.text, no.text);
                Self { nan, ..Self::atom(text, yes.sort.max(no.sort), yes.sign.max(no.sign)) }
            }
        }
    }

    /// If this can be negative, it is written twice and must not roll.
    fn root(self, raise: impl Fn(&Self) -> String) -> Self {
        if self.sign < Sign::Any {
            let root = Self::atom(format!("sqrt({})", raise(&self)), Sort::Any, self.sign);
            return Self { nan: self.nan, ..root };
        }
        let test = format!("{} < 0", self.beside(Bond::Comparison));
        let held = Self::atom(format!("max(0, {})", self.text), self.sort, Sign::NotNegative);
        Self { nan: self.nan, ..held }.also_nan_if(test).root(raise)
    }

    pub fn power(self, exponent: &Self) -> Result<Self> {
        let raised = |base: &Self, exponent: String| format!("{} ^ {exponent}", base.beside(Bond::Sign));
        let doubled = exponent.text.parse::<f64>().ok().map(|exponent| 2.0 * exponent);
        match doubled {
            _ if exponent.sort <= Sort::Whole => {
                let is_even = doubled.is_some_and(|doubled| doubled % 4.0 == 0.0);
                Ok(Self {
                    text: raised(&self, exponent.beside(Bond::Sign)),
                    bond: Bond::Sign,
                    sort: if doubled.is_some() { self.sort.max(Sort::Whole) } else { Sort::Any },
                    sign: if is_even { self.sign.min(Sign::NotNegative) } else { self.sign },
                    nan: any_of([&self.nan, &exponent.nan]),
                })
            }
            Some(doubled) if doubled.fract() == 0.0 => {
                Ok(self.root(|base| raised(base, doubled.to_string())))
            }
            _ => Err(error!(Formula: "a power must be whole, or a number that ends in .5")),
        }
    }

    /// A whole number from 0 to just below this.
    pub fn roll_below(self) -> Result<Self> {
        if self.sort > Sort::Whole {
            return Err(error!(Formula: "a random number's range must be whole"));
        }
        let text = format!("roll(0, {} - 1)", self.beside(Bond::Comparison));
        Ok(Self { nan: self.nan, ..Self::atom(text, Sort::Whole, Sign::NotNegative) })
    }

    pub fn call(name: &str, mut parts: Vec<Self>) -> Result<Self> {
        let signs = parts.iter().map(|part| part.sign).collect_vec();
        let widest = parts.iter().map(|part| part.sort).fold(Sort::Whole, Sort::max);
        let (sort, sign) = match (name, &signs[..]) {
            ("pow", [_, _]) => return parts.remove(0).power(&parts[0]),
            ("randomInt", [_]) => return parts.remove(0).roll_below(),
            ("sqrt", [_]) => return Ok(parts.remove(0).root(|base| base.text.clone())),
            ("min" | "max", [_]) => return Ok(parts.remove(0)),
            ("floor" | "ceil" | "round", &[sign]) => (Sort::Whole, sign.max(Sign::NotNegative)),
            ("abs", &[sign]) => (widest, sign.min(Sign::NotNegative)),
            ("min", _) => (widest, signs.into_iter().fold(Sign::Positive, Sign::max)),
            ("max", _) => (widest, signs.into_iter().fold(Sign::Any, Sign::min)),
            ("clamp", &[value, low, high]) => (widest, value.min(low).max(high)),
            _ => return Err(error!(Formula: "{name} is given the wrong number of values")),
        };
        let text = format!("{name}({})", parts.iter().map(|part| &part.text).join(", "));
        Ok(Self { nan: any_of(parts.iter().map(|part| &part.nan)), ..Self::atom(text, sort, sign) })
    }
}
