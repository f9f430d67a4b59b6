//! `import`.

use crate::cli::run::say;
use crate::cli::signals;
use crate::error::Result;
use crate::import::{GAME_FILE, rpgmaker};
use crate::input::Notes;
use crate::words::shell_word;
use std::path::PathBuf;

/// Turn another tool's project into a game file and sheets
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  lootsweep import rpgmaker MyGame -o balance")]
pub enum Tool {
    Rpgmaker(RpgMaker),
}

/// Turn an RPG Maker MV or MZ project into a game file and sheets; never changes the project
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep import rpgmaker MyGame -o balance
  lootsweep import rpgmaker MyGame -o balance --actor 2 --level 20 --moves --force")]
pub struct RpgMaker {
    /// The project's folder, or its data folder
    project: PathBuf,
    /// The folder for game.toml and its sheets
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The actor's number in the database [default: the first]
    #[arg(long, value_name = "N")]
    actor: Option<usize>,
    /// The actor's level [default: the starting level]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// A damage formula to use in place of the basic attack's, written as in RPG Maker
    #[arg(long, allow_hyphen_values = true)]
    formula: Option<String>,
    /// Bring in skills, items, states, enemies' action patterns and troops, not just the basic attack
    #[arg(long)]
    moves: bool,
    /// Sell all that has a price in the database, not just what Shop Processing events sell
    #[arg(long)]
    database: bool,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
    /// Do not say what was written and what was left out
    #[arg(long, short)]
    quiet: bool,
}

impl Tool {
    pub fn run(self) -> Result<()> {
        let Self::Rpgmaker(RpgMaker {
            project,
            output,
            actor,
            level,
            formula,
            moves,
            database,
            force,
            quiet,
        }) = self;
        signals::watch()?;
        let mut notes = Notes::default();
        let imported = rpgmaker::import(
            &project,
            &rpgmaker::Choices { actor, level, formula, database, moves },
            &mut notes,
        )?;
        imported.write(&output, force)?;
        if !quiet {
            notes.take_lines().iter().chain(&imported.summary).for_each(say);
            let game = output.join(GAME_FILE);
            let game = game.display().to_string();
            say(format_args!(
                "Wrote {game} and its sheets. Next: lootsweep report --game {}",
                shell_word(&game)
            ));
        }
        Ok(())
    }
}
