//! The questions about a whole game.

use crate::CLASSIC;
use crate::measure::{Bench, FEW_ROUNDS};
use std::io;

pub fn balance(bench: &Bench) -> io::Result<()> {
    bench.write("budget.toml", "version = 1\nrules.budget = 100")?;
    bench.compare(
        FEW_ROUNDS,
        ("`check`", "lootsweep check -q --game budget.toml --bosses roster.csv || true"),
        CLASSIC,
    );
    Ok(())
}
