//! `tune`.

use crate::cli::flags::boss::ManyBosses;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::{Result, bail};
use crate::game::{Decimal, Stat, checked_name};
use crate::query::Query;
use crate::search::Solver;

/// Write the patch that puts each boss of a roster at a share of its budget
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep tune --game game.toml --share 80% -o patch.csv
  lootsweep tune --game game.toml --boss Dragon --stat damage --format text
  lootsweep diff game.toml --patch patch.csv")]
pub struct Args {
    /// The stat of the bosses to change
    #[arg(long, value_name = "STAT", default_value = "hp", value_parser = checked_name)]
    stat: String,
    /// The most of the budget that a win may cost, like 0.8 or 80%
    #[arg(long, value_name = "SHARE", default_value = "1", allow_hyphen_values = true, value_parser = parse_share)]
    share: Decimal,
    #[command(flatten)]
    bosses: ManyBosses,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

fn parse_share(text: &str) -> Result<Decimal> {
    match text.parse::<Stat>() {
        Ok(share) if !text.contains(char::is_alphabetic) && share.number() >= Decimal::default() => {
            Ok(share.number())
        }
        _ => bail!("write a share of the budget that is not negative, like 0.8 or 80%"),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let mut draft = self.game.load(&mut run)?;
        let bosses = self.bosses.load(&self.game, &mut draft, &mut run)?;
        if self.share > Decimal::ONE {
            let (share, percent) = (self.share, self.share.percentage());
            run.tell(format_args!(
                "note: a share of {share} is {percent} of the budget, so wins may be unaffordable"
            ));
        }
        let solver = Solver::new(&draft.game)?;
        let query = Query::tune(&solver, &bosses, &self.stat, self.share)?;
        run.telling(&solver, self.output.write_table(&run, query))
    }
}
