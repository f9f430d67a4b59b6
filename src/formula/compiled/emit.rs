//! From a tree to a program. Plain numbers are carried along in a [`Value`], and cost no instruction of their own.
//!
//! `b.hp <= 700 / 2` is one instruction, which asks whether the counter is at most 350. Everything here
//! gives `None` for what a program cannot say.

use super::Varying;
use super::program::{Denominator, Instruction, Program, Register, Value};
use crate::formula::syntax::term::{Function, Gather, Link, Operator, Pool, Term};
use crate::formula::{Formula, Number};
use Denominator::{Fixed, In};
use num_integer::Integer;

/// Rolls of a pool, and factors of a power, that are written out one by one.
const MOST_UNROLLED: i64 = 12;
/// The same where the number of rolls varies.
const MOST_BRANCHED: i64 = 3;

pub fn program(formula: &Formula, reads: &[Varying]) -> Option<Program> {
    let steps = vec![Value::whole(0); formula.step_count];
    let mut emitter =
        Emitter { reads, instructions: Vec::new(), steps, used: Register::try_from(2 * reads.len()).ok()? };
    for (index, step) in formula.steps.iter().enumerate() {
        emitter.steps[index] = emitter.term(step)?;
    }
    let result = emitter.term(&formula.result)?;
    Some(Program { reads: reads.into(), instructions: emitter.instructions, result })
}

impl Value {
    fn whole(plus: i64) -> Self {
        Self { register: 0, times: 0, plus, denominator: Fixed(1), is_bit: false }
    }

    fn of_register(register: Register) -> Self {
        Self { register, times: 1, ..Self::whole(0) }
    }

    fn of_number(number: &Number) -> Option<Self> {
        let Number::Small(plus, denominator) = number.reduced() else { return None };
        Some(Self::whole(plus).over(Fixed(denominator)))
    }

    fn over(self, denominator: Denominator) -> Self {
        Self { denominator, ..self }
    }

    fn number(self) -> Option<Number> {
        self.ends().filter(|_| self.times == 0).map(|[number, _]| number)
    }

    /// What it is when its register is 0, and when that is 1, if it can be nothing else.
    fn ends(self) -> Option<[Number; 2]> {
        let Fixed(denominator) = self.denominator else { return None };
        let numerators = [self.plus, self.plus.checked_add(self.times)?];
        (self.is_bit || self.times == 0)
            .then(|| numerators.map(|numerator| Number::fraction(numerator, denominator)))
    }

    /// One of two numbers, by this value's bit.
    fn between(self, ends: &[Number; 2]) -> Option<Self> {
        let [no, yes] = [Self::of_number(&ends[0])?, Self::of_number(&ends[1])?];
        let [no, yes] = no.aligned(yes)?;
        Some(Self {
            times: yes.plus.checked_sub(no.plus)?,
            plus: no.plus,
            denominator: no.denominator,
            ..self
        })
    }

    /// With its numerator multiplied.
    fn scaled(self, factor: i64) -> Option<Self> {
        Some(Self { times: self.times.checked_mul(factor)?, plus: self.plus.checked_mul(factor)?, ..self })
    }

    /// Both over one denominator. Theirs must be fixed.
    fn aligned(self, other: Self) -> Option<[Self; 2]> {
        let (Fixed(ours), Fixed(theirs)) = (self.denominator, other.denominator) else { return None };
        let common = (ours / ours.gcd(&theirs)).checked_mul(theirs)?;
        Some(
            [self.scaled(common / ours)?, other.scaled(common / theirs)?]
                .map(|value| value.over(Fixed(common))),
        )
    }

    fn reduced(self) -> Self {
        let Fixed(denominator) = self.denominator else { return self };
        let common =
            self.times.unsigned_abs().gcd(&self.plus.unsigned_abs()).gcd(&denominator.unsigned_abs()) as i64;
        Self {
            times: self.times / common,
            plus: self.plus / common,
            denominator: Fixed(denominator / common),
            ..self
        }
    }

    fn numerator(self) -> Self {
        self.over(Fixed(1))
    }

    fn divisor(self) -> Self {
        match self.denominator {
            Fixed(denominator) => Self::whole(denominator),
            In(register) => Self::of_register(register),
        }
    }
}

struct Emitter<'a> {
    reads: &'a [Varying],
    instructions: Vec<Instruction>,
    steps: Vec<Value>,
    used: Register,
}

impl Emitter<'_> {
    fn fresh(&mut self) -> Option<Register> {
        self.used = self.used.checked_add(1)?;
        Some(self.used - 1)
    }

    fn emit(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Option<Value> {
        let register = self.fresh()?;
        self.instructions.push(instruction(register));
        Some(Value::of_register(register))
    }

    fn emit_bit(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Option<Value> {
        Some(Value { is_bit: true, ..self.emit(instruction)? })
    }

    /// A register that holds the numerator.
    fn held(&mut self, value: Value) -> Option<Register> {
        Some(
            if (value.times, value.plus) == (1, 0) { value } else { self.emit(|set| copy(set, value))? }
                .register,
        )
    }

    fn term(&mut self, term: &Term) -> Option<Value> {
        match term {
            Term::Number(number) => Value::of_number(number),
            Term::Stat(read, _) => {
                Some(Value::of_register(2 * *read as Register).over(match self.reads[*read] {
                    Varying::Counter => Fixed(1),
                    Varying::Step(fixed) => fixed.map_or(In(2 * *read as Register + 1), Fixed),
                }))
            }
            Term::Step(step) => Some(self.steps[*step]),
            Term::Scope(step, parts) => {
                self.steps[*step] = self.term(&parts[0])?;
                self.term(&parts[1])
            }
            Term::Dice(dice, _) => self.emit(|set| Instruction::Dice(set, *dice)),
            Term::Chance(odds) => {
                let odds = self.term(odds)?;
                self.chance(odds)
            }
            Term::Roll(ends, _) => {
                let low = self.term(&ends[0]).and_then(|low| self.floor(low))?;
                let high = self.term(&ends[1]).and_then(|high| self.floor(high))?;
                let span = self.apply(Operator::Subtract, high, low)?;
                let most = if span.times == 0 { None } else { Some(self.held(span)?) };
                let rolled = self.emit(|set| {
                    most.map_or(Instruction::FixedUpTo(set, span.plus), |most| Instruction::UpTo(set, most))
                })?;
                self.add(low, rolled)
            }
            Term::Call(function, argument, _) => {
                let argument = self.term(argument)?;
                self.call(*function, argument)
            }
            Term::Chain(first, links) => {
                let first = self.term(first)?;
                links.iter().try_fold(first, |left, link| self.link(left, link))
            }
            Term::If(parts) => {
                let test = self.term(&parts[0])?;
                self.either(test, |emitter| emitter.term(&parts[1]), |emitter| emitter.term(&parts[2]))
            }
            Term::Pool(pool) => self.pool(pool),
            Term::Attack | Term::DiceOf(..) => None,
        }
    }

    fn chance(&mut self, odds: Value) -> Option<Value> {
        if let Some(odds) = odds.number() {
            return self.emit_bit(|set| Instruction::FixedChance(set, odds.to_f64()));
        }
        let numerator = self.held(odds)?;
        self.emit_bit(|set| match odds.denominator {
            Fixed(denominator) => Instruction::Chance(set, numerator, 1.0 / denominator as f64),
            In(denominator) => Instruction::RatioChance(set, [numerator, denominator]),
        })
    }

    fn pool(&mut self, pool: &Pool) -> Option<Value> {
        let (operator, count) = match (pool.gather, &pool.counts[..]) {
            (Gather::Sum, [count]) => (Operator::Add, count),
            (_, [kept, _]) if kept.number()?.floor_capped() != 1 => return None,
            (Gather::Highest, [_, count]) => (Operator::Max, count),
            (Gather::Lowest, [_, count]) => (Operator::Min, count),
            _ => return None,
        };
        let count = self.term(count).and_then(|count| self.floor(count))?;
        match count.number() {
            Some(rolls) => self.unrolled(&pool.roll, operator, rolls.floor_capped()),
            None => self.by_count(&pool.roll, operator, count, 0),
        }
    }

    fn unrolled(&mut self, roll: &Term, operator: Operator, rolls: i64) -> Option<Value> {
        if rolls <= 0 {
            return Some(Value::whole(0));
        }
        let first = (rolls <= MOST_UNROLLED).then(|| self.term(roll))??;
        (1..rolls)
            .try_fold(first, |total, _| self.term(roll).and_then(|roll| self.apply(operator, total, roll)))
    }

    /// A count that varies is mostly small, so there is a branch for each from `rolls` on.
    fn by_count(&mut self, roll: &Term, operator: Operator, count: Value, rolls: i64) -> Option<Value> {
        if rolls > MOST_BRANCHED {
            self.instructions.push(Instruction::GiveUp);
            return Some(Value::whole(0));
        }
        let is_more = self.apply(Operator::Greater, count, Value::whole(rolls))?;
        self.either(
            is_more,
            |emitter| emitter.by_count(roll, operator, count, rolls + 1),
            |emitter| emitter.unrolled(roll, operator, rolls),
        )
    }

    fn link(&mut self, left: Value, Link { operator, operand, .. }: &Link) -> Option<Value> {
        let truth = |emitter: &mut Self| emitter.term(operand).and_then(|right| emitter.truth(right));
        let decided = match operator {
            Operator::And => self.either(left, truth, |_| Some(Value::whole(0)))?,
            Operator::Or => self.either(left, |_| Some(Value::whole(1)), truth)?,
            _ => return self.term(operand).and_then(|right| self.apply(*operator, left, right)),
        };
        Some(Value { is_bit: true, ..decided })
    }

    fn truth(&mut self, value: Value) -> Option<Value> {
        self.apply(Operator::Unequal, value, Value::whole(0))
    }

    /// Only the branch that is taken runs, so only its rolls are made.
    fn either(
        &mut self,
        test: Value,
        yes: impl FnOnce(&mut Self) -> Option<Value>,
        no: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let before = std::mem::take(&mut self.instructions);
        let (yes, mut for_yes) = (yes(self)?, std::mem::take(&mut self.instructions));
        let (no, mut for_no) = (no(self)?, std::mem::replace(&mut self.instructions, before));
        if let (Some(no), Some(yes), true) =
            (no.number(), yes.number(), for_yes.is_empty() && for_no.is_empty())
        {
            return self.truth(test).and_then(|truth| {
                self.map_ends(truth, |truth| Some(if truth.is_zero() { &no } else { &yes }.clone()))
            });
        }
        let (test, mut result) = (self.held(test)?, Value::of_register(self.fresh()?));
        let [yes, no] = yes.aligned(no).unwrap_or([yes, no]);
        result.denominator = match (yes.denominator, no.denominator) {
            (Fixed(ours), Fixed(theirs)) if ours == theirs => Fixed(ours),
            _ => In(self.fresh()?),
        };
        for (value, instructions) in [(yes, &mut for_yes), (no, &mut for_no)] {
            instructions.push(copy(result.register, value));
            if let In(register) = result.denominator {
                instructions.push(copy(register, value.divisor()));
            }
        }
        for_yes.push(Instruction::Skip(for_no.len().try_into().ok()?));
        self.instructions.push(Instruction::SkipIfZero(test, for_yes.len().try_into().ok()?));
        self.instructions.extend(for_yes.into_iter().chain(for_no));
        Some(result)
    }

    /// Any function of a value that is one of two numbers is one of two numbers.
    fn map_ends(&self, value: Value, map: impl Fn(&Number) -> Option<Number>) -> Option<Value> {
        let [no, yes] = value.ends()?;
        value.between(&[map(&no)?, map(&yes)?])
    }

    fn call(&mut self, function: Function, value: Value) -> Option<Value> {
        if let Some(mapped) = self.map_ends(value, |end| function.apply(end).ok()) {
            return Some(mapped);
        }
        match function {
            Function::Floor => self.floor(value),
            Function::Ceil => self.floor(value.scaled(-1)?)?.scaled(-1),
            Function::Round => {
                self.add(value, Value::whole(1).over(Fixed(2))).and_then(|raised| self.floor(raised))
            }
            Function::Abs => self.apply(Operator::Max, value, value.scaled(-1)?),
            Function::Sqrt => None,
        }
    }

    fn floor(&mut self, value: Value) -> Option<Value> {
        if value.denominator == Fixed(1) {
            return Some(value);
        }
        if let Some(number) = value.number() {
            return Value::of_number(&number.floor());
        }
        let numerator = self.held(value)?;
        self.emit(|set| match value.denominator {
            Fixed(denominator) => Instruction::DivideBy(set, numerator, denominator),
            In(denominator) => Instruction::Divide(set, [numerator, denominator]),
        })
    }

    fn apply(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        let mapped = match (left.number(), right.number()) {
            (_, Some(right)) => self.map_ends(left, |left| operator.apply(left, &right).ok()),
            (Some(left), _) => self.map_ends(right, |right| operator.apply(&left, right).ok()),
            _ => None,
        };
        match operator {
            _ if mapped.is_some() => mapped,
            Operator::Add => self.add(left, right),
            Operator::Subtract => self.add(left, right.scaled(-1)?),
            Operator::Multiply => self.multiply(left, right),
            Operator::Divide => self.inverse(right).and_then(|inverse| self.multiply(left, inverse)),
            Operator::Power => {
                let factors = right.number().filter(Number::is_whole)?.floor_capped();
                let first = (1..=MOST_UNROLLED).contains(&factors).then_some(left)?;
                (1..factors).try_fold(first, |power, _| self.multiply(power, left))
            }
            Operator::Min | Operator::Max => self.extreme(operator == Operator::Max, left, right),
            Operator::And | Operator::Or => None,
            _ => self
                .add(left, right.scaled(-1)?)
                .and_then(|difference| self.compare_with_zero(operator, difference)),
        }
    }

    /// Both over one denominator.
    fn align(&mut self, left: Value, right: Value) -> Option<[Value; 2]> {
        if let (Fixed(_), Fixed(_)) = (left.denominator, right.denominator) {
            return left.aligned(right);
        }
        let denominator = self.common_denominator(left, right)?;
        let numerators = [self.product(left, right.divisor())?, self.product(right, left.divisor())?];
        Some(numerators.map(|numerator| numerator.over(denominator)))
    }

    fn common_denominator(&mut self, left: Value, right: Value) -> Option<Denominator> {
        let product = self.product(left.divisor(), right.divisor())?;
        Some(if product.times == 0 { Fixed(product.plus) } else { In(self.held(product)?) })
    }

    fn add(&mut self, left: Value, right: Value) -> Option<Value> {
        let [left, right] = self.align(left, right)?;
        let sum = match (left.times, right.times) {
            (_, 0) => left,
            (0, _) => right,
            (x, y) => self.emit(|set| Instruction::Sum(set, [left.register, right.register], [x, y]))?,
        };
        Some(
            Value { plus: left.plus.checked_add(right.plus)?, denominator: left.denominator, ..sum }
                .reduced(),
        )
    }

    /// Of the numerators.
    fn product(&mut self, left: Value, right: Value) -> Option<Value> {
        let (left, right) = (left.numerator(), right.numerator());
        if left.times == 0 || right.times == 0 {
            return if left.times == 0 { right.scaled(left.plus) } else { left.scaled(right.plus) };
        }
        let mut factor = |value: Value| {
            Some(if value.plus == 0 { (value.register, value.times) } else { (self.held(value)?, 1) })
        };
        let ((a, x), (b, y)) = (factor(left)?, factor(right)?);
        self.emit(|set| Instruction::Multiply(set, [a, b]))?.scaled(x.checked_mul(y)?)
    }

    fn multiply(&mut self, left: Value, right: Value) -> Option<Value> {
        Some(self.product(left, right)?.over(self.common_denominator(left, right)?).reduced())
    }

    fn inverse(&mut self, value: Value) -> Option<Value> {
        if value.ends().is_some() {
            return self.map_ends(value, |end| Operator::Divide.apply(&Number::ONE, end).ok());
        }
        let (fraction, bottom) = ([self.held(value.divisor())?, self.held(value)?], self.fresh()?);
        Some(self.emit(|top| Instruction::Orient([top, bottom], fraction))?.over(In(bottom)))
    }

    fn extreme(&mut self, is_max: bool, left: Value, right: Value) -> Option<Value> {
        let [mut one, mut other] = self.align(left, right)?;
        if one.times == 0 {
            (one, other) = (other, one);
        }
        let first = self.held(one)?;
        let result = if other.times == 0 {
            self.emit(|set| {
                Instruction::Clamp(
                    set,
                    first,
                    if is_max { [other.plus, i64::MAX] } else { [i64::MIN, other.plus] },
                )
            })?
        } else {
            let both = [first, self.held(other)?];
            self.emit(|set| if is_max { Instruction::Max(set, both) } else { Instruction::Min(set, both) })?
        };
        Some(result.over(one.denominator))
    }

    /// A denominator is positive, so the numerator decides, and that is a range of its register.
    fn compare_with_zero(&mut self, operator: Operator, value: Value) -> Option<Value> {
        let holds = |sign: i64| {
            operator
                .apply(&(sign * value.times.signum()).into(), &Number::ZERO)
                .is_ok_and(|truth| !truth.is_zero())
        };
        if value.times == 0 {
            return Value::of_number(&operator.apply(&value.plus.into(), &Number::ZERO).ok()?);
        }
        let root = Number::from(value.plus).over(&value.times.into()).negated();
        let (first_at, last_at) = (root.ceil().floor_capped(), root.floor_capped());
        let range = match [-1, 0, 1].map(holds) {
            [true, false, false] => [i64::MIN, first_at.checked_sub(1)?],
            [true, true, _] => [i64::MIN, last_at],
            [false, false, _] => [last_at.checked_add(1)?, i64::MAX],
            [false, true, true] => [first_at, i64::MAX],
            _ => [first_at, last_at],
        };
        let within = self.emit_bit(|set| Instruction::Within(set, value.register, range))?;
        Some(if operator == Operator::Unequal { Value { times: -1, plus: 1, ..within } } else { within })
    }
}

/// Of the numerator.
fn copy(set: Register, value: Value) -> Instruction {
    match value.times {
        0 => Instruction::Set(set, value.plus),
        times => Instruction::Scale(set, value.register, times, value.plus),
    }
}
