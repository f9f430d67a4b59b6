//! Classes merged by how long they survive a boss's damage.
//!
//! Many armor and hp totals allow the same number of strikes, and the boss's armor plays no part in
//! that. So a grid merges its classes by (strikes, damage) once for each boss damage, and reuses the
//! much shorter list for every boss armor.

use super::{Hits, Matchup, Solver, Strikes};
use crate::error::Result;
use crate::loadout::{Tally, Weight};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Entries kept in all, at 64 bytes each. Past it, sweeps go through the unmerged classes.
const CAPACITY: usize = if cfg!(test) { 60 } else { 2_000_000 };

pub struct Entry {
    pub strikes: Strikes,
    pub damage_index: u32,
    pub tally: Tally,
}

/// Shared by the threads of one sweep.
#[derive(Default)]
pub struct EnduranceCache(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    /// The player's hp and armor, for which the lists hold.
    player: (i64, i64),
    by_boss_damage: FxHashMap<i64, Arc<[Entry]>>,
    entries: usize,
}

impl EnduranceCache {
    /// `None` once the cache is full.
    pub fn entries(
        &self,
        solver: &Solver,
        matchup: &Matchup,
        hits: &mut Hits,
    ) -> Result<Option<Arc<[Entry]>>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let player = (matchup.player.hp, matchup.player.armor);
        let mut lists = lock();
        if lists.player != player {
            *lists = Lists { player, ..Lists::default() };
        }
        let (found, room) =
            (lists.by_boss_damage.get(&matchup.boss_damage).cloned(), CAPACITY.saturating_sub(lists.entries));
        drop(lists);
        if found.is_some() || room == 0 {
            return Ok(found);
        }

        hits.update_taken(&solver.game.rules, &solver.gear, matchup)?;
        let entries = merge(solver, matchup, hits, room);
        let mut lists = lock();
        if lists.player == player {
            lists.entries += entries.as_ref().map_or(CAPACITY, |entries| entries.len());
            lists.by_boss_damage.extend(entries.clone().map(|entries| (matchup.boss_damage, entries)));
        }
        Ok(entries)
    }
}

fn merge(solver: &Solver, matchup: &Matchup, hits: &Hits, room: usize) -> Option<Arc<[Entry]>> {
    let gear = &solver.gear;
    let bands = solver.bands(matchup, hits).sorted_by_key(|(strikes, _)| *strikes);
    let mut entries: Vec<Entry> = Vec::new();
    let mut latest = vec![usize::MAX; gear.damages.len()];
    for (strikes, classes) in bands {
        for (class, &damage_index) in gear.classes[classes.clone()].iter().zip(&gear.damage_indices[classes])
        {
            let latest = &mut latest[damage_index as usize];
            match entries.get_mut(*latest) {
                Some(entry) if entry.strikes == strikes => entry.tally.merge(&class.weight),
                _ => {
                    *latest = entries.len();
                    entries.push(Entry { strikes, damage_index, tally: class.weight });
                }
            }
        }
        if entries.len() > room {
            return None;
        }
    }
    Some(entries.into())
}
