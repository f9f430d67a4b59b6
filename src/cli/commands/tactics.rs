//! `tactics`.

use crate::cli::flags::boss::OneBoss;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::Result;
use crate::query::Query;
use crate::search::Solver;

/// Write a battle's plan: the move and the chance at every state that it can come to
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep tactics --hp 30 --damage 8 --armor 2 --each-turn 'a.hp += 1' --format text
  lootsweep tactics --game game.toml --boss 'Mire Hag' --loadout 'Pike | 2x Salve' -o plan.csv")]
pub struct Args {
    /// The loadout, written like 'Club | 2x Herb' [default: the cheapest win, or else the best chance]
    #[arg(long, value_name = "ITEMS")]
    loadout: Option<String>,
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
        let solver = Solver::new(&draft.game)?;
        let loadout = self.loadout.map(|text| solver.legal_loadout(&text, &boss, "--loadout")).transpose()?;
        run.telling(&solver, self.output.write_table(&run, Query::tactics_of(&solver, boss, loadout)))
    }
}
