//! A formula between two fighters, with all that stays fixed in the fight worked into it.

use super::layout::Field;
use crate::formula::{Assignment, Compiled, Line, Number, Table, Varying};
use crate::game::Stat;
use std::sync::Arc;

/// What one of a formula's reads is, for one pair of fighters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Reading {
    Fixed(Stat),
    Number(Number),
    Varying(Varying),
}

/// Where the value of a read that varies is kept.
#[derive(Debug, Clone, Copy)]
pub enum Place {
    Field(Field),
    Step(usize),
}

/// A numerator that is a line through one field, plus a number that says whether the field is in a range. Most of a round's
/// formulas are one or the other, and having one shape for both spares a branch that could not be foreseen.
#[derive(Debug, Clone, Copy)]
pub struct Simple {
    field: u32,
    times: i32,
    low: u32,
    span: u32,
    /// Outside the range, and inside it.
    plus: [i32; 2],
}

impl Simple {
    /// `None` if its numbers are too large.
    fn new(field: Field, Line { within, times, plus }: Line) -> Option<Self> {
        let (times, [low, high], plus) = match within {
            None => (times, [0, 0], [plus; 2]),
            Some([low, high]) if high < low.max(0) => (0, [0, 0], [plus; 2]),
            Some([..=0, i64::MAX]) => (0, [0, 0], [times.checked_add(plus)?; 2]),
            Some([low, i64::MAX]) => (0, [0, low - 1], [times.checked_add(plus)?, plus]),
            Some([low, high]) => (0, [low.max(0), high], [plus, times.checked_add(plus)?]),
        };
        Some(Self {
            field: field.try_into().ok()?,
            times: times.try_into().ok()?,
            low: low.try_into().ok()?,
            span: (high - low).try_into().ok()?,
            plus: [plus[0].try_into().ok()?, plus[1].try_into().ok()?],
        })
    }

    /// `None` on overflow.
    #[inline(always)]
    pub fn numerator(&self, fields: &[i64]) -> Option<i64> {
        let value = fields[self.field as usize];
        let is_within = (value - i64::from(self.low)) as u64 <= self.span.into();
        value.checked_mul(self.times.into())?.checked_add(self.plus[usize::from(is_within)].into())
    }
}

/// The quickest way to a formula's numerator.
pub enum Form {
    Simple(Simple),
    /// It rolls, and reads nothing that varies.
    Drawn(Table),
    Rolled,
    Worked,
}

pub struct Expression {
    pub form: Form,
    /// 0 if it varies.
    pub denominator: i64,
    /// By read of the compiled formula.
    pub places: Box<[Place]>,
    pub compiled: Arc<Compiled>,
}

impl Expression {
    pub fn new(compiled: Arc<Compiled>, places: Box<[Place]>) -> Self {
        let mut denominator = compiled.denominator().unwrap_or(0);
        let simple = match (compiled.formula.constant().map(Number::reduced), compiled.line(), &places[..]) {
            (Some(Number::Small(plus, own)), ..) => {
                Simple::new(0, Line { within: None, times: 0, plus }).inspect(|_| denominator = own)
            }
            (_, Some(line), &[Place::Field(field)]) => Simple::new(field, line),
            _ => None,
        };
        let table = || compiled.table(|_| 0).cloned().map(Form::Drawn);
        let form = simple.map(Form::Simple).or_else(|| places.is_empty().then(table).flatten());
        let form = form.unwrap_or(if compiled.formula.rolls() { Form::Rolled } else { Form::Worked });
        Self { form, denominator, places, compiled }
    }
}

/// Where the value of a statement goes.
#[derive(Debug, Clone, Copy)]
pub enum Sink {
    Step(usize),
    Counter(Field, Assignment),
    Hp { field: Field, how: Assignment, fighter: usize },
}

pub struct Change {
    pub sink: Sink,
    pub value: Expression,
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::iproduct;

    #[test]
    fn a_simple_form_is_its_line_or_is_refused() {
        let ends = [i64::MIN, -3, 0, 1, 7, 1 << 31, 1 << 40, i64::MAX];
        let ranges = iproduct!(ends, ends).map(|(low, high)| Some([low, high])).chain([None]);
        let mut taken = 0;
        for (within, times, plus) in iproduct!(ranges, ends, ends) {
            let Some(simple) = Simple::new(0, Line { within, times, plus }) else { continue };
            for value in ends.into_iter().filter(|&value| value >= 0).chain([2, 6, 8]) {
                let x = within.map_or(value, |[low, high]| (low..=high).contains(&value).into());
                let plain = i128::from(x) * i128::from(times) + i128::from(plus);
                let numerator = simple.numerator(&[value]);
                assert!(
                    numerator.map_or(plain.abs() > 1 << 62, |own| plain == own.into()),
                    "{within:?} {times} {plus} {value}"
                );
            }
            taken += 1;
        }
        assert!(taken > 500);
    }
}
