//! One command's work: the files that it reads, what it says, and who takes its rows.

use super::load::{Cache, Fingerprint};
use crate::error::{Note, NoteKind, Result};
use crate::input::{Input, Notes};
use crate::query::Query;
use crate::run::Progress;
use crate::search::Solver;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Who asked: a terminal, or another program.
pub trait Client: Send + Sync {
    fn tell(&self, note: &Note);

    fn progress(&self) -> Arc<dyn Progress>;

    /// No file that it writes may replace one of the `inputs`.
    fn take(&self, table: Query, inputs: &[PathBuf]) -> Result<()>;

    /// Whether it only counts the rows.
    fn is_dry_run(&self) -> bool {
        false
    }
}

pub struct Session {
    client: Arc<dyn Client>,
    pub is_quiet: bool,
    /// Those that the user chose for the table.
    pub columns: Vec<String>,
    pub inputs: Vec<PathBuf>,
    /// The names from flags that some sheet had a column for.
    pub found_columns: HashSet<String>,
    /// All that was said, shown or not.
    pub told: Vec<Note>,
    /// `None` if no other command will follow.
    pub cache: Option<Cache>,
    /// With a cache, one for each of the inputs.
    pub fingerprints: Vec<Fingerprint>,
}

impl Session {
    pub fn new(client: Arc<dyn Client>, is_quiet: bool) -> Self {
        Self {
            client,
            is_quiet,
            columns: Vec::new(),
            inputs: Vec::new(),
            found_columns: HashSet::new(),
            told: Vec::new(),
            cache: None,
            fingerprints: Vec::new(),
        }
    }

    /// The two sides of a diff may share a sheet, so nothing is said twice.
    pub fn tell(&mut self, note: Note) {
        if self.told.contains(&note) {
            return;
        }
        if !self.is_quiet || note.kind == NoteKind::Warning {
            self.client.tell(&note);
        }
        self.told.push(note);
    }

    pub fn tell_notes(&mut self, notes: &mut Notes) {
        self.found_columns.extend(notes.found_columns.drain());
        notes.take().into_iter().for_each(|note| self.tell(note));
    }

    /// Passes on what the solver had to say, whatever came of its work.
    pub fn telling<T>(&mut self, solver: &Solver, result: T) -> T {
        solver.take_typed_notes().into_iter().for_each(|note| self.tell(note));
        result
    }

    /// Whether a summary is worth work of its own.
    pub fn wants_summary(&self) -> bool {
        !self.is_quiet && !self.client.is_dry_run()
    }

    /// To be called before the file is read, so that no edit falls between its fingerprint and its contents.
    pub fn will_read(&mut self, path: &Path) {
        self.inputs.push(path.into());
        if self.cache.is_some() {
            self.fingerprints.push(Fingerprint::of(path));
        }
    }

    /// Reads some inputs, and passes on the reader's notes even if it fails.
    pub fn read<T>(&mut self, inputs: &[Input], reader: impl FnOnce(&mut Notes) -> Result<T>) -> Result<T> {
        inputs.iter().filter_map(Input::path).for_each(|path| self.will_read(path));
        let mut notes = Notes::default();
        let result = reader(&mut notes);
        self.tell_notes(&mut notes);
        result
    }

    pub fn read_one<T>(&mut self, input: &Input, reader: impl FnOnce(&mut Notes) -> Result<T>) -> Result<T> {
        self.read(std::slice::from_ref(input), reader)
    }

    pub fn progress(&self) -> Arc<dyn Progress> {
        self.client.progress()
    }

    pub fn write(&self, table: Query) -> Result<()> {
        self.client.take(table.columns(&self.columns), &self.inputs)
    }

    /// Writes a table that this solver works out.
    pub fn write_solved(&mut self, solver: &Solver, table: Query) -> Result<()> {
        let result = self.write(table);
        self.telling(solver, result)
    }
}
