//! Who fights whom.

use crate::error::Result;
use crate::game::{Enemy, Foe, Game, Hero, Stats};

/// Everything about a fight but the loadout and the boss's hp.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Matchup {
    /// Before any items. With a party, it is only what the budget reads.
    pub player: Stats,
    /// In an encounter, the last foe's and the encounter's own.
    pub boss: Stats,
    /// Empty unless it is an encounter.
    pub foes: Vec<Foe>,
    /// Empty unless the game has a party.
    pub heroes: Vec<Hero>,
    /// A lone boss's name on the roster.
    pub boss_kind: String,
    /// The stats that the boss lacks because only encounters give them. A budget that reads one does not apply.
    pub missing: Vec<String>,
}

impl Matchup {
    /// The fight has the player's stats `own`, and is at `level` whatever those say.
    pub fn new(
        game: &Game,
        enemy: Option<&Enemy>,
        boss: Stats,
        own: &Stats,
        level: Option<i64>,
    ) -> Result<Self> {
        let player = game.player_with(own, level)?;
        let heroes = game.heroes(enemy.map_or(&[], |enemy| &enemy.party), own, level)?;
        let Some(enemy) = enemy else { return Ok(Self { player, boss, heroes, ..Self::default() }) };
        let boss_kind = enemy.made_of.first().unwrap_or(&enemy.name).clone();
        Ok(Self { player, boss, heroes, foes: enemy.foes.clone(), boss_kind, missing: enemy.missing.clone() })
    }
}
