//! The queries about a whole game.

use super::{Action, Query};
use crate::analysis::{
    Changes, Comparison, Flaw, FlawCounts, Given, Lineup, Loadouts, Tuning, campaign, check, moves,
};
use crate::error::Result;
use crate::game::{Bosses, Decimal};
use crate::run::{Progress, Shard};
use crate::search::Solver;
use crate::table::{Diff, campaign_table, check_table, moves_table, tune_table};
use itertools::Itertools;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub(super) enum Question<'a> {
    Tune { solver: &'a Solver, bosses: &'a Bosses, tuning: Tuning },
    Moves { solver: &'a Solver, bosses: &'a Bosses, loadout: Option<String> },
    Campaign { solver: &'a Solver, bosses: &'a Bosses },
    Check { solver: &'a Solver, bosses: &'a Bosses, flaws: Vec<Flaw>, counts: Arc<FlawCounts> },
    Diff { solvers: [&'a Solver; 2], bosses: [&'a Bosses; 2], is_matched: bool, changes: Arc<Changes> },
}

impl<'a> Query<'a> {
    fn of_balance(question: Question<'a>) -> Self {
        Self::new(super::Question::Balance(question))
    }

    /// For each boss of a roster, the greatest whole value of `stat` at which a win costs at most `share` of the
    /// game's budget, as the rows of a [`Patch`](crate::Patch). [`Solver::take_notes`] names the bosses that have none.
    ///
    /// Where more of the stat may not be harder, it is a value near the present one that wins while the next does not.
    ///
    /// ```
    /// use lootsweep::{Bosses, Enemy, Format, Game, Query, Solver};
    ///
    /// let solver = Solver::new(&Game::classic().with_budget("91")?)?;
    /// let roster = Bosses::roster([Enemy::new("Ogre", 500)?.with_stat("damage", 8)?.with_stat("armor", 2)?]);
    /// let mut csv = Vec::new();
    /// Query::tune(&solver, &roster, "hp", 1.into())?.columns(["name", "value", "old"]).write(Format::Csv, &mut csv)?;
    /// assert_eq!(csv, b"name,value,old\nOgre,100,500\n");
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn tune(solver: &'a Solver, bosses: &'a Bosses, stat: &str, share: Decimal) -> Result<Self> {
        Ok(Self::tune_with(solver, bosses, Tuning::of([stat])?.with_share(share)))
    }

    /// As [`Query::tune`], with two stats, a length of fight, or prices.
    pub fn tune_with(solver: &'a Solver, bosses: &'a Bosses, tuning: Tuning) -> Self {
        Self::of_balance(Question::Tune { solver, bosses, tuning })
    }

    /// What each member's moves are worth: the most that a chance falls without one. The loadout is written as
    /// tables write it; with none, each boss is fought with its cheapest win, or else its best chance.
    pub fn moves(solver: &'a Solver, bosses: &'a Bosses, loadout: Option<&str>) -> Self {
        Self::of_balance(Question::Moves { solver, bosses, loadout: loadout.map(String::from) })
    }

    /// The level and the gold at each boss of the game's [`Route`](crate::Route), and where the player must grind.
    /// `bosses` is the roster that the route's names are on. Its foes give `exp` and `gold`.
    ///
    /// ```
    /// use lootsweep::{Area, Bosses, Enemy, Format, Game, Query, Route, Solver};
    ///
    /// let rat = Enemy::new("Rat", 5)?.with_stat("damage", 1)?.with_stat("gold", 10)?;
    /// let ogre = Enemy::new("Ogre", 100)?.with_stat("damage", 8)?.with_stat("armor", 2)?;
    /// let route = Route::new([Area::new("Cave").with_wild("Rat").with_fights(6).with_boss("Ogre")])?;
    /// let (solver, roster) = (Solver::new(&Game::classic().with_route(route))?, Bosses::roster([rat, ogre]));
    /// let mut csv = Vec::new();
    /// Query::campaign(&solver, &roster).columns(["grind", "loadout"]).write(Format::Csv, &mut csv)?;
    /// assert_eq!(csv, b"grind,loadout\n4,Longsword | Chainmail | Defense +1\n");
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn campaign(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::of_balance(Question::Campaign { solver, bosses })
    }

    /// The flaws of a game's bosses, items, moves and route, such as an `unwinnable` boss or a `dead` item.
    pub fn check(solver: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::counted_check(solver, bosses, Flaw::ALL.into(), Arc::default())
    }

    pub(crate) fn counted_check(
        solver: &'a Solver,
        bosses: &'a Bosses,
        flaws: Vec<Flaw>,
        counts: Arc<FlawCounts>,
    ) -> Self {
        Self::of_balance(Question::Check { solver, bosses, flaws, counts })
    }

    /// The bosses whose cheapest win, best affordable chance or dearest loss is something else in `new`.
    pub fn diff(old: &'a Solver, new: &'a Solver, bosses: &'a Bosses) -> Self {
        Self::counted_diff([old, new], [bosses; 2], false, Arc::default())
    }

    /// As [`Query::diff`], with each game fighting its own roster. Bosses are paired by name.
    pub fn matched_diff(old: (&'a Solver, &'a Bosses), new: (&'a Solver, &'a Bosses)) -> Self {
        Self::counted_diff([old.0, new.0], [old.1, new.1], true, Arc::default())
    }

    pub(crate) fn counted_diff(
        solvers: [&'a Solver; 2],
        bosses: [&'a Bosses; 2],
        is_matched: bool,
        changes: Arc<Changes>,
    ) -> Self {
        Self::of_balance(Question::Diff { solvers, bosses, is_matched, changes })
    }
}

impl Question<'_> {
    pub(super) fn streams(&self) -> bool {
        matches!(self, Self::Diff { .. })
    }

    pub(super) fn run_part(
        &self,
        chosen: &[String],
        shard: Shard,
        action: Action,
        progress: &dyn Progress,
    ) -> Result<()> {
        match self {
            Self::Tune { solver, bosses, tuning } => {
                action.on(tune_table(solver, bosses, tuning, shard, chosen)?, progress)
            }
            Self::Moves { solver, bosses, loadout } => {
                let work = |progress: &dyn Progress| {
                    let Some(text) = loadout else {
                        return moves(
                            &Lineup::new(solver, bosses)?.levelled(progress)?,
                            Loadouts::Found,
                            shard,
                            progress,
                        );
                    };
                    let given = Given::read(&Lineup::new(solver, bosses)?, text)?;
                    let bosses = solver.levelled(bosses, given.all().iter().exactly_one().ok(), progress)?;
                    moves(
                        &Lineup::new(solver, &bosses)?.levelled(progress)?,
                        Loadouts::Written(text),
                        shard,
                        progress,
                    )
                };
                action.on(moves_table(solver, bosses, chosen, work)?, progress)
            }
            Self::Campaign { solver, bosses } => action
                .on(campaign_table(solver, chosen, |progress| campaign(solver, bosses, progress))?, progress),
            Self::Check { solver, bosses, flaws, counts } => {
                let work = |progress: &dyn Progress| {
                    let lineup = Lineup::new(solver, bosses)?.levelled(progress)?;
                    check(&lineup, flaws, shard, progress).inspect(|found| counts.count(found))
                };
                action.on(check_table(solver, bosses, chosen, work)?, progress)
            }
            Self::Diff { solvers, bosses, is_matched, changes } => {
                let comparison = Comparison::new(*solvers, *bosses, *is_matched, progress)?;
                action.on(Diff::new(&comparison, chosen, changes, shard)?, progress)
            }
        }
    }
}
