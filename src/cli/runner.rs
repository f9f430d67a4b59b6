//! Running a command inside another program.

pub use super::run::Listener;
use super::run::{heard_by, thread_pool};
use super::{Cli, run};
use crate::error::{Error, Result, bail, error};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches};
use itertools::Itertools;
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

/// What a program's first thread has on Linux, since here the pool does that thread's work too.
const STACK_BYTES: usize = 8 << 20;

/// Runs the commands that write a table inside this process, from their words.
///
/// The rows, notes and progress go to a [`Listener`]. It leaves signals, rayon's global pool and the
/// standard streams alone, and keeps its own threads from one command to the next.
///
/// ```
/// use lootsweep::{Array, ArrayValues, Listener, Progress, Runner};
/// use std::sync::{Arc, Mutex};
///
/// #[derive(Default)]
/// struct Kept(Mutex<Vec<Array>>);
///
/// impl Progress for Kept {}
/// impl Listener for Kept {
///     fn batch(&self, arrays: Vec<Array>) {
///         self.0.lock().unwrap().extend(arrays);
///     }
/// }
///
/// let kept = Arc::new(Kept::default());
/// Runner::new().run(["plan", "2,2,2,1,1", "--columns", "damage"], kept.clone())?;
/// assert_eq!(kept.0.lock().unwrap()[0].values, ArrayValues::Whole(vec![40]));
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug)]
pub struct Runner {
    parser: Command,
    /// With the `--threads` that it was built for.
    pool: Option<(Option<u16>, rayon::ThreadPool)>,
}

/// An argument of a command that a [`Runner`] runs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Flag {
    /// Its long name, without the leading dashes.
    pub name: String,
    /// What `--help` says of it.
    pub help: String,
    /// Whether it is given by its place, and not by its name.
    pub is_positional: bool,
    /// What `--help` calls its value, such as `FILE` or `RANGE`. `None` for a switch.
    pub value_name: Option<String>,
    /// Whether it may be given several times.
    pub repeats: bool,
}

fn writes_table(command: &Command) -> bool {
    command.get_arguments().any(|flag| flag.get_id() == "columns")
}

/// A listener gets values, so it has no use for the flags that shape a file.
fn is_for_files(flag: &Arg) -> bool {
    flag.get_id() == "dry_run" || (flag.get_help_heading() == Some("Output") && flag.get_id() != "columns")
}

/// The parser's message on one line, without its usage and its pointer to `--help`.
fn refusal(cause: clap::Error) -> Error {
    let text = cause.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    error!("{}", cause.lines().map(str::trim).join(" "))
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl Runner {
    /// It starts no thread until it runs a command.
    pub fn new() -> Self {
        Self { parser: Cli::command().no_binary_name(true), pool: None }
    }

    /// The arguments of a command such as `["sweep", "bosses"]`. `None` if no such command writes a table.
    pub fn flags<'a>(&self, command: impl IntoIterator<Item = &'a str>) -> Option<Vec<Flag>> {
        let command =
            command.into_iter().try_fold(&self.parser, |command, word| command.find_subcommand(word))?;
        let usable = command.get_arguments().filter(|flag| !is_for_files(flag) && flag.get_id() != "help");
        let flags = usable.map(|flag| Flag {
            name: flag.get_long().unwrap_or(flag.get_id().as_str()).into(),
            help: flag.get_help().map(ToString::to_string).unwrap_or_default(),
            is_positional: flag.is_positional(),
            value_name: flag
                .get_action()
                .takes_values()
                .then(|| flag.get_value_names().unwrap_or_default().iter().join(" ")),
            repeats: matches!(flag.get_action(), ArgAction::Append),
        });
        writes_table(command).then(|| flags.collect())
    }

    /// Runs the command that the words after `lootsweep` would, and gives its exit status.
    ///
    /// Where the program would exit with 2, this is an error with the same message.
    pub fn run(
        &mut self,
        words: impl IntoIterator<Item = impl Into<OsString>>,
        listener: Arc<dyn Listener>,
    ) -> Result<ExitCode> {
        let matches = self.parser.try_get_matches_from_mut(words.into_iter().map_into::<OsString>());
        let matches = matches.map_err(refusal)?;
        let (mut command, mut given) = (&self.parser, &matches);
        while let Some((name, inner)) = given.subcommand() {
            (command, given) = (command.find_subcommand(name).expect("it was just parsed"), inner);
        }
        if !writes_table(command) {
            bail!("{} writes no table; run it as a program", command.get_name());
        }
        let is_given =
            |flag: &Arg| given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
        if let Some(flag) = command.get_arguments().find(|flag| is_for_files(flag) && is_given(flag)) {
            bail!("{flag} is only for the program, since these rows go to no file; drop it");
        }

        let threads = given.get_one("threads").copied();
        let pool = match self.pool.take() {
            Some((built_for, pool)) if built_for == threads => pool,
            _ => thread_pool(threads, |pool| pool.stack_size(STACK_BYTES).build())?,
        };
        let (_, pool) = self.pool.insert((threads, pool));
        let command = Cli::from_arg_matches(&matches).map_err(refusal)?.command;
        pool.install(|| heard_by(listener, || run(command)))
            .map_err(|error| Error::new(error.kind(), error.for_command_line()))
    }
}
