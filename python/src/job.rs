//! A command that runs on threads of its own, while Python waits for what it has to say.

use crate::batch::Batch;
use crate::status_number;
use lootsweep::{Array, Listener, Progress, Runner};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use std::ffi::OsString;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Events that may wait for Python. Beyond that the work waits too, so a stream's memory stays flat.
const BACKLOG: usize = 8;

pyo3::create_exception!(lootsweep._engine, Failure, PyException, "An error's kind, and its message.");

/// A warm runner, with the process whose threads it has. It is locked only under the GIL, so never during a fork.
static IDLE: Mutex<Option<(u32, Box<Runner>)>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn take_runner(_: Python<'_>) -> Box<Runner> {
    match lock(&IDLE).take() {
        Some((owner, runner)) if owner == process::id() => runner,
        inherited => {
            // A fork copies no threads, so even telling them to end could wait for ever.
            std::mem::forget(inherited);
            Box::default()
        }
    }
}

pub fn keep_runner(_: Python<'_>, runner: Box<Runner>) {
    lock(&IDLE).get_or_insert((process::id(), runner));
}

enum Event {
    Note(String),
    Rows(Vec<Array>),
    End(Result<ExitCode, lootsweep::Error>, Box<Runner>),
}

/// How much of a pass is done, of how much, of what.
type Pass = (u128, u128, &'static str);

#[derive(Default)]
struct Shared {
    pass: Mutex<Pass>,
    is_stopped: AtomicBool,
}

struct Relay {
    events: SyncSender<Event>,
    shared: Arc<Shared>,
}

impl Progress for Relay {
    fn start(&self, total: u128, unit: &'static str) {
        *lock(&self.shared.pass) = (0, total, unit);
    }

    fn advance(&self, done: u64) {
        lock(&self.shared.pass).0 += u128::from(done);
    }

    fn should_stop(&self) -> bool {
        self.shared.is_stopped.load(Relaxed)
    }
}

// Sending fails only once the job is stopped.
impl Listener for Relay {
    fn batch(&self, arrays: Vec<Array>) {
        self.events.send(Event::Rows(arrays)).ok();
    }

    fn note(&self, line: &str) {
        self.events.send(Event::Note(line.into())).ok();
    }
}

#[pyclass(frozen, module = "lootsweep._engine")]
pub struct Job {
    /// `None` once it is stopped.
    events: Mutex<Option<Receiver<Event>>>,
    shared: Arc<Shared>,
    owner: u32,
}

#[pymethods]
impl Job {
    #[new]
    fn new(py: Python<'_>, words: Vec<OsString>) -> PyResult<Self> {
        let (sender, receiver) = sync_channel(BACKLOG);
        let shared = Arc::<Shared>::default();
        let relay = Arc::new(Relay { events: sender, shared: shared.clone() });
        let mut runner = take_runner(py);
        std::thread::Builder::new().spawn(move || {
            let result = runner.run(words, relay.clone());
            relay.events.send(Event::End(result, runner)).ok();
        })?;
        Ok(Self { events: Mutex::new(Some(receiver)), shared, owner: process::id() })
    }

    fn wait(&self, py: Python<'_>, seconds: f64) -> PyResult<Py<PyAny>> {
        if self.owner != process::id() {
            let message = "this stream was begun before the process forked; begin it again here";
            return Err(Failure::new_err(("Stopped", message)));
        }
        let event = py.detach(|| match &*lock(&self.events) {
            Some(events) => events.recv_timeout(Duration::from_secs_f64(seconds)),
            None => Err(RecvTimeoutError::Disconnected),
        });
        match event {
            Ok(Event::Note(line)) => line.into_py_any(py),
            Ok(Event::Rows(arrays)) => py.detach(|| Batch::of(arrays))?.into_py_any(py),
            Ok(Event::End(result, runner)) => {
                keep_runner(py, runner);
                let failure = |error: lootsweep::Error| {
                    Failure::new_err((format!("{:?}", error.kind()), error.to_string()))
                };
                status_number(result.map_err(failure)?).into_py_any(py)
            }
            Err(RecvTimeoutError::Timeout) => Ok(py.None()),
            Err(RecvTimeoutError::Disconnected) => Err(PyRuntimeError::new_err(
                "lootsweep met an internal fault; standard error has the details",
            )),
        }
    }

    fn progress(&self) -> Pass {
        *lock(&self.shared.pass)
    }

    fn stop(&self) {
        self.shared.is_stopped.store(true, Relaxed);
        let events = lock(&self.events).take();
        if self.owner != process::id() {
            std::mem::forget(events);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}
