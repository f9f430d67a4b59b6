//! `loadouts`.

use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::Result;
use crate::query::Query;

/// List every legal purchase, with its cost and the player's totals
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep loadouts
  lootsweep loadouts --require Dagger --ban Leather -o loadouts.xlsx")]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let draft = self.game.load(&mut run)?;
        let game = self.game.finish_without_bosses(draft, &mut run)?;
        self.game.note_unused_budget("`best --by 0 --top 1000` lists the loadouts within a budget", &run);
        self.output.write_table(&run, Query::loadouts(&game))
    }
}
