//! The questions about a whole game.

use crate::measure::{Bench, FEW_ROUNDS};
use crate::{BUDGET, CHANCE_RULES, CLASSIC, CONSOLE, PLAIN_RULES, shops};
use itertools::Itertools;
use std::io;

const WHOLE: &str = "--stat hp,damage --turns 5..20 --share 80%";

fn example(name: &str) -> String {
    format!("-q --game '{}/examples/{name}/game.toml'", env!("CARGO_MANIFEST_DIR"))
}

/// Every tenth boss ends an area, in which the three weakest of the area before are met at random.
fn write_route(bench: &Bench) -> io::Result<()> {
    let roster = shops::roster(1);
    let (header, rows) = roster.split_once('\n').unwrap_or_default();
    let rewards = rows.lines().zip(0..).map(|(row, rank)| format!("{row},{},{}\n", 2 + rank, 10 + 3 * rank));
    bench.write("rewards.csv", &format!("{header},exp,gold\n{}", rewards.format("")))?;
    let area = |area: u32| {
        let wild = (0..3).map(|rank| format!("boss {}", 5 * area + rank)).join(" / ");
        format!("Area {area},{wild},12,boss {}\n", 10 * area + 9)
    };
    bench.write("route.csv", &format!("area,wild,fights,boss\n{}", (0..20).map(area).join("")))?;
    let level =
        |level: u32| format!("{level},{},{},{}\n", 15 * (level - 1).pow(2), 200 + 10 * level, 40 + 3 * level);
    bench.write("levels.csv", &format!("level,exp,hp,damage\n{}", (1..=60).map(level).join("")))
}

pub fn balance(bench: &Bench) -> io::Result<()> {
    let prices = format!("lootsweep tune {} {WHOLE} --prices", example("emberfall"));
    bench.compare(FEW_ROUNDS, ("Emberfall, `tune` with two stats and `--prices`", &prices), CLASSIC);

    let console =
        |verb: &str, rules: &str| format!("lootsweep {verb} {CONSOLE} --bosses roster.csv {rules} {BUDGET}");
    let (plain, rolled) = (console("sweep bosses", PLAIN_RULES), console("sweep bosses", CHANCE_RULES));
    let two_stats = console(&format!("tune {WHOLE}"), PLAIN_RULES);
    bench.compare(FEW_ROUNDS, ("Console shop, `tune` with two stats", &two_stats), ("its sweep", &plain));
    let damage = console("tune --stat damage", CHANCE_RULES);
    bench.compare(1, ("The same with chance, `tune --stat damage`", &damage), ("its sweep", &rolled));
    let diff = console("diff --set 'weapon 0.cost=1'", CHANCE_RULES);
    bench.compare(1, ("The same with chance, `diff`", &diff), ("its sweep", &rolled));

    write_route(bench)?;
    let campaign = format!(
        "lootsweep campaign -q --shop six.csv --bosses rewards.csv --levels levels.csv --route route.csv {PLAIN_RULES}"
    );
    bench.compare(FEW_ROUNDS, ("Console shop, `campaign` over 20 areas", &campaign), CLASSIC);

    for command in ["moves", "campaign", "check --deny none", "tune", "diff --ban Hail"] {
        let line = format!("lootsweep {command} {}", example("saltmarch"));
        bench.compare(1, (&format!("`{command}` for a party"), &line), CLASSIC);
    }
    Ok(())
}
