//! Every loadout against one boss: the cheapest win, the dearest loss, and the nearest misses.

use super::Fight;
use crate::analysis::goals::closest_loss;
use crate::analysis::{Line, Lineup, best_chance};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Boss, Bosses, Decimal, Enemy};
use crate::run::{Progress, Silent};
use crate::search::{Needs, SearchPlan, Searcher, Solver};

/// How every loadout fares against one boss.
#[derive(Debug, Clone)]
pub struct Outcome {
    counts: Option<(u128, u128)>,
    cheapest_win: Option<Fight>,
    dearest_loss: Option<Fight>,
    win_floor: Option<Decimal>,
    basis: Basis,
}

impl Solver {
    /// Sets every loadout against `boss`.
    ///
    /// ```
    /// use lootsweep::{Boss, Game, Solver};
    ///
    /// let outcome = Solver::new(&Game::classic())?.fight(Boss::new(100, 8, 2)?)?;
    /// assert_eq!(outcome.cheapest_win().unwrap().cost(), 91.into());
    /// assert_eq!(outcome.dearest_loss().unwrap().cost(), 158.into());
    /// assert_eq!((outcome.wins(), outcome.losses()), (Some(525), Some(135)));
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn fight(&self, boss: Boss) -> Result<Outcome> {
        self.fight_enemy(&boss.into())
    }

    /// As [`Solver::fight`], for a boss with any stats.
    pub fn fight_enemy(&self, enemy: &Enemy) -> Result<Outcome> {
        self.outcome(&self.levelled(&Bosses::roster([enemy.clone()]), None, &Silent)?, true, &Silent)
    }

    /// Against the first of `bosses`.
    pub(crate) fn outcome(&self, bosses: &Bosses, counts: bool, progress: &dyn Progress) -> Result<Outcome> {
        let needs = Needs { counts, losses: !self.game.has_party(), floor: true, ..Needs::default() };
        self.searching(bosses, needs, progress, |searcher, line| {
            searcher.find_steps(&line.hp)?;
            let step = searcher.steps[0];
            let mut fight = |pick| {
                let loadout = searcher.loadout(pick);
                self.fight_in(&mut searcher.evaluator, line, loadout, false)
            };
            Ok(Outcome {
                counts: step.counts,
                win_floor: step
                    .floor
                    .or(step.win.filter(|_| step.standing.wins == Basis::Exact).map(|win| win.cost())),
                basis: step.standing.basis(),
                cheapest_win: step.win.map(&mut fight).transpose()?,
                dearest_loss: step.loss.map(&mut fight).transpose()?,
            })
        })
    }

    /// The fight with the best chance against the first of `bosses`, for at most `budget`. One of `solved` is not solved again.
    pub(crate) fn best_chance(
        &self,
        bosses: &Bosses,
        budget: Option<Decimal>,
        solved: &[&Fight],
        progress: &dyn Progress,
    ) -> Result<Option<Fight>> {
        self.searching(bosses, Needs::default(), progress, |searcher, line| {
            let Some((_, pick)) = best_chance(searcher, line.hp.first(), budget)? else { return Ok(None) };
            let loadout = searcher.loadout(pick);
            match solved.iter().find(|fight| fight.purchase.loadout == loadout) {
                Some(&fight) => Ok(Some(fight.clone())),
                None => self.fight_in(&mut searcher.evaluator, line, loadout, false).map(Some),
            }
        })
    }

    /// The [`closest_loss`] against the first of `bosses`.
    pub(crate) fn closest_loss(
        &self,
        bosses: &Bosses,
        budget: Option<Decimal>,
        progress: &dyn Progress,
    ) -> Result<Option<Fight>> {
        self.searching(bosses, Needs::default(), progress, |searcher, line| {
            let closest = closest_loss(searcher, line.hp.first(), budget)?;
            closest.map(|(pick, _)| self.fight_of(bosses, searcher.loadout(pick), false)).transpose()
        })
    }

    /// Gives `ask` a searcher that has met the first of `bosses`.
    fn searching<T>(
        &self,
        bosses: &Bosses,
        needs: Needs,
        progress: &dyn Progress,
        ask: impl FnOnce(&mut Searcher, &Line) -> Result<T>,
    ) -> Result<T> {
        let (line, plan) =
            (Lineup::new(self, bosses)?.line(0), SearchPlan::new(self, bosses, needs, progress)?);
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&line.setting)?;
        ask(&mut searcher, &line)
    }
}

impl Outcome {
    /// How many loadouts win; `None` if they were not counted, as only a full and exact search does.
    pub fn wins(&self) -> Option<u128> {
        self.counts.map(|(wins, _)| wins)
    }

    /// How many loadouts lose; `None` if they were not counted.
    pub fn losses(&self) -> Option<u128> {
        self.counts.map(|(_, losses)| losses)
    }

    /// Whether [`Outcome::wins`] and [`Outcome::losses`] have a number.
    pub fn is_counted(&self) -> bool {
        self.counts.is_some()
    }

    /// False if the cheapest win and the dearest loss are only those that were found: see [`Outcome::basis`].
    pub fn is_exact(&self) -> bool {
        self.basis == Basis::Exact
    }

    /// What the cheapest win and the dearest loss rest on.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// A cost below which nothing wins: the cheapest win's, if that [is exact](Outcome::is_exact). `None` if nothing wins,
    /// or if the answer is simulated.
    pub fn win_floor(&self) -> Option<Decimal> {
        self.win_floor
    }

    /// The least gold that wins; `None` if nothing does.
    pub fn cheapest_win(&self) -> Option<&Fight> {
        self.cheapest_win.as_ref()
    }

    /// The most gold that still loses; `None` if nothing does.
    pub fn dearest_loss(&self) -> Option<&Fight> {
        self.dearest_loss.as_ref()
    }
}
