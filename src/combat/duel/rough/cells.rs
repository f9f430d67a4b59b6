//! Rounding ranges of totals outwards, so that many share one *cell*, and all that is worked out for it.

use super::grain::Fineness;
use crate::formula::Trend;
use crate::game::Schema;
use rustc_hash::FxHashMap;

struct Place {
    digit: usize,
    low: i64,
    high: i64,
    /// In the key of a cell.
    weight: u64,
}

/// Values by the cell of the digits that some formulas read.
pub struct Cells<T> {
    places: Vec<Place>,
    fineness: Fineness,
    /// Otherwise a key would not fit, and nothing is kept.
    has_keys: bool,
    values: FxHashMap<[u64; 2], T>,
    /// The last cell's least totals and its most.
    ends: [Vec<i64>; 2],
}

impl Place {
    /// A digit with a direction shrinks to its better end.
    #[inline]
    fn rounded(&self, low: i64, high: i64, trend: Trend, fineness: &Fineness) -> [i64; 2] {
        let by_width = ((high - low) as u64 >> fineness.width_bits).max(1).ilog2();
        let mask = |total: i64| {
            (1 << (total.unsigned_abs() >> (fineness.total_bits - 1)).max(1).ilog2().max(by_width)) - 1
        };
        let (down, up) =
            ((low & !mask(low)).max(self.low), ((high + mask(high)) & !mask(high)).min(self.high));
        match trend {
            Trend::Flat => [self.low; 2],
            Trend::Rising => [up; 2],
            Trend::Falling => [down; 2],
            Trend::Unknown => [down, up],
        }
    }
}

impl<T: Copy> Cells<T> {
    pub fn new(schema: &Schema, digits: Vec<usize>, fineness: Fineness) -> Self {
        let (mut places, mut weight) = (Vec::new(), Some(1_u64));
        for digit in digits {
            let (low, high) = (schema.digits[digit].low, schema.digits[digit].high);
            places.push(Place { digit, low, high, weight: weight.unwrap_or(0) });
            weight = weight.and_then(|weight| weight.checked_mul((high - low) as u64 + 1));
        }
        let ends = [vec![0; schema.len()], vec![0; schema.len()]];
        Self { places, fineness, has_keys: weight.is_some(), values: FxHashMap::default(), ends }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// `work` is given the cell's two ends. `trends` say which end of each digit is wanted.
    #[inline]
    pub fn get(
        &mut self,
        [low, high]: [&[i64]; 2],
        trends: &[Trend],
        work: impl FnOnce([&[i64]; 2]) -> T,
    ) -> T {
        let mut key = [0_u64; 2];
        for place in &self.places {
            let rounded =
                place.rounded(low[place.digit], high[place.digit], trends[place.digit], &self.fineness);
            for end in 0..2 {
                self.ends[end][place.digit] = rounded[end];
                key[end] =
                    key[end].wrapping_add(((rounded[end] - place.low) as u64).wrapping_mul(place.weight));
            }
        }
        let ends = [&self.ends[0][..], &self.ends[1][..]];
        if self.has_keys { *self.values.entry(key).or_insert_with(|| work(ends)) } else { work(ends) }
    }
}
