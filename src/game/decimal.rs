//! Exact decimals of up to six places, kept as a whole number of millionths.

use crate::error::{Error, Result, bail};
use crate::limits;
use crate::words::{grouped, quoted};
use std::{fmt, str::FromStr};

const PLACES: u32 = 6;
const ONE: i64 = 10_i64.pow(PLACES);

/// A cost, a stat, a chance or a potion total: an exact decimal of up to six places.
///
/// ```
/// let cost: lootsweep::Decimal = "12.50".parse()?;
/// assert_eq!(cost.to_string(), "12.5");
/// assert!(cost > 12.into());
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i64);

impl Decimal {
    pub(crate) const MAX: Self = Self(limits::AMOUNT * ONE);

    pub(crate) const ONE: Self = Self(ONE);

    pub(crate) const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    pub(crate) const fn micros(self) -> i64 {
        self.0
    }

    /// `units` of the last of `places` decimal places: 125 at two places is 1.25.
    pub(crate) fn from_units(units: i64, places: u32) -> Self {
        Self(units * 10_i64.pow(PLACES - places))
    }

    /// The reverse of [`Self::from_units`]. `places` must be at least [`Self::places`].
    pub(crate) fn units(self, places: u32) -> i64 {
        self.0 / 10_i64.pow(PLACES - places)
    }

    /// The places needed to write this number.
    pub(crate) fn places(self) -> u32 {
        (0..PLACES).find(|places| self.0 % 10_i64.pow(PLACES - places) == 0).unwrap_or(PLACES)
    }

    /// The nearest to a float that is not negative, halves going up. The float is first raised by 1e-9,
    /// so that a value that is exactly on a half has one answer however it was worked out.
    pub(crate) fn nearest(float: f64) -> Self {
        Self(((float.abs() + 1e-9) * ONE as f64 + 0.5).copysign(float) as i64)
    }

    /// A chance as a percentage, with all its digits.
    pub(crate) fn percentage(self) -> String {
        format!("{}%", Self(100 * self.0))
    }

    /// As [`Self::percentage`], for a rounded chance that is not known to be certain either way.
    pub(crate) fn rounded_percentage(self) -> String {
        match self.0 {
            0 => "under 0.0001%".into(),
            ONE => "over 99.9999%".into(),
            _ => self.percentage(),
        }
    }

    /// A float close to this number, for plotting.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    pub(crate) fn write_to(self, out: &mut Vec<u8>) {
        let (whole, fraction) = (self.0.abs() / ONE, self.0.abs() % ONE);
        let mut digits = itoa::Buffer::new();
        if self.0 < 0 {
            out.push(b'-');
        }
        out.extend_from_slice(digits.format(whole).as_bytes());
        if fraction > 0 {
            out.push(b'.');
            // Adding ONE keeps the fraction's leading zeros.
            out.extend_from_slice(digits.format(ONE + fraction)[1..].trim_end_matches('0').as_bytes());
        }
    }
}

impl From<u32> for Decimal {
    fn from(whole: u32) -> Self {
        Self(i64::from(whole) * ONE)
    }
}

/// Reads a plain amount that is not negative, such as `12` or `0.25`.
impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        if whole.len() + fraction.len() == 0
            || !whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit())
        {
            bail!("{} is not a number; write one like 12 or 0.25", quoted(text));
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > PLACES as usize {
            bail!("{} has more than six decimal places; round it to six", quoted(text));
        }
        match format!("{whole}{fraction:0<6}").parse().map(Self) {
            Ok(amount) if amount.0 > 0 && text.starts_with('-') => {
                bail!("{} is negative; costs, prices and table values are 0 or more", quoted(text))
            }
            Ok(amount) if amount <= Self::MAX => Ok(amount),
            _ => bail!("{} is too large; the limit is {}", quoted(text), grouped(limits::AMOUNT)),
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_without_trailing_zeros() {
        for (text, printed, places) in [
            ("8", "8", 0),
            ("8.500", "8.5", 1),
            (".000001", "0.000001", 6),
            ("100.", "100", 0),
            ("-0", "0", 0),
        ] {
            let number: Decimal = text.parse().unwrap();
            assert_eq!((number.to_string().as_str(), number.places()), (printed, places));
        }
        assert_eq!(Decimal::from_units(-5, 2).to_string(), "-0.05");
    }

    #[test]
    fn refuses_what_it_cannot_hold() {
        for (text, cause) in [
            ("", "not a number"),
            ("1e3", "not a number"),
            ("-1", "negative"),
            ("0.1234567", "six"),
            ("9000000000000.1", "too large"),
            ("99999999999999999999", "too large"),
        ] {
            assert!(text.parse::<Decimal>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
