//! What a solver keeps of its long searches, since tables and pages ask about one boss many times.

use super::searcher::Settled;
use super::shopper::{Learnt, Trial};
use crate::combat::Matchup;
use crate::search::strategy::Strategy;
use std::collections::VecDeque;
use std::mem::Discriminant;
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
    pub(super) findings: Recent<Question, Arc<Findings>>,
    /// Where an exact search for the cheapest win ran out of work: the cost in millionths that it came to.
    pub(super) failures: Recent<(Discriminant<Strategy>, Question), i64>,
}

pub struct Recent<K, T>(Mutex<VecDeque<(K, T)>>);

impl<K, T> Default for Recent<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, T: Clone> Recent<K, T> {
    pub fn get(&self, key: &K) -> Option<T> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().find(|(own, _)| own == key).map(|(_, answer)| answer.clone())
    }

    pub fn keep(&self, key: K, answer: T) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.truncate(REMEMBERED - 1);
        all.push_front((key, answer));
    }
}
