//! The loadouts taken from samples, which outlive them.

use super::space::Space;
use crate::search::Pick;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Finds {
    /// Each as the positions of its items.
    found: IndexSet<Vec<usize>>,
    /// What a ranking already holds, with its potions. A sample must not offer it again when an exact walk was cut short.
    ranked: FxHashSet<(Vec<usize>, u32)>,
}

impl Finds {
    /// Returns whether there were any.
    pub fn clear(&mut self) -> bool {
        let had_any = !self.found.is_empty();
        self.found.clear();
        had_any
    }

    pub fn start_ranking(&mut self) {
        self.ranked.clear();
    }

    /// The pick as it is handed out; `None` if it already has been.
    #[inline]
    pub(super) fn note(&mut self, space: &Space, mut pick: Pick) -> Option<Pick> {
        if !space.is_sample && space.order.keep == 1 {
            return Some(pick);
        }
        let mut positions = Vec::new();
        space.positions(pick, &mut positions);
        let is_new = space.order.keep == 1 || self.ranked.insert((positions.clone(), pick.parts[2]));
        if space.is_sample {
            pick.find = std::num::NonZero::new(self.found.insert_full(positions).0 as u32 + 1);
        }
        (is_new || !space.is_sample).then_some(pick)
    }

    /// The positions of a pick's items, if it is from a sample.
    #[inline]
    pub fn positions(&self, pick: Pick) -> Option<&Vec<usize>> {
        pick.find.map(|find| &self.found[find.get() as usize - 1])
    }
}
