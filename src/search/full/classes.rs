//! Sorted lists of classes, and the ways to make one from others.

use super::{Tally, key::Key};
use crate::error::{Error, Result};
use crate::limits;
use crate::run::{Progress, step};
use crate::search::refusal::too_large;
use crate::words::{grouped, quoted};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Pairs that one task combines. Fewer keep its table in cache; more spread the cost of finding them.
const WINDOW_PAIRS: usize = if cfg!(test) { 16 } else { 1 << 17 };
/// Windows combined between checks of the limit. More balance the threads; fewer overshoot it less.
const WINDOWS_AT_ONCE: usize = 16;
const SAMPLES_PER_WINDOW: usize = 8;

#[derive(Debug, Clone, Copy)]
pub struct Class<const N: usize> {
    pub key: Key<N>,
    pub tally: Tally,
}

impl<const N: usize> Class<N> {
    fn key_with(&self, other: &Self) -> Key<N> {
        self.key.plus(other.key)
    }

    #[inline]
    pub fn join(&self, back: &Self) -> Option<Tally> {
        Some(self.tally.join(&back.tally))
    }
}

pub fn too_large_for_memory() -> Error {
    too_large("the shop has too many classes of loadouts to hold in memory")
}

pub fn too_many_classes() -> Error {
    let limit = grouped(limits::CLASSES);
    too_large(format!(
        "the shop's loadouts fall into more than the limit of {limit} classes (distinct stat totals)"
    ))
}

/// For a slot that takes several items, whose classes are kept apart by the number taken until it is complete.
pub fn too_many_while_counting(slot: &str) -> Error {
    let cause = format!(
        "folding the slot {} needs more than the limit of {} classes, one for each stat total and number of its items taken",
        quoted(slot),
        grouped(limits::CLASSES)
    );
    too_large(cause)
}

/// Why a list of classes can grow no more.
#[derive(Debug, PartialEq)]
pub enum Full {
    Classes,
    Memory,
}

impl From<Full> for Error {
    fn from(full: Full) -> Self {
        match full {
            Full::Classes => too_many_classes(),
            Full::Memory => too_large_for_memory(),
        }
    }
}

/// Makes room for `more` classes, growing no further than the limit.
fn reserve<const N: usize>(classes: &mut Vec<Class<N>>, more: usize) -> Result<(), Full> {
    let needed = classes.len() + more;
    let most = limits::CLASSES * size_of::<Class<1>>() / size_of::<Class<N>>();
    if needed > limits::CLASSES {
        return Err(Full::Classes);
    }
    if needed > most {
        return Err(Full::Memory);
    }
    if needed > classes.capacity() {
        let capacity = needed.max(2 * classes.capacity()).min(most);
        classes.try_reserve_exact(capacity - classes.len()).map_err(|_| Full::Memory)?;
    }
    Ok(())
}

/// Merges neighbours with equal keys.
pub fn coalesce<const N: usize>(classes: &mut Vec<Class<N>>) {
    classes.dedup_by(|next, kept| {
        let is_same = next.key == kept.key;
        if is_same {
            kept.tally.merge(&next.tally);
        }
        is_same
    });
}

/// Fills `out` with every class as it is and with `item` added, keeping those that are `wanted` with no more items, or with one.
pub fn with_or_without<const N: usize>(
    item: &Class<N>,
    classes: &[Class<N>],
    wanted: impl Fn(Key<N>, usize) -> bool,
    out: &mut Vec<Class<N>>,
) -> Result<(), Full> {
    let without = classes.iter().filter(|class| wanted(class.key, 0)).copied();
    let with = classes
        .iter()
        .filter(|class| wanted(class.key, 1))
        .map(|class| Class { key: item.key_with(class), tally: item.tally.join(&class.tally) });
    out.clear();
    for class in without.merge_by(with, |a, b| a.key <= b.key) {
        match out.last_mut() {
            Some(last) if last.key == class.key => last.tally.merge(&class.tally),
            _ => {
                reserve(out, 1)?;
                out.push(class);
            }
        }
    }
    Ok(())
}

/// Every class of `front` joined to every class of `back`, but for the pairs that `join` turns down.
///
/// The result's keys are cut into windows, which are independent and come out in order.
pub fn combine<const N: usize>(
    front: &[Class<N>],
    back: &[Class<N>],
    join: impl Fn(&Class<N>, &Class<N>) -> Option<Tally> + Sync,
    progress: &dyn Progress,
) -> Result<Vec<Class<N>>> {
    let pairs = front.len() as u64 * back.len() as u64;
    if pairs > limits::FOLD_PAIRS {
        let (pairs, limit) = (grouped(pairs), grouped(limits::FOLD_PAIRS));
        return Err(too_large(format!(
            "one slot needs {pairs} pairs of classes combined, past the limit of {limit}"
        )));
    }
    let windows = pairs.div_ceil(WINDOW_PAIRS.max(8 * front.len().min(back.len())) as u64) as usize;
    let samples = (0..(windows * SAMPLES_PER_WINDOW) as u64).map(|sample| {
        // Multiples of the golden ratio spread evenly and never fall in step with the lists.
        let pair =
            ((u128::from(sample.wrapping_mul(0x9E37_79B9_7F4A_7C15)) * u128::from(pairs)) >> 64) as u64;
        front[(pair / back.len() as u64) as usize].key_with(&back[(pair % back.len() as u64) as usize])
    });
    let cuts = samples.sorted_unstable().step_by(SAMPLES_PER_WINDOW).skip(1);
    let edges = [Key::MIN].into_iter().chain(cuts).chain([Key::MAX]);

    let mut classes = Vec::new();
    progress.start(windows as u128 * u128::from(pairs / windows.max(1) as u64), "pairs of classes");
    for batch in edges.tuple_windows().collect_vec().chunks(WINDOWS_AT_ONCE) {
        let combine_window = |&(from, until)| {
            if front.len() <= back.len() {
                window(front, back, from..until, &join)
            } else {
                window(back, front, from..until, |back, front| join(front, back))
            }
        };
        for found in batch.par_iter().map(combine_window).collect::<Vec<_>>() {
            reserve(&mut classes, found.len())?;
            classes.extend(found);
        }
        step(progress, batch.len() as u64 * (pairs / windows.max(1) as u64))?;
    }
    classes.shrink_to_fit();
    Ok(classes)
}

fn window<const N: usize>(
    short: &[Class<N>],
    long: &[Class<N>],
    keys: std::ops::Range<Key<N>>,
    join: impl Fn(&Class<N>, &Class<N>) -> Option<Tally>,
) -> Vec<Class<N>> {
    let mut found: Vec<Class<N>> = Vec::new();
    let mut index_of = FxHashMap::default();
    for one in short {
        let [start, end] =
            [keys.start, keys.end].map(|edge| long.partition_point(|other| one.key_with(other) < edge));
        let mut index = 0;
        for other in &long[start..end] {
            let Some(tally) = join(one, other) else { continue };
            let class = Class { key: one.key_with(other), tally };
            // Neighbours were often first found together, and then need no hashing.
            if found.get(index).is_none_or(|next| next.key != class.key) {
                index = *index_of.entry(class.key).or_insert(found.len());
            }
            match found.get_mut(index) {
                Some(known) => known.tally.merge(&class.tally),
                None => found.push(class),
            }
            index += 1;
        }
    }
    // The stable sort makes use of the sorted runs.
    found.sort_by_key(|class| class.key);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Silent;

    #[test]
    fn the_fold_stops_at_its_limits() {
        let class = Class { key: Key::<1>::ZERO, tally: Tally::single(1, 0, 0) };
        let mut list = vec![class; 3];
        assert!(
            Error::from(reserve(&mut list, limits::CLASSES - 2).unwrap_err())
                .to_string()
                .contains("12,000,000 classes")
        );
        reserve(&mut list, limits::CLASSES - 3).unwrap();
        assert_eq!(list.capacity(), limits::CLASSES);
        let long = vec![class; 64_000];
        assert!(
            combine(&long, &long, Class::join, &Silent)
                .unwrap_err()
                .to_string()
                .contains("4,096,000,000 pairs")
        );
    }
}
