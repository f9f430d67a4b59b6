//! A chance of winning, and what it rests on.

use crate::game::Decimal;
use std::fmt;

/// Added to a chance before it is compared, so that an exact tie has one answer.
pub const SLACK: f64 = 1e-9;

/// The odds that a simulated chance is off by more than its margin.
pub const RISK: f64 = 0.01;

/// What an answer rests on, from the strongest to the weakest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Every loadout and every roll was accounted for.
    #[default]
    Exact,
    /// Each loadout shown has its exact chance, but a better one may exist.
    Bounded,
    /// The best loadout and play that were found, with a chance that is measured to within a margin.
    Simulated,
    /// It was not answered.
    None,
}

impl Basis {
    /// What an answer that needs both rests on.
    #[must_use]
    pub fn weaker(self, other: Self) -> Self {
        self.max(other)
    }

    /// As tables write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Bounded => "bounded",
            Self::Simulated => "simulated",
            Self::None => "none",
        }
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One loadout's chance of a win.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// To six places.
    pub value: Decimal,
    /// [`Basis::Exact`] or [`Basis::Simulated`].
    pub basis: Basis,
    /// The half-width of a 99% interval; 0 if it is exact.
    pub margin: Decimal,
    /// How many fights it was measured on; 0 if it is exact.
    pub fights: u64,
}

impl Chance {
    pub(crate) fn exact(value: Decimal) -> Self {
        Self { value, ..Self::default() }
    }

    /// Like `91.9673%`, or `90.4% ± 0.9%` where it is simulated.
    pub(crate) fn in_words(self) -> String {
        match self.basis {
            Basis::Simulated if self.margin > Decimal::default() => {
                let places = (2.0 - (100.0 * self.margin.to_f64()).log10()).clamp(2.0, 4.0) as usize - 1;
                let unit = 10_f64.powi(-(places as i32));
                let (value, margin) =
                    (100.0 * self.value.to_f64(), (100.0 * self.margin.to_f64() / unit).ceil() * unit);
                match value {
                    _ if value > 100.0 - unit => format!("over {:.places$}%", 100.0 - unit - margin),
                    _ if value < unit => format!("under {:.places$}%", unit + margin),
                    _ => format!("{value:.places$}% ± {margin:.places$}%"),
                }
            }
            Basis::Simulated => self.value.percentage(),
            _ => self.value.rounded_percentage(),
        }
    }

    /// The least and the most that the true chance is taken to be.
    pub fn bounds(self) -> [Decimal; 2] {
        let (value, margin) = (self.value.micros(), self.margin.micros());
        [value - margin, value + margin].map(|end| Decimal::from_micros(end.clamp(0, Decimal::ONE.micros())))
    }
}
