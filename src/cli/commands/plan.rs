//! `plan`.

use crate::cli::story::tell_plan;
use crate::cli::{
    flags::game::open_game_file, flags::output::OutputFlags, flags::potion::PotionFlags, run::RunFlags,
};
use crate::error::{Result, bail, error};
use crate::game::Potions;
use crate::input::parse_whole;
use crate::limits;
use crate::query::Query;
use crate::words::{grouped, position_of, quoted, suggestion};
use itertools::Itertools;
use std::path::PathBuf;

/// Split one inventory of potions into the attacks that deal the most damage
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep plan 2 2 2 1 1
  lootsweep plan red=2 blue=1
  lootsweep plan 2 2 2 1 1 --table 8,15.2,21.6,25.6,30 --minimize")]
pub struct Args {
    /// How many potions of each colour: in colour order, or as COLOUR=COUNT
    #[arg(value_name = "COUNT", value_delimiter = ',', allow_negative_numbers = true)]
    counts: Vec<String>,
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
        let mut potions = self
            .potions
            .lay_over(open_game_file(self.game.as_deref(), &mut run)?.game_without_shop().potions)?;
        let counts = if self.counts.iter().any(|count| count.contains('=')) {
            named_counts(&self.counts, &potions)?
        } else {
            self.counts.iter().map(|count| parse_count(count)).try_collect()?
        };
        if counts.len() > potions.colors.len() && !self.potions.sets_colors() {
            potions = potions.with_color_count(counts.len())?;
        }
        if self.output.wants_table()? {
            return self.output.write_table(&run, Query::plan(&potions, &counts));
        }
        let plan = potions.plan(&counts)?;
        self.output.write_text(&run, |out| tell_plan(out, &potions, &counts, &plan))
    }
}

fn parse_count(text: &str) -> Result<u32> {
    let count = parse_whole(text)?;
    count.try_into().map_err(|_| {
        error!(
            Limit: "{count} is outside the limit for a number of potions; give 0 to {}",
            grouped(limits::PLAN_POTIONS)
        )
    })
}

fn named_counts(pairs: &[String], potions: &Potions) -> Result<Vec<u32>> {
    let (colors, mut counts) = (potions.colors.iter().map(String::as_str), vec![None; potions.colors.len()]);
    for pair in pairs {
        let Some((name, count)) = pair.rsplit_once('=') else {
            bail!(
                "{} has no colour, but other counts do; name them all, like red=2 blue=1, or none",
                quoted(pair)
            );
        };
        let Some(color) = position_of(name, colors.clone()) else {
            bail!("unknown colour {} (--colors names others); {}", quoted(name), suggestion(name, colors));
        };
        if counts[color].replace(parse_count(count).map_err(|error| error.at(name))?).is_some() {
            bail!("the colour {} is given twice; give it once", quoted(name));
        }
    }
    Ok(counts.into_iter().map(Option::unwrap_or_default).collect())
}
