//! `completions`.

use crate::cli::terminal::print;
use crate::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep completions bash > ~/.local/share/bash-completion/completions/lootsweep
  lootsweep completions fish > ~/.config/fish/completions/lootsweep.fish")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<()> {
        // Through memory, because the generator panics on a failed write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "lootsweep", &mut script);
        print(script)
    }
}
