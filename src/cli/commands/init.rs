//! `init`.

use crate::cli::terminal::{print, say};
use crate::error::{Error, Result, bail};
use crate::input::TEMPLATE;
use crate::words::shell_word;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Write a commented game file to start from; never overwrites
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep init
  lootsweep init my-game.toml")]
pub struct Args {
    /// Where to write it, or - for standard output
    #[arg(default_value = "game.toml")]
    file: PathBuf,
    /// Do not say what was written
    #[arg(long, short)]
    quiet: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if self.file == Path::new("-") {
            return print(TEMPLATE);
        }
        let name = self.file.display();
        let mut file = match File::create_new(&self.file) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} already exists, and init never overwrites; give another name")
            }
            file => file.map_err(|cause| Error::writing(cause).at(&name))?,
        };
        if let Err(cause) = file.write_all(TEMPLATE.as_bytes()) {
            fs::remove_file(&self.file).ok();
            return Err(Error::writing(cause).at(name));
        }
        if !self.quiet {
            let word = shell_word(&name.to_string()).into_owned();
            say(format_args!("Wrote {name}. Edit it, then run: lootsweep report --game {word}"));
        }
        Ok(())
    }
}
