//! Remembering what formulas gave, since many loadouts share the stats that one formula reads.

use crate::error::Result;
use crate::formula::{Formula, Input};
use crate::game::{Binding, Role, Schema, Stats};
use rustc_hash::FxHashMap;

/// Entries kept at once. Past it, finding an entry costs about as much as a short formula.
const MOST_ENTRIES: usize = 1 << 18;

/// A formula's last result, which stands until its inputs change.
pub struct Latest<'a, T> {
    binding: Binding<'a>,
    result: Option<T>,
}

impl<'a, T> Latest<'a, T> {
    pub fn new(role: Role<'a>, schema: &'a Schema) -> Self {
        Self { binding: Binding::new(role, schema), result: None }
    }

    /// Returns whether anything that the formula reads has changed.
    pub fn meet(&mut self, player: &Stats, boss: &Stats) -> bool {
        let has_changed = self.binding.meet(player, boss);
        self.result.take_if(|_| has_changed);
        has_changed
    }

    #[inline]
    pub fn inputs(&mut self, totals: &[i64]) -> &[Input] {
        if self.binding.wear(totals) {
            self.result = None;
        }
        self.binding.inputs()
    }

    #[inline]
    pub fn get(&mut self, totals: &[i64], work: impl FnOnce(&Formula, &[Input]) -> Result<T>) -> Result<&T> {
        self.inputs(totals);
        match &mut self.result {
            Some(result) => Ok(result),
            empty => Ok(empty.insert(work(self.binding.role.formula, self.binding.inputs())?)),
        }
    }
}

/// Results by the digits that they depend on.
pub struct Memo<T> {
    /// Each digit, its least value and its weight in the key; `None` if the key would not fit.
    places: Option<Vec<(usize, i64, u64)>>,
    results: FxHashMap<u64, T>,
    /// Counts how often the results stopped being true.
    pub epoch: u64,
}

impl<T: Copy> Memo<T> {
    pub fn new(schema: &Schema, digits: Vec<usize>) -> Self {
        let mut weight = 1_u64;
        let place = |index: usize| {
            let (digit, own) = (&schema.digits[index], weight);
            weight = weight.checked_mul((digit.high - digit.low) as u64 + 1)?;
            Some((index, digit.low, own))
        };
        Self { places: digits.into_iter().map(place).collect(), results: FxHashMap::default(), epoch: 0 }
    }

    pub fn forget(&mut self) {
        self.results.clear();
        self.epoch += 1;
    }

    #[inline]
    fn key(&self, totals: &[i64]) -> Option<u64> {
        let places = self.places.as_ref()?;
        Some(places.iter().map(|&(digit, low, weight)| (totals[digit] - low) as u64 * weight).sum())
    }

    #[inline]
    pub fn get(&self, totals: &[i64]) -> Option<T> {
        self.results.get(&self.key(totals)?).copied()
    }

    pub fn insert(&mut self, totals: &[i64], result: T) {
        if self.results.len() >= MOST_ENTRIES {
            self.results.clear();
        }
        if let Some(key) = self.key(totals) {
            self.results.insert(key, result);
        }
    }
}
