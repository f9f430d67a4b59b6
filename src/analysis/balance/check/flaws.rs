//! The kinds of flaw that a check finds, and its verdict.

use crate::combat::Basis;
use crate::words::grouped;
use itertools::Itertools;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flaw {
    Unwinnable,
    Unaffordable,
    Trivial,
    Dead,
    Dominated,
    MustHave,
    Useless,
    Dominant,
    Grind,
    Attrition,
    /// The boss may have any flaw.
    Unanswered,
}

impl Flaw {
    pub const ALL: [Self; 11] = [
        Self::Unwinnable,
        Self::Unaffordable,
        Self::Trivial,
        Self::Dead,
        Self::Dominated,
        Self::MustHave,
        Self::Useless,
        Self::Dominant,
        Self::Grind,
        Self::Attrition,
        Self::Unanswered,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unwinnable => "unwinnable",
            Self::Unaffordable => "unaffordable",
            Self::Trivial => "trivial",
            Self::Dead => "dead",
            Self::Dominated => "dominated",
            Self::MustHave => "must-have",
            Self::Useless => "useless",
            Self::Dominant => "dominant",
            Self::Grind => "grind",
            Self::Attrition => "attrition",
            Self::Unanswered => "unanswered",
        }
    }

    /// A boss that was not answered may have any flaw, so it is denied whenever one is.
    fn is_among(self, denied: &[Self]) -> bool {
        denied.contains(&self) || (self == Self::Unanswered && !denied.is_empty())
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub flaw: Flaw,
    pub subject: String,
    pub detail: String,
    pub basis: Basis,
}

/// How many findings of each kind a check made.
#[derive(Debug, Default)]
pub struct FlawCounts([AtomicU64; Flaw::ALL.len()]);

impl FlawCounts {
    pub fn count(&self, findings: &[Finding]) {
        findings.iter().for_each(|finding| _ = self.0[finding.flaw as usize].fetch_add(1, Relaxed));
    }

    pub fn of(&self, flaw: Flaw) -> u64 {
        self.0[flaw as usize].load(Relaxed)
    }

    fn found(&self) -> impl Iterator<Item = Flaw> {
        Flaw::ALL.into_iter().filter(|&flaw| self.of(flaw) > 0)
    }

    pub fn fails(&self, denied: &[Flaw]) -> bool {
        self.found().any(|flaw| flaw.is_among(denied))
    }

    /// One line, like `The check failed: 2 unwinnable (denied), 4 dead`.
    pub fn summary(&self, denied: &[Flaw]) -> String {
        let in_words = |flaw: Flaw| {
            let mark = if flaw.is_among(denied) { " (denied)" } else { "" };
            format!("{} {}{mark}", grouped(self.of(flaw)), flaw.name())
        };
        let counts = Some(self.found().map(in_words).join(", ")).filter(|counts| !counts.is_empty());
        let verdict = if self.fails(denied) { "failed" } else { "passed" };
        format!("The check {verdict}: {}", counts.as_deref().unwrap_or("no findings"))
    }
}
