//! Shapes (inventories sorted from the largest count) in ascending order, and their ranks.
//!
//! A shape's rank adds up, for each place, the shapes that agree before that place and are smaller in it.

use super::inventories::{Inventories, too_large};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::words::grouped;

pub struct Shapes {
    colors: usize,
    max: u32,
    most_potions: u32,
    /// How many values "potions allowed" takes: 1 when the total is not capped, so never matters.
    budgets: usize,
    /// By place, then count, then potions allowed: the ways to fill this place with less, and those after it.
    below: Vec<u64>,
}

pub(super) fn too_large_to_hold() -> Error {
    too_large(format!(
        " to hold: its table is past the limit of {} MiB",
        grouped(limits::LATTICE_BYTES >> 20)
    ))
}

impl Shapes {
    pub fn new(inventories: Inventories, colors: usize) -> Result<Self> {
        let max = inventories.max;
        if max > limits::SWEEP_POTIONS {
            let (max, limit) = (grouped(max), grouped(limits::SWEEP_POTIONS));
            let error = error!(Limit: "{max} potions of a colour are past the limit of {limit} for a sweep; sweep fewer");
            return Err(error.flags("lower --max"));
        }
        let most_potions = inventories.most_potions(colors) as u32;
        let budgets = if most_potions < max * colors as u32 { most_potions as usize + 1 } else { 1 };
        let cells = colors as u128 * u128::from(max + 2) * budgets as u128;
        // The ranks get a quarter of the allowance, on top of it.
        if cells * 8 > limits::LATTICE_BYTES / 4 {
            return Err(too_large_to_hold());
        }
        let mut shapes = Self { colors, max, most_potions, budgets, below: vec![0; cells as usize] };
        for place in (0..colors).rev() {
            for (count, allowed) in itertools::iproduct!(0..=max, 0..budgets as u32) {
                let with_count = match allowed.checked_sub(if budgets == 1 { 0 } else { count }) {
                    None => 0,
                    Some(_) if place + 1 == colors => 1,
                    Some(left) => shapes.below(place + 1, count + 1, left),
                };
                let cell = shapes.cell(place, count + 1, allowed);
                shapes.below[cell] = shapes.below(place, count, allowed).saturating_add(with_count);
            }
        }
        Inventories::check_rows(shapes.len())?;
        Ok(shapes)
    }

    fn cell(&self, place: usize, count: u32, allowed: u32) -> usize {
        (place * (self.max as usize + 2) + count as usize) * self.budgets
            + (allowed as usize).min(self.budgets - 1)
    }

    fn below(&self, place: usize, count: u32, allowed: u32) -> u64 {
        self.below[self.cell(place, count, allowed)]
    }

    pub fn colors(&self) -> usize {
        self.colors
    }

    pub fn max(&self) -> u32 {
        self.max
    }

    pub fn most_potions(&self) -> u32 {
        self.most_potions
    }

    /// Whether the cap on all potions together leaves any shape out.
    pub fn is_capped(&self) -> bool {
        self.budgets > 1
    }

    pub fn len(&self) -> u64 {
        self.slab_start(self.max + 1)
    }

    /// The rank of the first shape whose largest count is `largest`.
    pub fn slab_start(&self, largest: u32) -> u64 {
        self.below(0, largest, self.most_potions)
    }

    pub fn rank(&self, shape: impl IntoIterator<Item = u32>) -> u64 {
        let mut allowed = self.most_potions;
        let term = |(place, count)| {
            let smaller = self.below(place, count, allowed);
            allowed -= count;
            smaller
        };
        shape.into_iter().enumerate().map(term).sum()
    }

    /// Sets `ranks[k - 1]` to the rank of what is left of `shape` after an attack with its `k` largest
    /// counts, and returns how many such attacks there are.
    ///
    /// Among equal counts the attack takes the last ones, so that what is left stays sorted.
    pub fn ranks_after_attacks(&self, shape: &[u32], rank: u64, ranks: &mut [u64]) -> usize {
        let sizes = ranks.len().min(shape.iter().filter(|&&count| count > 0).count());
        let (mut start, mut end, mut running) = (0, 0, rank);
        for (size, rank) in ranks[..sizes].iter_mut().enumerate() {
            let count = shape[size];
            if size == end {
                start = size;
                end += 1 + shape[size + 1..].iter().take_while(|&&next| next == count).count();
            }
            let lowered = end - 1 - (size - start);
            running = if self.budgets == 1 {
                let cell = lowered * (self.max as usize + 2) + count as usize;
                running - (self.below[cell] - self.below[cell - 1])
            } else {
                let is_spent = |place| place < start || (lowered..end).contains(&place);
                self.rank(shape.iter().enumerate().map(|(place, count)| count - u32::from(is_spent(place))))
            };
            *rank = running;
        }
        sizes
    }

    /// How many more shapes follow `shape` by raising only its last count.
    pub fn run_after(&self, shape: &[u32]) -> u32 {
        let ceiling = if self.colors == 1 { self.max } else { shape[self.colors - 2] };
        (ceiling - shape[self.colors - 1]).min(self.most_potions - shape.iter().sum::<u32>())
    }

    /// Steps to the next shape; the last one wraps round to the first.
    pub fn advance(&self, shape: &mut [u32]) {
        let mut total: u32 = shape.iter().sum();
        for place in (0..self.colors).rev() {
            let ceiling = if place == 0 { self.max } else { shape[place - 1] };
            if shape[place] < ceiling && total < self.most_potions {
                shape[place] += 1;
                return;
            }
            total -= std::mem::take(&mut shape[place]);
        }
    }
}
