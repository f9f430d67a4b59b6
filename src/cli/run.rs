//! One run of a command: its threads, what it says on standard error, and the files that it read.

use super::{progress::Bar, signals};
use crate::error::{Error, Result, error};
use crate::input::Notes;
use crate::limits;
use crate::run::{Progress, Silent};
use crate::search::Solver;
use crate::table::Output;
use crate::words::printable;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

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

/// A line on standard error. If that is closed there is nobody to tell.
pub fn say(message: impl Display) {
    writeln!(io::stderr(), "{}", printable(&message.to_string())).ok();
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Output::standard()?.write_all(text.as_ref()).map_err(Error::writing)
}

impl RunFlags {
    pub fn start(&self) -> Result<Run> {
        signals::watch()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.build_global().map_err(|cause| error!("cannot start the threads: {cause}; lower --threads"))?;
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

    pub fn progress(&self) -> Box<dyn Progress> {
        if self.quiet || !io::stderr().is_terminal() { Box::new(Silent) } else { Box::new(Bar::new()) }
    }
}
