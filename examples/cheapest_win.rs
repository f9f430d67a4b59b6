//! The library in a few lines. Run it with `cargo run --example cheapest_win`.

use lootsweep::{Boss, Bosses, Error, Format, Game, Potions, Query, Solver};

fn main() -> Result<(), Error> {
    let solver = Solver::new(&Game::classic())?;
    if let Some(win) = solver.fight(Boss::new(100, 8, 2)?)?.cheapest_win() {
        println!("{} gold wins in {} turns: {}", win.cost(), win.turns(), win.loadout());
    }

    let plan = Potions::classic().plan(&[2, 2, 2, 1, 1])?;
    println!("The best plan deals {}%, and greedy {}%\n", plan.total(), plan.greedy_total());

    Query::compact_bosses(&solver, &Bosses::grid("1..100", "8", "2")?)
        .columns(["boss_hp_from", "boss_hp_to", "min_win_cost", "min_win_loadout"])
        .write(Format::Text, std::io::stdout())
}
