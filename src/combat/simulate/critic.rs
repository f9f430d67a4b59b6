//! A guess at how a fight will end, from its fields at the start of a round: a network with one hidden layer.
//!
//! It lets a move be judged after one round, with far less noise than at the fight's end. It only suggests changes, so a
//! bad guess costs time and never an answer. It uses no function that differs between machines.

use fastrand::Rng;
use itertools::izip;

const UNITS: usize = 32;
/// States between two changes of the weights.
const BATCH: usize = 32;
/// How much of a state's target is the next state's target, and not the guess for that state.
const TRACE: f32 = 0.7;
/// What one input takes in a guess, in terms added up. Learning takes about three guesses.
const TERMS_PER_INPUT: u64 = 14;

type Layer = [f32; UNITS];

/// A row of weights, with Adam's running means of its slope and of that squared.
#[derive(Clone, Default)]
struct Weights {
    values: Layer,
    slope: Layer,
    mean: Layer,
    square: Layer,
}

pub struct Critic {
    /// By field: where it starts, and one over how far it strays.
    scales: Vec<(i64, f32)>,
    /// For each field, a row for its amount and one for whether it is 0. The bias and the output follow.
    rows: Vec<Weights>,
    seen: usize,
}

impl Critic {
    /// `states` show how far each field strays from the start.
    pub fn new<'s>(start: &[i64], states: impl Iterator<Item = &'s [i64]> + Clone) -> Self {
        let scale = |(field, &first): (usize, &i64)| {
            let furthest = states.clone().map(|fields| fields[field].abs_diff(first)).max().unwrap_or(0);
            (first, 2.0 / furthest.max(2) as f32)
        };
        let (mut random, count) = (Rng::with_seed(0), 2 * start.len() + 2);
        let row = |place: usize| {
            let spread = match count - place {
                1 => 0.2,
                2 => 2.0,
                _ => 0.8,
            };
            Weights { values: std::array::from_fn(|_| spread * (random.f32() - 0.5)), ..Weights::default() }
        };
        Self {
            scales: start.iter().enumerate().map(scale).collect(),
            rows: (0..count).map(row).collect(),
            seen: 0,
        }
    }

    /// Each row whose input is not 0. Most counters are as they started, so most are.
    #[inline(always)]
    fn inputs(&self, fields: &[i64], inputs: &mut Vec<(usize, f32)>) {
        inputs.clear();
        for (field, (&value, &(first, scale))) in fields.iter().zip(&self.scales).enumerate() {
            if value != first {
                inputs.push((2 * field, ((value - first) as f32 * scale).clamp(-4.0, 4.0)));
                if value == 0 || first == 0 {
                    inputs.push((2 * field + 1, 1.0));
                }
            }
        }
        inputs.push((self.rows.len() - 2, 1.0));
    }

    /// The guess, each unit's output, and the slope of that.
    #[inline(always)]
    fn forward(&self, inputs: &[(usize, f32)]) -> (f32, Layer, Layer) {
        let (mut units, mut slopes, mut lanes) = ([0.0; UNITS], [0.0; UNITS], [0.0; 8]);
        for &(row, input) in inputs {
            let weights = &self.rows[row].values;
            for unit in 0..UNITS {
                units[unit] += input * weights[unit];
            }
        }
        let output = &self.rows[self.rows.len() - 1].values;
        for unit in 0..UNITS {
            // A rectifier with its corner rounded.
            let root = (units[unit] * units[unit] + 0.25).sqrt();
            units[unit] = 0.5 * (units[unit] + root);
            slopes[unit] = units[unit] / root;
            lanes[unit % 8] += units[unit] * output[unit];
        }
        (logistic(lanes.iter().sum()), units, slopes)
    }

    /// From 0 to 1. `inputs` is scratch space.
    pub fn guess(&self, fields: &[i64], inputs: &mut Vec<(usize, f32)>, work: &mut u64) -> f32 {
        self.inputs(fields, inputs);
        *work += self.work_of(inputs);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || self.forward(inputs).0,
        )
    }

    fn work_of(&self, inputs: &[(usize, f32)]) -> u64 {
        TERMS_PER_INPUT * (inputs.len() + 8 + self.scales.len() / 4) as u64
    }

    /// From the fields at each round of the rest of one fight, and its score. Returns the work.
    pub fn learn(&mut self, rounds: &[i64], score: f32, rate: f32) -> u64 {
        let (mut target, mut inputs, mut work, last) = (score, Vec::new(), 0, self.rows.len() - 1);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for fields in rounds.rchunks(self.scales.len()) {
                    self.inputs(fields, &mut inputs);
                    let (guess, units, mut slopes) = self.forward(&inputs);
                    let (error, output) = (guess - target, &mut self.rows[last]);
                    for unit in 0..UNITS {
                        output.slope[unit] += error * units[unit];
                        slopes[unit] *= error * output.values[unit];
                    }
                    for &(row, input) in &inputs {
                        let slope = &mut self.rows[row].slope;
                        for unit in 0..UNITS {
                            slope[unit] += input * slopes[unit];
                        }
                    }
                    (target, self.seen) = (guess + TRACE * (target - guess), self.seen + 1);
                    work += 3 * self.work_of(&inputs);
                    if self.seen.is_multiple_of(BATCH) {
                        self.descend(rate);
                    }
                }
            },
        );
        work
    }

    /// Rows that no state of the batch has touched stay as they are.
    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        for Weights { values, slope, mean, square } in self.rows.iter_mut().filter(|row| row.slope[0] != 0.0)
        {
            for (value, slope, mean, square) in izip!(values, slope, mean, square) {
                *mean += 0.1 * (*slope - *mean);
                *square += 0.01 * (*slope * *slope + 1e-20 - *square);
                *value -= rate * *mean / square.sqrt();
                *slope = 0.0;
            }
        }
    }
}

#[inline(always)]
fn logistic(odds: f32) -> f32 {
    let against = (0..8).fold(1.0 - odds.clamp(-12.0, 12.0) / 256.0, |power, _| power * power);
    1.0 / (1.0 + against)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fair walk between 0 and 10 ends at the top with a chance of a tenth for each step up.
    #[test]
    fn it_learns_the_odds_of_a_random_walk() {
        let (mut random, mut critic) = (Rng::with_seed(1), Critic::new(&[5], [&[0][..]].into_iter()));
        for walk in 0..6_000 {
            let (mut place, mut places) = (random.i64(1..10), Vec::new());
            while (1..10).contains(&place) {
                places.push(place);
                place += 2 * random.i64(0..2) - 1;
            }
            critic.learn(&places, place as f32 / 10.0, 0.02 * (1.0 - walk as f32 / 6_000.0));
        }
        for place in 1..10 {
            let guess = critic.guess(&[place], &mut Vec::new(), &mut 0);
            assert!((guess - place as f32 / 10.0).abs() < 0.04, "{place}: {guess}");
        }
    }
}
