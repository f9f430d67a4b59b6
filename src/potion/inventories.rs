//! Which inventories a sweep covers, and finding the n-th without listing those before it.

use crate::error::{Error, Result, error};
use crate::limits;
use crate::words::grouped;

/// The error for a sweep that is too large, with `why` straight after those words.
pub(super) fn too_large(why: String) -> Error {
    error!(Limit: "the sweep is too large{why}; sweep fewer potions or colours")
        .flags("lower --max, --max-total or --colors")
}

/// The inventories of a potion sweep.
#[derive(Debug, Clone, Copy)]
pub struct Inventories {
    pub(crate) max: u32,
    pub(crate) max_total: u32,
    pub(crate) sorted: bool,
}

impl Inventories {
    /// Every inventory with 0 to `max` potions of each colour.
    pub fn up_to(max: u32) -> Self {
        Self { max, max_total: u32::MAX, sorted: false }
    }

    /// Keeps those with at most `max_total` potions in all.
    #[must_use]
    pub fn max_total(self, max_total: u32) -> Self {
        Self { max: self.max.min(max_total), max_total, ..self }
    }

    /// Keeps those whose counts never rise from left to right: one for each shape.
    #[must_use]
    pub fn sorted(self) -> Self {
        Self { sorted: true, ..self }
    }

    pub(crate) fn most_potions(self, colors: usize) -> u64 {
        (u64::from(self.max) * colors as u64).min(self.max_total.into())
    }

    pub(crate) fn check_rows(rows: u64) -> Result<u64> {
        if u128::from(rows) > limits::SWEEP_ROWS {
            return Err(too_large(format!(", past the limit of {} rows", grouped(limits::SWEEP_ROWS))));
        }
        Ok(rows)
    }
}

/// Numbers the unsorted inventories in order, the last colour changing fastest.
pub struct InventoryIndex {
    max: u32,
    most_potions: u32,
    /// By colours left, then by potions allowed: the number of ways to fill them.
    ways: Vec<Vec<u64>>,
}

impl InventoryIndex {
    pub fn new(inventories: Inventories, colors: usize) -> Result<Self> {
        let (max, most_potions) = (inventories.max, inventories.most_potions(colors) as u32);
        let mut ways = vec![vec![1; most_potions as usize + 1]];
        for _ in 0..colors {
            let (fewer, mut sum) = (&ways[ways.len() - 1], 0);
            let row = (0..fewer.len()).map(|allowed| {
                sum += fewer[allowed];
                sum -= allowed.checked_sub(max as usize + 1).map_or(0, |dropped| fewer[dropped]);
                Inventories::check_rows(sum)
            });
            ways.push(row.collect::<Result<_>>()?);
        }
        Ok(Self { max, most_potions, ways })
    }

    pub fn len(&self) -> u64 {
        self.ways[self.ways.len() - 1][self.most_potions as usize]
    }

    pub fn nth(&self, mut index: u64) -> Vec<u32> {
        let mut allowed = self.most_potions as usize;
        let count_of = |ways: &Vec<u64>| {
            let mut count = 0;
            while index >= ways[allowed] {
                index -= ways[allowed];
                allowed -= 1;
                count += 1;
            }
            count
        };
        self.ways.iter().rev().skip(1).map(count_of).collect()
    }

    /// Steps to the next inventory; the last one wraps round to the first.
    pub fn advance(&self, counts: &mut [u32]) {
        let mut total: u32 = counts.iter().sum();
        for count in counts.iter_mut().rev() {
            if *count < self.max && total < self.most_potions {
                *count += 1;
                return;
            }
            total -= std::mem::take(count);
        }
    }
}
