//! `serve`.

use crate::cli::flags::subject::SubjectFlags;
use crate::cli::run::{RunFlags, print};
use crate::error::{Result, bail};
use crate::serve::{Loaded, Server};

/// Serve the report's page on this machine, with exact answers to any what-if; it follows your files as you save them
#[derive(clap::Args)]
#[command(mut_arg("dry_run", |flag| flag.hide(true)), after_help = "Examples:
  lootsweep serve
  lootsweep serve --game game.toml --port 9000")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7421)]
    port: u16,
    #[command(flatten)]
    subject: SubjectFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        if run.dry_run {
            bail!("serve writes no rows, so --dry-run has none to count; drop it");
        }
        let load = move || {
            let subject = self.subject.load(&mut run);
            run.found_columns.clear();
            Loaded { subject, files: std::mem::take(&mut run.inputs) }
        };
        let server = Server::start(self.port, load)?;
        print(format!("Serving at {} until Ctrl-C\n", server.url()))?;
        server.run()
    }
}
