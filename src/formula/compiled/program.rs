//! Instructions over whole numbers. A fraction is a numerator in a register, over a denominator that is mostly known ahead.

use super::Varying;
use crate::formula::Dice;
use crate::formula::value::draw;
use fastrand::Rng;

pub type Register = u8;

/// Scratch space. Read `i` is in the registers `2i` and, if its denominator varies, `2i + 1`.
pub struct Registers([i64; 256]);

impl Default for Registers {
    fn default() -> Self {
        Self([0; 256])
    }
}

/// The first register of each is the one that it sets.
#[derive(Debug, Clone, Copy)]
pub enum Instruction {
    Set(Register, i64),
    /// Times one number, plus another.
    Scale(Register, Register, i64, i64),
    /// Each times its number.
    Sum(Register, [Register; 2], [i64; 2]),
    Multiply(Register, [Register; 2]),
    Min(Register, [Register; 2]),
    Max(Register, [Register; 2]),
    Clamp(Register, Register, [i64; 2]),
    Within(Register, Register, [i64; 2]),
    /// Rounded down. The divisor is positive.
    Divide(Register, [Register; 2]),
    DivideBy(Register, Register, i64),
    /// Sets two registers to a fraction with a positive denominator.
    Orient([Register; 2], [Register; 2]),
    Dice(Register, Dice),
    Chance(Register, Register, f64),
    FixedChance(Register, f64),
    RatioChance(Register, [Register; 2]),
    UpTo(Register, Register),
    FixedUpTo(Register, i64),
    SkipIfZero(Register, u16),
    Skip(u16),
    /// Leaves the formula to exact fractions.
    GiveUp,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Denominator {
    Fixed(i64),
    /// It is positive.
    In(Register),
}

/// `(register * times + plus) / denominator`. A plain number has 0 times.
#[derive(Debug, Clone, Copy)]
pub struct Value {
    pub register: Register,
    pub times: i64,
    pub plus: i64,
    pub denominator: Denominator,
    /// Whether the register is 0 or 1.
    pub is_bit: bool,
}

/// A numerator `x * times + plus`, where `x` is a counter or, if there is a range, whether the counter is within it.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub within: Option<[i64; 2]>,
    pub times: i64,
    pub plus: i64,
}

pub struct Program {
    pub reads: Vec<Varying>,
    pub instructions: Vec<Instruction>,
    pub result: Value,
}

impl Program {
    #[inline]
    pub fn len(&self) -> u64 {
        (self.instructions.len() + self.reads.len()) as u64 + 2
    }

    pub fn denominator(&self) -> Option<i64> {
        if let Denominator::Fixed(denominator) = self.result.denominator { Some(denominator) } else { None }
    }

    pub fn line(&self) -> Option<Line> {
        let Value { register, times, plus, .. } = self.result;
        let within = match self.instructions[..] {
            [] => None,
            [Instruction::Within(set, 0, range)] if set == register => Some(range),
            _ => return None,
        };
        (self.reads == [Varying::Counter] && self.denominator().is_some()).then_some(Line {
            within,
            times,
            plus,
        })
    }

    /// Inputs and the result are numerators with their denominators. `None` on overflow, or on a division by zero.
    #[inline(always)]
    pub fn run(
        &self,
        input: impl Fn(usize) -> Option<[i64; 2]>,
        registers: &mut Registers,
        luck: &mut Rng,
    ) -> Option<[i64; 2]> {
        for (read, varying) in self.reads.iter().enumerate() {
            let [mut numerator, denominator] = input(read)?;
            if let Varying::Step(Some(fixed)) = *varying
                && fixed != denominator
            {
                numerator =
                    numerator.checked_mul(fixed).filter(|scaled| scaled % denominator == 0)? / denominator;
            }
            (registers.0[2 * read % 256], registers.0[(2 * read + 1) % 256]) = (numerator, denominator);
        }
        execute(&self.instructions, &mut registers.0, luck)?;
        let Value { register, times, plus, denominator, .. } = self.result;
        let numerator = registers.0[usize::from(register)].checked_mul(times)?.checked_add(plus)?;
        Some(match denominator {
            Denominator::Fixed(denominator) => [numerator, denominator],
            Denominator::In(register) => [numerator, registers.0[usize::from(register)]],
        })
    }
}

#[inline(always)]
fn execute(instructions: &[Instruction], registers: &mut [i64; 256], luck: &mut Rng) -> Option<()> {
    let mut next = 0;
    while let Some(instruction) = instructions.get(next) {
        next += 1;
        let get = |register: Register| registers[usize::from(register)];
        let (set, value) = match *instruction {
            Instruction::Set(set, value) => (set, value),
            Instruction::Scale(set, a, times, plus) => (set, get(a).checked_mul(times)?.checked_add(plus)?),
            Instruction::Sum(set, [a, b], [x, y]) => {
                (set, get(a).checked_mul(x)?.checked_add(get(b).checked_mul(y)?)?)
            }
            Instruction::Multiply(set, [a, b]) => (set, get(a).checked_mul(get(b))?),
            Instruction::Min(set, [a, b]) => (set, get(a).min(get(b))),
            Instruction::Max(set, [a, b]) => (set, get(a).max(get(b))),
            Instruction::Clamp(set, a, [low, high]) => (set, get(a).max(low).min(high)),
            Instruction::Within(set, a, [low, high]) => (set, ((low <= get(a)) & (get(a) <= high)).into()),
            Instruction::Divide(set, [a, b]) => (set, get(a).div_euclid(get(b))),
            Instruction::DivideBy(set, a, divisor) => (set, get(a).div_euclid(divisor)),
            Instruction::Orient([top, bottom], [a, b]) => {
                let (numerator, denominator) = (get(a), Some(get(b)).filter(|&b| b != 0)?);
                registers[usize::from(top)] = numerator.checked_mul(denominator.signum())?;
                (bottom, denominator.checked_abs()?)
            }
            Instruction::Dice(set, dice) => (set, draw::dice(luck, dice)),
            Instruction::Chance(set, a, factor) => (set, draw::chance(luck, get(a) as f64 * factor).into()),
            Instruction::FixedChance(set, odds) => (set, draw::chance(luck, odds).into()),
            Instruction::RatioChance(set, [a, b]) => {
                (set, draw::chance(luck, get(a) as f64 / get(b) as f64).into())
            }
            Instruction::UpTo(set, a) => (set, draw::up_to(luck, get(a))),
            Instruction::FixedUpTo(set, most) => (set, draw::up_to(luck, most)),
            Instruction::SkipIfZero(test, count) => {
                next += if get(test) == 0 { count.into() } else { 0 };
                continue;
            }
            Instruction::GiveUp => return None,
            Instruction::Skip(count) => {
                next += usize::from(count);
                continue;
            }
        };
        registers[usize::from(set)] = value;
    }
    Some(())
}
