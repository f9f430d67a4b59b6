//! The odds of each total after each number of turns, by direct convolution. One table serves every hp up to its cap.

use super::blow::Blow;
use super::vector::{convolve, pad};
use pulp::Arch;

/// The odds dropped from each end of each row. Over the most turns there can be, they come to 2e-12.
const DROPPED: f64 = 1e-17;

pub struct Rows {
    blow: Blow,
    cap: i64,
    /// By turns: the least total that is kept, and where the row's sums end.
    starts: Vec<(i64, usize)>,
    /// For each row, the odds of each total or less.
    sums: Vec<f64>,
    /// The odds of each total in the last row, padded.
    last: Vec<f64>,
}

impl Rows {
    pub fn new(blow: Blow, cap: i64) -> Self {
        let mut last = Vec::new();
        pad(&[1.0], &mut last);
        Self { blow, cap, starts: vec![(0, 1)], sums: vec![1.0], last }
    }

    pub fn bytes(&self) -> usize {
        8 * (self.sums.capacity() + self.last.capacity())
            + 16 * (self.starts.capacity() + self.blow.outcomes.len())
    }

    fn row(&self, turns: usize) -> (i64, &[f64]) {
        let (least, end) = self.starts[turns];
        (least, &self.sums[turns.checked_sub(1).map_or(0, |before| self.starts[before].1)..end])
    }

    fn extend(&mut self, arch: Arch, turns: usize, next: &mut Vec<f64>) {
        while self.starts.len() <= turns {
            let (least, row) = self.row(self.starts.len() - 1);
            let least = least + self.blow.least();
            let width = (row.len() as i64 + self.blow.most() - self.blow.least()).min(self.cap - least);
            let width = if row.is_empty() { 0 } else { width.max(0) as usize };
            convolve(arch, &self.last, &self.blow.outcomes, width, next);

            let start = negligible(next.iter());
            let kept = &next[start..next.len() - negligible(next[start..].iter().rev())];
            let mut sum = 0.0;
            self.sums.extend(kept.iter().map(|odds| {
                sum += odds;
                sum
            }));
            self.starts.push((least + start as i64, self.sums.len()));
            pad(kept, &mut self.last);
        }
    }

    /// The odds that the total of `turns` blows is below `hp`.
    pub fn below(&mut self, arch: Arch, turns: usize, hp: i64, scratch: &mut Vec<f64>) -> f64 {
        self.extend(arch, turns, scratch);
        let (least, row) = self.row(turns);
        row[..(hp - least).clamp(0, row.len() as i64) as usize].last().copied().unwrap_or(0.0)
    }

    /// The mean of the hp left after `turns` blows, with none left for the fallen.
    pub fn left(&mut self, arch: Arch, turns: usize, hp: i64, scratch: &mut Vec<f64>) -> f64 {
        self.extend(arch, turns, scratch);
        let (least, row) = self.row(turns);
        let within = &row[..(hp - least).clamp(0, row.len() as i64) as usize];
        let beyond = (hp - least - row.len() as i64).max(0) as f64;
        within.iter().sum::<f64>() + beyond * row.last().unwrap_or(&0.0)
    }
}

/// How many of the first odds can be dropped.
fn negligible<'a>(odds: impl Iterator<Item = &'a f64>) -> usize {
    let mut dropped = 0.0;
    odds.take_while(|&&odds| {
        dropped += odds;
        dropped < DROPPED
    })
    .count()
}
