//! The plan of one loadout's battle.

use super::Fight;
use crate::analysis::{Lineup, best_chance, cheapest_win};
use crate::combat::{Advice, Basis, Detail, StatePlan};
use crate::error::{Note, Result, bail, message};
use crate::game::{Bosses, Decimal};
use crate::run::Progress;
use crate::search::{Catalog, Loadout, Needs, SearchPlan, Searcher, Solver};

pub enum BattlePlan {
    /// The best play of a lone fighter.
    States(StatePlan),
    Rules(Advice),
}

impl Solver {
    /// Against the first of `bosses`. With no loadout it is the cheapest win's or else the best chance's, and a note says which.
    /// It is in rules if `as_rules`, or if the fight has no table of states.
    pub(crate) fn tactics(
        &self,
        bosses: &Bosses,
        loadout: Option<&Loadout>,
        as_rules: bool,
        progress: &dyn Progress,
    ) -> Result<BattlePlan> {
        if !self.game.is_battle(bosses) {
            bail!(
                "this fight is a duel, one attack repeated, so there is no plan to write; give the game [[moves]], or use fight"
            );
        }
        let bosses = &self.levelled(bosses, loadout, progress)?;
        let (line, plan);
        let (mut evaluator, loadout) = match loadout {
            Some(loadout) => {
                let evaluator;
                (evaluator, line) = self.evaluator(bosses, progress)?;
                (evaluator, loadout.clone())
            }
            // The searcher's own evaluator has the play that it found.
            None => {
                (line, plan) = (
                    Lineup::new(self, bosses)?.line(0),
                    SearchPlan::new(self, bosses, Needs::default(), progress)?,
                );
                let mut searcher = Searcher::new(&plan);
                searcher.meet(&line.setting)?;
                let loadout = self.likeliest_loadout(&mut searcher, line.hp.first())?;
                (searcher.evaluator, loadout)
            }
        };
        let boss_hp = self.opening_of(&loadout)?.on(line.hp.first());
        if !as_rules && let Some(states) = evaluator.state_plan(&self.totals(&loadout), boss_hp)? {
            return Ok(BattlePlan::States(states));
        }
        let mut fight = self.fight_in(&mut evaluator, &line, loadout, false)?;
        self.advise(bosses, &mut fight, true, progress)?;
        Ok(BattlePlan::Rules(self.noted_advice(fight)))
    }

    /// With a note of what it wins.
    fn noted_advice(&self, Fight { account, .. }: Fight) -> Advice {
        let Detail::Battle(tale) = account.detail else { return Advice::default() };
        let advice = tale.advice.unwrap_or_default();
        let best = if advice.chance == account.chance {
            String::new()
        } else {
            format!(", and the best play {}", account.chance.in_words())
        };
        self.note(Note::remark(message!(
            "these rules win {}{best}; --tactics plays by them",
            advice.chance.in_words()
        )));
        advice
    }

    fn likeliest_loadout(&self, searcher: &mut Searcher, boss_hp: i64) -> Result<Loadout> {
        let win = cheapest_win(searcher, boss_hp, Decimal::MAX)?;
        let best = if win.is_none() { best_chance(searcher, boss_hp, None)? } else { None };
        let Some(pick) = win.or(best.map(|(_, pick)| pick)) else {
            searcher.warn_of_no_loadout();
            bail!("no loadout is legal, so there is no plan to write; loosen the rule that forbids them");
        };
        let loadout = searcher.loadout(pick);
        let (what, why) =
            if win.is_some() { ("cheapest win", "") } else { ("best chance", ", since nothing wins") };
        let name = Catalog::new(&self.game).name(&loadout);
        let found = if searcher.standing().wins == Basis::Exact { "" } else { " that was found" };
        self.note(Note::remark(format!("the plan is for the {what}{found}{why}: {name}")));
        Ok(loadout)
    }
}
