//! Running a command inside another program, from its words.

pub use crate::request::form::Flag;
pub use crate::request::runner::{Listener, Runner};

use super::commands::Cli;
use super::flags::request_of;
use crate::error::{Error, Result, bail, error};
use crate::request::{Cache, Command};
use clap::CommandFactory;
use clap::parser::ValueSource;
use itertools::Itertools;
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

/// The parser's message on one line, without its usage and its pointer to `--help`.
fn refusal(cause: clap::Error) -> Error {
    let text = cause.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    error!("{}", cause.lines().map(str::trim).join(" "))
}

impl Runner {
    /// The arguments of a command such as `["sweep", "bosses"]`. `None` if no such command writes a table.
    pub fn flags<'a>(&self, command: impl IntoIterator<Item = &'a str>) -> Option<Vec<Flag>> {
        Command::named(&command.into_iter().join(" ")).map(Command::flags)
    }

    /// Runs the command that the words after `lootsweep` would, and gives its exit status.
    ///
    /// Where the program would exit with 2, this is an error with the same message.
    ///
    /// ```
    /// # use lootsweep::{Array, Listener, Progress, Runner};
    /// struct Deaf;
    /// impl Progress for Deaf {}
    /// impl Listener for Deaf {
    ///     fn batch(&self, _: Vec<Array>) {}
    /// }
    ///
    /// let status = Runner::new().run(["check", "--hp", "9999"], std::sync::Arc::new(Deaf))?;
    /// assert_eq!(status, 1.into());
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn run(
        &mut self,
        words: impl IntoIterator<Item = impl Into<OsString>>,
        listener: Arc<dyn Listener>,
    ) -> Result<ExitCode> {
        let mut parser = Cli::command().no_binary_name(true);
        let matches = parser.try_get_matches_from_mut(words.into_iter().map_into::<OsString>());
        let matches = matches.map_err(refusal)?;
        let (mut names, mut command, mut given) = (Vec::new(), &parser, &matches);
        while let Some((name, inner)) = given.subcommand() {
            (command, given) = (command.find_subcommand(name).expect("it was just parsed"), inner);
            names.push(name);
        }
        let name = names.join(" ");
        let Some(flags) = self.flags(names) else { bail!("{name} writes no table; run it as a program") };
        let is_for_files = |id: &str| {
            flags.iter().all(|flag| flag.name != id)
                && given.value_source(id) == Some(ValueSource::CommandLine)
        };
        let mut arguments = command.get_arguments().filter(|flag| flag.get_id() != "help");
        if let Some(flag) = arguments.find(|flag| is_for_files(flag.get_id().as_str())) {
            bail!("{flag} is only for the program, since these rows go to no file; drop it");
        }
        let request = request_of(&flags, given).map_err(refusal)?;
        let status = self.answer(&name, &request, &mut Cache::default(), listener);
        Ok(ExitCode::from(status.map_err(Error::showing_flags)? as u8))
    }
}
