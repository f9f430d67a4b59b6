//! The simulator, found play and a party's shop, on `examples/saltmarch`.

use crate::measure::{Bench, FEW_ROUNDS};
use crate::plain_party::LOADOUT;
use crate::{CLASSIC, baseline};
use std::io;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/saltmarch");

pub fn parties(bench: &Bench) -> io::Result<()> {
    bench.check(&format!("cp '{EXAMPLE}'/* ."));
    let gate = "-q --game game.toml --boss 'Sunken Gate' --no-header";
    let given = format!(
        "lootsweep fight {gate} --loadout '{LOADOUT}' --tactics tactics.csv --margin 0.002 --threads 1 --columns chance,fights"
    );
    bench.check(&format!("{given} > ours"));
    let ours = bench.read("ours")?;
    let (chance, fights) = ours.trim().split_once(',').ok_or_else(|| io::Error::other(ours.clone()))?;
    let plain = baseline(&format!("plain-party {fights}"))?;
    bench.check(&format!("{plain} | awk '{{ exit ($1 - {chance}) ^ 2 > 0.004 ^ 2 }}'"));
    bench.compare(
        FEW_ROUNDS,
        ("A fight of four against three, on one thread", &given),
        ("a plain simulator", &plain),
    );

    let (cheapest, million) =
        (format!("lootsweep fight {gate} --columns min_win_cost"), baseline("plain-party 1000000")?);
    bench.compare(1, ("A party's cheapest win", &cheapest), ("a million plain fights", &million));
    let tenfold =
        format!("{cheapest} --set 'Tide Knight.hp=4200' --set 'Tide Knight.atk=9' --set 'Tide Knight.mag=2'");
    bench.compare(1, ("The same, with ten times the boss's hp", &tenfold), ("the first", &cheapest));
    for command in ["sweep bosses", "items"] {
        bench.compare(
            1,
            (&format!("`{command}` for a party"), &format!("lootsweep {command} -q --game game.toml")),
            CLASSIC,
        );
    }
    Ok(())
}
