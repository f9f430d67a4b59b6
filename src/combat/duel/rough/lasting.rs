//! How long the target of a sketch lasts.
//!
//! A shape's curve gives the odds of standing after each number of hits that land. The number that land in `n` turns is
//! binomial, so the odds of standing after `n` turns are a short dot product.

use super::sketch::{Rounding, Sketch};
use crate::combat::duel::odds::{Curves, dot};
use pulp::Arch;
use rustc_hash::FxHashMap;

/// A target is taken to have fallen once it stands with odds below this. Chances are shown to 1e-6.
const OVER: f64 = 1e-8;
/// Turns that are worked out at most. What a longer fight leaves open loosens its bound.
pub const MOST_TURNS: usize = if cfg!(test) { 12 } else { 8_192 };
/// The odds of a number of hits below which it is dropped.
const NEGLIGIBLE: f64 = 1e-14;

/// A sketch whose shape has a number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Striking {
    shape: u32,
    landing: f64,
    unit: f64,
    rounding: Rounding,
    /// Of a turn's damage, misses and all.
    pub mean: f64,
}

pub struct Lasting {
    /// The shape's curve for this hp; `None` if nothing lands.
    curve: Option<usize>,
    landing: f64,
    /// The odds of each number of hits so far, from the fewest that is likely.
    hits: Vec<f64>,
    fewest_hits: usize,
    /// The odds of standing after each number of turns, from none, and of falling in each turn, from the first.
    pub stands: Vec<f64>,
    pub falls: Vec<f64>,
    /// Whether no more turns will be worked out.
    pub is_complete: bool,
}

impl Lasting {
    /// Whether it falls within the turns worked out.
    pub fn is_over(&self) -> bool {
        self.stands[self.stands.len() - 1] < OVER
    }

    fn take_turn(&mut self) {
        self.hits.push(0.0);
        let mut fewer = 0.0;
        for odds in &mut self.hits {
            (*odds, fewer) = (*odds * (1.0 - self.landing) + fewer * self.landing, *odds);
        }
        self.hits.pop_if(|odds| *odds < NEGLIGIBLE);
        if self.hits[0] < NEGLIGIBLE {
            self.hits.remove(0);
            self.fewest_hits += 1;
        }
    }
}

pub struct Lastings {
    hp_bits: u32,
    curves: Curves,
    shapes: FxHashMap<Vec<(i64, u64)>, u32>,
    pub all: Vec<Lasting>,
    /// By shape, the bits of the odds of landing, and hp in units.
    numbers: FxHashMap<(u32, u64, i64), u32>,
    bytes: usize,
}

impl Lastings {
    pub fn new(hp_bits: u32) -> Self {
        let (shapes, all, numbers, bytes) = Default::default();
        Self { hp_bits, curves: Curves::new(true), shapes, all, numbers, bytes }
    }

    pub fn arch(&self) -> Arch {
        self.curves.arch
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.curves.bytes()
    }

    pub fn striking(&mut self, sketch: &Sketch, rounding: Rounding) -> Striking {
        if sketch.shape.is_empty() || sketch.landing == 0.0 {
            return Striking { shape: 0, landing: 0.0, unit: f64::MAX, rounding, mean: 0.0 };
        }
        let key = sketch.shape.iter().map(|&(units, odds)| (units, odds.to_bits())).collect();
        let shape = *self.shapes.entry(key).or_insert_with(|| {
            self.bytes += 32 * sketch.shape.len() + 100;
            self.curves.blows.push(sketch.blow());
            self.curves.blows.len() as u32 - 1
        });
        Striking { shape, landing: sketch.landing, unit: sketch.unit, rounding, mean: sketch.mean() }
    }

    /// The number of the lasting of a target with `hp`, above zero.
    #[inline]
    pub fn find(&mut self, Striking { shape, landing, unit, rounding, .. }: Striking, hp: i64) -> usize {
        let exactly = hp as f64 / unit;
        let units = (exactly as i64 + i64::from((exactly as i64 as f64) < exactly)).max(1);
        let mask = (1 << (units >> (self.hp_bits - 1)).max(1).ilog2()) - 1;
        let units = if rounding == Rounding::Up { units & !mask } else { (units + mask) & !mask };
        *self.numbers.entry((shape, landing.to_bits(), units)).or_insert_with(|| {
            let starting = |first: &[f64]| {
                let mut odds = Vec::with_capacity(48);
                odds.extend_from_slice(first);
                odds
            };
            self.bytes += size_of::<Lasting>() + 3 * 48 * 8;
            self.all.push(Lasting {
                curve: (landing > 0.0).then(|| self.curves.find(shape as usize, units)),
                landing,
                hits: starting(&[1.0]),
                fewest_hits: 0,
                stands: starting(&[1.0]),
                falls: starting(&[]),
                is_complete: false,
            });
            self.all.len() as u32 - 1
        }) as usize
    }

    /// Works a lasting out for `turns`, or until it is complete.
    pub fn extend(&mut self, lasting: usize, turns: usize) {
        let lasting = &mut self.all[lasting];
        while !lasting.is_complete && lasting.falls.len() < turns {
            let mut stands = 1.0;
            if let Some(curve) = lasting.curve {
                lasting.take_turn();
                // A fight past a limit is only left open.
                if self.curves.extend(curve, lasting.fewest_hits + lasting.hits.len() - 1).is_err() {
                    lasting.is_complete = true;
                    return;
                }
                let after_hits = self.curves.all[curve].stands.get(lasting.fewest_hits..).unwrap_or(&[]);
                stands = dot(self.curves.arch, &lasting.hits, after_hits);
            }
            lasting.falls.push(lasting.stands[lasting.falls.len()] - stands);
            lasting.stands.push(stands);
            lasting.is_complete = stands < OVER || lasting.falls.len() == MOST_TURNS;
            self.bytes += if lasting.falls.len() > 48 { 24 } else { 0 };
        }
    }
}
