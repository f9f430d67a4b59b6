//! A duel without chance played turn by turn: what `--log` prints, and what the closed form is tested against.

use crate::formula::Number;
use crate::game::Side;

/// One side of a duel.
#[derive(Debug, Clone)]
pub struct Duelist {
    pub hp: i64,
    pub damage: i64,
    pub delay: Number,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub by: Side,
    /// Counts that side's turns, from 1.
    pub number: i64,
    pub time: Number,
    /// What the other side has afterwards, never below 0.
    pub hp_left: i64,
}

/// The turns after the opening potions. There are none if neither side can hurt the other.
pub fn replay(mut sides: [Duelist; 2], first: Side) -> impl Iterator<Item = Turn> {
    let mut taken = [0_i64; 2];
    std::iter::from_fn(move || {
        if sides.iter().any(|side| side.hp <= 0) || sides.iter().all(|side| side.damage == 0) {
            return None;
        }
        let due = [0, 1].map(|side| sides[side].delay.times(&(taken[side] + 1).into()));
        let is_players = due[0] < due[1] || (due[0] == due[1] && first == Side::Player);
        let (by, actor, target) = if is_players { (Side::Player, 0, 1) } else { (Side::Boss, 1, 0) };
        taken[actor] += 1;
        sides[target].hp = (sides[target].hp - sides[actor].damage).max(0);
        Some(Turn { by, number: taken[actor], time: due[actor].clone(), hp_left: sides[target].hp })
    })
}
