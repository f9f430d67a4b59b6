//! The cuts that were lately of use, laid out so that all are tried at once.

use super::relaxation::Cut;
use itertools::izip;

/// More follow the true costs more closely, and take longer to try.
const CUTS: usize = if cfg!(test) { 4 } else { 256 };

pub struct Cuts {
    bases: [f64; CUTS],
    /// By digit.
    prices: Vec<[f64; CUTS]>,
    last_uses: [u64; CUTS],
    uses: u64,
}

impl Cuts {
    pub fn new(first: &Cut) -> Self {
        let prices = first.prices.iter().map(|&price| [price; CUTS]).collect();
        Self { bases: [first.base; CUTS], prices, last_uses: [0; CUTS], uses: 0 }
    }

    /// In place of the one that has gone unused the longest.
    pub fn add(&mut self, cut: &Cut) {
        let place = (0..CUTS).min_by_key(|&place| self.last_uses[place]).expect("there are cuts");
        izip!(&mut self.prices, &cut.prices).for_each(|(prices, price)| prices[place] = *price);
        self.uses += 1;
        (self.bases[place], self.last_uses[place]) = (cut.base, self.uses);
    }

    /// Makes `cut` the one that is highest for a box.
    pub fn find_highest(&mut self, [low, high]: [&[f64]; 2], cut: &mut Cut) {
        let mut costs = self.bases;
        for (prices, &low, &high) in izip!(&self.prices, low, high) {
            for (cost, &price) in costs.iter_mut().zip(prices) {
                *cost += price * if price > 0.0 { low } else { high };
            }
        }
        let (mut place, mut highest) = (0, costs[0]);
        for (other, &cost) in costs.iter().enumerate() {
            if cost > highest {
                (place, highest) = (other, cost);
            }
        }
        self.uses += 1;
        self.last_uses[place] = self.uses;
        cut.base = self.bases[place];
        izip!(&mut cut.prices, &self.prices).for_each(|(price, prices)| *price = prices[place]);
    }
}
