//! A damage formula's JavaScript, translated into our formula language. Nothing is run.
//!
//! This reads the part of the language that is arithmetic, by recursive descent, and refuses the rest.
//! The result is put together from our own words and checked numbers, never from the project's text.

use super::stats::PARAMS;
use crate::error::{Error, Result, error};
use crate::limits;
use crate::words::{grouped, quoted};
use itertools::Itertools;

/// Longer ones first. Some are here only so that they are not read as two others.
const SYMBOLS: [&str; 12] = ["===", "!==", "==", "!=", "<=", ">=", "&&", "||", "**", "++", "--", "=>"];
const RANDOM: [&str; 5] = ["Math", ".", "random", "(", ")"];

/// The two who fight, as the formula's `a` and `b`.
pub trait Battlers {
    fn is_actor(&self, party: &str) -> bool;

    /// A formula for one of their properties, that needs no brackets around it.
    fn property(&self, party: &str, name: &str) -> Option<String>;
}

pub struct Translation {
    /// One for each variable.
    pub steps: Vec<String>,
    pub result: String,
}

pub fn translate(script: &str, battlers: &dyn Battlers) -> Result<Translation> {
    if script.chars().count() > limits::FORMULA_LENGTH {
        return Err(error!(Limit: "it is past the limit of {} characters", grouped(limits::FORMULA_LENGTH)));
    }
    let mut parser = Parser { rest: script, battlers, variables: Vec::new(), depth: 0 };
    let mut steps = Vec::new();
    parser.skip_space();
    while let Some(name) = parser.assigned_name() {
        let value = parser.expression()?;
        parser.eat(";");
        parser.variables.push((name, value.sort));
        steps.push(format!("step{} = {}", parser.variables.len(), value.text));
    }
    let result = parser.statement()?.text;
    if parser.rest.is_empty() { Ok(Translation { steps, result }) } else { Err(parser.unreadable()) }
}

/// What is known of a value. Each is also all that follow it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Truth,
    Whole,
    Any,
}

/// How tightly a translated part holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Bond {
    Logic,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

struct Part {
    text: String,
    bond: Bond,
    sort: Sort,
}

impl Part {
    fn atom(text: impl Into<String>, sort: Sort) -> Self {
        Self { text: text.into(), bond: Bond::Atom, sort }
    }

    /// The text, fit to stand beside an operator of that `bond`.
    fn beside(&self, bond: Bond) -> String {
        if self.bond > bond { self.text.clone() } else { format!("({})", self.text) }
    }

    fn join(self, operator: &str, right: &Self, bond: Bond, sort: Sort) -> Self {
        let runs_on = self.bond == bond && bond >= Bond::Sum;
        let left = if runs_on { self.text } else { self.beside(bond) };
        Self { text: format!("{left} {operator} {}", right.beside(bond)), bond, sort }
    }

    fn choose(self, yes: Self, no: Self) -> Self {
        match self.text.as_str() {
            "1" => yes,
            "0" => no,
            test => Self::atom(format!("if({test}, {}, {})", yes.text, no.text), yes.sort.max(no.sort)),
        }
    }

    fn power(self, exponent: &Self) -> Result<Self> {
        let raised = |exponent: String| format!("{} ^ {exponent}", self.beside(Bond::Sign));
        let doubled = exponent.text.parse::<f64>().ok().map(|exponent| 2.0 * exponent);
        match doubled {
            _ if exponent.sort <= Sort::Whole => {
                let sort = if doubled.is_some() { self.sort.max(Sort::Whole) } else { Sort::Any };
                Ok(Self { text: raised(exponent.beside(Bond::Sign)), bond: Bond::Sign, sort })
            }
            Some(doubled) if doubled.fract() == 0.0 => {
                Ok(Self::atom(format!("sqrt({})", raised(doubled.to_string())), Sort::Any))
            }
            _ => Err(error!(Formula: "a power must be whole, or a number that ends in .5")),
        }
    }

    /// A whole number from 0 to just below this.
    fn roll_below(&self) -> Result<Self> {
        if self.sort > Sort::Whole {
            return Err(error!(Formula: "a random number's range must be whole"));
        }
        Ok(Self::atom(format!("roll(0, {} - 1)", self.beside(Bond::Comparison)), Sort::Whole))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

struct Parser<'a> {
    /// Starts with a token, or is empty.
    rest: &'a str,
    battlers: &'a dyn Battlers,
    variables: Vec<(&'a str, Sort)>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Takes `name =` or `var name =`, if that comes next.
    fn assigned_name(&mut self) -> Option<&'a str> {
        let start = self.rest;
        self.eat_any(&["var", "let", "const"]);
        let name = self.next();
        let is_name = name.starts_with(|c: char| is_in_name(c) && !c.is_numeric());
        if is_name && !["a", "b", "Math"].contains(&name) && self.eat("=") {
            return Some(name);
        }
        self.rest = start;
        None
    }

    fn statement(&mut self) -> Result<Part> {
        let value = if self.eat("{") {
            let inner = self.nested(Self::statement)?;
            self.expect("}")?;
            inner
        } else if self.eat_all(&["if", "("]) {
            let test = self.expression()?;
            self.expect(")")?;
            let yes = self.nested(Self::statement)?;
            // With no `else` the value is undefined, which the engine takes as 0.
            let no =
                if self.eat("else") { self.nested(Self::statement)? } else { Part::atom("0", Sort::Whole) };
            test.choose(yes, no)
        } else {
            self.expression()?
        };
        self.eat(";");
        Ok(value)
    }

    fn expression(&mut self) -> Result<Part> {
        let test = self.logic("||", "or", |parser| parser.logic("&&", "and", Self::equality))?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(test.choose(yes, self.nested(Self::expression)?))
    }

    fn logic(&mut self, symbol: &str, word: &str, operand: fn(&mut Self) -> Result<Part>) -> Result<Part> {
        let mut left = operand(self)?;
        while self.eat(symbol) {
            let right = operand(self)?;
            // JavaScript would give one of the numbers, where ours gives 1.
            if left.sort.max(right.sort) > Sort::Truth {
                return Err(error!(Formula: "{symbol} can only join comparisons"));
            }
            left = left.join(word, &right, Bond::Logic, Sort::Truth);
        }
        Ok(left)
    }

    fn equality(&mut self) -> Result<Part> {
        let mut left = self.comparison()?;
        while let Some(symbol) = self.eat_any(&["==", "!=", "===", "!=="]) {
            let right = self.comparison()?;
            if symbol.len() == 3 && (left.sort == Sort::Truth) != (right.sort == Sort::Truth) {
                return Err(error!(Formula: "{symbol} cannot compare a number with true or false"));
            }
            left = left.join(&symbol[..2], &right, Bond::Comparison, Sort::Truth);
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Part> {
        let mut left = if self.eat_all(&[&RANDOM[..], &["<"]].concat()) {
            Part::atom(format!("chance({})", self.sum()?.text), Sort::Truth)
        } else {
            self.sum()?
        };
        while let Some(symbol) = self.eat_any(&["<", "<=", ">", ">="]) {
            left = left.join(symbol, &self.sum()?, Bond::Comparison, Sort::Truth);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<Part> {
        self.arithmetic(&["+", "-"], Bond::Sum, Self::product)
    }

    fn product(&mut self) -> Result<Part> {
        self.arithmetic(&["*", "/"], Bond::Product, Self::signed)
    }

    fn arithmetic(
        &mut self,
        symbols: &[&str],
        bond: Bond,
        operand: fn(&mut Self) -> Result<Part>,
    ) -> Result<Part> {
        let mut left = operand(self)?;
        while let Some(symbol) = self.eat_any(symbols) {
            let right = operand(self)?;
            let sort = if symbol == "/" { Sort::Any } else { left.sort.max(right.sort).max(Sort::Whole) };
            left = left.join(symbol, &right, bond, sort);
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Part> {
        let Some(sign) = self.eat_any(&["-", "+", "!"]) else {
            let base = self.value()?;
            return if self.eat("**") { base.power(&self.nested(Self::signed)?) } else { Ok(base) };
        };
        let inner = self.nested(Self::signed)?;
        let (text, sort) = (inner.beside(Bond::Sign), inner.sort.max(Sort::Whole));
        Ok(match sign {
            "-" => Part { text: format!("-{text}"), bond: Bond::Sign, sort },
            "+" => Part { sort, ..inner },
            _ => Part { text: format!("not {text}"), bond: Bond::Logic, sort: Sort::Truth },
        })
    }

    fn value(&mut self) -> Result<Part> {
        let value = self.atom()?;
        if !self.eat_all(&[".", "clamp", "("]) {
            return Ok(value);
        }
        let mut parts = vec![value];
        parts.extend(self.arguments()?);
        call("clamp", parts)
    }

    fn atom(&mut self) -> Result<Part> {
        let start = self.rest;
        let part = match self.next() {
            "(" => {
                let inner = self.nested(Self::expression)?;
                self.expect(")")?;
                Some(inner)
            }
            "true" => Some(Part::atom("1", Sort::Truth)),
            "false" => Some(Part::atom("0", Sort::Truth)),
            "Math" if self.eat(".") => self.math()?,
            party @ ("a" | "b") if self.eat(".") => self.property(party)?,
            token => match self.variables.iter().rposition(|(name, _)| *name == token) {
                Some(index) => Some(Part::atom(format!("step{}", index + 1), self.variables[index].1)),
                None => number(token),
            },
        };
        part.ok_or_else(|| {
            self.rest = start;
            self.unreadable()
        })
    }

    fn math(&mut self) -> Result<Option<Part>> {
        if self.eat_all(&[&["floor", "("], &RANDOM[..], &["*"]].concat()) {
            let range = self.nested(Self::product)?;
            return self.eat(")").then(|| range.roll_below()).transpose();
        }
        let name = self.next();
        let known = ["min", "max", "floor", "ceil", "round", "abs", "sqrt", "pow", "randomInt"];
        if !known.contains(&name) || !self.eat("(") {
            return Ok(None);
        }
        call(name, self.arguments()?).map(Some)
    }

    fn property(&mut self, party: &str) -> Result<Option<Part>> {
        let mut name = self.next();
        if ["hp", "mp", "tp", "hpRate", "mpRate", "tpRate"].contains(&name) {
            return Err(
                error!(Formula: "{party}.{name} changes during a fight, and only fixed stats can be read"),
            );
        }
        if ["isActor", "isEnemy"].contains(&name) && self.eat_all(&["(", ")"]) {
            let is_true = self.battlers.is_actor(party) == (name == "isActor");
            return Ok(Some(Part::atom(u8::from(is_true).to_string(), Sort::Truth)));
        }
        if name == "param" && self.eat("(") {
            let param = self.next().parse().ok().and_then(|id: usize| PARAMS.get(id));
            let Some(param) = param.filter(|_| self.eat(")")) else { return Ok(None) };
            name = param;
        }
        let sort = if name == "level" || PARAMS.contains(&name) { Sort::Whole } else { Sort::Any };
        Ok(self.battlers.property(party, name).map(|text| Part::atom(text, sort)))
    }

    /// After the opening bracket.
    fn arguments(&mut self) -> Result<Vec<Part>> {
        let mut parts = vec![self.nested(Self::expression)?];
        while self.eat(",") {
            parts.push(self.nested(Self::expression)?);
        }
        self.expect(")")?;
        Ok(parts)
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Result<Part>) -> Result<Part> {
        if self.depth == limits::FORMULA_DEPTH {
            return Err(error!(Limit: "it nests deeper than the limit of {}", limits::FORMULA_DEPTH));
        }
        self.depth += 1;
        let part = inner(self);
        self.depth -= 1;
        part
    }

    /// Takes a token, which is empty at the end.
    fn next(&mut self) -> &'a str {
        let rest = self.rest;
        let length_of = |keep: fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        let is_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit());
        let length = match rest.chars().next() {
            None => 0,
            Some(_) if is_number => length_of(|c| is_in_name(c) || c == '.'),
            Some(first) if is_in_name(first) => length_of(is_in_name),
            Some(first) => {
                let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
                symbol.map_or(first.len_utf8(), |symbol| symbol.len())
            }
        };
        self.rest = &rest[length..];
        self.skip_space();
        &rest[..length]
    }

    fn skip_space(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with("//") {
                self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
            } else if let Some((_, after)) =
                self.rest.strip_prefix("/*").and_then(|rest| rest.split_once("*/"))
            {
                self.rest = after;
            } else {
                return;
            }
        }
    }

    fn eat_any(&mut self, tokens: &[&str]) -> Option<&'a str> {
        let start = self.rest;
        let token = self.next();
        if tokens.contains(&token) {
            return Some(token);
        }
        self.rest = start;
        None
    }

    /// Takes all of these in a row, or nothing.
    fn eat_all(&mut self, tokens: &[&str]) -> bool {
        let start = self.rest;
        let are_next = tokens.iter().all(|token| self.next() == *token);
        if !are_next {
            self.rest = start;
        }
        are_next
    }

    fn eat(&mut self, token: &str) -> bool {
        self.eat_all(&[token])
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unreadable()) }
    }

    fn unreadable(&self) -> Error {
        match self.rest {
            "" => error!(Formula: "it ends too soon"),
            rest => error!(Formula: "it stops being plain arithmetic at {}", quoted(rest)),
        }
    }
}

fn number(token: &str) -> Option<Part> {
    let is_octal = token.strip_prefix('0').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let number = token.parse::<f64>().ok().filter(|number| number.is_finite() && !is_octal)?;
    Some(Part::atom(number.to_string(), if number.fract() == 0.0 { Sort::Whole } else { Sort::Any }))
}

fn call(name: &str, mut parts: Vec<Part>) -> Result<Part> {
    let sort = match (name, parts.len()) {
        ("pow", 2) => return parts.remove(0).power(&parts[0]),
        ("randomInt", 1) => return parts[0].roll_below(),
        ("min" | "max", 1) => return Ok(parts.remove(0)),
        ("floor" | "ceil" | "round", 1) => Sort::Whole,
        ("sqrt", 1) => Sort::Any,
        ("min" | "max", _) | ("abs", 1) | ("clamp", 3) => {
            parts.iter().map(|part| part.sort).fold(Sort::Whole, Sort::max)
        }
        _ => return Err(error!(Formula: "{name} is given the wrong number of values")),
    };
    Ok(Part::atom(format!("{name}({})", parts.iter().map(|part| &part.text).join(", ")), sort))
}
