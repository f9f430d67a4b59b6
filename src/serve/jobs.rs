//! Work too long for one request: it goes on in the background for as long as a page keeps asking after it.

use super::semaphore::Semaphore;
use super::work::{Cancellation, in_own_pool};
use crate::error::Result;
use crate::limits;
use crate::run::Progress;
use serde_json::{Value, json};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long a request waits for the end before it reports what there is so far.
const WAIT: Duration = Duration::from_millis(300);
/// Work that nobody has asked after for this long stops.
const FORSAKEN: Duration = Duration::from_millis(1500);
/// The last few are kept, so that Back is answered at once.
const MOST_KEPT: usize = 6;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct State {
    /// How much of the present pass is done, and its total.
    pass: [u128; 2],
    /// `None` for work that is always wanted.
    last_asked: Option<Instant>,
    /// `None` while the work goes on.
    ending: Option<Result<(), String>>,
}

#[derive(Default)]
pub struct Job<T> {
    pub found: Mutex<T>,
    pub cancellation: Cancellation,
    state: Mutex<State>,
    ended: Condvar,
}

impl<T> Job<T> {
    pub fn end(&self, result: Result<(), String>) {
        lock(&self.state).ending = Some(result);
        self.ended.notify_all();
    }

    /// What is found so far, as `describe` has it, after a short wait for the rest.
    pub fn report(&self, describe: impl FnOnce(&T) -> Value) -> Value {
        let mut state = lock(&self.state);
        state.last_asked = state.last_asked.map(|_| Instant::now());
        let waited = self.ended.wait_timeout_while(state, WAIT, |state| state.ending.is_none());
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let (ending, [done, total]) = (state.ending.clone(), state.pass);
        drop(state);
        json!({
            "found": describe(&lock(&self.found)),
            "isDone": ending.is_some(),
            "progress": (total > 0).then_some([done as f64, total as f64]),
            "failure": ending.and_then(Result::err),
        })
    }
}

impl<T: Send> Progress for Job<T> {
    fn start(&self, total: u128, _: &'static str) {
        lock(&self.state).pass = [0, total];
    }

    fn advance(&self, done: u64) {
        lock(&self.state).pass[0] += u128::from(done);
    }

    fn should_stop(&self) -> bool {
        if lock(&self.state).last_asked.is_some_and(|asked| asked.elapsed() > FORSAKEN) {
            self.cancellation.cancel();
        }
        self.cancellation.should_stop()
    }
}

/// The jobs of one kind, each under the key of its question, oldest first.
pub struct Jobs<T> {
    kept: Mutex<Vec<(String, Arc<Job<T>>)>>,
    permits: Semaphore,
}

impl<T: Default + Send + 'static> Jobs<T> {
    pub fn new() -> Self {
        Self { kept: Mutex::default(), permits: Semaphore::new(limits::QUESTIONS) }
    }

    /// The job under `key`, which `work` starts if there is none. `None` if too many are going on.
    pub fn get(
        &self,
        key: String,
        work: impl FnOnce(&Job<T>) -> Result<()> + Send + 'static,
    ) -> Option<Arc<Job<T>>> {
        let mut kept = lock(&self.kept);
        kept.retain(|(_, job)| !job.cancellation.should_stop());
        if let Some((_, job)) = kept.iter().find(|(other, _)| *other == key) {
            return Some(job.clone());
        }
        let (permit, job) = (self.permits.take()?, Arc::new(Job::default()));
        lock(&job.state).last_asked = Some(Instant::now());
        let own = job.clone();
        let worker = move || {
            let result = in_own_pool(|| work(&own).map_err(|error| error.to_string()));
            // A job that was stopped never ends: the next request for it starts it anew.
            if !own.cancellation.should_stop() {
                own.end(result.unwrap_or_else(|| Err("the work failed; see the terminal".into())));
            }
            drop(permit);
        };
        thread::Builder::new().spawn(worker).ok()?;
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((key, job.clone()));
        Some(job)
    }
}
