//! `import`.

use crate::cli::flags::Filled;
use crate::cli::terminal::Terminal;
use crate::error::{Note, Result, flag, message};
use crate::import::{GAME_FILE, rpgmaker};
use crate::request::options::RunOptions;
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
  lootsweep import rpgmaker MyGame -o balance --actor 1,2,3 --level 20 --force")]
pub struct RpgMaker {
    /// The project's folder, or its data folder
    project: PathBuf,
    /// The folder for game.toml and its sheets
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The party for every troop, by the actors' numbers [default: those whom the events put in the party]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    actor: Vec<usize>,
    /// The party's level for every troop [default: the lowest that wins]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// A damage formula to use in place of the basic attack's, written as in RPG Maker
    #[arg(long, allow_hyphen_values = true)]
    formula: Option<String>,
    /// Bring in skills, items and states, as is the default
    #[arg(long, overrides_with = "no_moves")]
    moves: bool,
    /// Leave out skills, items and states
    #[arg(long)]
    no_moves: bool,
    /// Bring in all troops and all goods with a price, not just those that events use
    #[arg(long)]
    database: bool,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    run: Filled<RunOptions>,
}

impl Tool {
    pub fn run(self) -> Result<()> {
        let Self::Rpgmaker(args) = self;
        let mut session = Terminal::session(&args.run.read()?)?;
        let choices = rpgmaker::Choices {
            actors: args.actor,
            level: args.level,
            formula: args.formula,
            database: args.database,
            moves: !args.no_moves,
        };
        let imported = session.read(&[], |notes| rpgmaker::import(&args.project, &choices, notes))?;
        imported.write(&args.output, args.force)?;
        imported.summary.iter().for_each(|line| session.tell(Note::summary(line.clone())));
        let game = args.output.join(GAME_FILE).display().to_string();
        session.tell(Note::summary(
            message!("Wrote {game} and its sheets. Next: lootsweep report ") + flag("game", &game),
        ));
        Ok(())
    }
}
