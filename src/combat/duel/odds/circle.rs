//! Points of the unit circle, by exact angles and two small tables in place of sines and cosines.

use crate::limits;
use realfft::num_complex::Complex64;
use std::f64::consts::TAU;
use std::sync::LazyLock;

/// Enough for half a step of the longest transform.
const PARTS: i64 = 2 * limits::DAMAGE_TOTALS as i64;
const FINE: usize = 1 << (PARTS.ilog2() / 2);
const COARSE: usize = PARTS as usize / FINE;

/// In whole parts of a full turn, so that reducing a multiple of it rounds nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Angle(i64);

impl Angle {
    pub const HALF: Self = Self(PARTS / 2);

    /// `steps` out of a full turn's `length`, which must be a power of two.
    pub fn of(steps: i64, length: i64) -> Self {
        Self(steps * (PARTS / length))
    }

    pub fn halved(self) -> Self {
        Self(self.0 / 2)
    }

    #[inline]
    pub fn times(self, count: i64) -> Self {
        Self(self.0.wrapping_mul(count) & (PARTS - 1))
    }

    /// Between -π and π, where a small angle keeps its digits.
    pub fn radians(self) -> f64 {
        let parts = if self.0 > PARTS / 2 { self.0 - PARTS } else { self.0 };
        TAU * parts as f64 / PARTS as f64
    }
}

pub struct Circle {
    coarse: Vec<Complex64>,
    fine: Vec<Complex64>,
}

impl Circle {
    pub fn get() -> &'static Self {
        static CIRCLE: LazyLock<Circle> = LazyLock::new(|| {
            let point = |parts: usize| Complex64::cis(Angle(parts as i64).radians());
            Circle {
                coarse: (0..COARSE).map(|step| point(step * FINE)).collect(),
                fine: (0..FINE).map(point).collect(),
            }
        });
        &CIRCLE
    }

    #[inline]
    pub fn at(&self, Angle(parts): Angle) -> Complex64 {
        self.coarse[parts as usize / FINE] * self.fine[parts as usize % FINE]
    }
}
