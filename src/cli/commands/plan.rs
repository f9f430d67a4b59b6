//! `plan`, which writes for a person unless a flag asks for its row.

use super::table::Table;
use crate::cli::story::tell_plan;
use crate::error::{Error, Result};
use crate::request::Status;
use crate::request::questions::Plan;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    table: Table<Plan>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.table.is_wanted()? {
            return self.table.run();
        }
        self.table.tell(|plan, session, out| {
            let (potions, counts) = plan.load(session)?;
            tell_plan(out, &potions, &counts, &potions.plan(&counts)?).map_err(Error::writing)
        })
    }
}
