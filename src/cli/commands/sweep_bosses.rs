//! `sweep bosses`.

use crate::cli::flags::boss::ManyBosses;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::Result;
use crate::query::Query;
use crate::run::Shard;
use crate::search::Solver;

/// The cheapest win and the dearest loss for every boss in some ranges, or on a roster
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep sweep bosses --hp 1..1000 --damage 1..20 --armor 0..9 -o bosses.csv
  lootsweep sweep bosses --hp 1..1000000 --damage 8 --armor 2 --compact --columns boss_hp_from,boss_hp_to,min_win_cost")]
pub struct Args {
    /// One row for each run of hp values over which the other columns stay the same
    #[arg(long)]
    compact: bool,
    /// Write only part I of N, counting from 1; the parts in order are the whole table
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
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
        let query = if self.compact { Query::compact_bosses } else { Query::bosses };
        let solver = Solver::new(&draft.game)?;
        run.telling(&solver, self.output.write_table(&run, query(&solver, &bosses).shard(self.shard)))
    }
}
