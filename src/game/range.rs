//! Sorted sets of whole numbers, kept as strides so that a billion values cost nothing.

use crate::error::{Result, bail};
use crate::limits;
use crate::words::grouped;
use itertools::Itertools;

/// `count` values, `step` apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stride {
    pub first: i64,
    pub step: i64,
    pub count: u64,
}

impl Stride {
    pub fn single(value: i64) -> Self {
        Self { first: value, step: 1, count: 1 }
    }

    pub fn last(self) -> i64 {
        self.value(self.count - 1)
    }

    pub fn value(self, index: u64) -> i64 {
        self.first + self.step * index as i64
    }

    pub fn values(self) -> impl Iterator<Item = i64> + Clone {
        (0..self.count).map(move |index| self.value(index))
    }

    fn count_up_to(self, top: i64) -> u64 {
        if top < self.first { 0 } else { self.count.min(((top - self.first) / self.step) as u64 + 1) }
    }

    fn slice(self, start: u64, end: u64) -> Self {
        Self { first: self.value(start), step: self.step, count: end - start }
    }
}

/// The values of one axis of a sweep: never empty, ascending, without repeats.
#[derive(Debug, Clone, PartialEq)]
pub struct Range {
    /// Strides that do not overlap, each with the index of its first value.
    strides: Vec<(u64, Stride)>,
}

impl Range {
    pub fn span(first: i64, last: i64) -> Self {
        Stride { first, step: 1, count: (last - first) as u64 + 1 }.into()
    }

    pub fn single(value: i64) -> Self {
        Self::span(value, value)
    }

    /// Every value of at least one of `parts`, which must not be empty.
    pub fn union(mut parts: Vec<Stride>) -> Result<Self> {
        parts.sort();
        let edges = parts.iter().flat_map(|part| [part.first, part.last() + 1]).sorted().dedup();
        let mut waiting = parts.iter().copied().peekable();
        let (mut range, mut open, mut listed) = (Self { strides: Vec::new() }, Vec::new(), 0);
        // Between two neighbouring edges, the same parts are open throughout.
        for (from, until) in edges.tuple_windows() {
            open.extend(waiting.peeking_take_while(|part| part.first == from));
            open.retain(|part: &Stride| part.last() >= from);
            let pieces =
                open.iter().map(|part| part.slice(part.count_up_to(from - 1), part.count_up_to(until - 1)));
            let pieces = pieces.filter(|piece| piece.count > 0);
            let Some(fullest) = pieces.clone().max_by_key(|piece| piece.count) else { continue };
            let within_fullest = |piece: Stride| {
                (piece.first - fullest.first) % fullest.step == 0
                    && (piece.count == 1 || piece.step % fullest.step == 0)
            };
            if pieces.clone().all(within_fullest) {
                range.push(fullest);
                continue;
            }
            listed += pieces.clone().map(|piece| u128::from(piece.count)).sum::<u128>();
            if listed > limits::RANGE_OVERLAP as u128 {
                bail!(
                    Limit: "ranges with different steps overlap in more than the limit of {} values; sweep them one at a time",
                    grouped(limits::RANGE_OVERLAP)
                );
            }
            pieces.map(Stride::values).kmerge().dedup().for_each(|value| range.push(Stride::single(value)));
        }
        Ok(range)
    }

    fn push(&mut self, next: Stride) {
        match self.strides.last_mut() {
            Some((_, last))
                if next.first == last.last() + last.step && (next.count == 1 || next.step == last.step) =>
            {
                last.count += next.count;
            }
            _ => self.strides.push((self.len(), next)),
        }
    }

    /// At most `most` evenly spread values of this range, from its first.
    pub fn thinned(&self, most: u64) -> Self {
        let step = self.len().div_ceil(most);
        if step == 1 {
            return self.clone();
        }
        if let [(_, only)] = self.strides[..] {
            let count = only.count.div_ceil(step);
            return Stride {
                first: only.first,
                step: if count > 1 { only.step * step as i64 } else { 1 },
                count,
            }
            .into();
        }
        let mut range = Self { strides: Vec::new() };
        (0..self.len())
            .step_by(step as usize)
            .for_each(|index| range.push(Stride::single(self.value(index))));
        range
    }

    pub fn len(&self) -> u64 {
        self.strides.last().map_or(0, |(start, stride)| start + stride.count)
    }

    pub fn first(&self) -> i64 {
        self.value(0)
    }

    pub fn last(&self) -> i64 {
        self.value(self.len() - 1)
    }

    pub fn value(&self, index: u64) -> i64 {
        let (start, stride) = self.strides[self.stride_holding(index)];
        stride.value(index - start)
    }

    #[cfg(test)]
    pub fn values(&self) -> impl Iterator<Item = i64> + Clone {
        self.strides.iter().flat_map(|(_, stride)| stride.values())
    }

    /// How many values are `top` or less.
    pub fn count_up_to(&self, top: i64) -> u64 {
        match self.strides[..self.strides.partition_point(|(_, stride)| stride.first <= top)].last() {
            Some((start, stride)) => start + stride.count_up_to(top),
            None => 0,
        }
    }

    /// The values at `indices`, which must not be empty.
    pub fn strides(&self, indices: std::ops::Range<u64>) -> impl Iterator<Item = Stride> {
        self.strides[self.stride_holding(indices.start)..]
            .iter()
            .take_while(move |(start, _)| *start < indices.end)
            .map(move |(start, stride)| {
                stride.slice(indices.start.saturating_sub(*start), stride.count.min(indices.end - start))
            })
    }

    /// Every value times `factor`, which must be positive.
    pub fn scaled(&self, factor: i64) -> Self {
        let scaled = |&(start, Stride { first, step, count }): &(u64, Stride)| {
            (
                start,
                Stride { first: first * factor, step: if count > 1 { step * factor } else { factor }, count },
            )
        };
        Self { strides: self.strides.iter().map(scaled).collect() }
    }

    /// The range as one stride, if its values are evenly spaced.
    pub fn as_stride(&self) -> Option<Stride> {
        if let [(_, only)] = self.strides[..] { Some(only) } else { None }
    }

    /// Like `1 to 150`, or `10 to 200 in steps of 10`.
    pub fn in_words(&self) -> String {
        self.in_words_as(grouped)
    }

    pub fn in_words_as(&self, shown: impl Fn(i64) -> String) -> String {
        let span = format!("{} to {}", shown(self.first()), shown(self.last()));
        match self.strides[..] {
            [(_, Stride { first, count: 1, .. })] => shown(first),
            [(_, Stride { step, .. })] if shown(step) == "1" => span,
            [(_, Stride { step, .. })] => format!("{span} in steps of {}", shown(step)),
            _ => format!("{span} ({} values)", grouped(self.len())),
        }
    }

    fn stride_holding(&self, index: u64) -> usize {
        self.strides.partition_point(|(start, _)| *start <= index) - 1
    }
}

impl From<Stride> for Range {
    fn from(stride: Stride) -> Self {
        Self { strides: vec![(0, stride)] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_union_is_the_sorted_set_of_its_values() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let parts = (0..random.usize(1..5))
                .map(|_| Stride {
                    first: random.i64(-9..30),
                    step: random.i64(1..7),
                    count: random.u64(1..9),
                })
                .collect_vec();
            let expected = parts.iter().flat_map(|part| part.values()).sorted().dedup().collect_vec();
            let range = Range::union(parts.clone()).unwrap();
            assert_eq!((0..range.len()).map(|index| range.value(index)).collect_vec(), expected, "{parts:?}");
            let top = random.i64(-12..80);
            assert_eq!(range.count_up_to(top), expected.iter().filter(|&&value| value <= top).count() as u64);
            let start = random.usize(..expected.len());
            let end = random.usize(start + 1..=expected.len());
            assert_eq!(
                range.strides(start as u64..end as u64).flat_map(Stride::values).collect_vec(),
                expected[start..end]
            );
            assert_eq!(
                range.thinned(3).values().collect_vec(),
                expected.iter().copied().step_by(expected.len().div_ceil(3)).collect_vec()
            );
        }
    }
}
