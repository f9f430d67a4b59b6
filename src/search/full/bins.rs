//! Merging tallies by a whole number, in order.

use super::Tally;

/// A dense array while the numbers are few beside the tallies, and a list to sort otherwise.
#[derive(Default)]
pub struct Bins {
    dense: Vec<Tally>,
    sorted: Vec<(u64, Tally)>,
    last: u64,
}

impl Bins {
    /// Prepares for about `tallies` tallies in the bins `0..=last`.
    pub fn reset(&mut self, last: u64, tallies: usize) {
        self.last = last;
        self.dense.clear();
        self.sorted.clear();
        if last <= 2 * tallies as u64 {
            self.dense.resize(last as usize + 1, Tally::NONE);
        } else {
            // Most tallies tend to land in the end bins, which need no sorting.
            self.sorted.extend([(0, Tally::NONE), (last, Tally::NONE)]);
        }
    }

    #[inline]
    pub fn add(&mut self, bin: u64, tally: &Tally) {
        match self.dense.get_mut(bin as usize) {
            Some(dense) => dense.merge(tally),
            None => self.add_to_list(bin, *tally),
        }
    }

    fn add_to_list(&mut self, bin: u64, tally: Tally) {
        if bin == 0 || bin == self.last {
            self.sorted[usize::from(bin > 0)].1.merge(&tally);
        } else {
            self.sorted.push((bin, tally));
        }
    }

    /// The bins that hold something, ascending.
    pub fn finish(&mut self) -> &[(u64, Tally)] {
        self.sorted.retain(|(_, tally)| tally.count > 0);
        self.sorted.sort_unstable_by_key(|(bin, _)| *bin);
        self.sorted.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1.merge(&next.1)).is_some());
        self.sorted.extend((0..).zip(self.dense.drain(..)).filter(|(_, tally)| tally.count > 0));
        &self.sorted
    }
}
