//! Working out formulas and running effects on a state.

use super::compiled::{Change, Model, Rule, Sink};
use super::expression::{Expression, Form, Place};
use super::log::Happening;
use super::luck::Luck;
use super::policy::Policy;
use super::state::State;
use crate::error::Error;
use crate::formula::{Assignment, Number, Registers};
use crate::limits;
use crate::words::grouped;

/// Is told what happens in a fight.
pub trait Watcher {
    /// Whether it wants [`Self::happened`].
    const LOGS: bool = false;

    /// A member makes a move, by its place in the game.
    fn moved(&mut self, _member: usize, _index: usize) {}

    /// A member follows a row of the tactics.
    fn followed(&mut self, _row: usize) {}

    /// `fields` are as they stand afterwards.
    fn happened(&mut self, _: Happening, _pair: [usize; 2], _fields: &[i64]) {}
}

impl Watcher for () {}

/// One thread's means of playing a model's fights.
pub struct Play<'m, L, W> {
    pub model: &'m Model,
    /// `None` leaves each decision of a member's to the caller.
    pub policy: Option<&'m Policy>,
    pub luck: L,
    pub watcher: W,
    /// The rounds, and a lone player's turns that came as far as `can_act`, since these were last set.
    pub rounds: u32,
    pub turns: u32,
    /// A fight under a policy that comes to this many rounds is lost.
    pub most_rounds: u32,
    /// About the instructions run so far.
    pub work: u64,
    pub(super) moves_in_turn: u32,
    /// The first formula that failed. Play stops at the end of that step, which spares every call a result to check.
    pub(super) fault: Option<Error>,
    /// Weights to draw by, and what each stands for.
    pub(super) weights: Vec<f64>,
    pub(super) candidates: Vec<(usize, super::Team)>,
    steps: Vec<Number>,
    registers: Box<Registers>,
}

impl<'m, L: Luck, W: Watcher> Play<'m, L, W> {
    pub fn new(model: &'m Model, policy: Option<&'m Policy>, luck: L, watcher: W) -> Self {
        Self {
            model,
            policy,
            luck,
            watcher,
            rounds: 0,
            turns: 0,
            most_rounds: limits::ROUNDS,
            work: 0,
            moves_in_turn: 0,
            fault: None,
            weights: Vec::new(),
            candidates: Vec::new(),
            steps: Vec::new(),
            registers: Box::default(),
        }
    }

    /// How long the fight has lasted, in what its tables count: a party's rounds, or a lone player's turns.
    #[inline]
    pub fn length(&self) -> u32 {
        if self.model.layout.has_party { self.rounds } else { self.turns }
    }

    /// Over the expression's denominator, if that is quickly had.
    #[inline(always)]
    fn numerator(&mut self, expression: &Expression, fields: &[i64]) -> Option<i64> {
        match expression.form {
            Form::Fixed(numerator) => Some(numerator),
            Form::Test { field, range: [low, high], no, yes } => {
                Some(if (low <= fields[field]) & (fields[field] <= high) { yes } else { no })
            }
            Form::Line { field, times, plus } => fields[field].checked_mul(times)?.checked_add(plus),
            Form::Rolled if !L::LISTS => {
                let counter = |read: usize| {
                    if let Place::Field(field) = expression.places[read] { fields[field] } else { 0 }
                };
                Some(expression.compiled.table(counter)?.draw(self.luck.generator()))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn worked_out(&mut self, expression: &Expression, fields: &[i64]) -> Number {
        let (places, steps) = (&expression.places[..], &self.steps);
        let input = |read: usize| match places[read] {
            Place::Field(field) => fields[field].into(),
            Place::Step(step) => steps[step].clone(),
        };
        let value = match expression.form {
            Form::Rolled if L::LISTS => {
                self.luck.listed(&expression.compiled, (0..places.len()).map(input).collect())
            }
            _ => expression.compiled.draw(input, &mut self.registers, self.luck.generator(), &mut self.work),
        };
        value.unwrap_or_else(|error| self.fail(error))
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) -> Number {
        self.fault.get_or_insert(error);
        Number::ZERO
    }

    #[inline(always)]
    pub(super) fn number(&mut self, expression: &Expression, fields: &[i64]) -> Number {
        match self.numerator(expression, fields) {
            Some(numerator) => Number::fraction(numerator, expression.denominator),
            None => self.worked_out(expression, fields),
        }
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, rule: &Rule, pair: [usize; 2], fields: &[i64]) -> bool {
        let expression = rule.between(self.model, pair, fields);
        self.numerator(expression, fields)
            .map_or_else(|| !self.worked_out(expression, fields).is_zero(), |numerator| numerator != 0)
    }

    /// Equal fractions give equal floats, so ties stay ties.
    #[inline(always)]
    pub(super) fn real(&mut self, rule: &Rule, pair: [usize; 2], fields: &[i64]) -> f64 {
        let expression = rule.between(self.model, pair, fields);
        match self.numerator(expression, fields) {
            Some(numerator) if expression.denominator == 1 => numerator as f64,
            Some(numerator) => numerator as f64 / expression.denominator as f64,
            None => self.worked_out(expression, fields).to_f64(),
        }
    }

    /// The right side of a change, which is already rounded down.
    #[inline(always)]
    fn amount(&mut self, expression: &Expression, fields: &[i64]) -> i64 {
        let amount = self
            .numerator(expression, fields)
            .unwrap_or_else(|| self.worked_out(expression, fields).floor_capped());
        if amount > limits::HIT {
            self.refuse_amount(expression);
        }
        amount.max(0)
    }

    #[cold]
    fn refuse_amount(&mut self, expression: &Expression) {
        let problem = format!("is too large, past the limit of {}; cap it with min", grouped(limits::HIT));
        self.fail(expression.compiled.formula.complaint(&[], &problem));
    }

    /// Returns who fell, which ends the effect.
    #[inline(always)]
    pub(super) fn run(&mut self, changes: &[Change], state: &mut State) -> Option<usize> {
        self.work += 2 * changes.len() as u64;
        for Change { sink, value } in changes {
            match *sink {
                Sink::Counter(field, how) => {
                    let amount = self.amount(value, &state.fields);
                    state.fields[field] = applied(how, state.fields[field], amount);
                }
                Sink::Hp { field, how, fighter } => {
                    let (amount, before) = (self.amount(value, &state.fields), state.fields[field]);
                    let after = applied(how, before, amount).min(self.model.full_hp[fighter]);
                    state.fields[field] = after;
                    if (before > 0) != (after > 0) {
                        state.agenda.standing.0 ^= 1 << fighter;
                        state.count_standing(&self.model.layout);
                        if after == 0 {
                            return Some(fighter);
                        }
                    }
                }
                Sink::Step(step) => {
                    let number = self.number(value, &state.fields);
                    if self.steps.len() <= step {
                        self.steps.resize(step + 1, Number::ZERO);
                    }
                    self.steps[step] = number;
                }
            }
        }
        None
    }
}

#[inline(always)]
fn applied(how: Assignment, before: i64, amount: i64) -> i64 {
    match how {
        Assignment::Set => amount,
        Assignment::Add => before.saturating_add(amount),
        Assignment::Subtract => (before - amount).max(0),
    }
}
