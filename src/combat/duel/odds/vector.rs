//! The two inner loops, compiled for the vector instructions that the machine turns out to have.
//!
//! Both fix the order of their additions, so every machine and every thread gives the same bits.

use pulp::{Arch, Simd, WithSimd};

/// Sums that a convolution keeps in registers at once: eight vectors of four.
pub const BLOCK: usize = 32;
const LANES: usize = 8;

pub fn dot(arch: Arch, left: &[f64], right: &[f64]) -> f64 {
    struct Dot<'a>(&'a [f64], &'a [f64]);

    impl WithSimd for Dot<'_> {
        type Output = f64;

        #[inline(always)]
        fn with_simd<S: Simd>(self, _: S) -> f64 {
            let ((left, left_rest), (right, right_rest)) =
                (self.0.as_chunks::<LANES>(), self.1.as_chunks::<LANES>());
            let mut sums = [0.0; LANES];
            for (left, right) in left.iter().zip(right) {
                for lane in 0..LANES {
                    sums[lane] += left[lane] * right[lane];
                }
            }
            let rest: f64 = left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum();
            (0..LANES / 2).map(|lane| sums[lane] + sums[lane + LANES / 2]).sum::<f64>() + rest
        }
    }

    let length = left.len().min(right.len());
    arch.dispatch(Dot(&left[..length], &right[..length]))
}

/// Fills `sums` with the first `length` odds of a total with the odds `padded`, plus one of `outcomes`
/// less the least of them. `padded` has [`BLOCK`] zeros at each end, and `outcomes` ascend.
pub fn convolve(arch: Arch, padded: &[f64], outcomes: &[(i64, f64)], length: usize, sums: &mut Vec<f64>) {
    struct Convolve<'a>(&'a [f64], &'a [(i64, f64)], &'a mut [f64]);

    impl WithSimd for Convolve<'_> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: Simd>(self, _: S) {
            let Self(padded, outcomes, sums) = self;
            let (least, width) = (outcomes[0].0, (padded.len() - 2 * BLOCK) as i64);
            let (mut first, mut end) = (0, 0);
            for (index, out) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                // Only the outcomes that bring some of the row into this block.
                let start = least + (index * BLOCK) as i64;
                while end < outcomes.len() && outcomes[end].0 < start + BLOCK as i64 {
                    end += 1;
                }
                while first < end && outcomes[first].0 + width <= start {
                    first += 1;
                }
                let mut block = [0.0; BLOCK];
                for &(damage, odds) in &outcomes[first..end] {
                    let from = &padded[(start + BLOCK as i64 - damage) as usize..][..BLOCK];
                    for lane in 0..BLOCK {
                        block[lane] += odds * from[lane];
                    }
                }
                *out = block;
            }
        }
    }

    sums.resize(length.next_multiple_of(BLOCK), 0.0);
    arch.dispatch(Convolve(padded, outcomes, sums));
    sums.truncate(length);
}

/// `odds` with the zeros that [`convolve`] needs.
pub fn pad(odds: &[f64], padded: &mut Vec<f64>) {
    padded.clear();
    padded.extend_from_slice(&[0.0; BLOCK]);
    padded.extend_from_slice(odds);
    padded.extend_from_slice(&[0.0; BLOCK]);
}
