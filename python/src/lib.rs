//! The compiled part of the Python package: it answers a request, and hands the rows to Arrow's readers.
//!
//! `lootsweep/_engine.pyi` describes this module.

mod batch;
mod job;
mod request;
mod stream;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::process::ExitCode;

#[pyfunction]
fn run_command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| lootsweep::run_command_line_with(arguments));
    (0..u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(u8::MAX)
}

// What is shared between calls is locked only under the GIL, which is what makes a fork safe.
#[pymodule(gil_used = true)]
mod _engine {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::job::{Cache, Job};
    #[pymodule_export]
    use super::request::{Failure, Keyword, Note, commands};
    #[pymodule_export]
    use super::run_command_line;
    #[pymodule_export]
    use super::stream::{close_streams, export, export_lazily};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
