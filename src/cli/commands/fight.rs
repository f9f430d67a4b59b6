//! `fight`, which writes for a person unless a flag asks for its row.

use super::table::Table;
use crate::cli::story::{tell_loadout, tell_outcome};
use crate::error::{Result, bail};
use crate::request::Status;
use crate::request::questions::Fight;
use crate::words::printable;

#[derive(clap::Args)]
pub struct Args {
    /// Replay the fights turn by turn; with chance, show the odds after each turn
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    table: Table<Fight>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self.table.is_wanted()? {
            true if self.log => {
                bail!("--log is text for a person, and does not fit a table; drop it, or the table's flags")
            }
            true => self.table.run(),
            false => self.table.tell(|fight, session, out| {
                let (loaded, boss, loadout) = fight.load(session)?;
                let solver = loaded.solver()?;
                let progress = session.progress();
                let told =
                    solver.levelled(&boss, loadout.as_ref(), &*progress).and_then(|boss| match loadout {
                        Some(loadout) => tell_loadout(out, solver, &boss, loadout, self.log),
                        None => tell_outcome(out, solver, &boss, self.log, &*progress),
                    });
                if let Some(enemy) = boss.enemies().first().filter(|enemy| !enemy.left_out.is_empty()) {
                    out.extend(format!("\nLeft out of this fight: {}\n", printable(&enemy.left_out)).bytes());
                }
                session.telling(solver, told)
            }),
        }
    }
}
