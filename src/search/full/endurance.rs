//! Classes merged by how long they survive a boss.
//!
//! Many guards and hp totals allow the same number of turns, and the boss's own defences play no part
//! in that. So a grid without chance merges its classes by (turns, attack) once for each group of
//! bosses that hit alike, and reuses the much shorter list for all of them.

use super::{Gear, Tally};
use crate::combat::Defence;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Entries kept in all, at 64 bytes each. Past it, a list serves only the bosses next to it.
const CAPACITY: usize = if cfg!(test) { 60 } else { 3_000_000 };
/// Misses of a full cache, with no hit between them, after which its lists are taken to be stale.
const STALE_AFTER: usize = 1_000;

pub struct Entry {
    pub defence: Defence,
    pub attack_index: u32,
    pub tally: Tally,
}

/// Shared by the threads of one sweep.
#[derive(Default)]
pub struct EnduranceCache(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    by_group: FxHashMap<u64, Arc<[Entry]>>,
    entries: usize,
    misses: usize,
}

impl EnduranceCache {
    fn lock(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The group's list, or else whether there is room for it.
    pub fn find(&self, group: u64) -> Result<Arc<[Entry]>, bool> {
        let mut lists = self.lock();
        if let Some(found) = lists.by_group.get(&group).cloned() {
            lists.misses = 0;
            return Ok(found);
        }
        lists.misses += usize::from(lists.entries >= CAPACITY);
        if lists.misses > STALE_AFTER {
            *lists = Lists::default();
        }
        Err(lists.entries < CAPACITY)
    }

    pub fn keep(&self, group: u64, entries: &Arc<[Entry]>) {
        let mut lists = self.lock();
        if lists.entries < CAPACITY && lists.by_group.insert(group, entries.clone()).is_none() {
            lists.entries += entries.len();
        }
    }
}

/// `defences` has one for each band. `None` if the list would be longer than the cache.
pub fn merge(gear: &Gear, defences: &[Defence]) -> Option<Arc<[Entry]>> {
    let mut bands: Vec<_> = defences.iter().zip(&gear.bands).collect();
    bands.sort_by_key(|(defence, _)| **defence);
    let (mut entries, mut latest) = (Vec::<Entry>::new(), vec![usize::MAX; gear.attacks.len()]);
    for (&defence, band) in bands {
        for (tally, &attack_index) in
            gear.tallies[band.classes()].iter().zip(&gear.attack_indices[band.classes()])
        {
            let latest = &mut latest[attack_index as usize];
            match entries.get_mut(*latest) {
                Some(entry) if entry.defence == defence => entry.tally.merge(tally),
                _ => {
                    *latest = entries.len();
                    entries.push(Entry { defence, attack_index, tally: *tally });
                }
            }
        }
        if entries.len() > CAPACITY {
            return None;
        }
    }
    Some(entries.into())
}
