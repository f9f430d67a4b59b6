//! Who is in a battle, where their numbers are kept, and whose turn comes next.
//!
//! A state is a [`Phase`] and a row of *fields*: the player's hp and counters, then each foe's.
//! A foe that has fallen has zeros.

use crate::game::{Foe, HP, Rules, SIDES, Side};
use itertools::Itertools;
use smallvec::SmallVec;
use std::ops::Range;

pub type Field = usize;
pub type Fields = SmallVec<[i64; 16]>;

pub const PLAYER_HP: Field = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Who {
    Player,
    /// By its place among the foes of all waves.
    Foe(u8),
}

impl Who {
    /// Among the fighters of a model.
    pub fn number(self) -> usize {
        if let Self::Foe(foe) = self { 1 + usize::from(foe) } else { 0 }
    }

    pub fn side(self) -> Side {
        if self == Self::Player { Side::Player } else { Side::Boss }
    }
}

/// A turn, and whether the player goes first in its round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub of: Who,
    pub player_leads: bool,
}

/// What is about to happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// `on_start` runs for the first foe.
    Start,
    /// `on_start` runs for a later foe, after this turn or else between rounds.
    Arrival(Option<Turn>),
    /// `first` is worked out.
    Round,
    /// `each_turn` runs.
    Upkeep(Turn),
    /// `can_act` is worked out.
    Waking(Turn),
    Move(Turn),
    /// The player loses the turn.
    Rest(Turn),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub place: Phase,
    pub fields: Fields,
}

impl Phase {
    /// Whose formulas run here.
    pub fn side(self) -> Side {
        match self {
            Self::Start | Self::Arrival(_) | Self::Round => Side::Player,
            Self::Upkeep(turn) | Self::Waking(turn) | Self::Move(turn) | Self::Rest(turn) => turn.of.side(),
        }
    }

    /// Every round passes through just one such place.
    pub fn is_players_turn(self) -> bool {
        matches!(self, Self::Move(Turn { of: Who::Player, .. }) | Self::Rest(_))
    }

    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::Start | Self::Round => None,
            Self::Arrival(turn) => turn,
            Self::Upkeep(turn) | Self::Waking(turn) | Self::Move(turn) | Self::Rest(turn) => Some(turn),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct StateLayout {
    /// By side: hp, and then the counters.
    pub names: [Vec<String>; 2],
    pub foes: Vec<Foe>,
}

impl StateLayout {
    pub fn new(rules: &Rules, foes: Vec<Foe>) -> Self {
        let names = |side| [HP].into_iter().chain(rules.counters(side)).map(String::from).collect();
        Self { names: SIDES.map(names), foes }
    }

    pub fn field_count(&self) -> usize {
        self.names[0].len() + self.foes.len() * self.names[1].len()
    }

    /// The first is its hp.
    pub fn fields_of(&self, who: Who) -> Range<Field> {
        let [own, each] = self.names.each_ref().map(Vec::len);
        match who {
            Who::Player => 0..own,
            Who::Foe(foe) => own + usize::from(foe) * each..own + usize::from(foe + 1) * each,
        }
    }

    pub fn hp_field(&self, foe: u8) -> Field {
        self.fields_of(Who::Foe(foe)).start
    }

    pub fn field(&self, who: Who, name: &str) -> Option<Field> {
        let index = self.names[who.side() as usize].iter().position(|known| known == name)?;
        Some(self.fields_of(who).start + index)
    }

    pub fn owner_and_name(&self, field: Field) -> (Who, &str) {
        let [own, each] = &self.names;
        match field.checked_sub(own.len()) {
            None => (Who::Player, &own[field]),
            Some(rest) => (Who::Foe((rest / each.len()) as u8), &each[rest % each.len()]),
        }
    }

    /// Like `41 hp, 3 poison`. Counters at 0 are left out.
    pub fn in_words(&self, who: Who, fields: &[i64]) -> String {
        let numbers = fields[self.fields_of(who)].iter().zip(&self.names[who.side() as usize]);
        numbers
            .filter(|(value, name)| **value > 0 || *name == HP)
            .map(|(value, name)| format!("{value} {name}"))
            .join(", ")
    }

    pub fn standing<'s>(&'s self, fields: &'s [i64]) -> impl Iterator<Item = u8> + 's {
        (0..self.foes.len() as u8).filter(|&foe| fields[self.hp_field(foe)] > 0)
    }

    /// Some foe must stand.
    pub fn front(&self, fields: &[i64]) -> u8 {
        self.standing(fields).next().expect("the battle is not over")
    }

    /// The foe whose stats the formulas of this place read.
    pub fn foe_at(&self, place: Phase, fields: &[i64]) -> u8 {
        match (place, place.turn()) {
            (Phase::Arrival(_), _) | (_, None | Some(Turn { of: Who::Player, .. })) => self.front(fields),
            (_, Some(Turn { of: Who::Foe(foe), .. })) => foe,
        }
    }

    fn wave(&self, foe: u8) -> usize {
        self.foes[usize::from(foe)].wave
    }

    /// What follows a place that no foe fell in. `is_true` is the result of its test, if it has one.
    pub fn next(&self, place: Phase, is_true: bool, fields: &[i64]) -> Phase {
        match place {
            Phase::Round => {
                let of = if is_true { Who::Player } else { Who::Foe(self.front(fields)) };
                Phase::Upkeep(Turn { of, player_leads: is_true })
            }
            Phase::Upkeep(turn) => Phase::Waking(turn),
            Phase::Waking(turn) if is_true => Phase::Move(turn),
            Phase::Waking(turn) if turn.of == Who::Player => Phase::Rest(turn),
            _ => self.after(place.turn(), fields),
        }
    }

    /// What follows the end of a turn.
    fn after(&self, turn: Option<Turn>, fields: &[i64]) -> Phase {
        let Some(Turn { of, player_leads }) = turn else { return Phase::Round };
        let wave = self.wave(self.front(fields));
        let is_to_come = |&foe: &u8| match of {
            Who::Player => player_leads,
            Who::Foe(acted) => foe > acted && self.wave(foe) == wave,
        };
        match self.standing(fields).find(is_to_come) {
            Some(foe) => Phase::Upkeep(Turn { of: Who::Foe(foe), player_leads }),
            None if of == Who::Player || player_leads => Phase::Round,
            None => Phase::Upkeep(Turn { of: Who::Player, player_leads }),
        }
    }

    /// Takes a foe that fell at `place` out of the fields, and gives what follows; `None` if the battle is won.
    pub fn fall(&self, foe: u8, place: Phase, fields: &mut [i64]) -> Option<Phase> {
        fields[self.fields_of(Who::Foe(foe))].fill(0);
        let front = self.standing(fields).next()?;
        Some(match front < foe {
            true => self.after(place.turn(), fields),
            false => Phase::Arrival(place.turn().filter(|_| self.wave(front) == self.wave(foe))),
        })
    }
}

/// Everyone's hp before the fight: what `start(a.hp)` reads, and the most that healing gives.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FullHp {
    pub player: i64,
    pub foes: SmallVec<[i64; 4]>,
}

impl FullHp {
    /// The most hp on each axis of a value table.
    pub fn table(&self) -> [i64; 2] {
        [self.player, self.foes.iter().copied().max().unwrap_or(0)]
    }

    pub fn of(&self, who: Who) -> i64 {
        match who {
            Who::Player => self.player,
            Who::Foe(foe) => self.foes[usize::from(foe)],
        }
    }
}
