//! Batches as an Arrow C stream, in the capsule that `__arrow_c_stream__` returns.

use crate::batch::Batch;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::ArrowError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator};

fn capsule<'py>(
    like: &Bound<'py, Batch>,
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>> + Send + 'static,
) -> PyResult<Bound<'py, PyCapsule>> {
    let reader = RecordBatchIterator::new(batches, like.get().0.schema());
    PyCapsule::new_with_value(like.py(), FFI_ArrowArrayStream::new(Box::new(reader)), c"arrow_array_stream")
}

#[pyfunction]
pub fn export<'py>(
    like: &Bound<'py, Batch>,
    batches: Vec<Bound<'py, Batch>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let batches: Vec<_> = batches.iter().map(|batch| Ok(batch.get().0.clone())).collect();
    capsule(like, batches.into_iter())
}

/// The reader takes the GIL for each batch.
#[pyfunction]
pub fn export_lazily<'py>(
    like: &Bound<'py, Batch>,
    batches: Py<PyIterator>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let next = move || {
        Python::attach(|py| {
            let batch = batches.bind(py).clone().next()?;
            let batch = batch.and_then(|batch| Ok(batch.cast::<Batch>()?.get().0.clone()));
            Some(batch.map_err(|cause| ArrowError::CDataInterface(cause.to_string())))
        })
    };
    capsule(like, std::iter::from_fn(next))
}
