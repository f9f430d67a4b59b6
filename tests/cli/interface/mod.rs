//! Flags, formats and outputs.

mod flags;
mod formats;
#[cfg(unix)]
mod outputs;
mod prose;
mod readers;
#[cfg(windows)]
mod windows;
