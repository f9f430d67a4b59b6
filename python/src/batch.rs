//! Some rows of a table, held as an Arrow record batch.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{ArrayRef, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, DataType};
use lootsweep::{Array, ArrayValues};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::sync::Arc;

/// A column's name, its type as Python calls it, and its values.
type Listed<'py> = (String, String, Bound<'py, PyList>);

#[pyclass(frozen, module = "lootsweep._engine")]
pub struct Batch(pub RecordBatch);

/// Arrow takes the vectors over as they are.
fn arrow_array(values: ArrayValues, validity: Vec<u8>) -> Result<ArrayRef, ArrowError> {
    let nulls = |rows| {
        let nulls = NullBuffer::new(BooleanBuffer::new(Buffer::from_vec(validity), 0, rows));
        (nulls.null_count() > 0).then_some(nulls)
    };
    Ok(match values {
        ArrayValues::Whole(numbers) => {
            let nulls = nulls(numbers.len());
            Arc::new(Int64Array::try_new(numbers.into(), nulls)?)
        }
        ArrayValues::Float(numbers) => {
            let nulls = nulls(numbers.len());
            Arc::new(Float64Array::try_new(numbers.into(), nulls)?)
        }
        ArrayValues::Text { offsets, bytes } => {
            let nulls = nulls(offsets.len() - 1);
            Arc::new(StringArray::try_new(OffsetBuffer::new(offsets.into()), Buffer::from_vec(bytes), nulls)?)
        }
        _ => return Err(ArrowError::NotYetImplemented("a new kind of column".into())),
    })
}

fn type_name(array: &ArrayRef) -> &'static str {
    match array.data_type() {
        DataType::Int64 => "int",
        DataType::Float64 => "float",
        _ => "str",
    }
}

fn fault(cause: ArrowError) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

impl Batch {
    pub fn of(arrays: Vec<Array>) -> PyResult<Self> {
        let named =
            |array: Array| Ok((array.name, arrow_array(array.values, array.validity).map_err(fault)?));
        Self::of_named(arrays.into_iter().map(named))
    }

    /// Every column is nullable, so that all of a table's batches have one schema.
    fn of_named(arrays: impl Iterator<Item = PyResult<(String, ArrayRef)>>) -> PyResult<Self> {
        let arrays = arrays.map(|named| named.map(|(name, array)| (name, array, true)));
        RecordBatch::try_from_iter_with_nullable(arrays.collect::<PyResult<Vec<_>>>()?)
            .map(Self)
            .map_err(fault)
    }
}

#[pymethods]
impl Batch {
    /// For pickle.
    #[new]
    fn new(columns: Vec<Listed>) -> PyResult<Self> {
        Self::of_named(columns.into_iter().map(|(name, kind, values)| {
            let array: ArrayRef = match kind.as_str() {
                "int" => Arc::new(Int64Array::from(values.extract::<Vec<Option<i64>>>()?)),
                "float" => Arc::new(Float64Array::from(values.extract::<Vec<Option<f64>>>()?)),
                _ => Arc::new(StringArray::from(values.extract::<Vec<Option<String>>>()?)),
            };
            Ok((name, array))
        }))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Listed<'py>>,)> {
        let listed = |(index, (name, kind)): (usize, (String, &str))| {
            Ok((name, kind.into(), self.values(py, index, 0, self.__len__())?))
        };
        Ok((self.columns().into_iter().enumerate().map(listed).collect::<PyResult<_>>()?,))
    }

    fn __len__(&self) -> usize {
        self.0.num_rows()
    }

    fn columns(&self) -> Vec<(String, &'static str)> {
        let names = self.0.schema_ref().fields().iter().map(|field| field.name().clone());
        names.zip(self.0.columns().iter().map(type_name)).collect()
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        column: usize,
        start: usize,
        stop: usize,
    ) -> PyResult<Bound<'py, PyList>> {
        let array = self.0.column(column).slice(start, stop - start);
        match array.data_type() {
            DataType::Int64 => PyList::new(py, array.as_primitive::<Int64Type>()),
            DataType::Float64 => PyList::new(py, array.as_primitive::<Float64Type>()),
            _ => PyList::new(py, array.as_string::<i32>()),
        }
    }
}
