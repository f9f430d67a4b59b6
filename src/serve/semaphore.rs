//! A bound on how many of something may go on at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// Its clones share one count of free permits.
#[derive(Clone)]
pub struct Semaphore(Arc<AtomicUsize>);

/// It is free again once dropped.
pub struct Permit(Semaphore);

impl Semaphore {
    pub fn new(count: usize) -> Self {
        Self(Arc::new(count.into()))
    }

    pub fn take(&self) -> Option<Permit> {
        let mut free = self.0.load(SeqCst);
        while let Err(now) = self.0.compare_exchange(free, free.checked_sub(1)?, SeqCst, SeqCst) {
            free = now;
        }
        Some(Permit(self.clone()))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, SeqCst);
    }
}
