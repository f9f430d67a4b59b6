//! `fight`.

use crate::cli::flags::boss::OneBoss;
use crate::cli::story::{tell_loadout, tell_outcome};
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::Run, run::RunFlags};
use crate::error::{Result, bail};
use crate::game::Bosses;
use crate::query::Query;
use crate::search::Solver;

/// Find the cheapest win and the dearest loss against one boss
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep fight --hp 100 --damage 8 --armor 2
  lootsweep fight --hp 12 --damage 7 --armor 2 --player-hp 8 --log
  lootsweep fight --hp 200 --damage 9 --armor 2 --potion-price 10
  lootsweep fight --hp 100 --damage 8 --armor 2 --hit 'chance(0.9) * max(1, damage - armor)' --loadout 'Greataxe | Chainmail'")]
pub struct Args {
    /// Replay the fights turn by turn; with chance, show the odds after each turn
    #[arg(long)]
    log: bool,
    /// Judge this one loadout, written like 'Dagger | Leather'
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
        let (solver, wants_table) = (Solver::new(&draft.game)?, self.output.wants_table()?);
        if wants_table && self.log {
            bail!("--log is text for a person, and does not fit a table; drop it, or the table's flags");
        }
        let result = match &self.loadout {
            Some(loadout) => self.judge(&run, &solver, &boss, loadout, wants_table),
            None if wants_table => self.output.write_table(&run, Query::bosses(&solver, &boss)),
            None => self.search(&run, &solver, &boss),
        };
        run.telling(&solver, result)
    }

    fn judge(
        &self,
        run: &Run,
        solver: &Solver,
        boss: &Bosses,
        loadout: &str,
        wants_table: bool,
    ) -> Result<()> {
        let loadout = solver.legal_loadout(loadout, boss, "--loadout")?;
        if wants_table {
            return self.output.write_table(run, Query::fight(solver, boss, &loadout));
        }
        let mut text = Vec::new();
        tell_loadout(&mut text, solver, boss, loadout, self.log)?;
        self.output.write_text(run, |out| out.write_all(&text))
    }

    fn search(&self, run: &Run, solver: &Solver, boss: &Bosses) -> Result<()> {
        let mut text = Vec::new();
        tell_outcome(&mut text, solver, boss, self.log, &*run.progress())?;
        self.output.write_text(run, |out| out.write_all(&text))
    }
}
