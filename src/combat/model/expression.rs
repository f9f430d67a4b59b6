//! A formula between two fighters, with all that stays fixed in the fight worked into it.

use super::layout::Field;
use super::rules::Source;
use crate::formula::{Compiled, Input, Line, Number, Read, Varying};
use crate::game::Stat;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::{Arc, Mutex, PoisonError};

/// Compiled formulas that are kept before starting afresh.
const MOST_KEPT: usize = 30_000;

/// What one of a formula's reads is, for one pair of fighters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Reading {
    Fixed(Stat),
    Number(Number),
    Varying(Varying),
}

type Key = (usize, SmallVec<[Reading; 4]>);

/// Formulas as they were compiled for any loadout. Most of one loadout's are another's too.
#[derive(Default)]
pub struct Library(Mutex<FxHashMap<Key, (Source, Arc<Compiled>)>>);

impl Library {
    /// `readings` has one for each read.
    pub fn compiled(&self, source: &Source, readings: SmallVec<[Reading; 4]>) -> Arc<Compiled> {
        let (key, kept) = ((Arc::as_ptr(source) as usize, readings), || {
            self.0.lock().unwrap_or_else(PoisonError::into_inner)
        });
        if let Some((_, compiled)) = kept().get(&key) {
            return compiled.clone();
        }
        let reading = |read: &Read| {
            &key.1[source.reads().iter().position(|own| own == read).expect("it is one of the formula's")]
        };
        let formula = source.given(|read| match reading(read) {
            Reading::Fixed(stat) => Some(stat.input()),
            Reading::Number(number) => Some(Input { number: number.clone(), dice: Vec::new() }),
            Reading::Varying(_) => None,
        });
        let varying = formula
            .reads()
            .iter()
            .filter_map(|read| if let Reading::Varying(own) = reading(read) { Some(*own) } else { None });
        let varying: Vec<_> = varying.collect();
        let (compiled, mut kept) = (Arc::new(Compiled::new(formula, &varying)), kept());
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        // The source is kept too, so that no other can take its address.
        kept.insert(key, (source.clone(), compiled.clone()));
        compiled
    }
}

/// Where the value of a read that varies is kept.
#[derive(Debug, Clone, Copy)]
pub enum Place {
    Field(Field),
    Step(usize),
}

/// The quickest way to a formula's numerator. Most of a round's formulas take one of the first three.
#[derive(Debug, Clone, Copy)]
pub enum Form {
    Fixed(i64),
    Test { field: Field, range: [i64; 2], no: i64, yes: i64 },
    Line { field: Field, times: i64, plus: i64 },
    Rolled,
    Worked,
}

pub struct Expression {
    pub form: Form,
    /// 0 if it varies.
    pub denominator: i64,
    /// By read of the compiled formula.
    pub places: SmallVec<[Place; 2]>,
    pub compiled: Arc<Compiled>,
}

impl Expression {
    pub fn new(compiled: Arc<Compiled>, places: SmallVec<[Place; 2]>) -> Self {
        let mut denominator = compiled.denominator().unwrap_or(0);
        let form = match (compiled.formula.constant().map(Number::reduced), compiled.line(), &places[..]) {
            (Some(Number::Small(numerator, own)), ..) => {
                denominator = own;
                Form::Fixed(numerator)
            }
            (_, Some(Line { within: Some(range), times, plus }), &[Place::Field(field)])
                if times.checked_add(plus).is_some() =>
            {
                Form::Test { field, range, no: plus, yes: times + plus }
            }
            (_, Some(Line { within: None, times, plus }), &[Place::Field(field)]) => {
                Form::Line { field, times, plus }
            }
            _ if compiled.formula.rolls() => Form::Rolled,
            _ => Form::Worked,
        };
        Self { form, denominator, places, compiled }
    }
}
