//! A damage formula's JavaScript, translated into our formula language. Nothing is run.
//!
//! This reads the part of the language that is arithmetic, by recursive descent, and refuses the rest.
//! The result is put together from our own words and checked numbers, never from the project's text.

mod part;

use super::stats::{PARAMS, SUMMED};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::words::{grouped, quoted};
use part::{Bond, Part, Sign, Sort};

/// Longer ones first. Some are here only so that they are not read as two others.
const SYMBOLS: [&str; 16] =
    ["+=", "-=", "*=", "/=", "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "**", "++", "--", "=>"];
const RANDOM: [&str; 5] = ["Math", ".", "random", "(", ")"];
/// A part that is longer than this is named, rather than written twice.
const LONGEST_COPY: usize = 200;

/// The two who fight, as the formula's `a` and `b`.
pub trait Battlers {
    fn is_actor(&self, party: &str) -> bool;

    /// A formula for one of their properties, that needs no brackets around it.
    fn property(&self, party: &str, name: &str) -> Option<String>;

    /// Whether that property is above 0 whoever fights.
    fn is_positive(&self, party: &str, name: &str) -> bool;
}

pub struct Translation {
    pub steps: Vec<String>,
    pub result: String,
}

pub fn translate(script: &str, battlers: &dyn Battlers) -> Result<Translation> {
    if script.chars().count() > limits::FORMULA_LENGTH {
        return Err(error!(Limit: "it is past the limit of {} characters", grouped(limits::FORMULA_LENGTH)));
    }
    let mut parser = Parser { rest: script, battlers, variables: Vec::new(), steps: Vec::new(), depth: 0 };
    parser.skip_space();
    let result = parser.script()?.or_zero().text;
    if parser.rest.is_empty() {
        Ok(Translation { steps: parser.steps, result })
    } else {
        Err(parser.unreadable())
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

struct Parser<'a> {
    /// Starts with a token, or is empty.
    rest: &'a str,
    battlers: &'a dyn Battlers,
    variables: Vec<(&'a str, Part)>,
    steps: Vec<String>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// A script's value is its last statement's. An assignment has one, and a declaration has none.
    fn script(&mut self) -> Result<Part> {
        let mut last = Part::zero();
        loop {
            let start = self.rest;
            let is_declaration = self.eat_any(&["var", "let", "const"]).is_some();
            let Some(value) = self.assignment()? else {
                self.rest = start;
                return self.statement();
            };
            self.eat(";");
            if !is_declaration {
                last = value;
            }
            if self.rest.is_empty() {
                return Ok(last);
            }
        }
    }

    /// Takes `name = value` or the like of `name += value`, if that comes next.
    fn assignment(&mut self) -> Result<Option<Part>> {
        let start = self.rest;
        let name = self.next();
        let is_name = name.starts_with(|c: char| is_in_name(c) && !c.is_numeric());
        let value = match (self.next(), self.variable(name)) {
            ("=", _) if is_name && !["a", "b", "Math"].contains(&name) => self.expression()?,
            (symbol @ ("+=" | "-=" | "*=" | "/="), Some(old)) => {
                let change = self.expression()?;
                self.operate(old, &symbol[..1], change)
            }
            _ => {
                self.rest = start;
                return Ok(None);
            }
        };
        let value = self.step(value);
        self.variables.push((name, value.clone()));
        Ok(Some(value))
    }

    fn variable(&self, wanted: &str) -> Option<Part> {
        self.variables.iter().rfind(|(name, _)| *name == wanted).map(|(_, value)| value.clone())
    }

    /// Names a part, so that it is worked out once.
    fn step(&mut self, part: Part) -> Part {
        let mut name = |text: String| {
            let name = format!("step{}", self.steps.len() + 1);
            self.steps.push(format!("{name} = {text}"));
            name
        };
        let (nan, sort, sign) = (part.nan.clone().map(&mut name), part.sort, part.sign);
        let text = name(Part { nan: nan.clone(), ..part }.or_zero().text);
        Part { nan, ..Part::atom(text, sort, sign) }
    }

    /// The part, fit to be written twice.
    fn repeatable(&mut self, part: Part) -> Part {
        let rolls = part.text.contains("roll(") || part.text.contains("chance(");
        if rolls || part.text.len() > LONGEST_COPY { self.step(part) } else { part }
    }

    fn choose(&mut self, test: Part, yes: Part, no: Part) -> Part {
        let test = if yes.nan.is_some() || no.nan.is_some() { self.repeatable(test.or_zero()) } else { test };
        test.choose(yes, no)
    }

    fn operate(&mut self, left: Part, symbol: &str, right: Part) -> Part {
        let sort = left.sort.max(right.sort).max(Sort::Whole);
        match symbol {
            "+" | "-" => left.join(symbol, &right, Bond::Sum, sort),
            "*" => left.join(symbol, &right, Bond::Product, sort),
            _ if left.sign.min(right.sign) == Sign::Positive => {
                left.join(symbol, &right, Bond::Product, Sort::Any)
            }
            _ => {
                let (left, right) = (self.repeatable(left), self.repeatable(right));
                let [top, bottom] = [&left, &right].map(|part| part.beside(Bond::Comparison));
                left.join(symbol, &right, Bond::Product, Sort::Any)
                    .also_nan_if(format!("{top} == 0 and {bottom} == 0"))
            }
        }
    }

    /// What a root may be taken of.
    fn base(&mut self, part: Part, exponent: Option<&Part>) -> Part {
        let is_root = exponent.is_none_or(|exponent| exponent.sort == Sort::Any);
        if is_root && part.sign == Sign::Any { self.repeatable(part) } else { part }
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
            let no = if self.eat("else") { self.nested(Self::statement)? } else { Part::zero() };
            self.choose(test, yes, no)
        } else {
            // Only the last statement is read here, so the next to see a variable would be another branch.
            let known = self.variables.len();
            let assigned = self.assignment()?;
            self.variables.truncate(known);
            assigned.map_or_else(|| self.expression(), Ok)?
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
        let no = self.nested(Self::expression)?;
        Ok(self.choose(test, yes, no))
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
            left = left.compare(&symbol[..2], &right);
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Part> {
        let mut left = if self.eat_all(&[&RANDOM[..], &["<"]].concat()) {
            Part::truth(format!("chance({})", self.sum()?.or_zero().text))
        } else {
            self.sum()?
        };
        while let Some(symbol) = self.eat_any(&["<", "<=", ">", ">="]) {
            left = left.compare(symbol, &self.sum()?);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<Part> {
        self.arithmetic(&["+", "-"], Self::product)
    }

    fn product(&mut self) -> Result<Part> {
        self.arithmetic(&["*", "/"], Self::signed)
    }

    fn arithmetic(&mut self, symbols: &[&str], operand: fn(&mut Self) -> Result<Part>) -> Result<Part> {
        let mut left = operand(self)?;
        while let Some(symbol) = self.eat_any(symbols) {
            let right = operand(self)?;
            left = self.operate(left, symbol, right);
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Part> {
        let Some(sign) = self.eat_any(&["-", "+", "!"]) else {
            let base = self.value()?;
            if !self.eat("**") {
                return Ok(base);
            }
            let exponent = self.nested(Self::signed)?;
            return self.base(base, Some(&exponent)).power(&exponent);
        };
        let inner = self.nested(Self::signed)?;
        let sort = inner.sort.max(Sort::Whole);
        Ok(match sign {
            "-" => Part {
                text: format!("-{}", inner.beside(Bond::Sign)),
                bond: Bond::Sign,
                sort,
                sign: Sign::Any,
                ..inner
            },
            "+" => Part { sort, ..inner },
            _ => Part {
                bond: Bond::Logic,
                ..Part::truth(format!("not {}", inner.or_zero().beside(Bond::Sign)))
            },
        })
    }

    fn value(&mut self) -> Result<Part> {
        let value = self.atom()?;
        if !self.eat_all(&[".", "clamp", "("]) {
            return Ok(value);
        }
        let mut parts = vec![value];
        parts.extend(self.arguments()?);
        Part::call("clamp", parts)
    }

    fn atom(&mut self) -> Result<Part> {
        let start = self.rest;
        let part = match self.next() {
            "(" => {
                let inner = self.nested(Self::expression)?;
                self.expect(")")?;
                Some(inner)
            }
            "true" => Some(Part::truth("1")),
            "false" => Some(Part::truth("0")),
            "Math" if self.eat(".") => self.math()?,
            party @ ("a" | "b") if self.eat(".") => self.property(party)?,
            token => self.variable(token).or_else(|| Part::number(token)),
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
        let mut parts = self.arguments()?;
        if ["sqrt", "pow"].contains(&name) {
            let first = parts.remove(0);
            parts.insert(0, self.base(first, parts.first()));
        }
        Part::call(name, parts).map(Some)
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
            return Ok(Some(Part::truth(u8::from(is_true).to_string())));
        }
        if name == "param" && self.eat("(") {
            let param = self.next().parse().ok().and_then(|id: usize| PARAMS.get(id));
            let Some(param) = param.filter(|_| self.eat(")")) else { return Ok(None) };
            name = param;
        }
        let sort = if name == "level" || PARAMS.contains(&name) { Sort::Whole } else { Sort::Any };
        let sign = match name {
            _ if self.battlers.is_positive(party, name) => Sign::Positive,
            _ if SUMMED.contains(&name) => Sign::Any,
            _ => Sign::NotNegative,
        };
        Ok(self.battlers.property(party, name).map(|text| Part::atom(text, sort, sign)))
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
            Some(_) if is_number => number_length(rest),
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

/// With its exponent, as in `1e-1`, and with any letters that spoil it.
fn number_length(text: &str) -> usize {
    let is_inside = |&(at, c): &(usize, char)| {
        is_in_name(c) || c == '.' || ("+-".contains(c) && text[..at].ends_with(['e', 'E']))
    };
    text.char_indices().find(|letter| !is_inside(letter)).map_or(text.len(), |(at, _)| at)
}
