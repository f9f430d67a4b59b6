//! A duel played turn by turn: what `--log` prints, and what the closed form is tested against.

use super::Duel;
use crate::game::Side;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blow {
    pub by: Side,
    pub hit: i64,
    /// What the other side has afterwards, never below 0.
    pub hp_left: i64,
}

impl Duel {
    /// The blows after the opening potions. There are none if neither side can hurt the other.
    pub fn replay(self, boss_hp: i64) -> impl Iterator<Item = Blow> {
        let (mut player_hp, mut boss_hp, mut next) =
            (self.player_hp, self.opening.hp_left(boss_hp), self.first);
        std::iter::from_fn(move || {
            if player_hp <= 0 || boss_hp <= 0 || (self.hit, self.boss_hit) == (0, 0) {
                return None;
            }
            let (hit, target, after) = match next {
                Side::Player => (self.hit, &mut boss_hp, Side::Boss),
                Side::Boss => (self.boss_hit, &mut player_hp, Side::Player),
            };
            *target = (*target - hit).max(0);
            Some(Blow { by: std::mem::replace(&mut next, after), hit, hp_left: *target })
        })
    }
}
