//! The command line: it makes a request of its arguments, and writes the answer to files and the terminal.

mod commands;
mod flags;
mod progress;
pub mod runner;
mod signals;
mod story;
mod terminal;

use crate::error::silence_caught_panics;
use clap::Parser;
use commands::Cli;
use std::process::ExitCode;

const FAILED: u8 = 2;

/// The whole `lootsweep` program, on this process's arguments.
///
/// It sets up signal handlers and rayon's global pool, so call it once, from `main`.
pub fn run_command_line() -> ExitCode {
    run_command_line_with(std::env::args_os())
}

/// As [`run_command_line`], on these arguments. The first is the program's name.
pub fn run_command_line_with(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> ExitCode {
    silence_caught_panics();
    match Cli::parse_from(arguments).run() {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say(format_args!("error: {}", error.with_flags()));
            ExitCode::from(FAILED)
        }
    }
}
