//! `sweep potions`.

use crate::cli::{
    flags::game::open_game_file, flags::output::OutputFlags, flags::potion::PotionFlags, run::RunFlags,
};
use crate::error::Result;
use crate::potion::Inventories;
use crate::query::Query;
use crate::run::Shard;
use std::path::PathBuf;

/// The best plan for every inventory of potions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep sweep potions --max 10 --sorted -o potions.csv
  lootsweep sweep potions --colors 3 --table 3,7,12 --max-total 6")]
pub struct Args {
    /// The most potions of each colour
    #[arg(long, value_name = "N", default_value_t = 5, allow_negative_numbers = true)]
    max: u32,
    /// The most potions in all
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_total: Option<u32>,
    /// Only inventories whose counts never rise from left to right: one for each shape
    #[arg(long)]
    sorted: bool,
    /// Write only part I of N, counting from 1; the parts in order are the whole table
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
    /// A game file, for its colours and table
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    #[command(flatten)]
    potions: PotionFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let potions = self
            .potions
            .lay_over(open_game_file(self.game.as_deref(), &mut run)?.game_without_shop().potions)?;
        let all = Inventories::up_to(self.max).max_total(self.max_total.unwrap_or(u32::MAX));
        self.output.write_table(
            &run,
            Query::potions(&potions, if self.sorted { all.sorted() } else { all }).shard(self.shard),
        )
    }
}
