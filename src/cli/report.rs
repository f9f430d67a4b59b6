//! `report`.

use super::run::{RunFlags, print};
use super::{boss_flags::ManyBosses, game_flags::GameFlags};
use crate::search::Solver;
use crate::error::Result;
use crate::report::Report;
use std::path::PathBuf;

/// Write the standard tables, charts and an explorer page into a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep report
  lootsweep report -o wide --hp 1..500 --damage 1..30 --max 6")]
pub struct Args {
    /// The folder; its files are replaced only when all the new ones are complete
    #[arg(short, long, value_name = "DIR", default_value = "reports")]
    output: PathBuf,
    /// Replace files in the folder even if no report wrote them
    #[arg(long)]
    force: bool,
    /// The most potions of each colour [default: 10, or fewer with many colours]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max: Option<u32>,
    #[command(flatten)]
    bosses: ManyBosses,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let (game, mut file) = self.game.load_for_sweep(&mut run)?;
        let (roster, grid) = (self.bosses.roster(&self.game, &mut file, &mut run)?, self.bosses.grid(&file));
        let (solver, progress) = (Solver::new(&game)?, run.progress());
        let report = Report::new(&solver, grid, roster, self.game.player_hp, self.max);
        if run.dry_run {
            return print(report.row_counts(&*progress)?);
        }
        let summary = report.write(&self.output, &run.inputs, self.force, &*progress)?;
        progress.finish();
        if run.quiet { Ok(()) } else { print(summary) }
    }
}
