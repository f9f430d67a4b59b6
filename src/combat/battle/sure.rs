//! A battle without chance, played state by state in whole numbers.

use super::cast::{Cast, Fields, FullHp, PLAYER_HP, Place, State, Turn, Who};
use super::script::{Action, Deed, Expr, Script, Sink};
use crate::combat::strikes::check_turn;
use crate::error::Result;
use crate::formula::Number;
use crate::game::{Play, Side};
use smallvec::SmallVec;
use std::sync::Arc;

/// Where play stops.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Halt {
    Won,
    Lost,
    PlayersTurn,
}

/// Something that happened, and the fields after it.
#[derive(Debug, Clone)]
pub struct Event {
    pub place: Place,
    /// The foe that it is about.
    pub foe: u8,
    /// `None` for anything but a move that was made.
    pub action: Option<Arc<str>>,
    pub fields: Fields,
}

pub struct Referee<'a> {
    pub cast: &'a Cast,
    pub script: &'a Script,
    pub full: &'a FullHp,
    pub play: Play,
    /// `None` while nobody is watching.
    pub log: Option<Vec<Event>>,
}

impl<'a> Referee<'a> {
    fn value(&self, expr: &Expr, fields: &[i64]) -> Result<Number> {
        expr.formula.value(&expr.inputs(|field| fields[field], &[], self.full))
    }

    fn holds(&self, test: &Expr, fields: &[i64]) -> Result<bool> {
        Ok(!self.value(test, fields)?.is_zero())
    }

    fn attack(&self, [hit, strikes]: &[Expr; 2], fields: &[i64]) -> Result<i64> {
        let amount = |expr: &Expr| expr.amount(&self.value(expr, fields)?, &[]);
        let (hit, strikes) = (amount(hit)?, amount(strikes)?);
        check_turn(hit, strikes)?;
        Ok(hit * strikes)
    }

    /// Returns who fell, if anyone did.
    fn run(&self, deed: &Deed, fields: &mut [i64]) -> Result<Option<Who>> {
        let mut steps: SmallVec<[Number; 4]> = smallvec::smallvec![Number::ZERO; deed.step_count];
        for op in &deed.ops {
            let (formula, inputs) =
                (&op.value.formula, op.value.inputs(|field| fields[field], &steps, self.full));
            let value = match (formula.constant(), &deed.attack) {
                (Some(value), _) => value.clone(),
                (_, Some(attack)) if formula.attacks() => {
                    formula.value_with_attack(&inputs, self.attack(attack, fields)?)?
                }
                _ => formula.value(&inputs)?,
            };
            match op.sink {
                Sink::Step(step) => steps[step] = value,
                Sink::Counter(field, _) | Sink::Hp(field, ..) => {
                    fields[field] =
                        op.sink.applied(fields[field], op.value.amount(&value, &inputs)?, self.full);
                    if let (Sink::Hp(.., who), 0) = (op.sink, fields[field]) {
                        return Ok(Some(who));
                    }
                }
            }
        }
        Ok(None)
    }

    fn is_open(&self, action: &Action, fields: &[i64]) -> Result<bool> {
        let is_open = || {
            Ok(action.is_affordable(fields)
                && action.when.as_ref().map_or(Ok(true), |when| self.holds(when, fields))?
                && action.weight.as_ref().map_or(Ok(Number::ONE), |weight| self.value(weight, fields))?
                    > Number::ZERO)
        };
        is_open().map_err(|error| action.locate(error))
    }

    /// What may be done at a [`Place::Move`] or a [`Place::Rest`]. `None` is a turn that passes.
    pub fn options(&self, State { place, fields }: &State) -> Result<SmallVec<[Option<&'a Action>; 8]>> {
        let mut open = SmallVec::new();
        if let Place::Move(Turn { of, .. }) = *place {
            let bout = &self.script.bouts[usize::from(self.cast.foe_at(*place, fields))];
            for action in bout.moves[of.side() as usize].iter() {
                if self.is_open(action, fields)? {
                    open.push(Some(action));
                    if of.side() == Side::Boss || self.play == Play::Listed {
                        break;
                    }
                }
            }
        }
        if open.is_empty() {
            open.push(None);
        }
        Ok(open)
    }

    /// Does what is due at the state's place, which for a move is `action`.
    fn step(&mut self, state: &mut State, action: Option<&Action>) -> Result<Option<Halt>> {
        let (place, fields) = (state.place, &mut state.fields);
        let foe = self.cast.foe_at(place, fields);
        let (bout, before) =
            (&self.script.bouts[usize::from(foe)], self.log.is_some().then(|| fields.clone()));
        let (mut fallen, mut is_true) = (None, true);
        match (place, action) {
            (Place::Start | Place::Arrival(_), _) => fallen = self.run(&bout.on_start, fields)?,
            (Place::Round, _) => is_true = self.holds(&bout.first, fields)?,
            (Place::Upkeep(turn), _) => {
                fallen = self.run(&bout.each_turn[turn.of.side() as usize], fields)?
            }
            (Place::Waking(turn), _) => {
                is_true = self.holds(&bout.can_act[turn.of.side() as usize], fields)?
            }
            (Place::Move(_) | Place::Rest(_), Some(action)) => {
                action.pay(fields);
                fallen = self.run(&action.deed, fields).map_err(|error| action.locate(error))?;
            }
            (Place::Move(_) | Place::Rest(_), None) => {}
        }
        if let Some(log) = &mut self.log {
            let is_news = matches!(
                (place, is_true),
                (Place::Move(_) | Place::Arrival(_), _) | (Place::Waking(_), false)
            );
            if is_news || before.as_ref() != Some(fields) {
                log.push(Event {
                    place,
                    foe,
                    action: action.map(|action| action.name.clone()),
                    fields: fields.clone(),
                });
            }
        }
        state.place = match fallen {
            None => self.cast.next(place, is_true, fields),
            Some(Who::Player) => return Ok(Some(Halt::Lost)),
            Some(Who::Foe(foe)) => match self.cast.fall(foe, place, fields) {
                Some(next) => next,
                None => return Ok(Some(Halt::Won)),
            },
        };
        Ok(None)
    }

    fn play_on(&mut self, state: &mut State) -> Result<Halt> {
        while !state.place.is_players_turn() {
            let action = self.options(state)?[0];
            if let Some(halt) = self.step(state, action)? {
                return Ok(halt);
            }
        }
        Ok(Halt::PlayersTurn)
    }

    /// Plays from the start, where potions may have left the first foe no hp, to the player's first turn.
    pub fn begin(&mut self, fields: Fields) -> Result<(State, Halt)> {
        let mut state = State { place: Place::Start, fields };
        if state.fields[PLAYER_HP] <= 0 {
            return Ok((state, Halt::Lost));
        }
        if state.fields[self.cast.hp_field(0)] == 0 {
            let Some(next) = self.cast.fall(0, Place::Start, &mut state.fields) else {
                return Ok((state, Halt::Won));
            };
            state.place = next;
        }
        let halt = self.play_on(&mut state)?;
        Ok((state, halt))
    }

    /// Takes one of the player's options, and plays on to the player's next turn.
    pub fn take_turn(&mut self, state: &mut State, action: Option<&Action>) -> Result<Halt> {
        self.step(state, action)?.map_or_else(|| self.play_on(state), Ok)
    }
}
