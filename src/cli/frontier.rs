//! `frontier`.

use super::boss_flags::OneBoss;
use super::{game_flags::GameFlags, output_flags::OutputFlags, run::RunFlags};
use crate::duel::Solver;
use crate::error::Result;
use crate::query::Query;

/// List the wins against one boss that nothing beats on cost, turns and hp left together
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
        let (game, mut file) = self.game.load(&mut run)?;
        let row = self.boss.load(&self.game, &mut file, &mut run)?;
        let (solver, player) = (Solver::new(&game)?, row.player(game.player));
        self.output.write_table(&run, Query::frontier_as(&solver, player, row.boss))?;
        if solver.fight_as(player, row.boss)?.cheapest_win().is_none() {
            run.tell("note: no loadout beats this boss, so the table has no rows");
        }
        Ok(())
    }
}
