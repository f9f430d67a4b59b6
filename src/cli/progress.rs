//! The progress bar, which appears only once a run has proved long.

use crate::run::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_millis(500);

/// The newest bar, for a signal to clear.
static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Takes the bar off the screen, and keeps the threads that still run from drawing it again.
pub fn clear_for_good() {
    if let Some(bar) = CURRENT.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

pub struct Bar {
    bar: ProgressBar,
    started: Instant,
    reveal: Once,
}

impl Bar {
    pub fn new() -> Self {
        let template = "{wide_bar} {percent:>3}%  {rate} {prefix}/s  {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let rate = |state: &ProgressState, out: &mut dyn Write| {
            _ = write!(out, "{}", HumanCount(state.per_sec() as u64))
        };
        let bar = ProgressBar::hidden().with_style(style.with_key("rate", rate));
        *CURRENT.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.clone());
        Self { bar, started: Instant::now(), reveal: Once::new() }
    }
}

impl Progress for Bar {
    fn start(&self, total: u128, unit: &'static str) {
        self.bar.set_prefix(unit);
        self.bar.reset();
        self.bar.set_length(total.try_into().unwrap_or(u64::MAX));
    }

    fn advance(&self, done: u64) {
        if self.started.elapsed() > QUIET_START {
            self.reveal.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(done);
    }

    fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.finish();
    }
}
