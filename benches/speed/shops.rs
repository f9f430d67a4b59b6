//! Seeded shops and rosters.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

const HEADER: &str = "slot,name,cost,damage,armor\n";

/// Optional slots of items whose damage and armor run from 0 to 40. 8 slots of 50 are 4.6e13 loadouts.
pub fn even(slots: usize, items: usize) -> String {
    let mut random = Rng::with_seed(1);
    let item = |(slot, item)| {
        let (damage, armor) = (random.u32(0..=40), random.u32(0..=40));
        format!(
            "slot{slot},Item {slot}-{item},{},{damage},{armor}\n",
            10 * (damage + armor) + random.u32(1..200)
        )
    };
    HEADER.to_string() + &iproduct!(0..slots, 0..items).map(item).join("")
}

/// The shape of a console RPG's equipment: a weapon and five pieces of armor, a billion loadouts.
/// A third of the weapons take both hands, a shield takes one, and stronger items come in later stages.
pub fn six_slots() -> String {
    let mut random = Rng::with_seed(2);
    let mut shop = "slot,name,cost,damage,armor,hands,stage\n".to_string();
    for (slot, items, most) in [
        ("weapon", 115, 200),
        ("body", 54, 55),
        ("arm", 40, 45),
        ("head", 44, 50),
        ("boots", 11, 12),
        ("shirt", 7, 12),
    ] {
        for item in 0..items {
            let stat = random.u32(1..=most);
            let (damage, armor) = if slot == "weapon" { (stat, 0) } else { (0, stat) };
            let cost = stat * stat * random.u32(100..300) / most;
            let hands = match slot {
                "weapon" => 1 + u32::from(item % 3 == 0),
                _ => u32::from(slot == "arm"),
            };
            let stage = (10 * stat).div_ceil(most);
            shop += &format!("{slot},{slot} {item},{cost},{damage},{armor},{hands},{stage}\n");
        }
    }
    shop
}

/// 200 bosses for [`six_slots`], from trivial to unbeatable. Their hp is multiplied by `toughness`.
pub fn roster(toughness: u32) -> String {
    let mut random = Rng::with_seed(3);
    let boss = |level| {
        let hp = toughness * (30 + level * random.u32(2..8));
        let (damage, armor) = (20 + level * random.u32(15..28) / 10, level + random.u32(..20));
        format!("boss {level},{hp},{damage},{armor},{},{}\n", 10 + level / 2, 1 + level / 20)
    };
    format!("name,hp,damage,armor,agi,stage\n{}", (0..200).map(boss).join(""))
}

/// Five slots whose items add hp in the hundreds, so that few loadouts share a class.
pub fn five_slots(items: usize) -> String {
    let mut random = Rng::with_seed(4);
    let item = |(slot, item)| {
        let (damage, armor, hp) = (random.u32(0..=20), random.u32(0..=10), random.u32(0..300));
        let cost = (50 * damage + 70 * armor + 4 * hp) * random.u32(70..130) / 100 + 10;
        format!("slot{slot},Item {slot}-{item},{cost},{damage},{armor},{hp}\n")
    };
    format!("slot,name,cost,damage,armor,hp\n{}", iproduct!(0..5, 0..items).map(item).join(""))
}

/// A stat's name, its largest bonus, and the gold that a point is worth.
const WIDE_STATS: [(&str, f64, f64); 7] = [
    ("atk", 70.0, 1.0),
    ("def", 45.0, 1.5),
    ("hp", 240.0, 0.25),
    ("agi", 15.0, 3.0),
    ("hit", 12.0, 4.0),
    ("crit", 11.0, 4.0),
    ("eva", 10.0, 5.0),
];

/// Items that grow along each slot, with one main stat and some lesser ones, which may be penalties.
/// The first slot is for attack, the next three for defence, and the others for anything.
pub fn wide(stats: usize, slots: usize, items: usize) -> String {
    let mut random = Rng::with_seed(5);
    let stats = &WIDE_STATS[..stats];
    let mut shop = format!("slot,name,cost,{}\n", stats.iter().map(|(name, ..)| name).join(","));
    for (slot, item) in iproduct!(0..slots, 0..items) {
        let grade = (item + 1) as f64 / items as f64;
        let main = if slot < 4 { slot.min(1) } else { random.usize(..stats.len()) };
        let (mut bonuses, mut worth) = (Vec::new(), 0.0);
        for (stat, (_, most, gold)) in stats.iter().enumerate() {
            let share = match random.usize(..stats.len() + 1) {
                _ if stat == main => 0.7 + 0.3 * random.f64(),
                0 => 0.75 * random.f64() - 0.15,
                _ => 0.0,
            };
            bonuses.push((most * grade * share).round() as i32);
            worth += gold * most * grade * share;
        }
        let cost = 20 + (worth * worth * (0.6 + random.f64())) as u32;
        shop += &format!("slot{slot},Item {slot}-{item},{cost},{}\n", bonuses.iter().join(","));
    }
    shop
}

/// 200 bosses for [`wide`]; the last quarter or so cannot be beaten.
pub fn wide_roster() -> String {
    let boss = |level| {
        let (hp, attack) = (300 + 40 * level, 30 + 2 * level / 3);
        format!("foe {level},{hp},{attack},{},{}\n", 10 + level / 8, 10 + level / 4)
    };
    format!("name,hp,atk,def,agi\n{}", (0..200).map(boss).join(""))
}
