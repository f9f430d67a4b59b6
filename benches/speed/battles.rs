//! Battles, on the games in `benches/games`.

use crate::measure::{Bench, ROUNDS};
use crate::plain_table::{ITEMS, ROSTER_HEADER};
use crate::{CLASSIC, baseline};
use itertools::Itertools;
use std::io;

const GAME: &str = "-q --game wyrmhold.toml --no-header";

/// 120 hp by 140, with 11 stocks of mp and 7 of herbs: 1.3 million cells for each side's turn.
/// Only the hp is scaled, so a cell keeps its outcomes.
fn wyrm(scale: usize) -> String {
    format!(
        "{ROSTER_HEADER}\nWyrm,18,{},108,124,92,{},140,200,0,0,15,15,0,0.5,42\n",
        120 * scale,
        140 * scale
    )
}

/// From a slime to a dragon, each at a level where it takes some gear. Some heal, and some breathe fire.
fn enemy(rank: usize) -> String {
    let level = 1 + rank * 9 / 20;
    let player = [
        level,
        10 + 5 * level,
        5 * level.saturating_sub(2),
        level * (20 + level * 3 / 2) / 10 + 2,
        level * (8 + level) / 12 + 1,
    ];
    let own = [4 + rank * (40 + rank) / 30, 6 + rank * (90 + rank) / 40, 3 + rank * 9 / 4, 1 + rank % 4, 1];
    let resists = [if rank > 30 { 7 * (rank % 3) } else { rank % 2 }, (rank / 3 + 5 * (rank % 3)).min(15)];
    let (knits, breathes) =
        (if rank % 6 == 1 && rank > 9 { 0.75 } else { 0.0 }, if rank % 3 == 2 { 0.25 } else { 0.0 });
    format!(
        "Enemy {rank},{},{knits},{breathes},{}\n",
        player.iter().chain(&own).chain(&resists).join(","),
        2 + rank / 2
    )
}

pub fn battles(bench: &Bench) -> io::Result<()> {
    bench.write("wyrmhold.toml", include_str!("../games/wyrmhold.toml"))?;
    bench.write("wyrmhold.csv", ITEMS)?;
    bench.write("wyrm.csv", &wyrm(1))?;
    bench.write("great-wyrm.csv", &wyrm(2))?;
    let [one, doubled] = ["wyrm.csv", "great-wyrm.csv"].map(|roster| {
        let battle = "--loadout '6x Herb' --ban Mend --ban Spark --ban Lull --columns chance";
        format!("lootsweep fight {GAME} --bosses {roster} --boss Wyrm {battle}")
    });
    let plain = baseline("plain-battle wyrm.csv")?;
    bench.check(&format!("test \"$({one})\" = \"$({plain})\""));
    bench.compare(ROUNDS, ("One battle of 1.3M cells", &one), ("a plain table", &plain));
    bench.compare(ROUNDS, ("Twice the hp on both sides", &doubled), ("a quarter of the cells", &one));

    let sweep = |roster: &str| {
        format!("lootsweep sweep bosses {GAME} --bosses {roster} --columns min_win_cost,min_win_chance")
    };
    for (work, rank) in [("A battle's cheapest win", 18), ("The same, with a boss that heals", 13)] {
        bench.write("one.csv", &format!("{ROSTER_HEADER}\n{}", enemy(rank)))?;
        let plain = baseline("plain-cheapest one.csv > plain")?;
        bench.compare(1, (work, &sweep("one.csv")), ("a plain table for each loadout", &plain));
        bench.check(&format!("{} | cmp - plain", sweep("one.csv")));
    }
    bench.write("forty.csv", &format!("{ROSTER_HEADER}\n{}", (0..40).map(enemy).join("")))?;
    bench.compare(1, ("Battles with 40 enemies, cheapest wins", &sweep("forty.csv")), CLASSIC);

    bench.write("wizard.toml", include_str!("../games/wizard.toml"))?;
    let wizard =
        "lootsweep fight -q --game wizard.toml --hp 58 --damage 9 --no-header --columns min_win_cost";
    bench.check(&format!("test $({wizard}) = 1309"));
    bench.compare(ROUNDS, ("Day 22's least mana, in hard mode", wizard), CLASSIC);
    Ok(())
}
