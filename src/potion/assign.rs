//! Choosing colours for attacks whose sizes are known.
//!
//! The `n` attacks of size `k` take their `n * k` potions from the top of the piles, at most `n` from
//! each. That leaves the piles as level as they can be, so whatever sizes fitted before still fit.
//! The potions are then dealt in `k` rows of `n`, and each column is an attack:
//!
//! ```text
//! red     red
//! blue    blue        2 2 2 1 1 as two attacks of four
//! green   green
//! yellow  gray
//! ```
//!
//! No colour is longer than a row, so none meets itself in a column.

/// Fills `order` with the colours from the most plentiful, equal ones in colour order.
pub fn plenty_order(counts: &[u32], order: &mut Vec<usize>) {
    order.clear();
    order.extend(0..counts.len());
    order.sort_by_key(|&color| std::cmp::Reverse(counts[color]));
}

/// The colours, in order, at the places of a shape that are set in `places`.
pub fn attack_colors(places: u64, order: &[usize]) -> impl Iterator<Item = usize> + use<> {
    set_bits(set_bits(places).map(|place| 1 << order[place]).sum())
}

/// The numbers of the bits that are set, from the lowest.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(lowest)
    })
}

/// Buffers that are reused from plan to plan.
#[derive(Default)]
pub struct Assigner {
    piles: Vec<u64>,
    taken: Vec<u64>,
    /// The columns where a row changes colour, and the places that leave and enter there.
    changes: Vec<(u64, u64)>,
}

impl Assigner {
    /// Calls `emit(times, places)` for each run of equal attacks, largest first. `sizes` must fit `shape`.
    pub fn assign(&mut self, shape: &[u32], sizes: &[impl Copy + Into<u64>], mut emit: impl FnMut(u32, u64)) {
        self.piles.clear();
        self.piles.extend(shape.iter().map(|&count| u64::from(count)));
        let sizes = sizes.iter().map(|&attacks| attacks.into());
        for (index, attacks) in sizes.enumerate().rev().filter(|(_, attacks)| *attacks > 0) {
            self.take(attacks, attacks * (index as u64 + 1));
            // A run has a potion of one colour for each attack, so its length fits a count.
            self.deal(attacks, &mut |times, places| emit(times as u32, places));
        }
    }

    fn take(&mut self, most_each: u64, potions: u64) {
        let above = |pile: u64, level: u64| pile.saturating_sub(level).min(most_each);
        let total_above = |level| self.piles.iter().map(|&pile| above(pile, level)).sum::<u64>();
        // The lowest level that does not take too many.
        let mut level = 0;
        if total_above(0) > potions {
            let mut too_low = 0;
            level = self.piles.iter().copied().fold(0, u64::max);
            while level > too_low + 1 {
                let middle = too_low.midpoint(level);
                if total_above(middle) > potions { too_low = middle } else { level = middle }
            }
        }
        let mut short = potions - total_above(level);
        self.taken.clear();
        for pile in &mut self.piles {
            let extra = short.min(above(*pile + 1, level) - above(*pile, level));
            let taken = above(*pile, level) + extra;
            short -= extra;
            *pile -= taken;
            self.taken.push(taken);
        }
    }

    fn deal(&mut self, attacks: u64, emit: &mut impl FnMut(u64, u64)) {
        let (mut places, mut column, mut previous) = (0, 0, 0);
        self.changes.clear();
        for (place, &taken) in self.taken.iter().enumerate().filter(|(_, taken)| **taken > 0) {
            let bit = 1 << place;
            if column == 0 || column + taken > attacks {
                places |= bit;
            }
            if column > 0 {
                self.changes.push((column, previous | bit));
            }
            column += taken;
            column -= if column >= attacks { attacks } else { 0 };
            previous = bit;
        }
        self.changes.sort_unstable();
        let mut dealt = 0;
        for &(column, change) in &self.changes {
            if column > dealt {
                emit(column - dealt, places);
            }
            (dealt, places) = (column, places ^ change);
        }
        emit(attacks - dealt, places);
    }
}
