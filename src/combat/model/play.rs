//! Working out formulas and running effects on a state.

use super::compiled::{Made, Model, Rule};
use super::expression::{Change, Expression, Form, Place, Sink};
use super::log::Happening;
use super::luck::Luck;
use super::policy::Policy;
use super::state::{MOST_FIGHTERS, State};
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
    /// A number for each of a team.
    pub(super) scores: [f64; MOST_FIGHTERS],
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
            scores: [0.0; MOST_FIGHTERS],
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
        match &expression.form {
            Form::Simple(simple) => simple.numerator(fields),
            Form::Drawn(table) if !L::LISTS => Some(table.draw(self.luck.generator())),
            Form::Drawn(_) | Form::Rolled if L::LISTS => None,
            _ => self.computed(expression, fields),
        }
    }

    #[inline(never)]
    fn computed(&mut self, expression: &Expression, fields: &[i64]) -> Option<i64> {
        let (Expression { compiled, places, denominator, .. }, steps) = (expression, &self.steps);
        let counter = |read: usize| if let Place::Field(field) = places[read] { fields[field] } else { 0 };
        if let Some(table) = compiled.table(counter) {
            return Some(table.draw(self.luck.generator()));
        }
        let input = |read: usize| match places[read] {
            Place::Field(field) => Some([fields[field], 1]),
            Place::Step(step) => steps[step].as_fraction(),
        };
        (*denominator > 0)
            .then(|| compiled.run(input, &mut self.registers, self.luck.generator(), &mut self.work))?
            .map(|[numerator, _]| numerator)
    }

    #[inline(never)]
    fn worked_out(&mut self, expression: &Expression, fields: &[i64]) -> Number {
        let (places, steps) = (&expression.places[..], &self.steps);
        let input = |read: usize| match places[read] {
            Place::Field(field) => fields[field].into(),
            Place::Step(step) => steps[step].clone(),
        };
        let value = match expression.form {
            Form::Drawn(_) | Form::Rolled if L::LISTS => {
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
    fn number(&mut self, expression: &Expression, fields: &[i64]) -> Number {
        match self.numerator(expression, fields) {
            Some(numerator) => Number::fraction(numerator, expression.denominator),
            None => self.worked_out(expression, fields),
        }
    }

    /// A rule's value as a fraction, if that is quickly had.
    #[inline(always)]
    fn quickly(&mut self, rule: &Rule, a: usize, b: usize, fields: &[i64]) -> Option<[i64; 2]> {
        let model = self.model;
        match rule.between(model, a, b) {
            Made::Simple(simple, denominator) => Some([simple.numerator(fields)?, (*denominator).into()]),
            Made::Other(guarded) => {
                let expression = guarded.at(fields, move || rule.in_general(model, a, b));
                Some([self.numerator(expression, fields)?, expression.denominator])
            }
        }
    }

    #[inline(never)]
    pub(super) fn value(&mut self, rule: &Rule, a: usize, b: usize, fields: &[i64]) -> Number {
        let general = || rule.in_general(self.model, a, b);
        match rule.between(self.model, a, b) {
            Made::Simple(simple, denominator) => match simple.numerator(fields) {
                Some(numerator) => Number::fraction(numerator, (*denominator).into()),
                None => self.worked_out(&general(), fields),
            },
            Made::Other(guarded) => self.number(guarded.at(fields, general), fields),
        }
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, rule: &Rule, [a, b]: [usize; 2], fields: &[i64]) -> bool {
        match self.quickly(rule, a, b, fields) {
            Some([numerator, _]) => numerator != 0,
            None => !self.value(rule, a, b, fields).is_zero(),
        }
    }

    /// Equal fractions give equal floats, so ties stay ties.
    #[inline(always)]
    pub(super) fn real(&mut self, rule: &Rule, [a, b]: [usize; 2], fields: &[i64]) -> f64 {
        match self.quickly(rule, a, b, fields) {
            Some([numerator, 1]) => numerator as f64,
            Some([numerator, denominator]) => numerator as f64 / denominator as f64,
            None => self.value(rule, a, b, fields).to_f64(),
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
    let kept = if how == Assignment::Set { 0 } else { before };
    kept.saturating_add(if how == Assignment::Subtract { -amount } else { amount }).max(0)
}
