//! A command that runs on threads of its own, while Python waits for what it has to say.

use crate::batch::Batch;
use crate::request::{Failure, Note, Value, failure, request_of};
use lootsweep::request::{self, Request, Status};
use lootsweep::{Array, Listener, Progress, Runner};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Events that may wait for Python. Beyond that the work waits too, so a stream's memory stays flat.
const BACKLOG: usize = 8;

/// A warm runner, with the process whose threads it has. It is locked only under the GIL, so never during a fork.
static IDLE: Mutex<Option<(u32, Runner)>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_runner(_: Python<'_>) -> Runner {
    match lock(&IDLE).take() {
        Some((owner, runner)) if owner == process::id() => runner,
        inherited => {
            // A fork copies no threads, so even telling them to end could wait for ever.
            std::mem::forget(inherited);
            Runner::new()
        }
    }
}

fn keep_runner(_: Python<'_>, runner: Runner) {
    lock(&IDLE).get_or_insert((process::id(), runner));
}

/// A game's loaded files. A job takes them out while it works, so another thread's job loads its own.
#[pyclass(frozen, module = "lootsweep._engine")]
#[derive(Default)]
pub struct Cache(Mutex<request::Cache>);

#[pymethods]
impl Cache {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// For pickle, which gets an empty one.
    fn __getnewargs__<'py>(&self, py: Python<'py>) -> Bound<'py, PyTuple> {
        PyTuple::empty(py)
    }
}

enum Event {
    Note(Note),
    Rows(Vec<Array>),
    End(Result<Status, lootsweep::Error>, Request, Runner, request::Cache),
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

    fn tell(&self, note: &request::Note) {
        self.events.send(Event::Note(Note::of(note))).ok();
    }
}

#[pyclass(frozen, module = "lootsweep._engine")]
pub struct Job {
    /// `None` once it is stopped.
    events: Mutex<Option<Receiver<Event>>>,
    shared: Arc<Shared>,
    cache: Py<Cache>,
    owner: u32,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        py: Python<'_>,
        command: String,
        keywords: Vec<(String, Value)>,
        cache: Py<Cache>,
    ) -> PyResult<Self> {
        let (sender, receiver) = sync_channel(BACKLOG);
        let shared = Arc::<Shared>::default();
        let relay = Arc::new(Relay { events: sender, shared: shared.clone() });
        let (mut runner, mut loaded) = (take_runner(py), std::mem::take(&mut *lock(&cache.get().0)));
        std::thread::Builder::new().spawn(move || {
            let request = request_of(keywords);
            let result = runner.answer(&command, &request, &mut loaded, relay.clone());
            relay.events.send(Event::End(result, request, runner, loaded)).ok();
        })?;
        Ok(Self { events: Mutex::new(Some(receiver)), shared, cache, owner: process::id() })
    }

    fn wait(&self, py: Python<'_>, seconds: f64) -> PyResult<Py<PyAny>> {
        if self.owner != process::id() {
            let message = "this stream was begun before the process forked; begin it again here";
            return Err(Failure::new_err((message, "stopped")));
        }
        let event = py.detach(|| match &*lock(&self.events) {
            Some(events) => events.recv_timeout(Duration::from_secs_f64(seconds)),
            None => Err(RecvTimeoutError::Disconnected),
        });
        match event {
            Ok(Event::Note(note)) => note.into_py_any(py),
            Ok(Event::Rows(arrays)) => py.detach(|| Batch::of(arrays))?.into_py_any(py),
            Ok(Event::End(result, request, runner, loaded)) => {
                keep_runner(py, runner);
                *lock(&self.cache.get().0) = loaded;
                (result.map_err(|error| failure(&error, &request))? as u8).into_py_any(py)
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
