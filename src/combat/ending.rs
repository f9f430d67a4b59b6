//! How a fight ends.

use crate::game::Decimal;

/// A number of turns or of hp.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Figure {
    Exact(i64),
    /// Over the fights won, to six places.
    Mean(Decimal),
}

impl Figure {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Exact(whole) => whole as f64,
            Self::Mean(mean) => mean.to_f64(),
        }
    }

    pub fn rounded(self) -> i64 {
        match self {
            Self::Exact(whole) => whole,
            Self::Mean(mean) => mean.to_f64().round() as i64,
        }
    }
}

/// How a fight stands when it is over, or when neither side can hurt the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// The player's turns.
    pub turns: Figure,
    pub hp_left: Figure,
}
