//! How the odds of a fight are found, and how much work they may take.

use super::Decimal;
use crate::error::{Error, Result, bail};
use crate::words::quoted;
use std::str::FromStr;

/// How the chance of a fight is found.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Odds {
    /// Exactly where that fits a boss's share of work, and otherwise by simulation.
    #[default]
    Auto,
    /// Exactly, or not at all.
    Exact,
    /// By simulation, even where it could be exact.
    Simulated,
}

impl FromStr for Odds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "exact" => Ok(Self::Exact),
            "simulated" => Ok(Self::Simulated),
            _ => bail!("{} is not a way to find odds; write auto, exact or simulated", quoted(text)),
        }
    }
}

pub fn parse_margin(text: &str) -> Result<f64> {
    match text.parse::<super::Stat>().ok().filter(|stat| !stat.has_dice()).map(|stat| stat.number().to_f64())
    {
        Some(margin) if (0.0001..=0.25).contains(&margin) => Ok(margin),
        _ => bail!("{} is not a margin; write one from 0.0001 to 0.25, like 0.01 or 1%", quoted(text)),
    }
}

pub fn parse_effort(text: &str) -> Result<f64> {
    match text.trim().parse::<Decimal>().map(Decimal::to_f64) {
        Ok(effort) if (0.001..=10_000.0).contains(&effort) => Ok(effort),
        _ => bail!("{} is not an effort; write a number from 0.001 to 10000, like 0.1 or 5", quoted(text)),
    }
}

pub fn parse_seed(text: &str) -> Result<u64> {
    match text.trim().parse() {
        Ok(seed) => Ok(seed),
        Err(_) => bail!("{} is not a seed; write a whole number of 0 or more", quoted(text)),
    }
}
