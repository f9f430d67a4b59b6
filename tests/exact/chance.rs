//! One duel with chance, against the chain in fractions and against sampled fights.

use crate::oracle::duel::{Chain, Duel};
use crate::oracle::generate::{self, RANDOM};
use crate::oracle::rules::{DELAYS, FIRSTS, RANDOM_FIRSTS, Rule, Rules, STRIKES};
use crate::oracle::shop::{Boss, Game};
use crate::oracle::stats::{Exact, Luck, fraction};
use crate::oracle::table::rows_of;
use fastrand::Rng;
use itertools::iproduct;
use lootsweep::{Bosses, Fight, Query, Search, Solver};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// A random duel: a game whose only loadout is nothing, and a boss.
fn pairing(random: &mut Rng) -> (Game, Boss) {
    let mut game = generate::game(RANDOM, random);
    game.rules = Rules { allow: Vec::new(), has_families: false, has_stages: false, ..game.rules };
    (game.slots, game.stall, game.is_sheet) = (vec![(0, 0)], None, false);
    game.items.truncate(1);
    game.items[0].is_required = false;
    game.player.set("damage", random.i64(3..=7));
    game.player.set("hp", random.i64(2..=6));
    (game, Boss { hp: random.i64(1..=6), level: Default::default(), ..generate::boss("boss", random) })
}

/// The chance, after holding it and the means against the chain in fractions.
fn checked_chance(game: &Game, boss: &Boss) -> f64 {
    let solver = Solver::new(&game.in_library()).unwrap();
    let case = format!("{game}\n{:?}", boss.enemy());
    let fight =
        solver.fight_with("(nothing)", &boss.enemy()).unwrap_or_else(|error| panic!("{error}\n{case}"));
    let exact =
        Chain::<BigRational>::new(&Duel::new(&game.rules, &game.player, &boss.stats)).against(boss.hp);
    let odds = exact.odds.to_f64().unwrap();
    assert_eq!(fight.chance().to_f64(), ((odds + 1e-9) * 1e6).round() / 1e6, "{case}");
    let confidence =
        BigRational::new((*game.rules.confidence.numer()).into(), (*game.rules.confidence.denom()).into());
    assert_eq!(fight.is_win(), exact.odds >= confidence, "{case}");
    assert_eq!(solver.fight_enemy(&boss.enemy()).unwrap().wins(), Some(fight.is_win().into()), "{case}");
    if odds > 1e-4 {
        let [turns, hp_left] = [exact.turns, exact.hp_left].map(|sum| (sum / &exact.odds).to_f64().unwrap());
        assert!(
            (fight.mean_turns() - turns).abs() < 1e-6 + turns * 1e-9,
            "{} for {turns}\n{case}",
            fight.mean_turns()
        );
        assert!((fight.hp_left() as f64 - hp_left).abs() <= 0.500_001, "{case}");
    }
    assert!(!exact.odds.is_zero() || fight.chance().to_f64() == 0.0);
    odds
}

#[test]
fn chances_and_means_match_the_chain_in_fractions() {
    let mut random = Rng::with_seed(1);
    let mut open_fights = 0;
    for _ in 0..80 {
        let (game, boss) = pairing(&mut random);
        open_fights += usize::from((0.001..0.999).contains(&checked_chance(&game, &boss)));
    }
    assert!(open_fights > 25, "{open_fights}");
}

#[test]
fn chances_match_sampled_fights() {
    const SAMPLES: u32 = 3_000;
    let (mut random, mut open_fights) = (Rng::with_seed(2), 0);
    for _ in 0..50 {
        let (mut game, mut boss) = pairing(&mut random);
        game.player.set("hp", random.i64(15..30));
        boss.hp = random.i64(15..30);
        let solver = Solver::new(&game.in_library()).unwrap();
        let chance = solver.fight_with("(nothing)", &boss.enemy()).unwrap().chance().to_f64();
        let duel = Duel::new(&game.rules, &game.player, &boss.stats);
        let wins = (0..SAMPLES).filter(|_| duel.play(boss.hp, &mut random).is_some()).count() as f64;
        let deviation = (f64::from(SAMPLES) * chance * (1.0 - chance)).sqrt();
        assert!(
            (wins - f64::from(SAMPLES) * chance).abs() <= 4.5 * deviation + 2.0,
            "{wins}, {chance}\n{game}"
        );
        open_fights += usize::from((0.05..0.95).contains(&chance));
    }
    assert!(open_fights > 10, "{open_fights}");
}

const SELDOM: Rule<Luck> = Rule {
    text: "chance(a.crit) * roll(1, 3) * 2",
    of: |a, _| Luck::chance(a.of("crit")).then(|lands| Luck::roll(1, 3).map(|hit| hit * lands * 2)),
};

fn seldom(odds: [Exact; 2], first: Rule<Luck>, delay: Rule<Exact>, random: &mut Rng) -> f64 {
    let (mut game, mut boss) = pairing(random);
    game.rules = Rules { hit: SELDOM, boss_hit: SELDOM, strikes: STRIKES[0], delay, first, ..game.rules };
    game.player.set("crit", odds[0]);
    boss.stats.set("crit", odds[1]);
    game.player.set("agi", 1);
    boss.stats.set("agi", 4);
    checked_chance(&game, &boss)
}

#[test]
fn sides_that_almost_never_hit() {
    let mut random = Rng::with_seed(3);
    let odds = [0, 1, 3, 10_000, 19_000, 500_000].map(|millionths| fraction(millionths, 1_000_000));
    for (ours, theirs) in iproduct!(odds, odds) {
        let first = generate::any(&[FIRSTS[0], FIRSTS[1], RANDOM_FIRSTS[0]], &mut random);
        seldom([ours, theirs], first, DELAYS[0], &mut random);
    }
}

#[test]
fn a_rare_hit_that_lands_just_before_the_last_blow_costs_its_hp() {
    let game = lootsweep::Game::classic().with_slots([]).unwrap().with_player(3_000, 0, 0).unwrap();
    let game = game.with_hit("chance(0.01) * 1000").unwrap().with_first("boss").unwrap();
    let fight = Solver::new(&game).unwrap().fight_with("", &lootsweep::Enemy::new("", 1).unwrap()).unwrap();
    // The boss lands before the player with the odds 1 / 1.99, and each time after that with 0.99 / 1.99.
    let (first, again) = (1.0 / 1.99, 0.99 / 1.99);
    let taken = [1.0 - first, first * (1.0 - again), first * again * (1.0 - again)];
    let left = (3_000.0 * taken[0] + 2_000.0 * taken[1] + 1_000.0 * taken[2]) / taken.iter().sum::<f64>();
    assert_eq!(fight.hp_left() as f64, left.round());
}

#[test]
fn a_side_that_almost_never_hits_at_another_speed() {
    let mut random = Rng::with_seed(4);
    for (rare, other, is_ours) in iproduct!([1, 10_000], [0, 10_000, 500_000], [true, false]) {
        let odds =
            (if is_ours { [rare, other] } else { [other, rare] }).map(|odds| fraction(odds, 1_000_000));
        let first = generate::any(&[FIRSTS[0], FIRSTS[1], RANDOM_FIRSTS[0]], &mut random);
        seldom(odds, first, generate::any(&DELAYS[1..3], &mut random), &mut random);
    }
}

fn one_hp_each(hit: &str, boss_hit: &str, confidence: &str, search: Search) -> (Fight, String) {
    let game = lootsweep::Game::classic().with_slots([]).unwrap().with_player(1, 0, 0).unwrap();
    let game =
        game.with_hit(hit).unwrap().with_boss_hit(boss_hit).unwrap().with_confidence(confidence).unwrap();
    let solver = Solver::new(&game.with_search(search)).unwrap();
    let outcome = solver.fight(lootsweep::Boss::new(1, 0, 0).unwrap()).unwrap();
    let bosses = Bosses::grid("1", "0", "0").unwrap();
    let reach = rows_of(&Query::bosses(&solver, &bosses).columns(["boss_hp", "max_beatable_hp"])).unwrap();
    let fight = outcome.cheapest_win().xor(outcome.dearest_loss()).unwrap();
    assert_eq!(fight.is_win(), outcome.cheapest_win().is_some());
    (fight.clone(), reach[0]["max_beatable_hp"].clone())
}

#[test]
fn stalemates_certainties_and_the_confidence_itself() {
    let cases = [
        ("chance(0)", "chance(0)", "0.000001", (0.0, false, "0")),
        ("d6 - 6", "d6", "0.000001", (0.0, false, "0")),
        ("chance(0.000001)", "0 * d6", "1", (1.0, true, "")),
        ("d6", "d6", "100%", (1.0, true, "1")),
        ("chance(0.9)", "1", "0.9", (0.9, true, "1")),
        ("chance(0.9)", "1", "0.900001", (0.9, false, "0")),
        ("chance(0.1) or chance(2 / 9)", "1", "30", (0.3, true, "1")),
        ("chance(1 / 3)", "chance(0.5)", "0.5", (0.5, true, "1")),
        ("chance(0.999999)", "1", "1", (0.999_999, false, "0")),
        ("chance(0.000001)", "1", "0.000001", (0.000_001, true, "1")),
    ];
    for ((hit, boss_hit, confidence, expected), search) in iproduct!(cases, [Search::Full, Search::Pruned]) {
        let (fight, reach) = one_hp_each(hit, boss_hit, confidence, search);
        assert_eq!(
            (fight.chance().to_f64(), fight.is_win(), &*reach),
            expected,
            "{hit}, {boss_hit}, {confidence}"
        );
    }
}
