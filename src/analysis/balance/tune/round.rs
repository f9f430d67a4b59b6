//! Numbers that a designer would write.

use itertools::Itertools;

/// ..., 100, 50, 10, 5, 1, from the first that is no more than `most`.
fn steps(most: i64) -> impl Iterator<Item = i64> {
    let powers = (0..=most.max(1).ilog10()).rev().map(|power| 10_i64.pow(power));
    powers.flat_map(|step| [step.saturating_mul(5), step]).filter(move |&step| step <= most.max(1))
}

/// Numbers that are no more than `value` and within `percent` of it, from the roundest to `value` itself.
pub fn round_below(value: i64, percent: i64) -> impl Iterator<Item = i64> {
    let is_near =
        move |round: &i64| i128::from(value - round) * 100 <= i128::from(value) * i128::from(percent);
    steps(value).map(move |step| value / step * step).filter(is_near).dedup()
}

/// The roundest number that is no more than `value` and within `percent` of it.
pub fn rounded_down(value: i64, percent: i64) -> i64 {
    round_below(value, percent).next().unwrap_or(value)
}

/// The roundest number that is no less than `value` and within `percent` of it.
pub fn rounded_up(value: i64, percent: i64) -> i64 {
    let is_near = |round: &i64| i128::from(round - value) * 100 <= i128::from(value) * i128::from(percent);
    steps(value).map(|step| (value + step - 1) / step * step).find(is_near).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roundest_number_comes_first() {
        assert_eq!(round_below(1_287, 10).collect_vec(), [1_200, 1_250, 1_280, 1_285, 1_287]);
        assert_eq!([0, 7, 53, 109].map(|value| rounded_down(value, 10)), [0, 7, 50, 100]);
        assert_eq!([0, 7, 46, 131].map(|value| rounded_up(value, 10)), [0, 7, 50, 140]);
    }
}
