//! The table as whole numbers to maximise, and the greedy baseline.

use crate::error::{Result, bail};
use crate::game::{Decimal, Potions};
use crate::limits;
use crate::words::{counted, grouped};

/// A *gain* is a table value in units of its last decimal place, negated when minimising.
#[derive(Debug, Clone)]
pub struct Scores {
    /// By attack size, from 1 to the largest that the colours allow.
    pub gains: Vec<i64>,
    pub places: u32,
    /// 1, or -1 when minimising.
    pub sign: i64,
    /// No total has more units than this.
    pub highest_total: i64,
    /// What each place in a round adds to that round's best split.
    round_steps: Vec<i64>,
}

impl Scores {
    /// Fails if `most_potions` could total more than a [`Decimal`] holds.
    pub fn new(potions: &Potions, most_potions: u64) -> Result<Self> {
        let table = &potions.table[..potions.table.len().min(potions.colors.len())];
        let highest = table
            .iter()
            .zip(1..)
            .map(|(value, size)| i128::from(value.micros()) * i128::from(most_potions) / size);
        let highest = highest.max().unwrap_or(0);
        if highest > Decimal::MAX.micros().into() {
            bail!(
                Limit: "with this table, {} could total more than the limit of {}; scale the table down",
                counted(most_potions, "potion"),
                grouped(limits::AMOUNT)
            );
        }
        let places = table.iter().map(|value| value.places()).max().unwrap_or(0);
        let sign = if potions.minimize { -1 } else { 1 };
        let gains: Vec<i64> = table.iter().map(|value| sign * value.units(places)).collect();

        let mut best_split = vec![0];
        for round in 1..=potions.colors.len().min(most_potions as usize) {
            let splits =
                gains.iter().zip(best_split.iter().rev()).take(round).map(|(gain, rest)| gain + rest);
            best_split.push(splits.max().unwrap_or(0));
        }
        let round_steps = best_split.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let highest_total = Decimal::from_micros(highest as i64).units(places);
        Ok(Self { gains, places, sign, highest_total, round_steps })
    }

    pub fn total(&self, gain: i64) -> Decimal {
        Decimal::from_units(self.sign * gain, self.places)
    }

    /// The gain of going round by round. The `i`-th most plentiful colour is in place `i` of all its rounds.
    pub fn greedy(&self, shape: &[u32]) -> i64 {
        // The terms may pass `i64`, but their sum does not.
        let terms =
            shape.iter().zip(&self.round_steps).map(|(&count, &step)| step.wrapping_mul(count.into()));
        terms.fold(0, i64::wrapping_add)
    }

    /// What one more potion in `place` of a round adds to [`Self::greedy`].
    pub fn greedy_step(&self, place: usize) -> i64 {
        self.round_steps.get(place).copied().unwrap_or(0)
    }
}
