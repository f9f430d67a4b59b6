//! The odds of a total after many large blows, from the blow's Fourier transform.
//!
//! Adding blows multiplies their transforms, so the total of `k` has the `k`-th power. Nearly all of
//! that total lies in a window that Bernstein's inequality gives, and a transform as long as the
//! window loses nothing else. All but a few dozen of its waves die away under the power, so one
//! answer costs microseconds however wide the window is.

use super::blow::Blow;
use crate::error::{Result, bail};
use crate::limits;
use crate::words::grouped;
use realfft::{RealFftPlanner, num_complex::Complex64};
use rustc_hash::FxHashMap;
use std::f64::consts::{PI, TAU};

/// Odds of e^-33, about 5e-15, are left outside each end of a window. Waves as weak as that are dropped.
const TAIL: f64 = 33.0;
/// Past this many turns, a power would magnify the transform's rounding too much, so waves are worked out again with care.
const PLAIN_TURNS: f64 = 1_000.0;
const MOST_CAREFUL_TERMS: usize = 20_000_000;

/// The blow's transform at one frequency is `exp(decay + i * phase)`.
struct Wave {
    frequency: i64,
    decay: f64,
    phase: f64,
}

pub struct Waves {
    blow: Blow,
    cap: i64,
    /// By length of transform: the waves that matter, the strongest first.
    by_length: FxHashMap<i64, Vec<Wave>>,
    /// Waves added up so far.
    pub terms: u64,
}

/// The angle of `numerator / denominator` turns, reduced exactly before any rounding.
fn angle(numerator: i128, denominator: i64) -> f64 {
    TAU * numerator.rem_euclid(denominator.into()) as f64 / denominator as f64
}

impl Waves {
    pub fn new(blow: Blow, cap: i64) -> Self {
        Self { blow, cap, by_length: FxHashMap::default(), terms: 0 }
    }

    pub fn bytes(&self) -> usize {
        16 * self.blow.outcomes.len()
            + self.by_length.values().map(|waves| size_of_val(&waves[..])).sum::<usize>()
    }

    /// The least and the most that the total of `turns` blows is at all likely to be.
    fn window(&self, turns: usize) -> (i64, i64) {
        let Blow { mean, variance, .. } = self.blow;
        let (count, spread) = (turns as f64, (2.0 * TAIL * turns as f64 * variance).sqrt());
        let beyond = |extreme: i64| spread + 2.0 / 3.0 * TAIL * (extreme as f64 - mean).abs() + 1.0;
        let [least, most] =
            [self.blow.least(), self.blow.most()].map(|damage| damage.saturating_mul(turns as i64));
        let low = (count * mean * (1.0 - 1e-15) - beyond(self.blow.least())) as i64;
        let high = (count * mean * (1.0 + 1e-15) + beyond(self.blow.most())) as i64;
        (least.max(low), most.min(high))
    }

    fn transform(&self, length: i64) -> Vec<Wave> {
        let transform = RealFftPlanner::<f64>::new().plan_fft_forward(length as usize);
        let (mut odds, mut spectrum) = (transform.make_input_vec(), transform.make_output_vec());
        for &(damage, chance) in &self.blow.outcomes {
            odds[(damage % length) as usize] += chance;
        }
        transform.process(&mut odds, &mut spectrum).expect("the buffers are the transform's own");

        // Fewer turns than this get a shorter transform, so a wave that they would kill is never needed.
        let is_too_few = |turns: usize| self.window(turns).1 - self.window(turns).0 < length / 4;
        let mut fewest_turns = 1;
        while fewest_turns < limits::TURNS && is_too_few(2 * fewest_turns) {
            fewest_turns *= 2;
        }
        let weakest = (-2.0 * TAIL / fewest_turns as f64).exp();
        let strong = (0..).zip(spectrum).skip(1).filter(|(_, value)| value.norm_sqr() > weakest);
        let mut waves: Vec<_> = strong
            .map(|(frequency, value)| Wave {
                frequency,
                decay: value.norm_sqr().ln() / 2.0,
                phase: value.arg(),
            })
            .collect();
        waves.sort_by(|a, b| b.decay.total_cmp(&a.decay));
        if self.cap as f64 > PLAIN_TURNS * self.blow.mean {
            let lasting = waves.iter_mut().take_while(|wave| wave.decay * PLAIN_TURNS > -TAIL);
            lasting
                .take(MOST_CAREFUL_TERMS / self.blow.outcomes.len())
                .for_each(|wave| self.refine(wave, length));
        }
        waves
    }

    /// Adds up how far the transform is from 1, which keeps the digits that the transform itself rounds away.
    fn refine(&self, wave: &mut Wave, length: i64) {
        let mut gap = Complex64::default();
        for &(damage, odds) in &self.blow.outcomes {
            let turned = (i128::from(damage) * i128::from(wave.frequency) + i128::from(length / 2))
                % i128::from(length);
            let half_angle = PI * (turned as i64 - length / 2) as f64 / length as f64;
            let (sin, cos) = half_angle.sin_cos();
            gap -= 2.0 * odds * sin * Complex64::new(sin, cos);
        }
        wave.decay = (2.0 * gap.re + gap.norm_sqr()).ln_1p() / 2.0;
        wave.phase = gap.im.atan2(1.0 + gap.re);
    }

    /// The mean, over the totals in the window that are below `hp`, of a weight that depends on the total.
    /// `flat` is the sum of the weights, and `wavy` their transform from the window's start, at an angle
    /// and at that angle times their number.
    fn weighed(
        &mut self,
        turns: usize,
        hp: i64,
        flat: fn(f64) -> f64,
        wavy: fn(f64, f64, f64) -> Complex64,
    ) -> Result<f64> {
        let (low, high) = self.window(turns);
        if high - low >= limits::DAMAGE_TOTALS as i64 {
            let limit = grouped(limits::DAMAGE_TOTALS);
            bail!(Limit: "a fight with chance has more than the limit of {limit} likely totals of damage; scale hits and hp down");
        }
        let (length, count) = (((high - low + 1) as u64).next_power_of_two().max(2) as i64, hp - low);
        if !self.by_length.contains_key(&length) {
            self.by_length.insert(length, self.transform(length));
        }
        let mut sum = flat(count as f64);
        for wave in self.by_length[&length].iter().take_while(|wave| wave.decay * turns as f64 > -TAIL) {
            let at = |total: i64| angle(i128::from(total) * i128::from(wave.frequency), length);
            let power =
                Complex64::from_polar((wave.decay * turns as f64).exp(), wave.phase * turns as f64 + at(low));
            let copies = if 2 * wave.frequency == length { 1.0 } else { 2.0 };
            sum += copies * (power * wavy(at(1), at(count), count as f64)).re;
            self.terms += 1;
        }
        Ok(sum / length as f64)
    }

    /// The odds that the total of `turns` blows is below `hp`.
    pub fn below(&mut self, turns: usize, hp: i64) -> Result<f64> {
        match self.window(turns) {
            (low, _) if hp <= low => Ok(0.0),
            (_, high) if hp > high => Ok(1.0),
            _ => Ok(self
                .weighed(turns, hp, |count| count, |one, all, _| from_one(all) / from_one(one))?
                .clamp(0.0, 1.0)),
        }
    }

    /// The mean of the hp left after `turns` blows, with none left for the fallen.
    pub fn left(&mut self, turns: usize, hp: i64) -> Result<f64> {
        let falling = |one: f64, all: f64, count: f64| {
            (count - Complex64::from_polar(1.0, one) * from_one(all) / from_one(one)) / from_one(one)
        };
        match self.window(turns) {
            (low, _) if hp <= low => Ok(0.0),
            (_, high) if hp > high => Ok(hp as f64 - turns as f64 * self.blow.mean),
            _ => Ok(self.weighed(turns, hp, |count| count * (count + 1.0) / 2.0, falling)?.max(0.0)),
        }
    }
}

/// `1 - exp(i * angle)`, without the loss of digits that subtracting would bring.
fn from_one(angle: f64) -> Complex64 {
    let (sin, cos) = (angle / 2.0).sin_cos();
    2.0 * sin * Complex64::new(sin, -cos)
}
