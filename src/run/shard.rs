//! Cutting work into contiguous parts.

use crate::error::{Error, Result, bail};
use crate::words::quoted;
use std::{ops::Range, str::FromStr};

/// Part `index` of `count`, from 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn of(self, length: u64) -> Range<u64> {
        let edge = |index| (u128::from(length) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

/// What a shard takes of one of several lists of equal length, which follow each other.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub shard: Shard,
    pub list: u64,
    pub lists: u64,
}

impl Part {
    pub fn of(self, length: u64) -> Range<u64> {
        let whole = self.shard.of(length.saturating_mul(self.lists));
        let within = |edge: u64| edge.saturating_sub(self.list * length).min(length);
        within(whole.start)..within(whole.end)
    }
}

impl From<Shard> for Part {
    fn from(shard: Shard) -> Self {
        Self { shard, list: 0, lists: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => bail!("{} is not a shard; write I/N with I from 1 to N, like 2/8", quoted(text)),
        }
    }
}

/// Cuts `range` at the multiples of `size`.
pub fn pieces(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Send {
    let mut start = range.start;
    std::iter::from_fn(move || {
        let piece = start..range.end.min((start / size + 1) * size);
        start = piece.end;
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
