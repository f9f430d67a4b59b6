//! The compiled part of the Python package: it runs a command's words, and hands the rows to Arrow's readers.
//!
//! Keywords, messages and progress are the Python side's work. `lootsweep/_engine.pyi` describes this module.

mod batch;
mod job;
mod stream;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::process::ExitCode;

fn status_number(status: ExitCode) -> u8 {
    (0..u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(u8::MAX)
}

#[pyclass(frozen, get_all, module = "lootsweep._engine")]
struct Flag {
    name: String,
    help: String,
    is_positional: bool,
    value_name: Option<String>,
    repeats: bool,
}

#[pyfunction]
fn flags(py: Python<'_>, command: &str) -> Vec<Flag> {
    let runner = job::take_runner(py);
    let flags = runner.flags(command.split(' ')).unwrap_or_default();
    job::keep_runner(py, runner);
    let flag = |lootsweep::Flag { name, help, is_positional, value_name, repeats, .. }| Flag {
        name,
        help,
        is_positional,
        value_name,
        repeats,
    };
    flags.into_iter().map(flag).collect()
}

#[pyfunction]
fn run_command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    status_number(py.detach(|| lootsweep::run_command_line_with(arguments)))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::job::{Failure, Job};
    #[pymodule_export]
    use super::stream::{export, export_lazily};
    #[pymodule_export]
    use super::{Flag, flags, run_command_line};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
