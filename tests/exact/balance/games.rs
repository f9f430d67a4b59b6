//! Random games whose prices and bosses are only roughly in step, as a first draft's are.

use fastrand::Rng;
use lootsweep::{Bosses, Enemy, Game, Item, Slot};

pub const HITS: [&str; 4] = [
    "max(1, damage - armor / 2)",
    "max(1, damage - armor)",
    "max(1, damage * 40 / (40 + armor))",
    "chance(0.9) * (max(1, damage - armor / 2) + roll(0, 1))",
];

/// `mean`, give or take a share of it.
fn about(mean: f64, spread: f64, random: &mut Rng) -> i64 {
    (mean * (1.0 + spread * (2.0 * random.f64() - 1.0))).round().max(1.0) as i64
}

/// Four slots of `items` each, and twice as many bosses.
pub fn draft(items: usize, hit: &str, random: &mut Rng) -> (Game, Bosses) {
    let kinds = [
        ("blade", "damage", 24.0, 1.0),
        ("coat", "armor", 18.0, 0.7),
        ("helm", "armor", 10.0, 0.7),
        ("charm", "hp", 50.0, 0.2),
    ];
    let slots = kinds.map(|(slot, stat, most, power)| {
        let item = |rank| {
            let value = about(most * rank as f64 / items as f64, 0.2, random);
            let cost = 5 * about(0.7 * (value as f64 * power).powf(1.6), 0.5, random) as u32;
            Item::new(format!("{slot} {rank}"), cost.into()).with_stat(stat, value).unwrap()
        };
        Slot::new(slot, usize::from(slot == "blade")..=1, (1..=items).map(item).collect::<Vec<_>>())
    });
    let game = Game::classic().with_slots(slots).and_then(|game| game.with_hit(hit)?.with_budget("b.purse"));
    let boss = |rank| {
        let late = rank as f64 / (2 * items - 1) as f64;
        Enemy::new(format!("Boss {rank}"), about(70.0 + 500.0 * late, 0.7, random))?
            .with_stat("damage", about(8.0 + 35.0 * late, 0.5, random))?
            .with_stat("armor", (12.0 * late * random.f64()) as i64)?
            .with_stat("purse", (80.0 + 1100.0 * late.powf(1.5)) as i64)?
            .with_player_stat("hp", 60 + (60.0 * late) as i64)?
            .with_player_stat("damage", 4 + (6.0 * late) as i64)
    };
    (game.unwrap(), Bosses::roster((0..2 * items).map(boss).map(Result::unwrap).collect::<Vec<_>>()))
}
