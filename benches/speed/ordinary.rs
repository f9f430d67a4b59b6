//! Ordinary games with misses, variance and critical hits, from six slots to ten, with no stated directions.

use crate::CLASSIC;
use crate::measure::Bench;
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use std::io;

const RULES: &str = "-q --shop items.csv --slot slot0=1..1 --bosses bosses.csv --budget '300 + 200 * b.level' \
    --player-stat acc=80 --player-stat crit=5 \
    --hit 'max(1, 2 * a.atk - b.def) * roll(85, 115) / 100 * if(chance(a.crit / 100), 2, 1) \
    * chance(clamp(a.acc - b.eva, 5, 95) / 100)'";
const BY_AGILITY: &str = "--first 'a.agi >= b.agi'";

/// What the importer writes for a new RPG Maker project.
const IMPORTED: &str = "-q --shop items.csv --bosses bosses.csv --player-hp 1400 \
    --player-stat agi=90 --player-stat atk=55 --player-stat def=55 \
    --player-stat cri=0.04 --player-stat eva=0.05 --player-stat hit=0.95 \
    --hit 'blow = max(0, 4 * a.atk - 2 * b.def) * if(chance(a.cri), 3, 1); amp = floor(blow / 5); \
    if(chance(a.hit) and not chance(b.eva), round(blow) - amp + roll(0, amp) + roll(0, amp), 0)' \
    --first 'a.agi + roll(0, 4 + floor(a.agi / 4)) >= b.agi + roll(0, 4 + floor(b.agi / 4))'";

/// Items that grow along each slot: attack in the first and defence in the rest, each with three lesser bonuses
/// or penalties. Hp, attack and defence are multiplied by `scale`.
fn shop(slots: usize, items: usize, scale: f64) -> String {
    let (mut random, mut shop) =
        (Rng::with_seed(6), "slot,name,cost,atk,def,hp,acc,eva,crit,agi\n".to_string());
    let lesser = [14.0 * scale, 10.0 * scale, 50.0 * scale, 8.0, 8.0, 8.0, 8.0];
    for (slot, item) in iproduct!(0..slots, 0..items) {
        let (grade, main) = ((item + 1) as f64 / items as f64, slot.min(1));
        let mut bonuses = [0.0; 7];
        bonuses[main] = [60.0, 13.0][main] * scale * (0.5 + 0.7 * random.f64());
        for stat in random.choose_multiple((0..7).filter(|&stat| stat != main), 3) {
            bonuses[stat] =
                lesser[stat] * (0.5 + 0.7 * random.f64()) * if random.u8(..12) == 0 { -1.0 } else { 1.0 };
        }
        let cost = 20 + (2_000.0 * grade.powf(1.4) * (0.7 + 0.6 * random.f64())) as u32;
        let bonuses = bonuses.iter().map(|bonus| (bonus * grade).round() as i64).join(",");
        shop += &format!("slot{slot},Item {slot}-{item},{cost},{bonuses}\n");
    }
    shop
}

/// 50 bosses for [`shop`].
fn roster(scale: f64) -> String {
    let mut random = Rng::with_seed(7);
    let boss = |level: u32| {
        let mut stat =
            |base: f64, growth: f64| (base + growth * f64::from(level)) * (0.8 + 0.4 * random.f64());
        let [hp, atk, def] =
            [stat(0.0, 32.0), stat(20.0, 1.7), stat(0.0, 0.5)].map(|stat| (stat * scale) as u32);
        let [acc, eva, agi] = [stat(90.0, 0.0), stat(0.0, 0.3), stat(0.0, 0.3)].map(|stat| stat as u32);
        format!("boss {level},{level},{hp},{atk},{def},{acc},{eva},5,{agi}\n")
    };
    format!("name,level,hp,atk,def,acc,eva,crit,agi\n{}", (1..=50).map(boss).join(""))
}

/// Writes a game's sheets, and returns its flags.
fn game(bench: &Bench, slots: usize, items: usize, scale: u32) -> io::Result<String> {
    let [items_file, bosses_file] = ["items", "bosses"].map(|sheet| format!("{sheet}-{slots}-{scale}.csv"));
    bench.write(&items_file, &shop(slots, items, scale.into()))?;
    bench.write(&bosses_file, &roster(scale.into()))?;
    let rules = RULES.replace("items.csv", &items_file).replace("bosses.csv", &bosses_file);
    Ok(format!("{rules} --player-hp {} --player-stat atk={}", 500 * scale, 15 * scale))
}

/// 200 items in five slots, most with one bonus beside their main one, and 100 enemies.
fn write_imported(bench: &Bench) -> io::Result<()> {
    let (mut random, mut shop) =
        (Rng::with_seed(8), "slot,name,cost,atk,def,hp,agi,cri,eva,hit\n".to_string());
    for (slot, item) in iproduct!(0..5_usize, 0..40) {
        let (grade, mut bonuses) = (f64::from(item + 1) / 40.0, [0.0; 7]);
        bonuses[slot.min(1)] = ([140.0, 32.0][slot.min(1)] * grade * (0.8 + 0.4 * random.f64())).ceil();
        for (stat, step) in [10.0, 1.0, 0.01, 0.01, 0.01].into_iter().enumerate() {
            let steps = random.u8(1..=if stat < 2 { 18 } else { 9 });
            bonuses[2 + stat] = if random.u8(..6) == 0 { step * f64::from(steps) } else { 0.0 };
        }
        let cost = 100 + (5_000.0 * grade * grade * (0.8 + 0.4 * random.f64())) as u32;
        shop += &format!("slot{slot},Item {slot}-{item},{cost},{:.2}\n", bonuses.iter().format(","));
    }
    let foe = |n: u32| {
        format!(
            "foe {n},{},{},{},{},0.05,0.95\n",
            200 + 80 * n,
            20 + n * 7 / 10,
            25 + n * 9 / 10,
            15 + n * 6 / 10
        )
    };
    bench.write("items.csv", &shop)?;
    bench.write("bosses.csv", &format!("name,hp,agi,atk,def,eva,hit\n{}", (0..100).map(foe).join("")))
}

pub fn ordinary(bench: &Bench) -> io::Result<()> {
    let sweep = |scale| {
        Ok::<_, io::Error>(format!("lootsweep sweep bosses {} {BY_AGILITY}", game(bench, 6, 30, scale)?))
    };
    let (usual, tough) = (sweep(5)?, sweep(50)?);
    let [wins, tough_wins] =
        [&usual, &tough].map(|sweep| format!("{sweep} --columns boss,min_win_cost,min_win_loadout"));
    bench.compare(1, ("6 slots of 30 with dice, 50 bosses, cheapest wins", &wins), CLASSIC);
    bench.compare(1, ("The same, ten times the hp and the hits", &tough_wins), ("the usual hp", &wins));
    bench.compare(1, ("The same, the default columns", &usual), ("the cheapest wins", &wins));
    Ok(())
}

/// The two largest shops leave agility unread, and so have six stats.
pub fn vast(bench: &Bench) -> io::Result<()> {
    let eight = format!("lootsweep fight {} --boss 'boss 25' --columns min_win_cost", game(bench, 8, 50, 1)?);
    bench.compare(1, ("8 slots of 50 with dice, one cheapest win", &eight), CLASSIC);

    let ten =
        format!("lootsweep sweep bosses {} --boss 'boss 25' --search bounded", game(bench, 10, 100, 1)?);
    bench.check(&format!("{ten} --columns min_win_cost,min_win_floor --no-header > gap"));
    let gap = bench.read("gap")?.trim().split(',').map(|cost| cost.parse::<f64>().unwrap()).collect_vec();
    let work =
        format!("10 slots of 100 with dice, `bounded`, a gap of {:.1}%", 100.0 * (1.0 - gap[1] / gap[0]));
    bench.compare(1, (&work, &ten), CLASSIC);

    write_imported(bench)?;
    let report = format!("lootsweep report {IMPORTED} --output imported");
    bench.compare(1, ("`report` on 200 items and 100 enemies from RPG Maker", &report), CLASSIC);
    Ok(())
}
