//! The odds of a total after many large blows, from the blow's Fourier transform.
//!
//! Adding blows multiplies their transforms, so the total of `k` has the `k`-th power. Nearly all of
//! that total lies in a window that Bernstein's inequality gives, and a transform as long as the
//! window loses nothing else. All but a few dozen of its waves die away under the power, so one
//! answer costs microseconds however wide the window is.

use super::blow::Blow;
use super::circle::{Angle, Circle};
use crate::error::{Result, error};
use crate::limits;
use crate::words::grouped;
use realfft::{RealFftPlanner, num_complex::Complex64};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Odds of e^-33, about 5e-15, are left outside each end of a window. Waves as weak as that are dropped.
const TAIL: f64 = 33.0;
/// Past this many turns, a power would magnify the transform's rounding too much, so waves are worked out again with care.
const PLAIN_TURNS: f64 = 1_000.0;
/// Only the strongest waves are refined, up to this much work. The rounding of the rest dies away with them.
const MOST_CAREFUL_TERMS: usize = 20_000_000;

thread_local! {
    /// Planning a transform takes far longer than running it.
    static PLANNER: RefCell<RealFftPlanner<f64>> = RefCell::default();
}

/// The blow's transform at one frequency.
struct Wave {
    /// How far it turns for each point of damage.
    step: Angle,
    value: Complex64,
    /// The imaginary part of [`Self::gain`].
    slant: f64,
}

impl Wave {
    /// `1 / (1 - exp(i * step))`, which sums a stretch of totals.
    fn gain(&self) -> Complex64 {
        Complex64::new(0.5, self.slant)
    }
}

/// The waves that matter for one length of transform.
struct Spectrum {
    waves: Vec<Wave>,
    /// The logarithms of the first waves' values, worked out again with care.
    logarithms: Vec<Complex64>,
}

/// The squared size below which a wave has died away after `turns`.
fn weakest(turns: f64) -> f64 {
    (-2.0 * TAIL / turns).exp()
}

pub struct Waves {
    blow: Blow,
    cap: i64,
    by_length: FxHashMap<i64, Spectrum>,
    /// Waves gone through so far.
    pub terms: u64,
}

impl Waves {
    pub fn new(blow: Blow, cap: i64) -> Self {
        Self { blow, cap, by_length: FxHashMap::default(), terms: 0 }
    }

    pub fn bytes(&self) -> usize {
        16 * self.blow.outcomes.len()
            + self.by_length.values().map(|spectrum| size_of_val(&spectrum.waves[..])).sum::<usize>()
    }

    /// The least and the most that the total of `turns` blows is at all likely to be.
    fn window(&self, turns: usize) -> (i64, i64) {
        let Blow { mean, variance, .. } = self.blow;
        let (count, distribution) = (turns as f64, (2.0 * TAIL * turns as f64 * variance).sqrt());
        let beyond = |extreme: i64| distribution + 2.0 / 3.0 * TAIL * (extreme as f64 - mean).abs() + 1.0;
        let [least, most] =
            [self.blow.least(), self.blow.most()].map(|damage| damage.saturating_mul(turns as i64));
        let low = (count * mean * (1.0 - 1e-15) - beyond(self.blow.least())) as i64;
        let high = (count * mean * (1.0 + 1e-15) + beyond(self.blow.most())) as i64;
        (least.max(low), most.min(high))
    }

    fn transform(&self, length: i64) -> Spectrum {
        let transform = PLANNER.with_borrow_mut(|planner| planner.plan_fft_forward(length as usize));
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
        let (least, circle) = (weakest(fewest_turns as f64), Circle::get());
        let is_strong = |value: &Complex64| value.norm_sqr() > least;
        let mut waves = Vec::with_capacity(spectrum.iter().filter(|value| is_strong(value)).count());
        for (frequency, &value) in spectrum.iter().enumerate().skip(1).filter(|(_, value)| is_strong(value)) {
            let step = Angle::of(frequency as i64, length);
            let half = circle.at(step.halved());
            waves.push(Wave { step, value, slant: 0.5 * half.re / half.im });
        }
        let mut logarithms = Vec::new();
        if self.cap as f64 > PLAIN_TURNS * self.blow.mean {
            waves.sort_by(|a, b| b.value.norm_sqr().total_cmp(&a.value.norm_sqr()));
            let lasting = waves.iter().take_while(|wave| wave.value.norm_sqr() > weakest(PLAIN_TURNS));
            let refined = lasting.take(MOST_CAREFUL_TERMS / self.blow.outcomes.len());
            logarithms.extend(refined.map(|wave| self.careful_logarithm(wave.step)));
        }
        Spectrum { waves, logarithms }
    }

    /// Adds up how far the transform is from 1, which keeps the digits that the transform itself rounds away.
    fn careful_logarithm(&self, step: Angle) -> Complex64 {
        let mut gap = Complex64::default();
        for &(damage, odds) in &self.blow.outcomes {
            let (sin, cos) = (step.times(damage).radians() / 2.0).sin_cos();
            gap -= 2.0 * odds * sin * Complex64::new(sin, cos);
        }
        Complex64::new((2.0 * gap.re + gap.norm_sqr()).ln_1p() / 2.0, gap.im.atan2(1.0 + gap.re))
    }

    /// The mean, over the totals in `window` that are below `hp`, of a weight that depends on the total. `flat` is the
    /// sum of the weights, and `wavy` their transform, given a wave and where it stands at the window's start and at `hp`.
    #[inline]
    fn weighed(
        &mut self,
        (turns, hp): (usize, i64),
        (low, high): (i64, i64),
        flat: f64,
        wavy: impl Fn(&Wave, Complex64, Complex64) -> Complex64,
    ) -> Result<f64> {
        if high - low >= limits::DAMAGE_TOTALS as i64 {
            let limit = grouped(limits::DAMAGE_TOTALS);
            let error = error!(Limit: "a fight with chance has more than the limit of {limit} likely totals of damage; scale hits and hp down, or let it be simulated");
            return Err(error.flags("--odds auto"));
        }
        let length = ((high - low + 1) as u64).next_power_of_two().max(2) as i64;
        if !self.by_length.contains_key(&length) {
            self.by_length.insert(length, self.transform(length));
        }
        let Spectrum { waves, logarithms } = &self.by_length[&length];
        let (least, circle, mut sum) = (weakest(turns as f64), Circle::get(), 0.0);
        for (index, wave) in waves.iter().enumerate().filter(|(_, wave)| wave.value.norm_sqr() > least) {
            let power = match logarithms.get(index) {
                Some(logarithm) => (logarithm * turns as f64).exp(),
                None => wave.value.powu(turns as u32),
            };
            let weights = wavy(wave, circle.at(wave.step.times(low)), circle.at(wave.step.times(hp)));
            // Each wave stands for its mirror image too, but the fastest is its own.
            let copies = if wave.step == Angle::HALF { 1.0 } else { 2.0 };
            sum += copies * (power * weights).re;
        }
        self.terms += waves.len() as u64;
        Ok((flat + sum) / length as f64)
    }

    /// The odds that the total of `turns` blows is below `hp`.
    pub fn below(&mut self, turns: usize, hp: i64) -> Result<f64> {
        let window @ (low, high) = self.window(turns);
        if hp <= low || hp > high {
            return Ok(if hp > high { 1.0 } else { 0.0 });
        }
        let level = |wave: &Wave, start: Complex64, end: Complex64| (start - end) * wave.gain();
        Ok(self.weighed((turns, hp), window, (hp - low) as f64, level)?.clamp(0.0, 1.0))
    }

    /// The mean of the hp left after `turns` blows, with none left for the fallen.
    pub fn left(&mut self, turns: usize, hp: i64) -> Result<f64> {
        let window @ (low, high) = self.window(turns);
        if hp <= low || hp > high {
            return Ok(if hp > high { hp as f64 - turns as f64 * self.blow.mean } else { 0.0 });
        }
        let count = (hp - low) as f64;
        let falling = |wave: &Wave, start: Complex64, end: Complex64| {
            (start * count - (start - end) * (wave.gain() - 1.0)) * wave.gain()
        };
        Ok(self.weighed((turns, hp), window, count * (count + 1.0) / 2.0, falling)?.max(0.0))
    }
}
