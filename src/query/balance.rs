//! The queries about a whole game.

use super::{Action, Query};
use crate::analysis::{Changes, Comparison, Flaw, FlawCounts, Lineup, check, paired};
use crate::error::Result;
use crate::game::{Bosses, Decimal, checked_name};
use crate::run::Progress;
use crate::search::Solver;
use crate::table::{Diff, check_table, tune_table};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub(super) enum Question<'a> {
    Tune { solver: &'a Solver, bosses: &'a Bosses, stat: String, share: Decimal },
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
    /// Query::tune(&solver, &roster, "hp", 1.into())?.write(Format::Csv, &mut csv)?;
    /// assert_eq!(csv, b"kind,name,field,value,old,min_win_cost\nboss,Ogre,hp,100,500,91\n");
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn tune(solver: &'a Solver, bosses: &'a Bosses, stat: &str, share: Decimal) -> Result<Self> {
        Ok(Self::of_balance(Question::Tune { solver, bosses, stat: checked_name(stat)?, share }))
    }

    /// The bosses that are `unwinnable`, `unaffordable` or `trivial`, and the items that are `dead` or `dominated`.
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

    /// The bosses whose cheapest win or dearest loss costs something else in `new`, or which cross the budget.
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

    pub(super) fn run(&self, chosen: &[String], action: Action, progress: &dyn Progress) -> Result<()> {
        match self {
            Self::Tune { solver, bosses, stat, share } => {
                action.on(tune_table(Lineup::new(solver, bosses)?, stat, *share, chosen)?, progress)
            }
            Self::Check { solver, bosses, flaws, counts } => {
                let lineup = Lineup::new(solver, bosses)?;
                let work = |progress: &dyn Progress| {
                    check(&lineup, flaws, progress).inspect(|found| counts.count(found))
                };
                action.on(check_table(chosen, work)?, progress)
            }
            Self::Diff { solvers, bosses, is_matched, changes } => {
                let pairs = is_matched.then(|| paired(bosses[0], bosses[1])).transpose()?;
                let comparison = Comparison::new(*solvers, *bosses, progress)?;
                action.on(Diff::new(&comparison, pairs, chosen, changes)?, progress)
            }
        }
    }
}
