//! One run of a command: its threads, what it says on standard error, and the files that it read.

use super::{progress::Bar, signals};
use crate::error::{Error, Result, error};
use crate::input::Notes;
use crate::limits;
use crate::run::{Progress, Silent};
use crate::search::Solver;
use crate::table::{Array, Output};
use crate::words::printable;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(clap::Args)]
#[command(next_help_heading = "Run")]
pub struct RunFlags {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    threads: Option<u16>,
    /// Print the number of rows, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Show no progress, notes, warnings or summary; only errors
    #[arg(long, short)]
    quiet: bool,
}

pub struct Run {
    pub dry_run: bool,
    pub quiet: bool,
    /// No output may replace these.
    pub inputs: Vec<PathBuf>,
    /// The names from flags that some sheet had a column for.
    pub found_columns: HashSet<String>,
    told: Mutex<Vec<String>>,
}

/// Takes the place of standard output and standard error for a [`Runner`](crate::Runner)'s command.
pub trait Listener: Progress + Send {
    /// Takes the next rows, an array for each column. A table with no rows is one empty batch.
    fn batch(&self, arrays: Vec<Array>);

    /// Takes a line that starts with `note: ` or `warning: `, or a summary.
    fn note(&self, _line: &str) {}
}

thread_local! {
    /// Who hears the command on this thread, if it runs inside another program.
    static LISTENER: RefCell<Option<Arc<dyn Listener>>> = const { RefCell::new(None) };
}

pub fn listener() -> Option<Arc<dyn Listener>> {
    LISTENER.with_borrow(Clone::clone)
}

pub fn heard_by<T>(listener: Arc<dyn Listener>, command: impl FnOnce() -> T) -> T {
    LISTENER.set(Some(listener));
    let result = command();
    LISTENER.set(None);
    result
}

/// A line on standard error. If that is closed there is nobody to tell.
pub fn say(message: impl Display) {
    let message = message.to_string();
    match listener() {
        Some(listener) => listener.note(&printable(&message)),
        None => _ = writeln!(io::stderr(), "{}", printable(&message)),
    }
}

pub fn thread_pool<T>(
    threads: Option<u16>,
    build: fn(ThreadPoolBuilder) -> Result<T, ThreadPoolBuildError>,
) -> Result<T> {
    build(ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()))
        .map_err(|cause| error!("cannot start the threads: {cause}; lower --threads"))
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Output::standard()?.write_all(text.as_ref()).map_err(Error::writing)
}

impl RunFlags {
    pub fn start(&self) -> Result<Run> {
        if listener().is_none() {
            signals::watch()?;
            thread_pool(self.threads, ThreadPoolBuilder::build_global)?;
        }
        Ok(Run {
            dry_run: self.dry_run,
            quiet: self.quiet,
            inputs: Vec::new(),
            found_columns: HashSet::new(),
            told: Mutex::default(),
        })
    }
}

impl Run {
    pub fn tell(&self, message: impl Display) {
        if !self.quiet {
            say(&message);
        }
        self.told.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_string());
    }

    /// The notes and warnings since this was last called, shown or not.
    pub fn take_told(&self) -> Vec<String> {
        std::mem::take(&mut self.told.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn tell_notes(&mut self, notes: &mut Notes) {
        self.found_columns.extend(notes.found_columns.drain());
        notes.take_lines().into_iter().for_each(|line| self.tell(line));
    }

    /// Passes on what the solver had to say, whatever came of its work.
    pub fn telling<T>(&self, solver: &Solver, result: T) -> T {
        solver.take_notes().iter().for_each(|line| self.tell(line));
        result
    }

    /// Reads an input file, and passes on the reader's notes even if it fails.
    pub fn read<T>(&mut self, path: &Path, reader: impl FnOnce(&Path, &mut Notes) -> Result<T>) -> Result<T> {
        let mut notes = Notes::default();
        let result = reader(path, &mut notes);
        self.inputs.push(path.into());
        self.tell_notes(&mut notes);
        result
    }

    pub fn progress(&self) -> Arc<dyn Progress> {
        match listener() {
            Some(listener) => listener,
            None if self.quiet || !io::stderr().is_terminal() => Arc::new(Silent),
            None => Arc::new(Bar::new()),
        }
    }
}
