//! Small random games and bosses, with few enough values that ties are common.

use super::rules::*;
use super::shop::{Boss, Game, Item, Stall};
use super::stats::{Stats, fraction, written};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use lootsweep::Bosses;

/// What kind of game to make.
#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    pub has_chance: bool,
    pub most_loadouts: usize,
    /// Whether some slots hold an item several times.
    pub repeats: bool,
}

pub const FIXED: Recipe = Recipe { has_chance: false, most_loadouts: 150, repeats: false };
pub const RANDOM: Recipe = Recipe { has_chance: true, most_loadouts: 30, repeats: false };
pub const REPEATING: Recipe = Recipe { repeats: true, ..FIXED };

fn one_in(odds: u8, random: &mut Rng) -> bool {
    random.u8(..odds) == 0
}

pub fn any<T: Clone>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// The first, which is the default, at least half of the time.
fn usual<T: Clone>(choices: &[T], random: &mut Rng) -> T {
    if random.bool() { choices[0].clone() } else { any(choices, random) }
}

pub fn rules(has_chance: bool, random: &mut Rng) -> Rules {
    let is_random = loop {
        let is_random = [!one_in(4, random), one_in(4, random), one_in(3, random)].map(|is| is && has_chance);
        if is_random.contains(&true) == has_chance {
            break is_random;
        }
    };
    let hit = if is_random[0] { any(RANDOM_HITS, random) } else { any(HITS, random) };
    let other_hits = if has_chance && random.bool() { RANDOM_HITS } else { HITS };
    Rules {
        boss_hit: if one_in(3, random) { any(other_hits, random) } else { hit },
        hit,
        strikes: if is_random[1] { any(RANDOM_STRIKES, random) } else { usual(STRIKES, random) },
        delay: usual(DELAYS, random),
        first: if is_random[2] { any(RANDOM_FIRSTS, random) } else { usual(FIRSTS, random) },
        confidence: fraction(any(&[25, 50, 75, 90], random), 100),
        has_chance,
        allow: ALLOWS.iter().filter(|_| one_in(7, random)).copied().collect(),
        budget: random.bool().then(|| any(BUDGETS, random)),
        has_families: one_in(3, random),
        has_stages: one_in(3, random),
    }
}

fn item(position: usize, slot: usize, random: &mut Rng) -> Item {
    let mut stats = Stats::default();
    let bonuses = [
        ("hp", -3..=4, 1),
        ("damage", -2..=6, 2),
        ("damage", 0..=3, 1),
        ("armor", -1..=2, 1),
        ("agi", -1..=3, 1),
        ("crit", -1..=4, 10),
        ("fire", 0..=1, 1),
        ("weight", 0..=3, 1),
        ("hands", 0..=2, 1),
        ("chapter", 1..=3, 1),
    ];
    for (name, range, denominator) in bonuses {
        if random.bool() {
            stats.set(name, fraction(random.i64(range), denominator));
        }
    }
    if one_in(3, random) {
        stats.set("weapon", random.i64(-1..=1));
        stats.0.get_mut("weapon").unwrap().dice = vec![random.i64(2..=3)];
    }
    let cost = if one_in(6, random) { fraction(random.i64(0..24), 4) } else { random.i64(0..6).into() };
    let family = any(&["", "", "sun", "moon"], random);
    Item { name: format!("item{position}"), slot, cost, stats, family, is_required: false }
}

fn fighter(random: &mut Rng) -> Stats {
    let mut stats = Stats::default();
    for (name, range) in
        [("damage", 2..=5), ("armor", 0..=2), ("agi", 1..=5), ("fire", 0..=1), ("weak", 0..=1)]
    {
        stats.set(name, random.i64(range));
    }
    stats.set("crit", fraction(random.i64(0..=2), 4));
    stats.set("weight", random.i64(0..=1));
    stats.set("weapon", random.i64(0..=1));
    stats.0.get_mut("weapon").unwrap().dice = vec![random.i64(2..=3)];
    stats
}

pub fn game(recipe: Recipe, random: &mut Rng) -> Game {
    let rules = rules(recipe.has_chance, random);
    loop {
        let mut player = fighter(random);
        player.set("hp", if recipe.has_chance { random.i64(3..=9) } else { random.i64(3..=20) });
        player.set("hands", 0);
        let (mut slots, mut items, mut loadouts) = (Vec::new(), Vec::<Item>::new(), 1);
        let mut repeating = Vec::new();
        for slot in 0..random.usize(1..=5) {
            let count = random.usize(1..=5);
            let (least, most) = any(&[(0, 1), (0, 1), (1, 1), (0, 2), (1, 3), (2, 2)], random);
            if recipe.repeats && random.bool() {
                let most = most + random.usize(0..=2);
                repeating.push(slot);
                slots.push((least, most));
                loadouts *=
                    (least..=most).map(|held| num_integer::binomial(count + held - 1, held)).sum::<usize>();
            } else {
                slots.push((least.min(count), most));
                loadouts *= (least.min(count)..=most.min(count))
                    .map(|held| num_integer::binomial(count, held))
                    .sum::<usize>();
            }
            for _ in 0..count {
                let fresh = item(items.len(), slot, random);
                let twin = items.last().filter(|_| one_in(5, random)).cloned();
                items.push(Item { name: fresh.name.clone(), slot, ..twin.unwrap_or(fresh) });
            }
        }
        let stall = one_in(4, random).then(|| Stall {
            table: [random.i64(5..=15), random.i64(10..=35)],
            prices: [random.i64(0..4).into(), fraction(random.i64(1..6), 2)],
            stock: random.usize(1..=2),
        });
        loadouts *= stall.as_ref().map_or(1, |stall| (stall.stock + 1).pow(2));
        if one_in(8, random) {
            let position = random.usize(..items.len());
            items[position].is_required = true;
        }
        // A stage or a family that no item has would be refused as a misspelling.
        let is_complete = items.iter().any(|item| item.stats.0.contains_key("chapter"))
            && items.iter().any(|item| !item.family.is_empty())
            && repeating.is_empty() != recipe.repeats;
        if is_complete && (recipe.most_loadouts / 4..=recipe.most_loadouts).contains(&loadouts) {
            return Game { player, slots, repeating, items, stall, rules, is_sheet: one_in(3, random) };
        }
    }
}

/// The same game with some items repriced or stronger.
pub fn patched(game: &Game, random: &mut Rng) -> Game {
    let mut game = game.clone();
    for item in &mut game.items {
        match random.u8(..6) {
            0 => item.cost = random.i64(0..6).into(),
            1 => item.stats.set("damage", random.i64(-2..=3)),
            _ => {}
        }
    }
    game
}

pub fn boss(name: &str, random: &mut Rng) -> Boss {
    let (mut stats, mut level) = (fighter(random), Stats::default());
    stats.set("damage", random.i64(3..=7));
    stats.set("chapter", random.i64(1..=3));
    stats.set("purse", random.i64(0..=10));
    if one_in(4, random) {
        level.set("hp", random.i64(1..=10));
        level.set("agi", random.i64(0..=6));
    }
    Boss { name: name.into(), hp: random.i64(1..=18), stats, level }
}

pub fn roster(bosses: &[Boss]) -> Bosses {
    Bosses::roster(bosses.iter().map(Boss::enemy))
}

/// A grid for the library, and its bosses in the order of its rows.
pub fn grid(game: &Game, sweeps_player: bool, random: &mut Rng) -> (Bosses, Vec<Boss>) {
    let model = boss("", random);
    let (step, top) = (random.usize(1..=3), random.i64(10..=24));
    let armors = if random.bool() { vec![fraction(1, 2), 2.into()] } else { vec![model.stats.of("armor")] };
    let chapters = if game.rules.has_stages { vec![1, 3] } else { vec![3] };
    let player_hps = if sweeps_player { vec![2, 8] } else { vec![game.player.hp()] };

    let mut axes = model.stats.0.iter().map(|(name, stat)| (*name, stat.to_string())).collect_vec();
    axes.push(("armor", armors.iter().copied().map(written).join(",")));
    axes.push(("chapter", chapters.iter().join(",")));
    axes.push(("hp", format!("1..{top}:{step}")));
    let mut grid =
        axes.iter().fold(Bosses::default(), |grid, (name, axis)| grid.with_stat(name, axis).unwrap());
    if player_hps.len() > 1 {
        grid = grid.with_player_hp(&player_hps.iter().join(",")).unwrap();
    }
    let bosses = iproduct!(player_hps, armors, chapters, (1..=top).step_by(step));
    let bosses = bosses.map(|(player_hp, armor, chapter, hp)| {
        let mut boss = Boss { hp, level: Stats::default(), ..model.clone() };
        boss.level.set("hp", player_hp);
        boss.stats.set("armor", armor);
        boss.stats.set("chapter", chapter);
        boss
    });
    (grid, bosses.collect())
}
