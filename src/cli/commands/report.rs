//! `report`.

use crate::cli::flags::{Filled, SubjectOptions};
use crate::cli::terminal::{Terminal, print};
use crate::error::Result;
use crate::report;
use crate::request::options::RunOptions;
use std::path::PathBuf;

/// Write the standard tables, charts and an explorer page into a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep report
  lootsweep report -o wide --hp 1..500 --damage 1..30 --max 6")]
pub struct Args {
    /// The folder; its files are replaced only when all the new ones are complete
    #[arg(short, long, value_name = "DIR", default_value = "reports")]
    output: PathBuf,
    /// Replace files in the folder even if no report wrote them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    subject: Filled<SubjectOptions>,
    #[command(flatten)]
    run: Filled<RunOptions>,
    /// Print the number of rows, and write nothing
    #[arg(long, help_heading = "Run")]
    dry_run: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (subject, mut session) = (self.subject.read()?, Terminal::session(&self.run.read()?)?);
        let (subject, progress) = (subject.load(&mut session)?, session.progress());
        let text = match self.dry_run {
            true => report::row_counts(&subject, &*progress),
            false => report::write(&subject, &self.output, &session.inputs, self.force, &*progress),
        };
        progress.finish();
        let text = session.telling(&subject.solver, text)?;
        if session.is_quiet && !self.dry_run { Ok(()) } else { print(text) }
    }
}
