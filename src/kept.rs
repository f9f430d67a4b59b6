//! Costly values that threads share.

use rustc_hash::FxHashMap;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

/// They are all dropped once their sizes add up past `MOST`.
pub struct Kept<K, V, const MOST: usize>(Mutex<(FxHashMap<K, V>, usize)>);

impl<K, V, const MOST: usize> Default for Kept<K, V, MOST> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone, const MOST: usize> Kept<K, V, MOST> {
    /// `make` gives a value and its size. It runs unlocked, so two threads may both run it.
    pub fn get_sized<E>(&self, key: K, make: impl FnOnce(&K) -> Result<(V, usize), E>) -> Result<V, E> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = kept().0.get(&key) {
            return Ok(value.clone());
        }
        let ((value, size), mut kept) = (make(&key)?, kept());
        if kept.1 + size > MOST {
            *kept = Default::default();
        }
        kept.1 += size;
        Ok(kept.0.entry(key).or_insert(value).clone())
    }

    /// For values that each count as one.
    pub fn get(&self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let Ok(value) = self.get_sized(key, |key| Ok::<_, Infallible>((make(key), 1)));
        value
    }
}
