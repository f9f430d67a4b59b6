//! Every loadout of a small shop, each solved exactly.

use crate::combat::is_unlimited;
use crate::error::Result;
use crate::game::Search;
use crate::limits;
use crate::search::refusal::too_large;
use crate::search::shop::racks::Racks;
use crate::search::{Goal, Loadout, Pick, Searcher};
use crate::words::grouped;
use itertools::Itertools;

/// Loadouts past which a shop is listed only on demand.
const FEW_LOADOUTS: usize = 20_000;

impl Searcher<'_> {
    /// Its place by the tie rule among loadouts of its cost and size must be `rank`.
    pub(super) fn pick_of(&mut self, loadout: &Loadout, cost: i64, rank: usize) -> Pick {
        let (find, parts) = (Some(self.walker.finds.keep(loadout.clone())), [rank as u32, 0, 0]);
        Pick {
            cost,
            items: loadout.positions.len() as u32 + loadout.potions.iter().sum::<u32>(),
            parts,
            is_dearest: false,
            find,
        }
    }

    /// By the tie rule. An error of the kind `Limit` if there are too many.
    fn listed(&mut self) -> Result<Vec<Pick>> {
        if let Some(listed) = &self.trials.listed {
            return Ok(listed.clone());
        }
        let (solver, stock) = (self.plan.solver, self.plan.stock());
        let potions = stock.picks(false).map(|(_, pick)| stock.inventory(pick).0.clone()).collect_vec();
        let most =
            if solver.game.rules.search == Search::Full { limits::BATTLE_CLASSES } else { FEW_LOADOUTS };
        let mut racks = Racks::new(solver, &self.trials.matchup);
        let gear = racks.all(most / potions.len())?.ok_or_else(|| {
            too_large(format!(
                "the shop has more than the limit of {} loadouts to solve a battle for each",
                grouped(most)
            ))
        })?;
        let by_places = gear.into_iter().sorted_by(|a, b| a.copies().cmp(b.copies()));
        let all = by_places
            .cartesian_product(potions)
            .map(|(gear, potions)| Loadout { potions, ..gear })
            .enumerate();
        let picks = all
            .map(|(rank, loadout)| self.pick_of(&loadout, racks.catalog.cost(&loadout).micros(), rank))
            .sorted()
            .collect_vec();
        Ok(self.trials.listed.insert(picks).clone())
    }

    /// Refuses at once if the dearest loadout shows that they cannot all be solved within `work`.
    fn forecast(&mut self, picks: &[Pick], boss_hp: i64, work: u64) -> Result<()> {
        let Some(&dearest) = picks.last().filter(|_| !is_unlimited(work)) else { return Ok(()) };
        let entrant = self.entrant(dearest)?;
        self.evaluator.allow_work(work / (1 + picks.len() as u64 / 3));
        let solved = self.evaluator.chance(entrant.fighter, entrant.opening.on(boss_hp));
        self.evaluator.allow_work(work);
        solved.map(drop)
    }

    pub(in crate::search) fn pursue_listed(&mut self, goal: &mut impl Goal) -> Result<()> {
        let (picks, work) = (self.listed()?, self.trials.exact_work);
        goal.wish().into_iter().try_for_each(|(boss_hp, _)| self.forecast(&picks, boss_hp, work))?;
        picks.into_iter().try_for_each(|pick| self.offer(pick, goal))
    }

    pub(in crate::search) fn offer(&mut self, pick: Pick, goal: &mut impl Goal) -> Result<()> {
        if !goal.wants(pick, None) {
            return Ok(());
        }
        let entrant = self.entrant(pick)?;
        match goal.rate(&mut self.evaluator, &entrant)? {
            Some(score) if goal.wants(pick, Some(&score)) => goal.take(&mut self.evaluator, &entrant, score),
            _ => Ok(()),
        }
    }

    fn is_win(&mut self, pick: Pick, boss_hp: i64) -> Result<bool> {
        let entrant = self.entrant(pick)?;
        self.evaluator.beats(entrant.fighter, entrant.opening.on(boss_hp))
    }

    pub(in crate::search) fn dearest_listed_loss(&mut self, boss_hp: i64) -> Result<Option<Pick>> {
        let mut picks = self.listed()?.into_iter().sorted_by_key(|pick| -pick.cost);
        picks
            .find_map(|pick| self.is_win(pick, boss_hp).map(|is_win| (!is_win).then_some(pick)).transpose())
            .transpose()
    }

    /// The wins and the losses. Potions are listed by what they deal, so a shop that sells them is not counted.
    pub(in crate::search) fn listed_counts(&mut self, boss_hp: i64) -> Result<Option<(u128, u128)>> {
        let (picks, mut wins) = (self.listed()?, 0);
        if !self.plan.stock().is_empty() {
            return Ok(None);
        }
        for &pick in &picks {
            wins += u128::from(self.is_win(pick, boss_hp)?);
        }
        Ok(Some((wins, picks.len() as u128 - wins)))
    }

    /// The cost in millionths of the cheapest win of which something is true.
    pub(super) fn cheapest_listed(
        &mut self,
        boss_hp: i64,
        is_fit: impl Fn(&Loadout) -> bool,
    ) -> Result<Option<i64>> {
        for pick in self.listed()? {
            if is_fit(&self.loadout(pick)) && self.is_win(pick, boss_hp)? {
                return Ok(Some(pick.cost));
            }
        }
        Ok(None)
    }
}
