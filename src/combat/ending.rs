//! How a fight ends.

use crate::error::{Result, bail};
use crate::game::Decimal;
use crate::limits;
use crate::words::grouped;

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
    /// A lone player's turns, or a party's rounds.
    pub turns: Figure,
    pub hp_left: Figure,
}

impl Ending {
    pub fn of_means(turns: f64, hp_left: f64) -> Result<Self> {
        if turns >= limits::FIGURE as f64 {
            bail!(Limit: "a won battle lasts more than the limit of {} turns on average; raise the odds of a hit", grouped(limits::FIGURE));
        }
        let [turns, hp_left] = [turns, hp_left].map(|mean| Figure::Mean(Decimal::nearest(mean)));
        Ok(Self { turns, hp_left })
    }
}
