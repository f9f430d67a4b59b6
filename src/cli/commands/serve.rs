//! `serve`.

use crate::cli::flags::{Filled, SubjectOptions};
use crate::cli::terminal::{Terminal, print};
use crate::error::Result;
use crate::request::options::RunOptions;
use crate::serve::{Loaded, Server};

/// Serve the report's page on this machine, with exact answers to any what-if; it follows your files as you save them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep serve
  lootsweep serve --game game.toml --port 9000")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7421)]
    port: u16,
    #[command(flatten)]
    subject: Filled<SubjectOptions>,
    #[command(flatten)]
    run: Filled<RunOptions>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (options, mut session) = (self.subject.read()?, Terminal::session(&self.run.read()?)?);
        let load = move || {
            let subject = options.load(&mut session);
            session.found_columns.clear();
            Loaded { subject, files: std::mem::take(&mut session.inputs) }
        };
        let server = Server::start(self.port, load)?;
        print(format!("Serving at {} until Ctrl-C\n", server.url()))?;
        server.run()
    }
}
