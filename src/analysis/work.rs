//! Forecasts of how much work some bosses take, against the share that each of them has.

use super::{Line, Lineup};
use crate::combat::duel;
use crate::error::Result;
use crate::game::{Bosses, Odds, Search};
use crate::search::{Racks, Solver};

/// The work of judging every item that takes about a second.
const SECOND: f64 = 2_000_000.0;
/// What one boss's share comes to.
const SECONDS_PER_BOSS: f64 = 10.0;
/// How much harder a line is with chance, and with many hp values; and what one battle counts as.
const CHANCE_WORK: f64 = 16.0;
const STEPS_WORK: u64 = 8;
const BATTLE_WORK: f64 = 1_000.0;
/// With one strike a turn and less hp on both sides, a duel can nearly always be worked out.
const LARGE_HP: i64 = 1 << 13;
/// The last lines of a roster, among which the largest is looked for. A grid's is its last.
const ROSTER_LINES: usize = 10_000;

impl Solver {
    /// Whether an answer about these bosses may well rest on less than an exact search, so that tables say its basis.
    pub(crate) fn may_be_inexact(&self, bosses: &Bosses) -> bool {
        self.is_costly(bosses) || self.is_vast() || self.has_outsize_duel(bosses).unwrap_or(false)
    }

    /// Judged by the cheapest loadout and the dearest, where there is most hp. A fault is for the search itself to name.
    fn has_outsize_duel(&self, bosses: &Bosses) -> Result<bool> {
        let game = &self.game;
        if game.rules.odds == Odds::Exact || !game.has_chance(bosses) {
            return Ok(false);
        }
        let lineup = Lineup::new(self, bosses)?;
        let size = |line: &Line| line.hp.last().max(line.setting.matchup.player.hp());
        let looked_at = if lineup.bosses.roster.is_some() { ROSTER_LINES } else { 1 };
        let largest =
            (0..lineup.lines).rev().take(looked_at).map(|index| lineup.line(index)).max_by_key(size);
        let Some(line) = largest.filter(|line| size(line) > LARGE_HP || game.rules.strikes.text() != "1")
        else {
            return Ok(false);
        };
        let (mut duel, mut racks) =
            (duel::Evaluator::new(game, &self.schema, true, false), Racks::new(self, &line.setting.matchup));
        duel.meet(&line.setting.matchup);
        for loadout in [racks.filled(0)?, racks.filled(i64::MAX)?].iter().flatten() {
            if duel.must_simulate(&self.totals(loadout), line.hp.last())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the game leaves out part of some item, or of the fight with one of these bosses.
    pub(crate) fn leaves_out(&self, bosses: &Bosses) -> bool {
        let of_bosses = bosses.enemies().iter().map(|enemy| &enemy.left_out);
        of_bosses.chain(self.game.shop.items().map(|item| &item.left_out)).any(|part| !part.is_empty())
    }

    /// Whether each boss takes a long search of its own, so that little beyond its cheapest win should be asked in passing.
    pub(crate) fn is_costly(&self, bosses: &Bosses) -> bool {
        let rules = &self.game.rules;
        !self.has_staircase(bosses) || rules.search == Search::Bounded || rules.odds == Odds::Simulated
    }
}

impl Lineup<'_> {
    /// About the seconds that judging the items takes, in units of the game's effort.
    fn seconds_to_judge(&self) -> f64 {
        let (game, loadouts) = (&self.solver.game, self.solver.loadouts as f64);
        let sweep = if self.has_staircase() {
            // A search pairs two halves of the shop, each with about the root of its loadouts.
            let line = loadouts.sqrt().floor() * if game.has_chance(self.bosses) { CHANCE_WORK } else { 1.0 };
            line * (self.lines * self.bosses_per_line.min(STEPS_WORK)) as f64
        } else {
            loadouts * BATTLE_WORK * self.boss_count() as f64
        };
        sweep * game.shop.items().count() as f64 / SECOND / game.rules.effort
    }

    /// Whether the items can be judged against these bosses many times over, in passing.
    pub fn is_quick_to_judge(&self) -> bool {
        self.seconds_to_judge() <= 1.0
    }

    /// Whether judging the items once is likely to fit the bosses' shares of work.
    pub fn can_judge_items(&self) -> bool {
        let is_plain =
            self.has_staircase() && !(self.solver.is_vast() && self.solver.game.has_chance(self.bosses));
        // A party's items are judged from the trials that its cheapest wins took.
        is_plain
            || self.solver.game.has_party()
            || self.seconds_to_judge() <= SECONDS_PER_BOSS * self.lines as f64
    }
}
