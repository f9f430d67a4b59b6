//! The ways in which a boss can change, and how many did.

use super::Side;
use crate::combat::Basis;
use crate::game::Decimal;
use crate::search::Pick;
use crate::words::{counted, grouped};
use itertools::Itertools;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    Easier,
    Harder,
    NowWinnable,
    NowUnwinnable,
    NowAffordable,
    NowUnaffordable,
    OddsOnly,
    LossOnly,
    StatsOnly,
    Added,
    Removed,
}

/// By [`Change`]: the cell, and the words in the summary.
const CHANGES: [(&str, &str); 11] = [
    ("easier", "easier"),
    ("harder", "harder"),
    ("now_winnable", "now winnable"),
    ("now_unwinnable", "now unwinnable"),
    ("now_affordable", "now affordable"),
    ("now_unaffordable", "now unaffordable"),
    ("odds_only", "in their odds only"),
    ("loss_only", "in the dearest loss only"),
    ("stats_only", "in their stats only"),
    ("added", "added"),
    ("removed", "removed"),
];

impl Change {
    /// What the two sides' answers show for certain. Odds must move by more than `least` and their margins.
    pub fn between([old, new]: &[Side; 2], least: Decimal) -> Option<Self> {
        let is_unwinnable = |side: &Side| side.floor.is_none();
        let affords =
            |side: &Side| side.cost.is_some_and(|cost| side.budget.is_none_or(|budget| cost <= budget));
        let falls_short = |side: &Side| side.budget.is_some() && side.floor > side.budget;
        let is_below = |low: &Side, high: &Side| low.cost.is_some() && low.cost < high.floor;
        let have_other_odds = || {
            let [was, now] = [old, new].map(|side| side.chance.unwrap_or_default().micros());
            let are_known =
                [old, new].iter().all(|side| matches!(side.basis, Basis::Exact | Basis::Simulated));
            are_known && (was - now).abs() > least.micros().max(old.margin.micros() + new.margin.micros())
        };
        let are_exact = old.basis == Basis::Exact && new.basis == Basis::Exact;
        Some(match () {
            () if is_unwinnable(old) && new.cost.is_some() => Self::NowWinnable,
            () if is_unwinnable(new) && old.cost.is_some() => Self::NowUnwinnable,
            () if affords(old) && falls_short(new) => Self::NowUnaffordable,
            () if affords(new) && falls_short(old) => Self::NowAffordable,
            () if is_below(new, old) => Self::Easier,
            () if is_below(old, new) => Self::Harder,
            () if have_other_odds() => Self::OddsOnly,
            () if are_exact && old.loss.map(Pick::cost) != new.loss.map(Pick::cost) => Self::LossOnly,
            () => return None,
        })
    }

    /// Every change's name.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CHANGES.into_iter().map(|(name, _)| name)
    }

    pub fn name(self) -> &'static str {
        CHANGES[self as usize].0
    }
}

/// The bosses compared so far, and how many changed in each way. It displays as one line.
#[derive(Debug)]
pub struct Changes {
    compared: AtomicU64,
    /// Bosses that were not answered on one side or both.
    unanswered: AtomicU64,
    /// Unchanged bosses with an answer that is not exact.
    inexact: AtomicU64,
    counts: [AtomicU64; CHANGES.len()],
    /// By [`Change`]: whether it has no rows.
    is_left_out: [bool; CHANGES.len()],
    /// A chance must move by more than this to have changed.
    pub min_change: Decimal,
}

impl Default for Changes {
    fn default() -> Self {
        let (compared, unanswered, inexact, counts, is_left_out) = Default::default();
        Self { compared, unanswered, inexact, counts, is_left_out, min_change: Decimal::from_units(1, 2) }
    }
}

impl Changes {
    /// Only the changes with these names have rows; all do if there are no names.
    pub fn only(names: &[String]) -> Self {
        let is_named = |name| names.iter().any(|given| given.eq_ignore_ascii_case(name));
        Self { is_left_out: CHANGES.map(|(name, _)| !names.is_empty() && !is_named(name)), ..Self::default() }
    }

    pub fn with_min_change(self, min_change: Decimal) -> Self {
        Self { min_change, ..self }
    }

    /// Whether there is a row, or a boss that may have deserved one.
    pub fn fails(&self) -> bool {
        self.kept() + self.unanswered() > 0
    }

    pub fn keeps(&self, change: Change) -> bool {
        !self.is_left_out[change as usize]
    }

    /// The bosses that have a row.
    pub fn kept(&self) -> u64 {
        let kept = self.counts.iter().zip(self.is_left_out).filter(|(_, is_left_out)| !is_left_out);
        kept.map(|(count, _)| count.load(Relaxed)).sum()
    }

    pub fn count(&self, bosses: u64, change: Option<Change>, basis: Basis) {
        if change.is_none() && basis == Basis::None {
            self.unanswered.fetch_add(bosses, Relaxed);
            return;
        }
        self.compared.fetch_add(bosses, Relaxed);
        match change {
            Some(change) => _ = self.counts[change as usize].fetch_add(bosses, Relaxed),
            None if basis != Basis::Exact => _ = self.inexact.fetch_add(bosses, Relaxed),
            None => {}
        }
    }

    pub fn unanswered(&self) -> u64 {
        self.unanswered.load(Relaxed)
    }

    fn total(&self) -> u64 {
        self.counts.iter().map(|count| count.load(Relaxed)).sum()
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} changed", grouped(self.total()), counted(self.compared.load(Relaxed), "boss"))?;
        let counts =
            self.counts.iter().map(|count| count.load(Relaxed)).zip(CHANGES).filter(|(count, _)| *count > 0);
        let kinds = counts.map(|(count, (_, words))| format!("{} {words}", grouped(count))).join(", ");
        if !kinds.is_empty() {
            write!(f, ": {kinds}")?;
        }
        if self.kept() < self.total() {
            write!(f, "; {} kept", grouped(self.kept()))?;
        }
        if let inexact @ 1.. = self.inexact.load(Relaxed) {
            write!(f, "; {} the same only within bounds or margins", grouped(inexact))?;
        }
        if self.unanswered() > 0 {
            write!(f, "; {} too large to compare", grouped(self.unanswered()))?;
        }
        Ok(())
    }
}
