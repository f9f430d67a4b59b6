//! Classes merged by how long they survive a boss.
//!
//! Many guards and hp totals allow the same number of turns, and the boss's own defences play no part
//! in that. So a grid without chance merges its classes by (turns, attack) once for each group of
//! bosses that hit alike, and reuses the much shorter list for all of them. Its tallies are running ones,
//! so that any stretch of turns with one answer costs a single visit.

use super::{Gear, Member, Tally};
use crate::combat::duel::Defence;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Entries kept in all, at 56 bytes each. Past it, a list serves only the bosses next to it.
const CAPACITY: usize = if cfg!(test) { 60 } else { 4_000_000 };
/// Misses of a full cache, with no hit between them, after which its lists are taken to be stale.
const STALE_AFTER: usize = 1_000;

/// Entries by attack, and then by defence.
pub struct Merged {
    /// Where each attack's entries start, and where the last one's end.
    starts: Vec<usize>,
    pub defences: Vec<Defence>,
    /// Within an attack: the count and the cheapest from an entry on, and the dearest up to it.
    running: Vec<Tally>,
}

impl Merged {
    /// Each attack's entries.
    pub fn attacks(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|ends| ends[0]..ends[1])
    }

    /// The tally of some entries of an attack whose own stop at `end`. Its cheapest may be of a later
    /// entry, which wins wherever these do, and its dearest of an earlier one, which loses wherever they do.
    #[inline]
    pub fn tally(&self, entries: Range<usize>, end: usize) -> Tally {
        let (first, last) = (&self.running[entries.start], &self.running[entries.end - 1]);
        let beyond = if entries.end < end { self.running[entries.end].count } else { 0 };
        Tally { count: first.count - beyond, cheapest: first.cheapest, dearest: last.dearest }
    }

    /// An entry's cheapest, unless a later entry of its attack has a cheaper one.
    pub fn unrivalled(&self, entry: usize, end: usize) -> Option<Member> {
        let cheapest = self.running[entry].cheapest;
        (entry + 1 == end || self.running[entry + 1].cheapest != cheapest).then_some(cheapest)
    }
}

/// Shared by the threads of one sweep.
#[derive(Default)]
pub struct EnduranceCache(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    by_group: FxHashMap<u64, Arc<Merged>>,
    entries: usize,
    misses: usize,
}

impl EnduranceCache {
    fn lock(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The group's list, or else whether there is room for it.
    pub fn find(&self, group: u64) -> Result<Arc<Merged>, bool> {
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

    pub fn keep(&self, group: u64, merged: &Arc<Merged>) {
        let mut lists = self.lock();
        if lists.entries < CAPACITY && lists.by_group.insert(group, merged.clone()).is_none() {
            lists.entries += merged.defences.len();
        }
    }
}

/// `defences` has one for each band. `None` if the list would be longer than the cache.
pub fn merge(gear: &Gear, defences: &[Defence]) -> Option<Arc<Merged>> {
    let mut bands: Vec<_> = defences.iter().copied().zip(&gear.bands).collect();
    bands.sort_by_key(|(defence, _)| *defence);

    let (mut sizes, mut latest) = (vec![0; gear.attacks.len()], vec![None; gear.attacks.len()]);
    for &(defence, band) in &bands {
        for &attack in &gear.attack_indices[band.classes()] {
            sizes[attack as usize] += usize::from(latest[attack as usize].replace(defence) != Some(defence));
        }
    }
    let mut starts = vec![0];
    for size in sizes {
        starts.push(starts[starts.len() - 1] + size);
    }
    let entries = starts[starts.len() - 1];
    if entries > CAPACITY {
        return None;
    }

    let mut ends = starts.clone();
    let mut merged =
        Merged { starts, defences: vec![Defence::DEAD; entries], running: vec![Tally::NONE; entries] };
    latest.fill(None);
    for (defence, band) in bands {
        for (tally, &attack) in gear.tallies[band.classes()].iter().zip(&gear.attack_indices[band.classes()])
        {
            let end = &mut ends[attack as usize];
            *end += usize::from(latest[attack as usize].replace(defence) != Some(defence));
            merged.defences[*end - 1] = defence;
            merged.running[*end - 1].merge(tally);
        }
    }
    for ends in merged.starts.windows(2) {
        accumulate(&mut merged.running[ends[0]..ends[1]]);
    }
    Some(Arc::new(merged))
}

fn accumulate(tallies: &mut [Tally]) {
    for entry in 1..tallies.len() {
        tallies[entry].dearest = tallies[entry].dearest.min(tallies[entry - 1].dearest);
    }
    for entry in (1..tallies.len()).rev() {
        let Tally { count, cheapest, .. } = tallies[entry];
        tallies[entry - 1].count += count;
        tallies[entry - 1].cheapest = tallies[entry - 1].cheapest.min(cheapest);
    }
}
