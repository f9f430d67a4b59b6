//! The baseline for chance: 10,000 sampled fights for each class of the console shop, in parallel.

use crate::shops;
use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::HashMap;
use std::io;

const FIGHTS: u32 = 10_000;
const CONFIDENCE: f64 = 0.9;
/// Five standard errors of a sampled chance near the confidence.
const MARGIN: f64 = 0.015;

#[derive(Clone, Copy)]
struct Fighter {
    hp: i32,
    damage: i32,
    armor: i32,
    agility: u32,
}

/// Three bosses that some loadouts beat and others do not.
pub fn roster() -> String {
    let all = shops::roster(1);
    let lines = all.lines().collect_vec();
    [0, 71, 91, 111].map(|line| lines[line]).join("\n")
}

fn strike(random: &mut Rng, striker: &Fighter, target: &Fighter) -> i32 {
    if random.f32() >= 0.95 {
        return 0;
    }
    let halves = (striker.damage - target.armor).max(0) * if random.f32() < 0.04 { 3 } else { 1 };
    let swing = halves / 10;
    (halves + 1) / 2 + random.i32(0..=swing) + random.i32(0..=swing) - swing
}

fn wins(random: &mut Rng, mut player: Fighter, mut boss: Fighter) -> bool {
    let [ours, theirs] = [player, boss].map(|side| side.agility + random.u32(0..=4 + side.agility / 4));
    if ours < theirs {
        player.hp -= strike(random, &boss, &player);
    }
    while player.hp > 0 {
        boss.hp -= strike(random, &player, &boss);
        if boss.hp <= 0 {
            return true;
        }
        player.hp -= strike(random, &boss, &player);
    }
    false
}

/// How many loadouts have each total of damage and armor.
fn classes() -> Vec<((i32, i32), u64)> {
    let shop = shops::six_slots();
    let items = shop.lines().skip(1).map(|line| line.split(',').collect_vec());
    let mut classes = HashMap::from([((0, 0), 1)]);
    for (name, slot) in &items.chunk_by(|cells| cells[0]) {
        // Every slot but the weapon may stay empty.
        let before = if name == "weapon" { std::mem::take(&mut classes) } else { classes.clone() };
        for cells in slot {
            let [damage, armor]: [i32; 2] = [3, 4].map(|column| cells[column].parse().unwrap());
            for (totals, count) in &before {
                *classes.entry((totals.0 + damage, totals.1 + armor)).or_default() += count;
            }
        }
    }
    classes.into_iter().sorted().collect()
}

/// Counts the winning loadouts by sampling, and checks that the exact counts in the file `wins` are within its error.
pub fn check_wins() -> io::Result<()> {
    let (classes, exact) = (classes(), std::fs::read_to_string("wins")?);
    for (line, exact) in roster().lines().skip(1).zip_eq(exact.lines()) {
        let stats: Vec<i32> = line.split(',').skip(1).map(|cell| cell.parse().unwrap()).collect();
        let boss = Fighter { hp: stats[0], damage: stats[1], armor: stats[2], agility: stats[3] as u32 };
        let chances = classes.par_iter().enumerate().map(|(seed, &((damage, armor), count))| {
            let player = Fighter { hp: 400, damage: 120 + damage, armor: 40 + armor, agility: 60 };
            // Without this, a stalemate would never end.
            if player.damage <= boss.armor {
                return (0.0, count);
            }
            let mut random = Rng::with_seed(seed as u64);
            let won = (0..FIGHTS).filter(|_| wins(&mut random, player, boss)).count();
            (won as f64 / f64::from(FIGHTS), count)
        });
        let (chances, exact): (Vec<_>, u64) = (chances.collect(), exact.parse().unwrap());
        let [fewest, most] = [CONFIDENCE + MARGIN, CONFIDENCE - MARGIN]
            .map(|least| chances.iter().filter(|(chance, _)| *chance >= least).map(|(_, count)| count).sum());
        assert!((fewest..=most).contains(&exact), "{line}: {fewest} to {most} sampled, {exact} exact");
    }
    Ok(())
}
