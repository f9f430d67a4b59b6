//! The forecast that a duel with dice has too many totals of damage to work out. It is then played out, as a battle is.

use super::{Line, Lineup};
use crate::combat::{Battle, Context, Evaluator, Opening};
use crate::error::{ErrorKind, Result};
use crate::game::{Bosses, Game, HP, Odds};
use crate::run::Silent;
use crate::search::{Racks, Solver};
use itertools::Itertools;

/// With one strike a turn and less hp on both sides, the totals fit.
const LARGE_HP: i64 = 1 << 20;
/// The last lines that are looked at, and of those the largest that are tried.
const LINES: [u64; 2] = [10_000, 2];

impl Solver {
    /// For the game or, where these bosses need that, for the game [played out](Self::played_out).
    pub(crate) fn fit_for(game: &Game, bosses: &Bosses) -> Result<Self> {
        let solver = Self::new(game)?;
        solver.played_out(bosses).map_or(Ok(solver), |game| Self::new(&game))
    }

    /// The game with its duels played out, if some of these bosses need that.
    pub(crate) fn played_out(&self, bosses: &Bosses) -> Option<Game> {
        let game = &self.game;
        let of_bosses = bosses.enemies().iter().map(|enemy| enemy.hp);
        let of_player = bosses.player_samples(HP, game).into_iter().map(|hp| hp.as_whole());
        let is_large = of_bosses
            .chain(bosses.hp_range().map(|range| range.last()))
            .chain(of_player)
            .any(|hp| hp > LARGE_HP)
            || game.rules.strikes.text() != "1";
        let is_open = game.rules.odds == Odds::Auto && game.rules.delay.text() == "1";
        if !is_large || !is_open || game.is_battle(bosses) || !game.has_chance(bosses) {
            return None;
        }
        // Any other fault is for the search itself to name.
        let lineup = Lineup::new(self, bosses).ok()?;
        let lines = (0..lineup.lines).rev().take(LINES[0] as usize).map(|index| lineup.line(index));
        let mut largest = lines
            .k_largest_by_key(LINES[1] as usize, |line| line.hp.last().max(line.setting.matchup.player.hp()));
        largest.any(|line| self.is_outgrown(bosses, &line).unwrap_or(false)).then(|| {
            let mut game = game.clone();
            game.rules.plays_duels_out = true;
            game
        })
    }

    /// Judged by the cheapest loadout and the dearest.
    fn is_outgrown(&self, bosses: &Bosses, line: &Line) -> Result<bool> {
        let (context, matchup) =
            (Context::new(&self.game, &self.schema, bosses, &Silent), &line.setting.matchup);
        let (mut duel, mut battle, mut racks) =
            (Evaluator::new(context), Battle::new(context), Racks::new(self, matchup));
        duel.meet(matchup);
        battle.meet(matchup);
        let (loadouts, boss_hp) =
            ([racks.filled(0)?, racks.filled(i64::MAX)?], Opening::NONE.on(line.hp.last()));
        let totals = loadouts.iter().flatten().map(|loadout| self.totals(loadout)).collect_vec();
        let is_too_wide = totals.iter().any(|totals| {
            let chance = duel.fighter(totals).and_then(|fighter| duel.chance(fighter, boss_hp));
            chance.is_err_and(|error| error.kind() == ErrorKind::Limit)
        });
        Ok(is_too_wide && totals.iter().all(|totals| battle.is_short(totals, boss_hp).unwrap_or(false)))
    }
}
