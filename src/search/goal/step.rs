//! The answer for a run of hp values, and what it rests on.

use super::Pick;
use crate::combat::Basis;
use crate::game::Decimal;

/// What holds for a run of hp values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    /// The index after the run's last hp value. It starts where the step before ends.
    pub end: u64,
    /// The wins and the losses; `None` from a search that does not count.
    pub counts: Option<(u128, u128)>,
    pub win: Option<Pick>,
    pub loss: Option<Pick>,
    /// Where the win may not be the cheapest: a cost below which nothing wins, if that was needed and anything may win.
    pub floor: Option<Decimal>,
    pub standing: Standing,
}

/// What the answers about one boss rest on. Where a part has no basis, its absence says nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standing {
    /// Of the cheapest win, and of every goal that was pursued.
    pub wins: Basis,
    /// Of the rest: the dearest loss, a chance, an ending, or one item's win.
    pub others: Basis,
}

impl Standing {
    pub const EXACT: Self = Self { wins: Basis::Exact, others: Basis::Exact };
    pub const SIMULATED: Self = Self { wins: Basis::Simulated, others: Basis::Simulated };

    #[inline]
    pub fn basis(self) -> Basis {
        self.wins.weaker(self.others)
    }

    /// The weaker in each part.
    pub fn and(self, other: Self) -> Self {
        Self { wins: self.wins.weaker(other.wins), others: self.others.weaker(other.others) }
    }
}
