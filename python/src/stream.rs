//! Batches as an Arrow C stream, in the capsule that `__arrow_c_stream__` returns.

use crate::batch::Batch;
use arrow_array::ffi::FFI_ArrowSchema;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::ArrowError;
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator};
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

/// A fork may have copied a count that no thread is left to lower.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// The thread that is shutting Python down. Any other that took the GIL from then on would never come back, and
/// its library would wait for it for ever.
static EXITING: OnceLock<ThreadId> = OnceLock::new();
/// The threads that are inside Python for a reader.
static READING: AtomicUsize = AtomicUsize::new(0);

type Next = Option<Result<RecordBatch, ArrowError>>;

/// The types stay ours, as the protocol allows, but other columns cannot be given.
fn check_request(like: &RecordBatch, requested: Option<Bound<PyCapsule>>) -> PyResult<()> {
    let Some(requested) = requested else { return Ok(()) };
    let schema = requested.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    // SAFETY: a capsule of this name holds an ArrowSchema, and `requested` keeps it alive.
    let (asked, own) = (unsafe { schema.as_ref() }.children().count(), like.num_columns());
    if asked != own {
        let remedy = "choose them with `columns`";
        return Err(PyValueError::new_err(format!(
            "the table has {own} columns, not the schema's {asked}; {remedy}"
        )));
    }
    Ok(())
}

fn capsule<'py>(
    like: &Bound<'py, Batch>,
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>> + Send + 'static,
    requested: Option<Bound<PyCapsule>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    check_request(&like.get().0, requested)?;
    let reader = RecordBatchIterator::new(batches, like.get().0.schema());
    PyCapsule::new_with_value(like.py(), FFI_ArrowArrayStream::new(Box::new(reader)), c"arrow_array_stream")
}

#[pyfunction]
pub fn export<'py>(
    like: &Bound<'py, Batch>,
    batches: Vec<Bound<'py, Batch>>,
    requested: Option<Bound<PyCapsule>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let batches: Vec<_> = batches.iter().map(|batch| Ok(batch.get().0.clone())).collect();
    capsule(like, batches.into_iter(), requested)
}

/// Goes on if the next batch is not ready yet.
fn poll(py: Python<'_>, batches: &Py<PyIterator>) -> ControlFlow<Next> {
    let Some(next) = batches.bind(py).clone().next() else { return ControlFlow::Break(None) };
    match next.and_then(|next| Ok(next.extract::<Option<Bound<Batch>>>()?)) {
        Ok(None) => ControlFlow::Continue(()),
        Ok(Some(batch)) => ControlFlow::Break(Some(Ok(batch.get().0.clone()))),
        Err(cause) => {
            let error = ArrowError::CDataInterface(cause.to_string());
            if cause.is_instance_of::<PyKeyboardInterrupt>(py) {
                // The reader can only raise an error of its own, so Ctrl-C must come again once it has.
                // SAFETY: it may be called at any time.
                unsafe { pyo3::ffi::PyErr_SetInterrupt() };
            }
            ControlFlow::Break(Some(Err(error)))
        }
    }
}

/// The reader takes the GIL for each batch, on whatever thread it likes.
#[pyfunction]
pub fn export_lazily<'py>(
    like: &Bound<'py, Batch>,
    batches: Py<PyIterator>,
    requested: Option<Bound<PyCapsule>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let next = move || loop {
        READING.fetch_add(1, SeqCst);
        let polled = match EXITING.get() {
            Some(exiting) if *exiting != thread::current().id() => {
                ControlFlow::Break(Some(Err(ArrowError::CDataInterface("Python is exiting".into()))))
            }
            _ => Python::attach(|py| poll(py, &batches)),
        };
        READING.fetch_sub(1, SeqCst);
        if let ControlFlow::Break(next) = polled {
            return next;
        }
    };
    capsule(like, std::iter::from_fn(next), requested)
}

/// For `atexit`.
#[pyfunction]
pub fn close_streams(py: Python<'_>) {
    EXITING.get_or_init(|| thread::current().id());
    let started = Instant::now();
    py.detach(|| {
        while READING.load(SeqCst) > 0 && started.elapsed() < LONGEST_WAIT {
            thread::sleep(Duration::from_millis(1));
        }
    });
}
