//! The program's own process: its threads, its signals and its standard streams.

use super::flags::OutputFlags;
use super::{progress::Bar, signals};
use crate::error::{Error, Note, Result};
use crate::query::Query;
use crate::request::options::{RunOptions, thread_pool};
use crate::request::session::{Client, Session};
use crate::run::{Progress, Silent};
use crate::table::Output;
use crate::words::printable;
use rayon::ThreadPoolBuilder;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// A line on standard error. If that is closed there is nobody to tell.
pub fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Output::standard()?.write_all(text.as_ref()).map_err(Error::writing)
}

pub struct Terminal {
    pub output: OutputFlags,
    is_quiet: bool,
}

impl Terminal {
    /// It can be started only once.
    pub fn start(run: &RunOptions, output: OutputFlags) -> Result<Arc<Self>> {
        signals::watch()?;
        thread_pool(run.threads, ThreadPoolBuilder::build_global)?;
        Ok(Arc::new(Self { output, is_quiet: run.quiet }))
    }

    /// Starts it for a command that writes no table.
    pub fn session(run: &RunOptions) -> Result<Session> {
        Ok(Session::new(Self::start(run, OutputFlags::default())?, run.quiet))
    }
}

impl Client for Terminal {
    fn tell(&self, note: &Note) {
        say(note);
    }

    fn progress(&self) -> Arc<dyn Progress> {
        if self.is_quiet || !io::stderr().is_terminal() { Arc::new(Silent) } else { Arc::new(Bar::new()) }
    }

    fn take(&self, table: Query, inputs: &[PathBuf]) -> Result<()> {
        self.output.write_table(table, inputs, &*self.progress())
    }

    fn is_dry_run(&self) -> bool {
        self.output.dry_run
    }
}
