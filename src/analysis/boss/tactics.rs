//! The plan of one loadout's battle.

use crate::analysis::{Lineup, best_chance, cheapest_win};
use crate::combat::Basis;
use crate::combat::battle::Tactics;
use crate::error::{Note, Result, bail};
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
        let bosses = &self.levelled(bosses, loadout, progress)?;
        let (mut arena, line) = self.arena(bosses, progress)?;
        let loadout = match loadout {
            Some(loadout) => loadout.clone(),
            // The arena refuses a duel, whatever the loadout.
            None if self.has_staircase(bosses) => Loadout::default(),
            None => self.likeliest_loadout(bosses, progress)?,
        };
        arena.tactics(&self.totals(&loadout), self.opening_of(&loadout)?.on(line.hp.first()))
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
        let loadout = searcher.loadout(pick);
        let (what, why) =
            if win.is_some() { ("cheapest win", "") } else { ("best chance", ", since nothing wins") };
        let name = Catalog::new(&self.game).name(&loadout);
        let found = if searcher.standing.wins == Basis::Exact { "" } else { " that was found" };
        self.note(Note::remark(format!("the plan is for the {what}{found}{why}: {name}")));
        Ok(loadout)
    }
}
