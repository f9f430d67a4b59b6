//! The ways to search a shop.

use super::full::Folded;
use super::pruned::Space;
use std::sync::Arc;

/// How one stage's shop is searched, with what that needs made ready.
pub enum Strategy {
    /// Every class of equal totals is fought. It can count.
    Full(Arc<Folded>),
    /// The same classes where each fight is costly, so that one bound rules out a whole group.
    Grouped(Arc<Folded>),
    /// Branch and bound, for wins and for losses. Each space is absent if it is not needed or does not fit.
    /// Where there is none, or a walk runs out of steps, the bounded search stands in.
    Pruned([Option<Arc<Space>>; 2]),
    /// A sample of the shop, aimed by a Lagrangian relaxation, which also proves a floor.
    Bounded,
    /// Each owner's racks, listed where they are few and otherwise climbed by simulation. In a battle, any other
    /// strategy that runs out of work gives way to that climb.
    Simulated,
}

impl Strategy {
    /// The whole shop for a pruned search of wins, or of losses, if it is held.
    pub fn space(&self, is_dearest: bool) -> Option<&Space> {
        let Self::Pruned(spaces) = self else { return None };
        spaces[usize::from(is_dearest)].as_deref()
    }

    /// Whether it holds every loadout that can be a cheapest win.
    pub fn is_exhaustive(&self) -> bool {
        self.classes().is_some() || self.space(false).is_some()
    }

    /// The classes, if every one is listed.
    pub fn classes(&self) -> Option<&Folded> {
        match self {
            Self::Full(folded) | Self::Grouped(folded) => Some(folded),
            Self::Pruned(_) | Self::Bounded | Self::Simulated => None,
        }
    }
}
