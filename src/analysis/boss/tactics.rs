//! The plan of one loadout's battle.

use crate::analysis::{Lineup, best_chance, cheapest_win};
use crate::combat::battle::Tactics;
use crate::error::{Result, bail};
use crate::game::{Bosses, Decimal};
use crate::run::Progress;
use crate::search::{Catalog, Loadout, Needs, SearchPlan, Searcher, Solver};

impl Solver {
    /// Against the first of `bosses`. With no loadout it is the cheapest win's or else the best chance's, and a note says which.
    pub(crate) fn tactics(
        &self,
        bosses: &Bosses,
        loadout: Option<&Loadout>,
        progress: &dyn Progress,
    ) -> Result<Tactics> {
        let (mut arena, line) = self.arena(bosses, progress)?;
        if !self.game.is_battle(bosses) {
            bail!(
                "this fight is a duel, one attack repeated, so there is no plan to write; give the game [[moves]], or use fight"
            );
        }
        let loadout = loadout.cloned().map_or_else(|| self.likeliest_loadout(bosses, progress), Ok)?;
        arena
            .battle()
            .tactics(&self.schema.totals(&loadout.positions), self.opening_of(&loadout)?.on(line.hp.first()))
    }

    fn likeliest_loadout(&self, bosses: &Bosses, progress: &dyn Progress) -> Result<Loadout> {
        let (line, plan) =
            (Lineup::new(self, bosses)?.line(0), SearchPlan::new(self, bosses, Needs::default(), progress)?);
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&line.setting)?;
        let win = cheapest_win(&mut searcher, line.hp.first(), Decimal::MAX)?;
        let best = if win.is_none() { best_chance(&mut searcher, line.hp.first(), None)? } else { None };
        let Some(pick) = win.or(best.map(|(_, pick)| pick)) else {
            searcher.warn_of_no_loadout();
            bail!("no loadout is legal, so there is no plan to write; loosen the rule that forbids them");
        };
        let (loadout, what) = (
            searcher.loadout(pick),
            if win.is_some() { "cheapest win" } else { "best chance, since nothing wins" },
        );
        self.note(format!("note: the plan is for the {what}: {}", Catalog::new(&self.game).name(&loadout)));
        Ok(loadout)
    }
}
