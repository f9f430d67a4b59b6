//! What a solver keeps of its long searches, since tables and pages ask about one boss many times.

use super::searcher::Settled;
use super::shopper::{Learnt, Trial};
use crate::combat::Matchup;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Bosses of which something is kept.
const REMEMBERED: usize = 512;

/// What the search for one boss's cheapest win came to. Every other question starts from it.
pub struct Findings {
    pub learnt: Learnt,
    pub win: Option<Settled>,
    /// Where the climb ended.
    pub last: Trial,
    pub is_solvable: bool,
}

/// A matchup, the boss's hp and the work allowed.
pub type Question = (Matchup, i64, u64);

#[derive(Default)]
pub struct Memory {
    pub(super) findings: Recent<Arc<Findings>>,
    /// Where the exact search for the cheapest win ran out of work: the cost in millionths that it came to.
    pub(super) failures: Recent<i64>,
}

pub struct Recent<T>(Mutex<VecDeque<(Question, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Recent<T> {
    pub fn get(&self, question: &Question) -> Option<T> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().find(|(own, _)| own == question).map(|(_, answer)| answer.clone())
    }

    pub fn keep(&self, question: Question, answer: T) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.truncate(REMEMBERED - 1);
        all.push_front((question, answer));
    }
}
