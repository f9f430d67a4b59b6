//! Every question is a job: it goes on in the background, for as long as a page keeps asking after it.

use super::semaphore::Semaphore;
use super::what_if::Refusal;
use crate::error::{Result, error};
use crate::limits;
use crate::run::Progress;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long a request waits for the end before it reports what there is so far.
const WAIT: Duration = Duration::from_millis(300);
/// Work that nobody has asked after for this long stops. A page that moves on usually says so sooner, by hanging up.
const FORSAKEN: Duration = Duration::from_secs(10);
/// The last few are kept, so that Back is answered at once.
const MOST_KEPT: usize = 32;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct State {
    found: Value,
    /// How much of the present pass is done, and its total.
    pass: [u128; 2],
    /// `None` for work that is always wanted.
    last_asked: Option<Instant>,
    is_done: bool,
    failure: Value,
}

#[derive(Default)]
pub struct Job {
    state: Mutex<State>,
    ended: Condvar,
    is_cancelled: AtomicBool,
}

impl Job {
    /// Changes what is reported as found, which may be a part of the answer or a rough one.
    pub fn update(&self, change: impl FnOnce(&mut Value)) {
        change(&mut lock(&self.state).found);
    }

    pub fn publish(&self, found: Value) {
        self.update(|old| *old = found);
    }

    /// A job that was cancelled never ends: the next request for it starts it anew.
    pub fn end(&self, result: Result<(), Refusal>) {
        let mut state = lock(&self.state);
        if !self.is_cancelled.load(Relaxed) {
            (state.is_done, state.failure) = (true, result.err().map(|refusal| refusal.to_json()).into());
            self.ended.notify_all();
        }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Cancels work that is still going on only because a page asked for it.
    pub fn abandon(&self) {
        let state = lock(&self.state);
        if state.last_asked.is_some() && !state.is_done {
            self.cancel();
        }
    }

    /// What is found so far, after a short wait for the rest.
    pub fn report(&self) -> Value {
        let mut state = lock(&self.state);
        state.last_asked = state.last_asked.map(|_| Instant::now());
        let waited = self.ended.wait_timeout_while(state, WAIT, |state| !state.is_done);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let State { found, pass: [done, total], is_done, failure, .. } = &*state;
        let progress = (*total > 0).then_some([*done as f64, *total as f64]);
        json!({ "found": found, "isDone": is_done, "progress": progress, "failure": failure })
    }
}

impl Progress for Job {
    fn start(&self, total: u128, _: &'static str) {
        lock(&self.state).pass = [0, total];
    }

    fn advance(&self, done: u64) {
        lock(&self.state).pass[0] += u128::from(done);
    }

    fn should_stop(&self) -> bool {
        if lock(&self.state).last_asked.is_some_and(|asked| asked.elapsed() > FORSAKEN) {
            self.cancel();
        }
        self.is_cancelled.load(Relaxed)
    }
}

/// Each job under the key of its question, oldest first.
pub struct Jobs {
    kept: Mutex<Vec<(String, Arc<Job>)>>,
    running: Semaphore,
}

impl Jobs {
    pub fn new() -> Self {
        Self { kept: Mutex::default(), running: Semaphore::new(limits::QUESTIONS) }
    }

    /// The job under `key`, which `work` starts if there is none. `None` if too many are going on.
    pub fn get(
        &self,
        key: String,
        work: impl FnOnce(&Job) -> Result<(), Refusal> + Send + 'static,
    ) -> Option<Arc<Job>> {
        let mut kept = lock(&self.kept);
        kept.retain(|(_, job)| !job.is_cancelled.load(Relaxed));
        if let Some((_, job)) = kept.iter().find(|(other, _)| *other == key) {
            return Some(job.clone());
        }
        let (permit, job) = (self.running.take()?, Arc::new(Job::default()));
        lock(&job.state).last_asked = Some(Instant::now());
        // In a shared pool, a quick question would queue behind a slow one.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build().ok()?;
        let own = job.clone();
        let supervisor = move || {
            let result = thread::scope(|scope| scope.spawn(|| pool.install(|| work(&own))).join());
            own.end(result.unwrap_or_else(|_| Err(error!("the work failed; see the terminal").into())));
            drop(permit);
        };
        thread::Builder::new().spawn(supervisor).ok()?;
        if kept.len() >= MOST_KEPT
            && let Some(oldest) = kept.iter().position(|(_, job)| lock(&job.state).is_done)
        {
            kept.remove(oldest);
        }
        kept.push((key, job.clone()));
        Some(job)
    }
}
