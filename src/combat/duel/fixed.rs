//! The closed form of a duel without chance.

use super::fighter::{Attack, Body, Defence, Fighter, Lead, Timing};
use crate::combat::{Ending, Figure};
use crate::formula::Number;

/// The turns that a player with some hp gets against a boss that deals `blow` a turn, both above zero.
#[inline]
pub fn defence(hp: i64, blow: i64, timing: &Timing) -> Defence {
    let fatal_turn = (hp - 1) / blow + 1;
    let is_first = timing.lead == Lead::Player;
    if matches!(timing.pace, Number::Small(1, 1)) {
        return Defence(fatal_turn - i64::from(!is_first));
    }
    let due = Number::from(fatal_turn).over(&timing.pace);
    let turns = if is_first { due.floor_capped() } else { due.ceil().floor_capped() - 1 };
    Defence(turns.min(Defence::ENDLESS.0 - 1))
}

/// Capped at `i64::MAX`; -1 for a dead player.
#[inline]
pub fn reach(Attack(damage): Attack, defence: Defence) -> i64 {
    if defence == Defence::DEAD { -1 } else { defence.0.saturating_mul(damage) }
}

/// How the duel ends against a boss with `boss_hp` after any potions.
pub fn ending(fighter: Fighter, timing: &Timing, boss_hp: i64) -> Ending {
    let (defence, Body { guard, hp }) = (fighter.defence, fighter.body());
    let (turns, hp_left) = match defence {
        _ if boss_hp == 0 && defence != Defence::DEAD => (0, hp),
        _ if boss_hp <= reach(fighter.attack, defence) => {
            let turns = (boss_hp - 1) / fighter.attack.0 + 1;
            let blows = timing.boss_turns_before(turns)[usize::from(timing.lead == Lead::Boss)];
            (turns, hp - blows * guard.blow)
        }
        Defence::DEAD => (0, 0),
        Defence::ENDLESS => (0, hp),
        Defence(turns) => (turns, 0),
    };
    Ending { turns: Figure::Exact(turns), hp_left: Figure::Exact(hp_left) }
}
