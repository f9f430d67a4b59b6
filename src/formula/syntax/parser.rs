//! Recursive descent, from the loosest operator to the tightest.

use super::lexer::{self, Shape, Token, stat_name};
use super::scope::scoped;
use super::term::{Function, Gather, Link, Offset, Operator, Pool, Term};
use crate::error::{Error, Result, bail, error};
use crate::formula::{Dice, Formula, Number, Origin, Purpose, Read, Whose};
use crate::limits;
use crate::words::{grouped, quoted, suggestion};

const COMPARISONS: [(&str, Operator); 6] = [
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::Greater),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
];

/// While a formula is read, its steps inside brackets are numbered from here.
const INNER: usize = limits::FORMULA_STEPS;

/// Each function, and how it is called.
const FUNCTIONS: [(&str, &str); 12] = [
    ("min", "min(x, y, ...), with a second value at least"),
    ("max", "max(x, y, ...), with a second value at least"),
    ("floor", "floor(x)"),
    ("ceil", "ceil(x)"),
    ("round", "round(x)"),
    ("abs", "abs(x)"),
    ("sqrt", "sqrt(x)"),
    ("clamp", "clamp(x, low, high)"),
    ("if", "if(test, yes, no)"),
    ("roll", "roll(low, high)"),
    ("chance", "chance(p)"),
    ("dice", "dice(a.NAME)"),
];

/// The functions whose values may begin with steps. A step may have one of their names.
const POOLS: [(&str, &str); 5] = [
    ("pick", "pick(x, y, ...), for one of them, each equally often"),
    ("sum", "sum(n, x), for the total of n rolls of x"),
    ("highest", "highest(k, n, x), for the k highest of n rolls of x"),
    ("lowest", "lowest(k, n, x), for the k lowest of n rolls of x"),
    ("explode", "explode(x, n), to roll x again at most n times"),
];

/// The text as it is kept, if it is not too long.
pub fn tidied(text: &str) -> Result<String> {
    if text.chars().count() > limits::FORMULA_LENGTH {
        bail!(Limit: "the formula is longer than the limit of {} characters; shorten it", grouped(limits::FORMULA_LENGTH));
    }
    // Word processors turn a hyphen into a minus sign or a dash.
    Ok(text.trim().replace(['−', '–', '—'], "-"))
}

pub fn parse(text: &str, purpose: Purpose) -> Result<Formula> {
    let text = tidied(text)?;
    let mut parser = Parser::new(&text, purpose);
    let last_line = parser.tokens.iter().rposition(|token| token.starts_line).unwrap_or(0);
    let mut steps = Vec::new();
    while let Some(name) = parser.step_name()? {
        parser.result_line = Some(last_line);
        steps.push(parser.or()?);
        parser.step_names.push(name);
        if !parser.eat(";") && !parser.peek().starts_line {
            return Err(parser.expected("an operator, or a semicolon or a new line and then the result"));
        }
    }
    parser.result_line = None;
    let result = parser.or()?;
    parser.eat(";");
    if parser.peek().shape != Shape::End {
        return Err(parser.expected("an operator or the end"));
    }
    Ok(parser.formula(steps, result))
}

pub struct Parser<'a> {
    pub text: &'a str,
    purpose: Purpose,
    pub tokens: Vec<Token<'a>>,
    pub next: usize,
    depth: usize,
    /// While in a step: the token that opens the last line, which must be left for the result even if it is a sign.
    result_line: Option<usize>,
    pub step_names: Vec<String>,
    /// The steps of the brackets that are open, with their numbers, and how many the formula has had.
    inner_steps: Vec<(String, usize)>,
    inner_count: usize,
    reads: Vec<Read>,
    rolls: bool,
    attacks: bool,
}

fn chain(first: Term, operator: Operator, operands: impl IntoIterator<Item = Term>, at: Offset) -> Term {
    Term::Chain(first.into(), operands.into_iter().map(|operand| Link { operator, operand, at }).collect())
}

/// Each equally often. Halving keeps a long list from being a deep tree.
fn one_of(mut terms: Vec<Term>) -> Term {
    if terms.len() == 1 {
        return terms.remove(0);
    }
    let (count, half) = (terms.len(), terms.len() / 2);
    let (later, odds) = (terms.split_off(half), Number::fraction((count - half) as i64, count as i64));
    Term::If([Term::Chance(Term::Number(odds).into()), one_of(later), one_of(terms)].into())
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, purpose: Purpose) -> Self {
        let (next, depth, result_line, step_names, reads, rolls, attacks) = Default::default();
        Self {
            text,
            purpose,
            tokens: lexer::tokens(text),
            next,
            depth,
            result_line,
            step_names,
            inner_steps: Vec::new(),
            inner_count: 0,
            reads,
            rolls,
            attacks,
        }
    }

    /// Makes a formula of what was read since the last one.
    pub fn formula(&mut self, mut steps: Vec<Term>, mut result: Term) -> Formula {
        // One number is left free, for the bounds of `attack()`.
        let first_inner = steps.len() + 1;
        for term in steps.iter_mut().chain([&mut result]) {
            term.renumber_steps(&|step| step.checked_sub(INNER).map_or(step, |inner| first_inner + inner));
        }
        Formula {
            step_count: first_inner + std::mem::take(&mut self.inner_count),
            text: self.text.into(),
            purpose: self.purpose,
            reads: std::mem::take(&mut self.reads),
            scoped: scoped(&steps, &result),
            steps,
            result,
            rolls: std::mem::take(&mut self.rolls),
            attacks: std::mem::take(&mut self.attacks),
        }
    }

    /// Takes `name =`, if that comes next.
    pub fn step_name(&mut self) -> Result<Option<String>> {
        let token = self.peek();
        if token.shape != Shape::Word || self.tokens[self.next + 1].text != "=" {
            return Ok(None);
        }
        let name = stat_name(token.text);
        if lexer::dice(&name).is_some() || ["and", "or", "not"].contains(&name.as_str()) {
            return Err(
                self.fault(token.at, &format!("{} cannot name a step; choose another name", quoted(&name)))
            );
        }
        if self.step_names.len() + self.inner_count >= limits::FORMULA_STEPS {
            bail!(Limit: "the formula has more than the limit of {} steps; merge some", limits::FORMULA_STEPS);
        }
        self.next += 2;
        Ok(Some(name))
    }

    pub fn or(&mut self) -> Result<Term> {
        self.links(&[("or", Operator::Or)], Self::and)
    }

    fn and(&mut self) -> Result<Term> {
        self.links(&[("and", Operator::And)], Self::not)
    }

    fn not(&mut self) -> Result<Term> {
        let at = self.peek().at;
        if self.eat("not") {
            return Ok(chain(self.nested(Self::not)?, Operator::Equal, [Term::Number(Number::ZERO)], at));
        }
        let left = self.sum()?;
        let Some((operator, at)) = self.operator(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        match self.operator(&COMPARISONS) {
            Some((_, at)) => Err(self.fault(at, "comparisons cannot be chained; join them with `and`")),
            None => Ok(chain(left, operator, [right], at)),
        }
    }

    fn sum(&mut self) -> Result<Term> {
        self.links(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term> {
        self.links(&[("*", Operator::Multiply), ("/", Operator::Divide)], Self::signed)
    }

    fn signed(&mut self) -> Result<Term> {
        let at = self.peek().at;
        if self.eat("-") {
            return Ok(chain(
                Term::Number(Number::ZERO),
                Operator::Subtract,
                [self.nested(Self::signed)?],
                at,
            ));
        }
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        let base = self.atom()?;
        match self.operator(&[("^", Operator::Power)]) {
            Some((power, at)) => Ok(chain(base, power, [self.nested(Self::signed)?], at)),
            None => Ok(base),
        }
    }

    fn atom(&mut self) -> Result<Term> {
        let token = self.peek();
        if self.eat("(") {
            let term = self.nested(Self::or)?;
            return if self.eat(")") { Ok(term) } else { Err(self.expected("a closing bracket")) };
        }
        if ![Shape::Number, Shape::Word].contains(&token.shape) {
            return Err(self.expected("a stat, a number or a bracket"));
        }
        self.next += 1;
        if token.shape == Shape::Word {
            return self.word(token);
        }
        let number = Number::from_digits(token.text).filter(|number| number.bits() <= limits::NUMBER_BITS);
        number.map(Term::Number).ok_or_else(|| {
            self.fault(token.at, &format!("{} is not a number; write one like 2 or 0.5", quoted(token.text)))
        })
    }

    fn word(&mut self, Token { text, at, .. }: Token) -> Result<Term> {
        if let Some((count, sides)) = lexer::dice(text) {
            return self.dice(count, sides, at);
        }
        let name = stat_name(text);
        if self.eat(".") {
            let (whose, name) = self.stat_after(text, at)?;
            return self.stat(whose, name, at);
        }
        let function = FUNCTIONS.iter().find(|(function, _)| *function == name);
        if let Some(&(name, usage)) = function.filter(|_| self.peek().text == "(") {
            return self.call(name, usage, at);
        }
        let is_called = self.peek().text == "(" && !self.peek().starts_line;
        if let Some(&(name, usage)) = POOLS.iter().find(|(pool, _)| is_called && *pool == name) {
            return self.call(name, usage, at);
        }
        match name.as_str() {
            "attack" if is_called => return self.attack(at),
            "start" if is_called => return self.start(at),
            "standing" if is_called => return self.standing(at),
            _ => {}
        }
        if let Some((_, step)) = self.inner_steps.iter().rfind(|(step, _)| *step == name) {
            return Ok(Term::Step(*step));
        }
        if let Some(step) = self.step_names.iter().rposition(|step| *step == name) {
            let is_of_effect = self.purpose.is_effect();
            return Ok(if is_of_effect {
                self.read(Whose::A, name, Origin::Step(step), at)
            } else {
                Term::Step(step)
            });
        }
        match name.as_str() {
            _ if self.purpose == Purpose::Allow && !is_called => self.stat(Whose::A, name, at),
            "damage" => self.stat(Whose::A, name, at),
            "armor" => self.stat(Whose::B, name, at),
            "cost" if self.purpose == Purpose::Score => self.stat(Whose::A, crate::formula::PRICE.into(), at),
            _ if function.is_some() => Err(self.expected("an opening bracket")),
            _ => Err(self.unknown(text, at, is_called)),
        }
    }

    /// The rest of `a.NAME`, after its side and its point.
    pub fn stat_after(&mut self, side: &str, at: Offset) -> Result<(Whose, String)> {
        let whose = match stat_name(side).as_str() {
            "a" => Whose::A,
            "b" => Whose::B,
            _ => return Err(self.fault(at, &format!("{} is no side; write a.NAME or b.NAME", quoted(side)))),
        };
        self.check_side(whose, at)?;
        if self.peek().shape != Shape::Word {
            return Err(self.expected("a stat's name"));
        }
        self.next += 1;
        Ok((whose, stat_name(self.tokens[self.next - 1].text)))
    }

    fn attack(&mut self, at: Offset) -> Result<Term> {
        if !self.purpose.is_effect() {
            return Err(self.fault(at, "attack() can be used only in an effect; write its formula out here"));
        }
        self.check_side(Whose::B, at)?;
        if !(self.eat("(") && self.eat(")")) {
            return Err(self.fault(at, "attack takes no values; write attack()"));
        }
        self.attacks = true;
        Ok(Term::Attack)
    }

    fn start(&mut self, at: Offset) -> Result<Term> {
        self.next += 1;
        let side = self.peek();
        if side.shape == Shape::Word && self.tokens[self.next + 1].text == "." {
            self.next += 2;
            let (whose, name) = self.stat_after(side.text, side.at)?;
            if self.eat(")") {
                self.check_readable(whose, &name, at)?;
                return Ok(self.read(whose, name, Origin::Start, at));
            }
        }
        Err(self.fault(at, "start has the wrong values; write start(a.NAME)"))
    }

    fn standing(&mut self, at: Offset) -> Result<Term> {
        if !self.purpose.is_in_round() {
            return Err(self.fault(at, "nobody stands or falls outside a round; read a stat in its place"));
        }
        self.next += 1;
        let whose = [("a", Whose::A), ("b", Whose::B)].into_iter().find(|(side, _)| self.eat(side));
        match whose {
            Some((side, whose)) if self.eat(")") => {
                self.check_side(whose, at)?;
                Ok(self.read(whose, format!("standing({side})"), Origin::Standing, at))
            }
            _ => Err(self.fault(at, "standing has the wrong values; write standing(a) or standing(b)")),
        }
    }

    fn check_side(&self, whose: Whose, at: Offset) -> Result<()> {
        if whose == Whose::A || !self.purpose.is_about_one() {
            return Ok(());
        }
        let remedy = match self.purpose {
            Purpose::Blocked => "read only a, and test the target in `when`",
            purpose if purpose.is_effect() => "use only a, or move this to a move's effect or to `each_turn`",
            _ => "read only a",
        };
        Err(self.fault(at, &format!("this formula is about one fighter, so has no b; {remedy}")))
    }

    fn unknown(&self, name: &str, at: Offset, is_called: bool) -> Error {
        let of_battles = ["start", "attack", "standing"].into_iter().filter(|_| self.purpose.is_effect());
        let functions = FUNCTIONS.iter().chain(&POOLS).map(|(function, _)| *function).chain(of_battles);
        let values = ["damage", "armor"].into_iter().chain(self.step_names.iter().map(String::as_str));
        let remedy = match suggestion(name, values) {
            _ if is_called => suggestion(name, functions),
            near if near.ends_with('?') => near,
            _ if self.purpose == Purpose::First => {
                "write player or boss, or a test like a.agi >= b.agi".into()
            }
            _ => format!("a stat needs its side, as in a.{0} or b.{0}", stat_name(name)),
        };
        self.fault(at, &format!("unknown name {}; {remedy}", quoted(name)))
    }

    fn stat(&mut self, whose: Whose, name: String, at: Offset) -> Result<Term> {
        self.check_readable(whose, &name, at)?;
        Ok(self.read(whose, name, Origin::Present, at))
    }

    fn check_readable(&self, whose: Whose, name: &str, at: Offset) -> Result<()> {
        self.check_side(whose, at)?;
        if name == "hp" && !self.purpose.may_read_hp(whose) {
            let problem = "hp cannot be read here, since one pass answers for every hp at once; \
                copy it to a stat of another name, such as max_hp, and read that";
            return Err(self.fault(at, problem));
        }
        if whose == Whose::B && self.purpose == Purpose::Allow {
            return Err(
                self.fault(at, "a loadout is legal or not whatever the boss; read only the player's stats")
            );
        }
        Ok(())
    }

    fn read(&mut self, whose: Whose, name: String, origin: Origin, at: Offset) -> Term {
        let known = self
            .reads
            .iter()
            .position(|read| (read.whose, &read.name, read.origin) == (whose, &name, origin));
        if known.is_none() {
            self.reads.push(Read { whose, name, origin, at });
        }
        Term::Stat(known.unwrap_or(self.reads.len() - 1), at)
    }

    fn dice(&mut self, count: &str, sides: &str, at: Offset) -> Result<Term> {
        self.note_roll(at)?;
        let size = |digits: &str| digits.parse::<u32>().unwrap_or(u32::MAX);
        let dice = Dice { count: if count.is_empty() { 1 } else { size(count) }, sides: size(sides) };
        if dice.sides == 0 {
            return Err(self.fault(at, "a die needs at least one side; write it like d6"));
        }
        if u64::from(dice.count) * u64::from(dice.sides) > limits::OUTCOMES as u64 {
            let (place, limit) = (lexer::place(self.text, at, self.purpose), grouped(limits::OUTCOMES));
            bail!(Limit: "{place}: the dice can total more than the limit of {limit}; roll fewer or smaller dice, and multiply the result");
        }
        Ok(Term::Dice(dice, at))
    }

    fn note_roll(&mut self, at: Offset) -> Result<()> {
        self.rolls = true;
        if self.purpose.may_roll() {
            return Ok(());
        }
        let remedy = match self.purpose {
            Purpose::When => "roll in the effect, or in the `when` of a boss's move with no weight",
            _ => "use an average in place of the roll",
        };
        Err(self.fault(at, &format!("this formula cannot be random; {remedy}")))
    }

    /// A value such as `r = d20; r + r`.
    fn with_steps(&mut self) -> Result<Term> {
        let Some(name) = self.step_name()? else { return self.or() };
        let step = INNER + self.inner_count;
        self.inner_count += 1;
        let value = self.or()?;
        if !self.eat(";") && !self.peek().starts_line {
            return Err(self.expected("an operator, or a semicolon and then the result"));
        }
        self.inner_steps.push((name, step));
        let readers = self.nested(Self::with_steps)?;
        self.inner_steps.pop();
        Ok(Term::Scope(step, [value, readers].into()))
    }

    fn call(&mut self, name: &str, usage: &str, at: Offset) -> Result<Term> {
        self.next += 1;
        let value = if POOLS.iter().any(|(pool, _)| *pool == name) { Self::with_steps } else { Self::or };
        let mut terms = vec![self.nested(value)?];
        while self.eat(",") {
            terms.push(self.nested(value)?);
        }
        if !self.eat(")") {
            return Err(self.expected("a comma or a closing bracket"));
        }
        if ["roll", "chance", "dice", "pick"].contains(&name) {
            self.note_roll(at)?;
        }
        let (count, mut terms) = (terms.len(), terms.into_iter());
        let mut next = || terms.next().expect("the values were counted");
        let pool = |gather, counts, roll| Term::Pool(Pool { gather, counts, roll, at }.into());
        Ok(match (name, count) {
            ("min", 2..) => chain(next(), Operator::Min, terms, at),
            ("max", 2..) => chain(next(), Operator::Max, terms, at),
            ("floor", 1) => Term::Call(Function::Floor, next().into(), at),
            ("ceil", 1) => Term::Call(Function::Ceil, next().into(), at),
            ("round", 1) => Term::Call(Function::Round, next().into(), at),
            ("abs", 1) => Term::Call(Function::Abs, next().into(), at),
            ("sqrt", 1) => Term::Call(Function::Sqrt, next().into(), at),
            ("clamp", 3) => chain(chain(next(), Operator::Max, [next()], at), Operator::Min, [next()], at),
            ("if", 3) => Term::If([next(), next(), next()].into()),
            ("roll", 2) => Term::Roll([next(), next()].into(), at),
            ("sum", 2) => pool(Gather::Sum, vec![next()], next()),
            ("highest", 3) => pool(Gather::Highest, vec![next(), next()], next()),
            ("lowest", 3) => pool(Gather::Lowest, vec![next(), next()], next()),
            ("explode", 2) => {
                let roll = next();
                pool(Gather::Explode, vec![next()], roll)
            }
            ("pick", _) => one_of(terms.collect()),
            ("chance", 1) => Term::Chance(next().into()),
            _ => match next() {
                Term::Stat(read, _) if (name, count) == ("dice", 1) => Term::DiceOf(read, at),
                _ => return Err(self.fault(at, &format!("{name} has the wrong values; write {usage}"))),
            },
        })
    }

    fn links(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let (first, mut links) = (operand(self)?, Vec::new());
        while let Some((operator, at)) = self.operator(operators) {
            links.push(Link { operator, operand: operand(self)?, at });
        }
        Ok(if links.is_empty() { first } else { Term::Chain(first.into(), links) })
    }

    fn operator(&mut self, operators: &[(&str, Operator)]) -> Option<(Operator, Offset)> {
        if self.depth == 0 && self.result_line == Some(self.next) {
            return None;
        }
        let at = self.peek().at;
        operators.iter().find(|(symbol, _)| self.eat(symbol)).map(|&(_, operator)| (operator, at))
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        if self.depth >= limits::FORMULA_DEPTH {
            bail!(Limit: "the formula nests deeper than the limit of {}; name some parts as steps", limits::FORMULA_DEPTH);
        }
        self.depth += 1;
        let term = inner(self);
        self.depth -= 1;
        term
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().text.eq_ignore_ascii_case(text);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn fault(&self, at: Offset, problem: &str) -> Error {
        error!(Formula: "{}: {problem}", lexer::place(self.text, at, self.purpose))
    }

    pub fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        let found = if token.shape == Shape::End { "the end".into() } else { quoted(&self.text[token.at..]) };
        let remedy = match token.text {
            "&&" => "; write `and`",
            "||" => "; write `or`",
            "!" => "; write `not`",
            "**" => "; write ^ for a power",
            "=" => "; write == to compare",
            "?" => "; write if(test, yes, no)",
            "%" => "; write a percentage as a fraction, like 0.12",
            _ => "",
        };
        self.fault(token.at, &format!("expected {what}, but found {found}{remedy}"))
    }
}
