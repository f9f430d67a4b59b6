//! `frontier`.

use crate::cli::flags::boss::OneBoss;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::Result;
use crate::query::Query;
use crate::search::Solver;

/// List the best trade-offs against one boss: of cost, turns and hp left, or of cost and chance
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep frontier --hp 100 --damage 8 --armor 2 --format text")]
pub struct Args {
    #[command(flatten)]
    boss: OneBoss,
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
        let mut draft = self.game.load(&mut run)?;
        let boss = self.boss.load(&self.game, &mut draft, &mut run)?;
        self.game.note_unused_budget("`best` lists the builds within a budget", &run);
        let solver = Solver::new(&draft.game)?;
        run.telling(&solver, self.output.write_table(&run, Query::frontier_of(&solver, boss)))
    }
}
