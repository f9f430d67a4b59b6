//! Random games, the plain list of their loadouts, and the fold held against it.

use super::*;
use crate::game::{Decimal, Game, Item, PotionShop, Potions, Shop, Side, Slot, Stats};
use crate::limits;
use crate::potion::tests::plain_plan;
use fastrand::Rng;
use itertools::Itertools;

const FORMULAS: [&str; 6] = [
    "max(1, damage - armor)",
    "damage - armor",
    "3 * damage - 2 * armor",
    "max(1, (damage - armor / 2) / 2)",
    "damage * 10 / (10 + max(0, armor))",
    "min(damage, 12 - damage) - armor / 3",
];

/// Costs and stats are small, so that ties are everywhere.
pub fn random_slot(random: &mut Rng, name: &str, items: usize) -> Slot {
    let max = random.usize(0..=items + 1);
    let mut item = |index| {
        let cost = Decimal::from_micros(random.i64(0..=4) * [1_000_000, 500_000][random.usize(..2)]);
        let bonus = Stats {
            hp: random.i64(-12..=12) * i64::from(random.u8(..3) == 0),
            damage: random.i64(-1..=4),
            armor: random.i64(-1..=2),
        };
        Item {
            required: index == 1 && max > 0 && random.u8(..6) == 0,
            ..Item::new(format!("{name} {index}"), cost, bonus)
        }
    };
    let items = (0..items).map(&mut item).collect_vec();
    Slot { name: name.into(), min: random.usize(0..=max.min(items.len())), max, items }
}

pub fn random_game(random: &mut Rng) -> Game {
    let mut game = Game::classic();
    let slots = ["hand", "body", "charm"][..random.usize(1..=3)].iter().map(|name| {
        let items = random.usize(1..=4);
        random_slot(random, name, items)
    });
    game.shop = Shop { slots: slots.collect() };
    game.player = Stats { hp: random.i64(1..30), damage: random.i64(0..3), armor: random.i64(-1..2) };
    let [hit, boss_hit] = [(); 2].map(|()| FORMULAS[random.usize(..FORMULAS.len())].parse().unwrap());
    (game.rules.hit, game.rules.boss_hit) = (hit, random.bool().then_some(boss_hit));
    game.rules.first = if random.bool() { Side::Player } else { Side::Boss };
    if random.u8(..3) == 0 {
        let colors = random.usize(1..=3);
        let table = (1..=2).map(|size| Decimal::from_micros(random.i64(0..=70 * size) * 500_000)).collect();
        game.potions = Potions { table, ..Potions::classic().with_color_count(colors).unwrap() };
        let prices = (0..[1, colors][random.usize(..2)]).map(|_| random.u32(0..3).into()).collect();
        game.potion_shop = Some(PotionShop { prices, stock: random.u32(0..=2) });
    }
    game
}

/// A loadout with everything worked out the slow way.
#[derive(Debug, Clone)]
pub struct Plain {
    pub name: String,
    pub cost: Decimal,
    pub bonus: Stats,
    pub percent: Decimal,
    /// Item positions, then a position past the shop for each potion.
    pub places: Vec<usize>,
}

impl Plain {
    pub fn tie(&self) -> (usize, &[usize]) {
        (self.places.len(), &self.places)
    }
}

pub fn plain_loadouts(game: &Game) -> Vec<Plain> {
    let (catalog, past_shop) = (Catalog::new(game), game.shop.items().count());
    let plain = |loadout: Loadout| {
        let potions = loadout
            .potions
            .iter()
            .enumerate()
            .flat_map(|(color, &count)| vec![past_shop + color; count as usize]);
        Plain {
            name: catalog.name(&loadout),
            cost: catalog.cost(&loadout),
            bonus: catalog.bonus(&loadout),
            percent: plain_plan(&game.potions, &loadout.potions).0,
            places: loadout.positions.iter().copied().chain(potions).collect(),
        }
    };
    Aisle::loadouts(&aisles(game)).map(plain).collect()
}

pub fn cheapest<'a>(loadouts: impl IntoIterator<Item = &'a Plain>) -> Option<&'a Plain> {
    loadouts.into_iter().min_by_key(|plain| (plain.cost, plain.tie()))
}

pub fn dearest<'a>(loadouts: impl IntoIterator<Item = &'a Plain>) -> Option<&'a Plain> {
    loadouts.into_iter().min_by_key(|plain| (std::cmp::Reverse(plain.cost), plain.tie()))
}

fn assert_fold_matches(game: &Game) {
    let loadouts = plain_loadouts(game);
    assert_eq!(game.checked_loadout_count().unwrap(), loadouts.len() as u128);
    let by_total = loadouts.iter().into_group_map_by(|plain| plain.bonus);
    let gear = Gear::fold(&game.shop).unwrap();
    assert_eq!(gear.classes.len(), by_total.len());
    assert!(!forecast::surely_exceeds(&game.shop, by_total.len()));
    let add = |classes, (first, slot)| Costs.add_slot(classes, first, slot);
    let least_costs = game.shop.placed_slots().try_fold(Costs.required(&game.shop), add).unwrap();
    for (class, least) in gear.classes.iter().zip_eq(least_costs) {
        assert_eq!((least.key, least.weight.0), (class.key, class.weight.cheapest.cost().micros()));
        let members = &by_total[&class.key.bonus()];
        assert_eq!(class.weight.count, members.len() as u128);
        for (member, expected) in [
            (class.weight.cheapest, cheapest(members.clone())),
            (class.weight.dearest, dearest(members.clone())),
        ] {
            let mut positions = Vec::new();
            gear.positions(member.tail(), &mut positions);
            assert_eq!(
                (member.cost(), &positions),
                expected.map(|plain| (plain.cost, &plain.places)).unwrap(),
                "{game:?}"
            );
        }
    }
}

#[test]
fn the_classic_shop_is_94_classes_of_660_loadouts() {
    let gear = Gear::fold(&Game::classic().shop).unwrap();
    assert_eq!(
        (gear.classes.len(), gear.classes.iter().map(|class| class.weight.count).sum::<u128>()),
        (94, 660)
    );
    assert_fold_matches(&Game::classic());
}

#[test]
fn the_fold_matches_the_plain_enumerator() {
    let mut random = Rng::with_seed(1);
    for _ in 0..600 {
        assert_fold_matches(&Game { potion_shop: None, ..random_game(&mut random) });
    }
}

#[test]
fn slots_that_take_many_match_the_plain_enumerator() {
    let mut random = Rng::with_seed(2);
    for round in 0..60 {
        let mut game = Game::classic();
        game.shop.slots =
            [2, 11, 2].map(|items| random_slot(&mut random, &format!("slot{items}"), items)).into();
        if round % 2 == 0 {
            // Few classes and many steps make the ledger sweep.
            game.shop.slots[1] = Slot { min: 1, max: 2, ..random_slot(&mut random, "ring", 40) };
            for (item, cost) in game.shop.slots[1].items.iter_mut().zip(0..) {
                (item.bonus, item.cost) =
                    (Stats { damage: item.bonus.damage & 1, ..Stats::default() }, (cost / 3).into());
            }
        }
        game.shop.slots.rotate_left(round % 3);
        assert_fold_matches(&game);
    }
}

#[test]
fn loadouts_are_listed_with_the_last_slot_fastest() {
    let names = plain_loadouts(&Game::classic()).into_iter().map(|plain| plain.name).collect_vec();
    assert_eq!(names[..2], ["Dagger", "Dagger | Damage +1"]);
    assert_eq!([&names[7], &names[22]], ["Dagger | Damage +1 | Damage +2", "Dagger | Leather"]);
}

#[test]
fn potions_and_empty_hands_have_names() {
    let game =
        Game { potion_shop: Some(PotionShop { prices: vec![10.into()], stock: 2 }), ..Game::classic() };
    let (catalog, loadout) =
        (Catalog::new(&game), Loadout { positions: vec![0], potions: vec![2, 0, 1, 0, 0] });
    assert_eq!(
        (catalog.name(&loadout).as_str(), catalog.cost(&loadout)),
        ("Dagger | 2x red potion | 1x green potion", 38.into())
    );
    assert_eq!(catalog.name(&Loadout::default()), "(nothing)");
    assert_eq!([&game, &Game::classic()].map(|game| Stock::fold(game).unwrap().is_empty()), [false, true]);
}

#[test]
fn stretching_is_exact_beyond_64_bits() {
    let opening = Opening::of_percent("0.000001".parse().unwrap());
    assert_eq!(opening.stretch_capped(99_999_999_000_000), 100_000_000_000_000);
    assert_eq!(opening.hp_left(100_000_000_000_001), 99_999_999_000_001);
    assert_eq!(opening.stretch_capped(i64::MAX), i64::MAX);
}

#[test]
fn the_forecast_is_close_below_the_true_count() {
    let mut random = Rng::with_seed(3);
    for (min, max, slots, most) in
        [(0, 1, 4, 6), (1, 1, 3, 1000), (0, 1, 3, 1000), (1, 1, 4, 5), (1, 1, 4, 2)]
    {
        let mut item = |_| {
            let [hp, damage, armor] = [(); 3].map(|()| 64 * random.i64(-most..=most));
            Item::new("", 0.into(), Stats { hp, damage, armor })
        };
        let mut slot = |_| Slot { name: String::new(), min, max, items: (0..12).map(&mut item).collect() };
        let shop = Shop { slots: (0..slots).map(&mut slot).collect() };
        let classes = Gear::fold(&shop).unwrap().classes.len();
        assert!(forecast::surely_exceeds(&shop, classes * 2 / 3), "{classes}");
        assert!(!forecast::surely_exceeds(&shop, classes));
    }
}

#[test]
fn the_forecast_sees_stats_that_only_fall_and_stats_that_never_move() {
    let slot = |unit: i64| {
        let items =
            (0..30).map(|step| Item::new("", 0.into(), Stats { damage: -step * unit, ..Stats::default() }));
        Slot { name: String::new(), min: 1, max: 1, items: items.collect() }
    };
    assert!(forecast::surely_exceeds(&Shop { slots: vec![slot(1), slot(30)] }, 600));
}

fn classes_of(damages: impl IntoIterator<Item = i64>) -> Vec<Class<Cheapest>> {
    let class = |damage| Class {
        key: classes::Key::new(Stats { damage, ..Stats::default() }, 0),
        weight: Cheapest(1),
    };
    damages.into_iter().map(class).collect()
}

#[test]
fn an_item_that_meets_a_known_total_merges_with_it() {
    let mut out = Vec::new();
    classes::with_or_without(&classes_of([1])[0], &classes_of([0, 1]), |_| true, &mut out).unwrap();
    assert_eq!(
        out.iter().map(|class| (class.key.bonus().damage, class.weight.0)).collect_vec(),
        [(0, 1), (1, 1), (2, 2)]
    );
}

#[test]
fn the_fold_stops_at_its_limits() {
    let mut list = classes_of([0, 1, 2]);
    assert!(
        classes::reserve(&mut list, limits::CLASSES - 2)
            .unwrap_err()
            .to_string()
            .contains("12,000,000 classes")
    );
    classes::reserve(&mut list, limits::CLASSES - 3).unwrap();
    assert_eq!(list.capacity(), limits::CLASSES);
    let long = classes_of(0..64_000);
    assert!(classes::combine(&long, &long).unwrap_err().to_string().contains("4,096,000,000 pairs"));
}

#[test]
fn a_slot_is_folded_apart_only_while_it_has_few_picks() {
    assert!(fold::is_cheaper_alone(10, &(0..=2), 100) && !fold::is_cheaper_alone(12, &(0..=2), 100));
    // Adding items to this many classes would pass the limit on the way.
    assert!(
        fold::is_cheaper_alone(40, &(0..=2), 4_000_001) && !fold::is_cheaper_alone(40, &(0..=2), 4_000_000)
    );
    assert!(!fold::is_cheaper_alone(100, &(6..=6), 5_000_000));
}
