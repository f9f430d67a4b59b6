//! Searchers that are lent from one question to the next.
//!
//! With dice, most of a fresh searcher's time goes to the odds of hits, which differ little between one value of a
//! boss's stat and the next, or between bosses. A searcher keeps those that it has worked out.

use crate::error::Result;
use crate::search::{SearchPlan, Searcher};
use std::sync::{Mutex, PoisonError};

/// A trait, so that a borrower need not name the plan's lifetime.
pub trait Lender: Sync {
    fn lend(&self, borrower: &mut dyn FnMut(&mut Searcher) -> Result<()>) -> Result<()>;
}

pub struct Pool<'a> {
    plan: &'a SearchPlan<'a>,
    idle: Mutex<Vec<Searcher<'a>>>,
}

impl<'a> Pool<'a> {
    pub fn new(plan: &'a SearchPlan<'a>) -> Self {
        Self { plan, idle: Mutex::default() }
    }
}

impl Lender for Pool<'_> {
    fn lend(&self, borrower: &mut dyn FnMut(&mut Searcher) -> Result<()>) -> Result<()> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let last = idle().pop();
        let mut searcher = last.unwrap_or_else(|| Searcher::new(self.plan));
        // One that failed may have been left half way, so it is dropped.
        borrower(&mut searcher)?;
        idle().push(searcher);
        Ok(())
    }
}
