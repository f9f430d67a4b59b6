//! `best`.

use crate::cli::flags::boss::OneBoss;
use crate::cli::flags::rule::formula;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::{Result, bail};
use crate::formula::{Formula, Purpose};
use crate::game::{ARMOR, Role, Side, names_read};
use crate::limits;
use crate::query::Query;
use crate::search::Solver;

const USUAL_TOP: usize = 10;

/// List the best builds within a budget: by the chance of beating one boss, or by a formula
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep best --hp 100 --damage 8 --armor 2 --budget 120 --format text
  lootsweep best --by '2 * a.damage + a.armor' --budget 150 --top 3")]
pub struct Args {
    /// How many builds, up to 1,000 [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::TOP as i64))]
    top: Option<u16>,
    /// Rank by this formula over the player's totals; it needs a boss only if it reads one
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula(Purpose::Score))]
    by: Option<Formula>,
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
    pub fn run(mut self) -> Result<()> {
        let mut run = self.run.start()?;
        self.game.score = self.by;
        let mut draft = self.game.load(&mut run)?;
        let score = self.game.score.clone().or_else(|| draft.file.score());
        let top = self.top.map(usize::from).or(draft.file.top()).unwrap_or(USUAL_TOP);
        if score.as_ref().is_some_and(reads_bare_armor) {
            run.tell("note: in the score, armor alone is the boss's; write a.armor for the player's, or b.armor to say so");
        }
        let reads_boss = |formula: &Formula| !names_read([Role::of_player(formula)], Side::Boss).is_empty();
        let (boss, game) = if score.as_ref().is_none_or(reads_boss) || self.boss.is_given() {
            (Some(self.boss.load(&self.game, &mut draft, &mut run)?), draft.game)
        } else if draft.game.rules.budget.as_ref().is_some_and(reads_boss) {
            bail!("the game's budget depends on the boss; pick one with --boss NAME, or give --budget N");
        } else {
            (None, self.game.finish_without_bosses(draft, &mut run)?)
        };
        let solver = Solver::new(&game)?;
        run.telling(&solver, self.output.write_table(&run, Query::best_of(&solver, boss, score, top)))
    }
}

fn reads_bare_armor(score: &Formula) -> bool {
    let mut words = score.text().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    names_read([Role::of_player(score)], Side::Boss).contains(ARMOR)
        && words.any(|word| word.eq_ignore_ascii_case(ARMOR))
}
