//! Following long work, and stopping it.

use crate::error::{Result, bail};

/// Follows long work, and can stop it. The methods are called from several threads.
pub trait Progress: Sync {
    /// Begins a pass over `total` of `unit`, such as rows. Some work makes several passes.
    fn start(&self, _total: u128, _unit: &'static str) {}

    /// Says that `done` more units are finished.
    fn advance(&self, _done: u64) {}

    /// Says that a pass is over.
    fn finish(&self) {}

    /// Once this is true the work soon ends, with an error of the kind [`Stopped`](crate::ErrorKind::Stopped).
    fn should_stop(&self) -> bool {
        false
    }
}

pub struct Silent;

impl Progress for Silent {}

/// Passes on only the wish to stop, for work that is one of several at once.
pub struct Hushed<'a>(pub &'a dyn Progress);

impl Progress for Hushed<'_> {
    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }
}

/// Advances, and fails if the work should stop.
pub fn step(progress: &dyn Progress, done: u64) -> Result<()> {
    progress.advance(done);
    go_on(progress)
}

/// Fails if the work should stop.
pub fn go_on(progress: &dyn Progress) -> Result<()> {
    if progress.should_stop() {
        bail!(Stopped: "the work was stopped before it was done");
    }
    Ok(())
}
