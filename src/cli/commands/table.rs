//! Any command that writes a table.

use crate::cli::flags::{Filled, OutputFlags};
use crate::cli::terminal::Terminal;
use crate::error::Result;
use crate::request::Status;
use crate::request::form::Options;
use crate::request::questions::{Asked, Question};
use crate::request::session::Session;

#[derive(clap::Args)]
pub struct Table<Q: Options> {
    #[command(flatten)]
    asked: Filled<Asked<Q>>,
    #[command(flatten)]
    output: OutputFlags,
}

impl<Q: Options + Question> Table<Q> {
    pub fn run(self) -> Result<Status> {
        let asked = self.asked.read()?;
        asked.question.answer(&mut asked.session(Terminal::start(&asked.run, self.output)?))
    }

    /// Whether a flag asks for the row of a command that otherwise writes for a person.
    pub fn is_wanted(&self) -> Result<bool> {
        Ok(!self.asked.read()?.columns.is_empty() || self.output.wants_table()?)
    }

    /// Writes what `tell` makes of the question, in place of the table.
    pub fn tell(self, tell: impl FnOnce(&Q, &mut Session, &mut Vec<u8>) -> Result<()>) -> Result<Status> {
        let asked = self.asked.read()?;
        let terminal = Terminal::start(&asked.run, self.output)?;
        let (mut session, mut text) = (asked.session(terminal.clone()), Vec::new());
        tell(&asked.question, &mut session, &mut text)?;
        terminal.output.write_text(&text, &session.inputs)?;
        Ok(Status::Passed)
    }
}
