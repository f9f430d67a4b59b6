//! A damage formula's JavaScript, translated into our formula language. Nothing is run.
//!
//! This reads the part of the language that is arithmetic, by recursive descent, and refuses the rest.
//! The result is put together from our own words and checked numbers, never from the project's text.

mod part;
mod tokens;

use crate::error::{Result, error};
use crate::import::rpgmaker::stats::{PARAMS, SUMMED};
use crate::limits;
use crate::words::grouped;
use part::{Bond, Part, Sign, Sort};
use tokens::{Tokens, is_in_name};

const RANDOM: [&str; 5] = ["Math", ".", "random", "(", ")"];
/// A part that is longer than this is named, rather than written twice.
const LONGEST_COPY: usize = 200;

/// The two who fight, as the formula's `a` and `b`.
pub trait Battlers {
    fn is_actor(&self, party: &str) -> bool;

    /// A formula for their number among the database's `actor`s or `enemy`s.
    fn id(&self, party: &str, kind: &str) -> String;

    /// A formula for one of their properties, that needs no brackets around it.
    fn property(&self, party: &str, name: &str) -> Option<String>;

    /// A formula for `hp`, `mp` or `tp`, or for its share of the whole.
    fn pool(&self, party: &str, name: &str, is_share: bool) -> String;

    /// A formula that is 1 while they have that state, and otherwise 0.
    fn is_in_state(&self, party: &str, id: usize) -> String;

    /// Whether that property is above 0 whoever fights.
    fn is_positive(&self, party: &str, name: &str) -> bool;
}

/// A statement before the result that acts on one of the two, such as `b.addState(4);`.
pub struct Call<'a> {
    pub party: &'a str,
    pub method: &'a str,
    pub numbers: Vec<usize>,
}

pub struct Translation<'a> {
    pub calls: Vec<Call<'a>>,
    pub steps: Vec<String>,
    pub result: String,
}

pub fn translate<'a>(script: &'a str, battlers: &dyn Battlers) -> Result<Translation<'a>> {
    if script.chars().count() > limits::FORMULA_LENGTH {
        return Err(error!(Limit: "it is past the limit of {} characters", grouped(limits::FORMULA_LENGTH)));
    }
    let mut tokens = Tokens::new(script);
    // The damage is worked out from the engine's own roll, so this changes only what is shown.
    let mark = ["b", ".", "result", "(", ")", ".", "critical", "=", "true"];
    _ = tokens.eat_all(&[&mark[..], &[";"]].concat())
        || tokens.eat_all(&[&["("], &mark[..], &[")", ";"]].concat());
    let calls = std::iter::from_fn(|| call(&mut tokens)).collect();
    let mut parser = Parser { tokens, battlers, variables: Vec::new(), steps: Vec::new(), depth: 0 };
    let result = parser.script()?.or_zero().text;
    if parser.tokens.rest.is_empty() {
        Ok(Translation { calls, steps: parser.steps, result })
    } else {
        Err(parser.tokens.unreadable())
    }
}

/// Takes a call with whole numbers, if that comes next.
fn call<'a>(tokens: &mut Tokens<'a>) -> Option<Call<'a>> {
    let mut ahead = Tokens { rest: tokens.rest };
    let party = ahead.eat_any(&["a", "b"]).filter(|_| ahead.eat("."))?;
    let method =
        ahead.eat_any(&["addState", "removeState", "addBuff", "addDebuff"]).filter(|_| ahead.eat("("))?;
    let mut numbers = vec![ahead.next().parse().ok()?];
    if method.ends_with("uff") {
        numbers.push(ahead.eat(",").then(|| ahead.next().parse().ok())??);
    }
    ahead.eat_all(&[")", ";"]).then(|| {
        *tokens = ahead;
        Call { party, method, numbers }
    })
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    battlers: &'a dyn Battlers,
    variables: Vec<(&'a str, Part)>,
    steps: Vec<String>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// A script's value is its last statement's. An assignment has one, and a declaration has none.
    fn script(&mut self) -> Result<Part> {
        let mut last = Part::zero();
        while !self.tokens.rest.is_empty() {
            let start = self.tokens.rest;
            let is_declaration = self.tokens.eat_any(&["var", "let", "const"]).is_some();
            let Some(value) = self.assignment()? else {
                self.tokens.rest = start;
                return self.statement();
            };
            self.tokens.eat(";");
            if !is_declaration {
                last = value;
            }
        }
        Ok(last)
    }

    /// Takes `name = value` or the like of `name += value`, if that comes next.
    fn assignment(&mut self) -> Result<Option<Part>> {
        let start = self.tokens.rest;
        let name = self.tokens.next();
        let is_name = name.starts_with(|c: char| is_in_name(c) && !c.is_numeric());
        let value = match (self.tokens.next(), self.variable(name)) {
            ("=", _) if is_name && !["a", "b", "Math"].contains(&name) => self.expression()?,
            (symbol @ ("+=" | "-=" | "*=" | "/="), Some(old)) => {
                let change = self.expression()?;
                self.operate(old, &symbol[..1], change)
            }
            _ => {
                self.tokens.rest = start;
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
        let value = if self.tokens.eat("{") {
            let inner = self.nested(Self::statement)?;
            self.tokens.expect("}")?;
            inner
        } else if self.tokens.eat_all(&["if", "("]) {
            let test = self.expression()?;
            self.tokens.expect(")")?;
            let yes = self.nested(Self::statement)?;
            // With no `else` the value is undefined, which the engine takes as 0.
            let no = if self.tokens.eat("else") { self.nested(Self::statement)? } else { Part::zero() };
            self.choose(test, yes, no)
        } else {
            // Only the last statement is read here, so the next to see a variable would be another branch.
            let known = self.variables.len();
            let assigned = self.assignment()?;
            self.variables.truncate(known);
            assigned.map_or_else(|| self.expression(), Ok)?
        };
        self.tokens.eat(";");
        Ok(value)
    }

    fn expression(&mut self) -> Result<Part> {
        let test = self.logic("||", "or", |parser| parser.logic("&&", "and", Self::equality))?;
        if !self.tokens.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(Self::expression)?;
        self.tokens.expect(":")?;
        let no = self.nested(Self::expression)?;
        Ok(self.choose(test, yes, no))
    }

    fn logic(&mut self, symbol: &str, word: &str, operand: fn(&mut Self) -> Result<Part>) -> Result<Part> {
        let mut left = operand(self)?;
        while self.tokens.eat(symbol) {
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
        while let Some(symbol) = self.tokens.eat_any(&["==", "!=", "===", "!=="]) {
            let right = self.comparison()?;
            if symbol.len() == 3 && (left.sort == Sort::Truth) != (right.sort == Sort::Truth) {
                return Err(error!(Formula: "{symbol} cannot compare a number with true or false"));
            }
            left = left.compare(&symbol[..2], &right);
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Part> {
        let mut left = if self.tokens.eat_all(&[&RANDOM[..], &["<"]].concat()) {
            Part::truth(format!("chance({})", self.sum()?.or_zero().text))
        } else {
            self.sum()?
        };
        while let Some(symbol) = self.tokens.eat_any(&["<", "<=", ">", ">="]) {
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
        while let Some(symbol) = self.tokens.eat_any(symbols) {
            let right = operand(self)?;
            left = self.operate(left, symbol, right);
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Part> {
        let Some(sign) = self.tokens.eat_any(&["-", "+", "!"]) else {
            let base = self.value()?;
            if !self.tokens.eat("**") {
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
        if !self.tokens.eat_all(&[".", "clamp", "("]) {
            return Ok(value);
        }
        let mut parts = vec![value];
        parts.extend(self.arguments()?);
        Part::call("clamp", parts)
    }

    fn atom(&mut self) -> Result<Part> {
        let start = self.tokens.rest;
        let part = match self.tokens.next() {
            "(" => {
                let inner = self.nested(Self::expression)?;
                self.tokens.expect(")")?;
                Some(inner)
            }
            "true" => Some(Part::truth("1")),
            "false" => Some(Part::truth("0")),
            "Math" if self.tokens.eat(".") => self.math()?,
            party @ ("a" | "b") if self.tokens.eat(".") => self.property(party)?,
            token => self.variable(token).or_else(|| Part::number(token)),
        };
        part.ok_or_else(|| {
            self.tokens.rest = start;
            self.tokens.unreadable()
        })
    }

    fn math(&mut self) -> Result<Option<Part>> {
        if self.tokens.eat_all(&[&["floor", "("], &RANDOM[..], &["*"]].concat()) {
            let range = self.nested(Self::product)?;
            return self.tokens.eat(")").then(|| range.roll_below()).transpose();
        }
        let name = self.tokens.next();
        let known = ["min", "max", "floor", "ceil", "round", "abs", "sqrt", "pow", "randomInt"];
        if !known.contains(&name) || !self.tokens.eat("(") {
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
        let mut name = self.tokens.next();
        let (pool, is_share) = name.strip_suffix("Rate").map_or((name, false), |pool| (pool, true));
        if ["hp", "mp", "tp"].contains(&pool) && (!is_share || self.tokens.eat_all(&["(", ")"])) {
            let text = self.battlers.pool(party, pool, is_share);
            let sign = if pool == "hp" { Sign::Positive } else { Sign::NotNegative };
            return Ok(Some(Part::atom(text, if is_share { Sort::Any } else { Sort::Whole }, sign)));
        }
        if name == "isStateAffected" && self.tokens.eat("(") {
            let Some(id) = self.tokens.next().parse().ok().filter(|_| self.tokens.eat(")")) else {
                return Ok(None);
            };
            return Ok(Some(Part::truth(self.battlers.is_in_state(party, id))));
        }
        if ["isActor", "isEnemy"].contains(&name) && self.tokens.eat_all(&["(", ")"]) {
            let is_true = self.battlers.is_actor(party) == (name == "isActor");
            return Ok(Some(Part::truth(u8::from(is_true).to_string())));
        }
        let own_kind = if self.battlers.is_actor(party) { "actor" } else { "enemy" };
        if let Some(kind) = name.strip_suffix("Id") {
            let id = match kind.strip_prefix('_').unwrap_or(kind) {
                // The other kind's method fails, where its field is only undefined.
                _ if !kind.starts_with('_') && (kind != own_kind || !self.tokens.eat_all(&["(", ")"])) => {
                    None
                }
                kind if kind == own_kind => Some(self.battlers.id(party, own_kind)),
                "actor" | "enemy" => Some("0".into()),
                _ => None,
            };
            return Ok(id.map(|id| Part::atom(id, Sort::Whole, Sign::NotNegative)));
        }
        if name == "param" && self.tokens.eat("(") {
            let param = self.tokens.next().parse().ok().and_then(|id: usize| PARAMS.get(id));
            let Some(param) = param.filter(|_| self.tokens.eat(")")) else { return Ok(None) };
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
        while self.tokens.eat(",") {
            parts.push(self.nested(Self::expression)?);
        }
        self.tokens.expect(")")?;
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
}
