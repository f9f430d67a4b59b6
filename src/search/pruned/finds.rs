//! The loadouts taken from samples, which outlive them.

use super::space::Space;
use crate::search::{Loadout, Pick};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use std::num::NonZero;

#[derive(Default)]
pub struct Finds {
    /// One from a sample leaves its potions to its pick.
    found: IndexSet<Loadout>,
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
            pick.find = Some(self.keep(Loadout { positions, ..Loadout::default() }));
        }
        (is_new || !space.is_sample).then_some(pick)
    }

    pub fn keep(&mut self, loadout: Loadout) -> NonZero<u32> {
        NonZero::<u32>::MIN.saturating_add(self.found.insert_full(loadout).0 as u32)
    }

    /// A pick's loadout, if it is one of these.
    #[inline]
    pub fn loadout(&self, pick: Pick) -> Option<&Loadout> {
        pick.find.map(|find| &self.found[find.get() as usize - 1])
    }
}
