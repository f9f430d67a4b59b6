//! Where a fight's rolls come from: drawn at random, or gone through one combination after another.

use crate::error::Result;
use crate::formula::{Compiled, Number};
use fastrand::Rng;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;
use std::sync::Arc;

pub trait Luck {
    /// Whether outcomes are listed. Play then pauses after each step that had several.
    const LISTS: bool;

    /// What rolls are drawn with, unless they are listed.
    fn generator(&mut self) -> &mut Rng;

    /// One outcome of a formula that rolls, if they are listed.
    fn listed(&mut self, _: &Arc<Compiled>, _: SmallVec<[Number; 2]>) -> Result<Number> {
        Ok(Number::ZERO)
    }

    /// A place among several weights, which are 0 or more and add up to a positive `total`.
    fn weighted(&mut self, weights: &[f64], total: f64) -> usize;

    /// Says that a round begins, or with a fighter's number, that its part of the round does.
    fn begin(&mut self, _: Option<usize>) {}

    #[inline]
    fn has_branched(&self) -> bool {
        false
    }
}

/// One fight's luck. Each turn has a stream of its own, so that rivals that differ in one turn still meet the same dice in the next.
pub struct Draws {
    generator: Rng,
    round: u64,
}

impl Draws {
    const ROUND_STEP: u64 = 0x9E37_79B9_7F4A_7C15;
    const PART_STEP: u64 = 0xD1B5_4A32_D192_ED03;

    #[inline]
    pub fn of_fight(stream: u64, fight: u64) -> Self {
        let round = Rng::with_seed(stream.wrapping_add(fight.wrapping_mul(Self::ROUND_STEP))).u64(..);
        Self { generator: Rng::with_seed(round), round }
    }
}

impl Luck for Draws {
    const LISTS: bool = false;

    #[inline]
    fn generator(&mut self) -> &mut Rng {
        &mut self.generator
    }

    #[inline]
    fn weighted(&mut self, weights: &[f64], total: f64) -> usize {
        let drawn = (self.generator.u64(..) >> 11) as i64 as f64 * (total / (1_u64 << 53) as f64);
        let (mut sum, mut place) = (0.0, 0);
        for weight in &weights[..weights.len() - 1] {
            sum += weight;
            place += usize::from(sum <= drawn);
        }
        place
    }

    #[inline]
    fn begin(&mut self, part: Option<usize>) {
        if part.is_none() {
            self.round = self.round.wrapping_add(Self::ROUND_STEP);
        }
        self.generator.seed(
            self.round.wrapping_add(part.map_or(0, |part| part as u64 + 1).wrapping_mul(Self::PART_STEP)),
        );
    }
}

type Outcomes = Rc<[(Number, f64)]>;
/// The address of a formula, and the values that it reads.
type Reading = (usize, SmallVec<[Number; 2]>);

/// Goes through every way that one step can turn out, like an odometer: the step is run again for each.
pub struct Listing {
    /// For each roll of the step: the outcome to take, and how many there are.
    path: Vec<(usize, usize)>,
    depth: usize,
    /// Of the outcomes taken so far.
    pub odds: f64,
    known: FxHashMap<Reading, (Arc<Compiled>, Outcomes)>,
    /// Outcomes that have been weighed in exact numbers.
    pub weighed: u64,
    unused: Rng,
}

impl Default for Listing {
    fn default() -> Self {
        Self {
            path: Vec::new(),
            depth: 0,
            odds: 1.0,
            known: FxHashMap::default(),
            weighed: 0,
            unused: Rng::with_seed(0),
        }
    }
}

impl Listing {
    /// Gets ready to run the step again. False once every way has been taken, and it is then ready for another step.
    pub fn next_way(&mut self) -> bool {
        (self.depth, self.odds) = (0, 1.0);
        while let Some((taken, count)) = self.path.pop() {
            if taken + 1 < count {
                self.path.push((taken + 1, count));
                return true;
            }
        }
        false
    }

    fn take(&mut self, count: usize) -> usize {
        if count == 1 {
            return 0;
        }
        if self.depth == self.path.len() {
            self.path.push((0, count));
        }
        self.depth += 1;
        self.path[self.depth - 1].0
    }
}

impl Luck for Listing {
    const LISTS: bool = true;

    fn generator(&mut self) -> &mut Rng {
        &mut self.unused
    }

    fn listed(&mut self, compiled: &Arc<Compiled>, inputs: SmallVec<[Number; 2]>) -> Result<Number> {
        let key = (Arc::as_ptr(compiled) as usize, inputs);
        let outcomes = match self.known.get(&key) {
            Some((_, outcomes)) => outcomes.clone(),
            None => {
                let outcomes: Outcomes = compiled
                    .formula
                    .distribution(&compiled.inputs(|read| key.1[read].clone()))?
                    .outcomes()
                    .into();
                self.weighed += outcomes.len() as u64;
                self.known.insert(key, (compiled.clone(), outcomes.clone()));
                outcomes
            }
        };
        let (value, odds) = &outcomes[self.take(outcomes.len())];
        self.odds *= odds;
        Ok(value.clone())
    }

    fn weighted(&mut self, weights: &[f64], total: f64) -> usize {
        let mut possible = (0..weights.len()).filter(|&place| weights[place] > 0.0);
        let place = possible.nth(self.take(possible.clone().count())).expect("it was counted");
        self.odds *= weights[place] / total;
        place
    }

    fn has_branched(&self) -> bool {
        self.depth > 0
    }
}
