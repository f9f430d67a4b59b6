//! Questions that every strategy can answer, by rating the loadouts that it puts forward.

mod first;
mod pick;
mod step;

pub use first::First;
pub use pick::Pick;
pub use step::{Standing, Step};

use crate::combat::{Evaluator, Fighter, Opening};
use crate::error::Result;
use crate::game::Decimal;
use std::cmp::Reverse;

/// A loadout, or the best that any of several can be: none is earlier than the pick or fights better.
#[derive(Debug, Clone, Copy)]
pub struct Entrant {
    pub pick: Pick,
    pub fighter: Fighter,
    pub opening: Opening,
}

/// What a fighter must reach to matter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bar {
    Win,
    Chance(Decimal),
}

/// What a goal is after, for a strategy that must go looking and cannot put every loadout forward.
#[derive(Debug, Clone, Copy)]
pub enum Wish {
    CheapestWin,
    DearestLoss,
    /// Within a budget.
    AnyWin(Decimal),
    /// So many, within a budget.
    BestChances(Decimal, usize),
    Frontier,
}

/// Loadouts may come in any order, though the pruned search brings the highest scores first.
pub trait Goal {
    /// A better fighter must never score lower.
    type Score: Ord + Clone;

    /// Whether it asks how fights end. If not, loadouts that last equally long may come as one.
    const READS_ENDINGS: bool = false;

    /// Whether it is after the highest chances. In a battle the dearest loadouts then come first, to set a high bar early.
    const SEEKS_HIGHEST: bool = false;

    /// Whether it starts from nearly its answer. The order then spares little work, so the pruned search takes the quickest.
    const IS_NEARLY_MET: bool = false;

    /// Whether anything this late and this low can still matter, with `None` for a score not yet known.
    /// Once false for a pick, it must be for all later ones.
    fn wants(&self, pick: Pick, score: Option<&Self::Score>) -> bool;

    /// The boss's hp, and what a loadout this late must reach against it. In a battle, whole groups are held to that at once.
    fn bar(&self, _: Pick) -> Option<(i64, Bar)> {
        None
    }

    /// With the boss's hp. A goal that only a duel can have has none.
    fn wish(&self) -> Option<(i64, Wish)> {
        None
    }

    /// Is told that every loadout before this one has been dealt with, by a strategy that may yet run out of work.
    fn come_to(&mut self, _: Pick) {}

    /// `None` if it cannot matter.
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<Self::Score>>;

    /// Given only real, legal loadouts, straight after they are rated.
    fn take(&mut self, evaluator: &mut Evaluator, entrant: &Entrant, score: Self::Score) -> Result<()>;
}

/// The highest scores within a budget, and of equals the first by the tie rule.
pub struct Ranking<S> {
    pub top: usize,
    pub budget: Decimal,
    pub rows: Vec<(Reverse<S>, Pick)>,
}

impl<S: Ord> Ranking<S> {
    pub fn new(top: usize, budget: Option<Decimal>) -> Self {
        Self { top, budget: budget.unwrap_or(Decimal::MAX), rows: Vec::new() }
    }

    /// The row to beat, once there are enough.
    pub fn last(&self) -> Option<(&S, Pick)> {
        self.rows.get(self.top - 1).map(|(Reverse(score), pick)| (score, *pick))
    }

    pub fn wants(&self, pick: Pick, score: Option<&S>) -> bool {
        let is_better =
            |(score, (last_score, last_pick))| (Reverse(score), pick) < (Reverse(last_score), last_pick);
        pick.cost() <= self.budget && score.zip(self.last()).is_none_or(is_better)
    }

    pub fn take(&mut self, pick: Pick, score: S) {
        let row = (Reverse(score), pick);
        self.rows.insert(self.rows.partition_point(|other| *other < row), row);
        self.rows.truncate(self.top);
    }
}
