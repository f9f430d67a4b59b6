//! Seeded shops and a roster.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

const HEADER: &str = "slot,name,cost,damage,armor\n";

/// 8 optional slots of 50 items, whose damage and armor run from 0 to 40: 4.6e13 loadouts.
pub fn eight_slots() -> String {
    let mut random = Rng::with_seed(1);
    let item = |(slot, item)| {
        let (damage, armor) = (random.u32(0..=40), random.u32(0..=40));
        format!(
            "slot {slot},Item {slot}-{item},{},{damage},{armor}\n",
            10 * (damage + armor) + random.u32(1..200)
        )
    };
    HEADER.to_string() + &iproduct!(0..8, 0..50).map(item).join("")
}

/// The shape of a console RPG's equipment: a weapon and five pieces of armor, a billion loadouts.
pub fn six_slots() -> String {
    let mut random = Rng::with_seed(2);
    let mut shop = HEADER.to_string();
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
            shop += &format!(
                "{slot},{slot} {item},{},{damage},{armor}\n",
                stat * stat * random.u32(100..300) / most
            );
        }
    }
    shop
}

/// 200 bosses, from trivial to unbeatable.
pub fn roster() -> String {
    let mut random = Rng::with_seed(3);
    let boss = |level| {
        format!(
            "boss {level},{},{},{}\n",
            30 + level * random.u32(2..8),
            20 + level * random.u32(15..28) / 10,
            level + random.u32(..20)
        )
    };
    format!("name,hp,damage,armor\n{}", (0..200).map(boss).join(""))
}
