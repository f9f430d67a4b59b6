//! Sorted lists of classes, and the ways to make one from others.

use super::Weight;
use crate::error::{Error, Result, bail, error};
use crate::game::Stats;
use crate::limits;
use crate::words::grouped;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Pairs that one task combines. Fewer keep its table in cache; more spread the cost of finding them.
const WINDOW_PAIRS: usize = if cfg!(test) { 16 } else { 1 << 17 };
/// Windows combined between checks of the limit. More balance the threads; fewer overshoot it less.
const WINDOWS_AT_ONCE: usize = 16;
const SAMPLES_PER_WINDOW: usize = 8;

/// Armor, hp, damage and the items taken from an open slot, as signed 32-bit digits of one number.
/// Adding keys adds the digits, so adding one key to a sorted list leaves it sorted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(i128);

impl Key {
    pub fn new(bonus: Stats, taken: usize) -> Self {
        Self(
            [bonus.armor, bonus.hp, bonus.damage, taken as i64]
                .into_iter()
                .fold(0, |key, digit| (key << 32) + i128::from(digit)),
        )
    }

    pub fn taken(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn bonus(self) -> Stats {
        let mut rest = self.0;
        let [_, damage, hp, armor] = [(); 4].map(|()| {
            let digit = rest as i32;
            rest = (rest - i128::from(digit)) >> 32;
            i64::from(digit)
        });
        Stats { hp, damage, armor }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Class<W> {
    pub key: Key,
    pub weight: W,
}

impl<W: Weight> Class<W> {
    fn key_with(&self, other: &Self) -> Key {
        Key(self.key.0 + other.key.0)
    }

    fn join(&self, back: &Self) -> Self {
        Self { key: self.key_with(back), weight: self.weight.join(&back.weight) }
    }
}

const REMEDY: &str = "remove items or slots, lower a slot's max, or round the stats to fewer distinct values";

pub fn too_large_for_memory() -> Error {
    error!("the shop has too many classes of loadouts to hold in memory; {REMEDY}")
}

pub fn too_many_classes() -> Error {
    error!(
        "the shop's loadouts fall into more than the limit of {} classes (distinct stat totals); {REMEDY}",
        grouped(limits::CLASSES)
    )
}

/// Makes room for `more` classes, growing no further than the limit.
pub(super) fn reserve<W>(classes: &mut Vec<Class<W>>, more: usize) -> Result<()> {
    let needed = classes.len() + more;
    if needed > limits::CLASSES {
        return Err(too_many_classes());
    }
    if needed > classes.capacity() {
        let capacity = needed.max(2 * classes.capacity()).min(limits::CLASSES);
        classes.try_reserve_exact(capacity - classes.len()).map_err(|_| too_large_for_memory())?;
    }
    Ok(())
}

/// Merges neighbours with equal keys.
pub fn coalesce<W: Weight>(classes: &mut Vec<Class<W>>) {
    classes.dedup_by(|next, kept| {
        let is_same = next.key == kept.key;
        if is_same {
            kept.weight.merge(&next.weight);
        }
        is_same
    });
}

/// Fills `out` with every class as it is and with `item` added, keeping those whose number taken is `wanted`.
pub fn with_or_without<W: Weight>(
    item: &Class<W>,
    classes: &[Class<W>],
    wanted: impl Fn(usize) -> bool,
    out: &mut Vec<Class<W>>,
) -> Result<()> {
    let without = classes.iter().filter(|class| wanted(class.key.taken())).copied();
    let with =
        classes.iter().filter(|class| wanted(item.key_with(class).taken())).map(|class| item.join(class));
    out.clear();
    for class in without.merge_by(with, |a, b| a.key <= b.key) {
        match out.last_mut() {
            Some(last) if last.key == class.key => last.weight.merge(&class.weight),
            _ => {
                reserve(out, 1)?;
                out.push(class);
            }
        }
    }
    Ok(())
}

/// Every class of `front` joined to every class of `back`.
///
/// The result's keys are cut into windows, which are independent and come out in order.
pub fn combine<W: Weight>(front: &[Class<W>], back: &[Class<W>]) -> Result<Vec<Class<W>>> {
    let pairs = front.len() as u64 * back.len() as u64;
    if pairs > limits::FOLD_PAIRS {
        bail!(
            "one slot needs {} pairs of classes combined, past the limit of {}; {REMEDY}",
            grouped(pairs),
            grouped(limits::FOLD_PAIRS)
        );
    }
    let windows = pairs.div_ceil(WINDOW_PAIRS.max(8 * front.len().min(back.len())) as u64) as usize;
    let samples = (0..(windows * SAMPLES_PER_WINDOW) as u64).map(|sample| {
        // Multiples of the golden ratio spread evenly and never fall in step with the lists.
        let pair =
            ((u128::from(sample.wrapping_mul(0x9E37_79B9_7F4A_7C15)) * u128::from(pairs)) >> 64) as u64;
        front[(pair / back.len() as u64) as usize].key_with(&back[(pair % back.len() as u64) as usize])
    });
    let cuts = samples.sorted_unstable().step_by(SAMPLES_PER_WINDOW).skip(1);
    let edges = [Key(i128::MIN)].into_iter().chain(cuts).chain([Key(i128::MAX)]);

    let mut classes = Vec::new();
    for batch in edges.tuple_windows().collect_vec().chunks(WINDOWS_AT_ONCE) {
        let combine_window = |&(from, until)| {
            if front.len() <= back.len() {
                window(front, back, from..until, Class::join)
            } else {
                window(back, front, from..until, |back, front| front.join(back))
            }
        };
        for found in batch.par_iter().map(combine_window).collect::<Vec<_>>() {
            reserve(&mut classes, found.len())?;
            classes.extend(found);
        }
    }
    classes.shrink_to_fit();
    Ok(classes)
}

fn window<W: Weight>(
    short: &[Class<W>],
    long: &[Class<W>],
    keys: std::ops::Range<Key>,
    join: impl Fn(&Class<W>, &Class<W>) -> Class<W>,
) -> Vec<Class<W>> {
    let mut found: Vec<Class<W>> = Vec::new();
    let mut index_of = FxHashMap::default();
    for one in short {
        let [start, end] =
            [keys.start, keys.end].map(|edge| long.partition_point(|other| one.key_with(other) < edge));
        let mut index = 0;
        for other in &long[start..end] {
            let class = join(one, other);
            // Neighbours were often first found together, and then need no hashing.
            if found.get(index).is_none_or(|next| next.key != class.key) {
                index = *index_of.entry(class.key).or_insert(found.len());
            }
            match found.get_mut(index) {
                Some(known) => known.weight.merge(&class.weight),
                None => found.push(class),
            }
            index += 1;
        }
    }
    // The stable sort makes use of the sorted runs.
    found.sort_by_key(|class| class.key);
    found
}
