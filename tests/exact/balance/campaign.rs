//! A playthrough against a model that grinds one fight at a time and tries every loadout.

use super::number;
use crate::oracle::table::rows_of;
use fastrand::Rng;
use itertools::iproduct;
use lootsweep::{Area, Bosses, Enemy, Game, Item, Level, Move, Query, Route, Slot, Solver};

const LEVELS: i64 = 6;

#[derive(Clone, Copy)]
struct Foe {
    hp: i64,
    damage: i64,
    exp: i64,
    gold: i64,
}

impl Foe {
    fn enemy(self, name: &str) -> Enemy {
        let stats = [("damage", self.damage), ("armor", 0), ("exp", self.exp), ("gold", self.gold)];
        stats
            .into_iter()
            .try_fold(Enemy::new(name, self.hp).unwrap(), |enemy, (stat, value)| enemy.with_stat(stat, value))
            .unwrap()
    }
}

fn exp_of(level: i64) -> i64 {
    5 * level * (level - 1)
}

/// `gear` is the rank of the blade and of the coat, which is also what each adds.
fn wins(level: i64, gear: [usize; 2], foe: Foe) -> bool {
    let turns = |hp: i64, hit: i64| (hp + hit - 1) / hit;
    turns(foe.hp, level + 2 + gear[0] as i64) <= turns(14 + 4 * level, (foe.damage - gear[1] as i64).max(1))
}

#[test]
fn a_route_earns_shops_and_grinds_as_a_plain_model_does() {
    let (mut ground, mut hopeless) = (0, 0);
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        // Powers of two keep any two loadouts from costing the same.
        let mut price = |slot: i64, rank: i64| {
            128 * random.i64(rank * rank..2 * rank * rank + 1) + (2 << (3 * slot + rank - 1)) / 2
        };
        let prices = [0, 1].map(|slot| [0, price(slot, 1), price(slot, 2), price(slot, 3)]);
        let mut wild = || Foe { hp: 3, damage: 1, exp: random.i64(0..4), gold: random.i64(20..90) };
        let (bat, rat) = (wild(), wild());
        let bosses =
            [1, 2, 3].map(|rank| Foe { hp: rank * random.i64(18..40), damage: 3 + rank, exp: 9, gold: 50 });
        let areas = [0; 3].map(|_| (random.i64(0..8), random.i64(0..99)));

        let slot = |slot: usize, stat: &str| {
            let item = |rank| {
                Item::new(format!("{stat} {rank}"), (prices[slot][rank] as u32).into())
                    .with_stat(stat, rank)
                    .unwrap()
            };
            Slot::new(stat, 0..=1, (1..=3).map(item))
        };
        let level = |level| {
            Level::new(level)
                .with_stat("exp", exp_of(level))?
                .with_stat("hp", 14 + 4 * level)?
                .with_stat("damage", level + 2)
        };
        let area = |(rank, (fights, gold)): (usize, &(i64, i64))| {
            let area = Area::new("Area").with_wild("2x Bat / Rat").with_fights(*fights as u32);
            area.with_gold((*gold as u32).into()).with_boss(&format!("Boss {rank}"))
        };
        let route = Route::new(areas.iter().enumerate().map(area)).unwrap().with_gold(7.into());
        let game = Game::classic().with_slots([slot(0, "damage"), slot(1, "armor")]).unwrap();
        let game =
            game.with_levels((1..=LEVELS).map(|number| level(number).unwrap())).unwrap().with_route(route);
        let named = bosses.iter().enumerate().map(|(rank, boss)| boss.enemy(&format!("Boss {rank}")));
        let roster = Bosses::roster([bat.enemy("Bat"), rat.enemy("Rat")].into_iter().chain(named));
        let solver = Solver::new(&game).unwrap();
        let columns = ["level", "gold", "chance", "grind", "level_after", "cost"];
        let legs = rows_of(&Query::campaign(&solver, &roster).columns(columns)).unwrap();

        // In sixths, which holds both a third of a fight's reward and half a price.
        let each = [2 * (2 * bat.exp + rat.exp), 2 * (2 * bat.gold + rat.gold)];
        let level_at = |exp: i64| (1..=LEVELS).rfind(|&level| 6 * exp_of(level) <= exp).unwrap();
        let (mut exp, mut gold, mut held) = (0, 6 * 7, [0, 0]);
        for ((leg, boss), (fights, found)) in legs.iter().zip(bosses).zip(areas) {
            (exp, gold) = (exp + fights * each[0], gold + fights * each[1] + 6 * found);
            assert_eq!(number(leg, "level"), level_at(exp) as f64, "seed {seed}");
            assert!((number(leg, "gold") - gold as f64 / 6.0).abs() < 2e-6, "seed {seed}");
            let outlay = |gear: [usize; 2]| -> i64 {
                let changed = (0..2).filter(|&slot| gear[slot] != held[slot]);
                changed.map(|slot| 6 * prices[slot][gear[slot]] - 3 * prices[slot][held[slot]]).sum()
            };
            let bought = (0..2_000).find_map(|grind| {
                let all = iproduct!(0..4, 0..4).map(|(blade, coat)| [blade, coat]);
                let gear = all
                    .filter(|&gear| wins(level_at(exp + grind * each[0]), gear, boss))
                    .min_by_key(|&gear| outlay(gear))?;
                (outlay(gear) <= gold + grind * each[1]).then_some((grind, gear, outlay(gear)))
            });
            assert_eq!(leg["grind"].parse().ok(), bought.map(|(grind, ..)| grind), "seed {seed}");
            assert_eq!(number(leg, "chance") == 1.0, leg["grind"] == "0", "seed {seed}");
            if let Some((grind, gear, cost)) = bought {
                (exp, gold, held) = (exp + grind * each[0], gold + grind * each[1] - cost, gear);
                assert_eq!(
                    [number(leg, "level_after"), 6.0 * number(leg, "cost")],
                    [level_at(exp) as f64, cost as f64]
                );
                ground += usize::from(grind > 0);
            }
            hopeless += usize::from(bought.is_none());
            (exp, gold) = (exp + 6 * boss.exp, gold + 6 * boss.gold);
        }
    }
    assert!(ground > 20 && hopeless > 3, "{ground} {hopeless}");
}

/// The chance of coming through `left` more fights with this hp. A foe is its weight, hp and damage.
fn survival(left: u32, hp: i64, wild: &[[i64; 3]], mends: bool) -> f64 {
    if left == 0 {
        return 1.0;
    }
    let weights: i64 = wild.iter().map(|foe| foe[0]).sum();
    let after = |hp: i64| {
        let rested = if mends { (hp + 1).min(9) } else { hp };
        survival(left - 1, rested, wild, mends)
    };
    wild.iter()
        .map(|&[weight, foe_hp, damage]| weight as f64 / weights as f64 * fight(hp, foe_hp, damage, &after))
        .sum()
}

/// The player strikes first and lands 2 three times in four. The foe lands half its blows.
fn fight(hp: i64, foe_hp: i64, damage: i64, after: &dyn Fn(i64) -> f64) -> f64 {
    if hp <= 0 {
        return 0.0;
    }
    let hurt = |foe_hp| fight(hp - damage, foe_hp, damage, after);
    let landed =
        if foe_hp <= 2 { after(hp) } else { (hurt(foe_hp - 2) + fight(hp, foe_hp - 2, damage, after)) / 2.0 };
    // A round in which both miss starts again.
    (0.75 * landed + 0.125 * hurt(foe_hp)) / 0.875
}

#[test]
fn survival_is_that_of_the_fights_in_a_row() {
    let wild = [[3, 2, 2], [1, 4, 3]];
    let foes = wild.map(|[_, hp, damage]| Foe { hp, damage, exp: 0, gold: 1 });
    let roster = Bosses::roster([foes[0].enemy("Bat"), foes[1].enemy("Rat")]);
    for (fights, mends, has_moves) in iproduct!([1, 5], [false, true], [false, true]) {
        let route = Route::new([Area::new("Cave").with_wild("3x Bat / Rat").with_fights(fights)]).unwrap();
        let game = Game::classic().with_slots([]).unwrap().with_player(9, 2, 0).unwrap().with_route(route);
        let mut game =
            game.with_hit("chance(0.75) * damage").unwrap().with_boss_hit("chance(0.5) * damage").unwrap();
        if mends {
            game = game.with_after_fight("a.hp += 1").unwrap();
        }
        if has_moves {
            game = game.with_move(Move::new("Attack")).unwrap();
        }
        let solver = Solver::new(&game).unwrap();
        let leg = rows_of(&Query::campaign(&solver, &roster).columns(["survival", "margin", "basis"]))
            .unwrap()
            .remove(0);
        let expected = survival(fights, 9, &wild, mends);
        assert!(
            (number(&leg, "survival") - expected).abs() <= number(&leg, "margin") + 1e-6,
            "{leg:?}, not {expected}"
        );
        assert_eq!(leg["basis"] == "exact", number(&leg, "margin") == 0.0);
    }
}
