//! `report`.

use crate::cli::flags::subject::SubjectFlags;
use crate::cli::run::{RunFlags, print};
use crate::error::Result;
use crate::report;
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
    subject: SubjectFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let (subject, progress) = (self.subject.load(&mut run)?, run.progress());
        let text = match run.dry_run {
            true => report::row_counts(&subject, &*progress),
            false => report::write(&subject, &self.output, &run.inputs, self.force, &*progress),
        };
        progress.finish();
        let text = run.telling(&subject.solver, text)?;
        if run.quiet && !run.dry_run { Ok(()) } else { print(text) }
    }
}
