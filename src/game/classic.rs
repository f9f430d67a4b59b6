//! The built-in game: the shop of Advent of Code 2015 day 21, and the witch-and-strige kata's potions.

use super::{Game, Item, Levels, Potions, Rules, Shop, Slot, Stats};

/// Name, cost, damage, armor.
type Listing = (&'static str, u32, i64, i64);

const WEAPONS: [Listing; 5] = [
    ("Dagger", 8, 4, 0),
    ("Shortsword", 10, 5, 0),
    ("Warhammer", 25, 6, 0),
    ("Longsword", 40, 7, 0),
    ("Greataxe", 74, 8, 0),
];
const ARMOR: [Listing; 5] = [
    ("Leather", 13, 0, 1),
    ("Chainmail", 31, 0, 2),
    ("Splintmail", 53, 0, 3),
    ("Bandedmail", 75, 0, 4),
    ("Platemail", 102, 0, 5),
];
const RINGS: [Listing; 6] = [
    ("Damage +1", 25, 1, 0),
    ("Damage +2", 50, 2, 0),
    ("Damage +3", 100, 3, 0),
    ("Defense +1", 20, 0, 1),
    ("Defense +2", 40, 0, 2),
    ("Defense +3", 80, 0, 3),
];

impl Slot {
    /// An empty slot with the classic game's rule for its name: one weapon, up to two rings, up to one of anything else.
    pub(crate) fn customary(name: &str) -> Self {
        let (min, max) = match name {
            "weapon" => (1, 1),
            "ring" => (0, 2),
            _ => (0, 1),
        };
        Self::new(name, min..=max, [])
    }
}

impl Game {
    /// A player with 100 hp, and a shop of 16 items that makes 660 loadouts.
    pub fn classic() -> Self {
        let slot = |name, listings: &[Listing]| {
            let item = |&(name, cost, damage, armor): &Listing| Item {
                stats: Stats::classic(0, damage, armor),
                ..Item::new(name, cost.into())
            };
            Slot { items: listings.iter().map(item).collect(), ..Slot::customary(name) }
        };
        Self {
            player: Stats::classic(100, 0, 0),
            levels: Levels::default(),
            shop: Shop::of(vec![slot("weapon", &WEAPONS), slot("armor", &ARMOR), slot("ring", &RINGS)]),
            rules: Rules::default(),
            potions: Potions::classic(),
            potion_shop: None,
            cost_unit: "gold".into(),
            party: Default::default(),
            route: None,
            title: String::new(),
            boss_noun: "boss".into(),
        }
    }
}

impl Potions {
    /// Red, blue, green, yellow and gray; attacks deal 3, 5, 10, 20 and 25 percent.
    pub fn classic() -> Self {
        Self {
            colors: ["red", "blue", "green", "yellow", "gray"].map(String::from).into(),
            table: [3, 5, 10, 20, 25].map(Into::into).into(),
            minimize: false,
        }
    }
}
