//! Answering requests inside another program.

use super::form::Form;
use super::given::Request;
use super::load::Cache;
use super::options::thread_pool;
use super::questions::{Command, Status};
use super::session::Client;
use crate::error::{Note, Result, error};
use crate::query::Query;
use crate::run::Progress;
use crate::table::Array;
use crate::words::{printable, quoted};
use std::path::PathBuf;
use std::sync::Arc;

/// What a program's first thread has on Linux, since here the pool does that thread's work too.
const STACK_BYTES: usize = 8 << 20;

/// Runs the commands that write a table inside this process.
///
/// The rows, notes and progress go to a [`Listener`]. It leaves signals, rayon's global pool and the
/// standard streams alone, and keeps its own threads from one command to the next.
#[derive(Debug, Default)]
pub struct Runner {
    /// With the `--threads` that it was built for.
    pool: Option<(Option<u16>, rayon::ThreadPool)>,
}

/// Takes the place of standard output and standard error for a [`Runner`]'s command.
pub trait Listener: Progress + Send {
    /// Takes the next rows, an array for each column. A table with no rows is one empty batch.
    fn batch(&self, arrays: Vec<Array>);

    /// Takes a note. By default it hands the note's line to [`Listener::note`].
    fn tell(&self, note: &Note) {
        self.note(&printable(&note.to_string()));
    }

    /// Takes a line that starts with `note: ` or `warning: `, or a summary.
    fn note(&self, _line: &str) {}
}

struct Listening(Arc<dyn Listener>);

impl Client for Listening {
    fn tell(&self, note: &Note) {
        self.0.tell(note);
    }

    fn progress(&self) -> Arc<dyn Progress> {
        self.0.clone()
    }

    fn take(&self, table: Query, _: &[PathBuf]) -> Result<()> {
        table.batches(&mut |arrays| self.0.batch(arrays), &*self.0)
    }
}

impl Runner {
    /// It starts no thread until it runs a command.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs one of [`COMMANDS`](super::COMMANDS). The game is loaded anew unless `cache` has it, as its files now are.
    pub fn answer(
        &mut self,
        command: &str,
        request: &Request,
        cache: &mut Cache,
        listener: Arc<dyn Listener>,
    ) -> Result<Status> {
        let command = Command::named(command)
            .ok_or_else(|| error!("{} writes no table; run it as a program", quoted(command)))?;
        let asked = Form::fill(request, command.read)?;
        let pool = match self.pool.take() {
            Some((built_for, pool)) if built_for == asked.run.threads => pool,
            _ => thread_pool(asked.run.threads, |pool| pool.stack_size(STACK_BYTES).build())?,
        };
        let (_, pool) = self.pool.insert((asked.run.threads, pool));
        let mut session = asked.session(Arc::new(Listening(listener)));
        session.cache = Some(std::mem::take(cache));
        let status = pool.install(|| asked.question.answer(&mut session));
        *cache = session.cache.unwrap_or_default();
        status
    }
}
