//! Giving each boss that has no level the lowest at which it is beaten.

use super::{GivenFights, LevelFinder};
use crate::analysis::Lineup;
use crate::analysis::lineup::lacks_level;
use crate::error::{Result, error};
use crate::game::{Axis, Bosses, LEVEL, Stat, Variation};
use crate::run::{Progress, in_order, step};
use crate::search::{Loadout, Needs, SearchPlan, Solver};
use crate::words::grouped;

/// Where the level changes along hp, each boss is a search of its own.
const MOST_BOSSES: u64 = 10_000_000;

impl Lineup<'_> {
    /// With each boss that has no level at its `min_level`, or at the last level if it has none.
    pub fn levelled(self, progress: &dyn Progress) -> Result<Self> {
        let (game, enemies) = (&self.solver.game, self.bosses.enemies());
        let mut rows = enemies.iter().map(Some).chain(self.bosses.roster.is_none().then_some(None));
        if !rows.any(|enemy| lacks_level(game, self.bosses, enemy)) {
            return Ok(self);
        }
        if self.boss_count() > MOST_BOSSES {
            let error = error!(Limit: "there are more than the limit of {} bosses to find a level for; narrow the ranges, or choose a level", grouped(MOST_BOSSES));
            return Err(error.flags("--level"));
        }
        let plan =
            SearchPlan::new(self.solver, self.bosses, Needs { rows: true, ..Needs::default() }, progress)?;
        let (per_line, mut runs) = (self.bosses_per_line, Vec::new());
        progress.start(self.lines.into(), "levels");
        in_order(
            0..self.lines,
            &Vec::new(),
            |index, finder: &mut Option<LevelFinder>, outlet| {
                if self.lacks_level(index) {
                    let finder = finder.get_or_insert_with(|| LevelFinder::new(&self, &plan));
                    let found = finder.runs((index, &self.line(index)), 0..per_line)?;
                    outlet.block.extend(
                        found.iter().map(|run| (index * per_line + run.indices.end, run.met_at(game))),
                    );
                } else {
                    outlet.block.push(((index + 1) * per_line, None));
                }
                step(progress, 1)
            },
            |found| {
                runs.append(found);
                Ok(())
            },
        )?;
        Ok(self.met_at(runs))
    }
}

impl Solver {
    /// The roster with a level written in for each boss that has none: the lowest at which `loadout` wins or, with
    /// none, its `min_level`. Ranges play no part in finding it, and a grid is left as it is.
    pub(crate) fn levelled(
        &self,
        bosses: &Bosses,
        loadout: Option<&Loadout>,
        progress: &dyn Progress,
    ) -> Result<Bosses> {
        let mut levelled = bosses.clone();
        if !bosses.enemies().iter().any(|enemy| lacks_level(&self.game, bosses, Some(enemy))) {
            return Ok(levelled);
        }
        let mut plain = bosses.clone();
        if Lineup::new(self, bosses)?.boss_count() > bosses.enemies().len() as u64 {
            (plain.variation, plain.player_hp) = (Variation::default(), None);
            plain.player_stats.values_mut().for_each(|axis| *axis = Axis::single(&axis.value(0)));
        }
        let lineup = Lineup::new(self, &plain)?;
        let lineup = if loadout.is_some() { lineup } else { lineup.levelled(progress)? };
        let mut fights = GivenFights::new(&lineup, progress);
        let enemies = levelled.roster.iter_mut().flat_map(|roster| &mut roster.enemies);
        for (index, enemy) in (0..).zip(enemies).filter(|&(index, _)| lineup.lacks_level(index)) {
            let line = lineup.line(index);
            let level = match loadout {
                Some(loadout) => fights.level_run(index, 0, loadout)?.met_at(&self.game).map(Stat::whole),
                None => None,
            };
            enemy.player.set(LEVEL, level.unwrap_or_else(|| line.setting.matchup.player.get(LEVEL).clone()));
        }
        Ok(levelled)
    }
}
