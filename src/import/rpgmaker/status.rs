//! The states and buffs that can befall one side, as counters.
//!
//! A timed state's counter holds the round ends that it takes to wear off. One that is removed at
//! "action end" has one more than its turns, and leaves early once its bearer has acted with 1 left.

use super::data::{State, Trait};
use super::project::Project;
use super::stats::{PARAMS, Stats, code};
use std::collections::{BTreeMap, BTreeSet};

const CANNOT_MOVE: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Lasting,
    ActionEnd,
    TurnEnd,
}

#[derive(Clone)]
pub struct Status {
    pub counter: String,
    pub stats: Stats,
    pub timing: Timing,
    /// The least and the most that the counter starts at.
    pub span: (u32, u32),
    /// Whether its bearer cannot move.
    pub holds: bool,
    /// The chance that damage removes it.
    pub shaken_off: f64,
    pub ends_when_held: bool,
    /// Whether it changes a fight by itself, rather than by being tested for.
    pub has_effect: bool,
}

/// Whether formulas can follow a trait that comes and goes.
fn may_pass(one: &Trait) -> bool {
    match one.code {
        code::PARAM_RATE => one.data_id >= 2,
        code::ATTACK_STATE | code::ATTACK_SKILL | code::ADD_SKILL | code::WEAPON_TYPE..=code::SLOT_TYPE => {
            false
        }
        _ => true,
    }
}

impl Status {
    /// `None` for a state that makes its bearer attack at random.
    pub fn new(project: &Project, id: usize, state: &State) -> Option<Self> {
        let holds = state.restriction == CANNOT_MOVE;
        if state.restriction != 0 && !holds {
            return None;
        }
        let mut stats = Stats::new(project, [0.0; 8], state.traits.iter().filter(|one| may_pass(one)));
        stats.heed_note(&state.note);
        if !state.traits.iter().all(may_pass) {
            stats.leave_out("changes to max hp, max mp, skills, gear or attack states");
        }
        let (least, most) =
            (state.min_turns.max(1).into(), state.max_turns.max(state.min_turns).max(1).into());
        let (timing, span) = match state.auto_removal_timing {
            1 => (Timing::ActionEnd, (least + 1, most + 1)),
            2 => (Timing::TurnEnd, (least, most)),
            _ => (Timing::Lasting, (1, 1)),
        };
        Some(Self {
            counter: format!("state_{}", project.state_label(id)),
            has_effect: holds || stats.changes_a_fight(),
            stats,
            timing,
            span,
            holds,
            shaken_off: if state.remove_by_damage { state.chance_by_damage / 100.0 } else { 0.0 },
            ends_when_held: state.remove_by_restriction,
        })
    }
}

/// The counters of a buff: its stages up or down, of which one is 0, and its turns as for a state.
pub struct Buff {
    pub up: String,
    pub down: String,
    pub turns: String,
}

impl Buff {
    pub fn new(party: &str, param: usize) -> Self {
        let [up, down, turns] =
            ["up", "down", "turns"].map(|part| format!("{party}.{}_{part}", PARAMS[param]));
        Self { up, down, turns }
    }
}

/// What a battle must remember of one side, beside its hp.
#[derive(Clone, Default)]
pub struct Memory {
    /// By id.
    pub states: BTreeMap<usize, Status>,
    /// The ids of parameters.
    pub buffs: BTreeSet<usize>,
    pub has_mp: bool,
    pub has_tp: bool,
}

impl Memory {
    pub fn with(mut self, other: &Self) -> Self {
        self.states.extend(other.states.clone());
        self.buffs.extend(&other.buffs);
        self.has_mp |= other.has_mp;
        self.has_tp |= other.has_tp;
        self
    }
}

/// When a formula looks at the counters. They are run down only in the next round's first turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Turn,
    RoundEnd,
    NextRound,
}

impl Moment {
    /// The test of whether what `counter` times is in force.
    pub fn test(self, counter: &str, timing: Timing) -> String {
        match (self, timing) {
            (Self::RoundEnd, Timing::ActionEnd) | (Self::NextRound, Timing::ActionEnd | Timing::TurnEnd) => {
                format!("{counter} > 1")
            }
            _ => counter.into(),
        }
    }
}
