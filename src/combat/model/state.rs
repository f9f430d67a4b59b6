//! All that a fight remembers.

use super::layout::{Layout, Team};
use crate::limits;
use std::hash::{Hash, Hasher};

pub const MOST_FIGHTERS: usize = limits::MEMBERS + limits::FOES;

/// A move, by its place among its maker's, and the fighter that it is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pick {
    pub slot: u16,
    pub target: u8,
}

impl Pick {
    /// No move.
    pub const PASS: Self = Self { slot: u16::MAX, target: 0 };

    #[inline]
    pub fn new(slot: usize, target: usize) -> Self {
        Self { slot: slot as u16, target: target as u8 }
    }
}

/// What is about to happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// `on_join` runs for each who is waiting.
    Join,
    Round,
    /// The moves that interrupt are tried, from [`Agenda::interrupt`] on.
    Interrupt,
    /// Each who is waiting picks ahead.
    PickAhead,
    Order,
    /// The next in the order is called.
    NextTurn,
    EachTurn,
    CanAct,
    /// The actor picks a move.
    Choose,
    /// The actor cannot act.
    Rest,
    /// Its pick is paid for and aimed.
    Make,
    /// The effect runs once.
    Hit,
    AfterMove,
    Again,
    /// `each_round` runs for each who is waiting.
    EachRound,
    Won,
    Lost,
}

/// Where a fight is within its round. What is done with is cleared, so that equal prospects are equal agendas.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Agenda {
    pub phase: Phase,
    pub wave: u8,
    pub standing: Team,
    /// The members and this wave.
    pub present: Team,
    /// Those who have yet to do what this phase is about or, between turns, to have their turn.
    pub waiting: Team,
    /// The last of them goes next.
    pub order: [u8; MOST_FIGHTERS],
    pub order_length: u8,
    pub picks: [Pick; MOST_FIGHTERS],
    pub actor: u8,
    /// The move that is being made, those whom it has yet to reach, and the runs left on the first of them.
    pub made: Pick,
    pub targets: Team,
    pub runs: u8,
    /// While moves interrupt: the next to try, and whether the round has yet to begin.
    pub interrupt: Option<(u16, bool)>,
    /// The foe that `on_start` last ran for.
    pub met: u8,
    /// Whether a lone player goes first in this round.
    pub leads: bool,
}

/// Most of the two arrays is unused, so only what tells agendas apart is hashed.
impl Hash for Agenda {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.phase, self.standing, self.waiting, self.actor, self.made, self.targets, self.runs).hash(state);
        self.order[..self.order_length.into()].hash(state);
        self.standing.for_each(|fighter| self.picks[fighter].hash(state));
    }
}

#[derive(Debug)]
pub struct State {
    pub agenda: Agenda,
    pub fields: Vec<i64>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { agenda: self.agenda, fields: self.fields.clone() }
    }

    /// It allocates nothing.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.agenda = other.agenda;
        self.fields.clone_from(&other.fields);
    }
}

impl Agenda {
    /// Between rounds, with nothing under way.
    pub fn fresh(phase: Phase, wave: u8, present: Team, standing: Team) -> Self {
        Self {
            phase,
            wave,
            standing,
            present,
            waiting: Team(0),
            order: [0; MOST_FIGHTERS],
            order_length: 0,
            picks: [Pick::PASS; MOST_FIGHTERS],
            actor: 0,
            made: Pick::PASS,
            targets: Team(0),
            runs: 0,
            interrupt: None,
            met: 0,
            leads: false,
        }
    }
}

impl State {
    /// At the start of a fight. Potions may have left the first foe no hp, and a member may have none.
    pub fn new(layout: &Layout, fields: Vec<i64>) -> Self {
        let mut state = Self { agenda: Agenda::fresh(Phase::Lost, 0, Team(0), Team(0)), fields };
        state.begin_wave(layout, 0);
        state.agenda.waiting = state.agenda.standing;
        state
    }

    /// Goes on to the first wave from this one on in which a foe stands. Its foes are waiting to join.
    pub fn begin_wave(&mut self, layout: &Layout, first: usize) {
        let standing = |team: Team| {
            team.filter(|&fighter| self.fields[layout.fighters[fighter].hp] > 0).collect::<Team>()
        };
        let members = standing(layout.members);
        self.agenda = match (first..layout.waves.len()).find(|&wave| !standing(layout.waves[wave]).is_empty())
        {
            _ if members.is_empty() => Agenda::fresh(Phase::Lost, 0, Team(0), members),
            None => Agenda::fresh(Phase::Won, 0, Team(0), members),
            Some(wave) => {
                let foes = standing(layout.waves[wave]);
                Agenda {
                    waiting: foes,
                    ..Agenda::fresh(
                        Phase::Join,
                        wave as u8,
                        layout.members.or(layout.waves[wave]),
                        members.or(foes),
                    )
                }
            }
        };
        self.count_standing(layout);
    }

    #[inline]
    pub fn count_standing(&mut self, layout: &Layout) {
        let standing = self.agenda.standing;
        self.fields[0] = standing.and(layout.members).size() as i64;
        self.fields[1] = standing.less(layout.members).size() as i64;
    }

    /// Clears the counters of the foes that have fallen, for a solver to which they no longer matter.
    pub fn forget_fallen(&mut self, layout: &Layout) {
        for foe in layout.foes().map(|foe| &layout.fighters[foe]) {
            if self.fields[foe.hp] == 0 {
                foe.counters.iter().for_each(|&field| self.fields[field] = 0);
            }
        }
    }
}
