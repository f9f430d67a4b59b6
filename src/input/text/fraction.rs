//! Fractions such as `1/4`, `1 1/2` and `½`.

use super::entry::MINUS;
use crate::error::{Result, error};
use crate::game::Stat;
use crate::words::quoted;
use unicode_normalization::UnicodeNormalization;

/// Bytes past which a text is no fraction.
const LONGEST: usize = 40;

/// A fraction that is one character, as `1/2` for `½`.
pub fn vulgar(c: char) -> Option<String> {
    let plain: String = std::iter::once(c).nfkc().collect();
    plain.contains('⁄').then(|| plain.replace('⁄', "/"))
}

/// The sign, the whole part, the numerator and the denominator of `1/4`, `1 1/2` or `-1½`.
///
/// Only one in lowest terms and below 1, since `8/10` or `12/7` is more often a pair of values.
fn fraction(text: &str) -> Option<(bool, u64, u64, u64)> {
    if text.len() > LONGEST || (text.is_ascii() && !text.contains('/')) {
        return None;
    }
    let spelt = |c| vulgar(c).map_or_else(|| c.to_string(), |plain| format!(" {plain}"));
    let digits = text.strip_prefix(MINUS).unwrap_or(text).chars().map(spelt).collect::<String>();
    let (left, below) = digits.split_once(['/', '⁄'])?;
    let (whole, above) = left.trim().split_once(char::is_whitespace).unwrap_or(("0", left));
    let [whole, above, below] =
        [whole, above, below].map(|part| part.trim().parse::<u32>().ok().map(u64::from));
    let (whole, above, below) = (whole?, above?, below?);
    (above < below && num_integer::gcd(above, below) == 1).then_some((
        text.starts_with(MINUS),
        whole,
        above,
        below,
    ))
}

pub fn is_fraction(text: &str) -> bool {
    fraction(text).is_some()
}

/// `None` if the text is no fraction.
pub fn fraction_value(text: &str) -> Option<Result<Stat>> {
    let (is_negative, whole, above, below) = fraction(text)?;
    let (sign, micros) = (if is_negative { "-" } else { "" }, above * 1_000_000 / below);
    let plain = format!("{sign}{whole}.{micros:06}");
    Some(match above * 1_000_000 % below {
        0 => plain.parse(),
        _ => Err(error!("{} has no exact decimal of six places; write one, like {plain}", quoted(text))),
    })
}
