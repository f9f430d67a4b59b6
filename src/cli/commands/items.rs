//! `items`.

use crate::cli::flags::boss::ManyBosses;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::Result;
use crate::query::Query;
use crate::search::Solver;

/// Find dead, dominated and must-have items, and the price at which each is worth buying
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep items --format text
  lootsweep items --hp 50..200 --damage 6..10 --armor 2 -o items.csv")]
pub struct Args {
    #[command(flatten)]
    bosses: ManyBosses,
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
        let mut draft = self.game.load_for_sweep(&mut run)?;
        let bosses = self.bosses.load(&self.game, &mut draft, &mut run)?;
        self.game.note_unused_budget("`check` finds the bosses that a budget cannot afford", &run);
        let solver = Solver::new(&draft.game)?;
        run.telling(&solver, self.output.write_table(&run, Query::items(&solver, &bosses)))
    }
}
