//! What an evaluator is told once, for all its fights.

use crate::game::{Bosses, Game, Schema};
use crate::run::Progress;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub game: &'a Game,
    pub schema: &'a Schema,
    pub has_chance: bool,
    pub is_battle: bool,
    /// The highest, if many boss hp values will be asked about. It changes only what is fastest.
    pub most_boss_hp: Option<i64>,
    /// Asked during a long fight whether to stop.
    pub progress: &'a dyn Progress,
}

impl<'a> Context<'a> {
    pub fn new(game: &'a Game, schema: &'a Schema, bosses: &Bosses, progress: &'a dyn Progress) -> Self {
        let most_boss_hp = bosses.hp_range().filter(|range| range.len() > 1).map(|range| range.last());
        Self {
            game,
            schema,
            has_chance: game.has_chance(bosses),
            is_battle: game.is_battle(bosses),
            most_boss_hp,
            progress,
        }
    }
}
