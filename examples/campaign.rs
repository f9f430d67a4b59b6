//! A game file, a what-if and typed rows. Run it with `cargo run --example campaign`.

use lootsweep::{Error, GameFile, Query, Solver, Value};
use std::ops::ControlFlow;

fn main() -> Result<(), Error> {
    let mut file = GameFile::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/d20/game.toml"))?;
    let game = file.game()?.banning("Flask of Grog")?.with_confidence("95%")?;
    let (solver, bosses) = (Solver::new(&game)?, file.bosses()?);

    println!("Without grog, and to win 95% of the time:");
    Query::bosses(&solver, &bosses).columns(["boss", "min_win_cost"]).rows(|row| {
        match (row.get("boss"), row.get("min_win_cost")) {
            (Some(Value::Text(boss)), Some(Value::Decimal(cost))) => println!("  {boss} takes {cost} gold"),
            (Some(Value::Text(boss)), _) => println!("  {boss} cannot be beaten"),
            _ => {}
        }
        ControlFlow::Continue(())
    })
}
