//! The values that a sweep gives one stat.

use super::{Decimal, Range, Stat};
use crate::words::{grouped, listed};

/// Never empty, ascending, without repeats.
#[derive(Debug, Clone, PartialEq)]
pub enum Axis {
    /// In millionths.
    Numbers(Range),
    /// At least one has dice.
    Listed(Vec<Stat>),
}

impl Axis {
    pub fn of_wholes(range: &Range) -> Self {
        Self::Numbers(range.scaled(Decimal::ONE.micros()))
    }

    pub fn single(value: &Stat) -> Self {
        if value.has_dice() {
            Self::Listed(vec![value.clone()])
        } else {
            Self::Numbers(Range::single(value.number.micros()))
        }
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Numbers(range) => range.len(),
            Self::Listed(values) => values.len() as u64,
        }
    }

    pub fn value(&self, index: u64) -> Stat {
        match self {
            Self::Numbers(range) => Stat::of_micros(range.value(index)),
            Self::Listed(values) => values[index as usize].clone(),
        }
    }

    /// At most `most` evenly spread values, from the first.
    pub fn thinned(&self, most: u64) -> Self {
        match self {
            Self::Numbers(range) => Self::Numbers(range.thinned(most)),
            Self::Listed(values) => {
                Self::Listed(values.iter().step_by(self.len().div_ceil(most) as usize).cloned().collect())
            }
        }
    }

    /// Values that between them show the axis's extremes, its dice and its decimal places.
    pub fn samples(&self) -> Vec<Stat> {
        match self {
            Self::Listed(values) => values.clone(),
            Self::Numbers(range) => range
                .strides(0..range.len())
                .flat_map(|stride| [stride.first, stride.value(1.min(stride.count - 1)), stride.last()])
                .map(Stat::of_micros)
                .collect(),
        }
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Numbers(range) => range.in_words_as(|micros| grouped(Decimal::from_micros(micros))),
            Self::Listed(values) => listed(values, 6),
        }
    }
}
