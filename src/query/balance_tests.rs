//! The analyses, held against brute force on random games, potions included.

use super::sweep_tests::{Row, cell, cost_and_name, plain_bosses, plain_split, random_bosses, rows_of};
use crate::duel::Solver;
use crate::duel::tests::plain_win;
use crate::game::{Boss, Decimal, Game};
use crate::loadout::tests::{Plain, cheapest, dearest, plain_loadouts, random_game};
use crate::query::Query;
use fastrand::Rng;
use itertools::Itertools;

#[test]
fn frontiers_match_brute_force() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let (game, boss) = (
            random_game(&mut random),
            Boss { hp: random.i64(1..40), damage: random.i64(2..9), armor: random.i64(0..3) },
        );
        let loadouts = plain_loadouts(&game);
        let point = |plain| {
            plain_win(&game, game.player, plain, boss)
                .map(|(turns, hp_left)| ((plain.cost, turns, -hp_left), plain))
        };
        let wins = loadouts.iter().filter_map(point).into_group_map();
        let is_beaten =
            |a: &(Decimal, i64, i64)| wins.keys().any(|b| b != a && b.0 <= a.0 && b.1 <= a.1 && b.2 <= a.2);
        let row = |point: &(Decimal, i64, i64)| -> Row {
            let plain = cheapest(wins[point].clone()).unwrap();
            let player = game.player + plain.bonus;
            let numbers =
                [point.1, -point.2, player.damage, player.armor, player.hp].map(|number| number.to_string());
            [point.0.to_string()].into_iter().chain(numbers).chain([plain.name.clone()]).collect()
        };
        let expected = wins.keys().filter(|point| !is_beaten(point)).sorted().map(row).collect_vec();
        assert_eq!(
            rows_of(&Query::frontier(&Solver::new(&game).unwrap(), boss)),
            expected,
            "{game:?} {boss:?}"
        );
    }
}

#[test]
fn item_worths_match_brute_force() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let (mut game, bosses) = (random_game(&mut random), random_bosses(&mut random));
        // Totals too far apart for a lookup table.
        game.shop.slots[0].items[0].bonus.damage += if random.u8(..8) == 0 { 9_000_000 } else { 0 };
        let loadouts = plain_loadouts(&game);
        let wins = plain_bosses(&game, &bosses)
            .into_iter()
            .map(|(_, player, boss)| plain_split(&game, &loadouts, player, boss).0);
        let winnable = wins.filter(|wins| !wins.is_empty()).collect_vec();
        let items = game.shop.slots.iter().flat_map(|slot| slot.items.iter().map(move |item| (slot, item)));
        let expected = items.enumerate().map(|(position, (slot, item))| -> Row {
            let least = |wins: &[&Plain], has| {
                wins.iter()
                    .filter(|win| win.places.contains(&position) == has)
                    .map(|win| win.cost.micros())
                    .min()
            };
            let costs = winnable
                .iter()
                .map(|wins| [true, false].map(|has| least(wins, has).unwrap_or(i64::MAX)))
                .collect_vec();
            let count = |test: fn(i64, i64) -> bool| {
                costs.iter().filter(|[with, without]| test(*with, *without)).count()
            };
            let (best, needed, only) =
                (count(|a, b| a <= b), count(|a, b| a < b), count(|_, b| b == i64::MAX));
            let even = costs
                .iter()
                .filter(|costs| !costs.contains(&i64::MAX))
                .map(|[with, without]| item.cost.micros() + without - with)
                .max();
            let better = slot.items.iter().filter(|other| {
                let (theirs, ours) = (other.bonus, item.bonus);
                let gains = [
                    item.cost.micros() - other.cost.micros(),
                    theirs.hp - ours.hp,
                    theirs.damage - ours.damage,
                    theirs.armor - ours.armor,
                ];
                gains.iter().all(|&gain| gain >= 0) && gains != [0; 4]
            });
            let dominated_by = cell(
                (better.clone().count() >= slot.max).then(|| better.map(|other| &other.name).join(" | ")),
            );
            let verdict = if best == 0 {
                "dead"
            } else {
                ["viable", "must-have"][usize::from(2 * needed > winnable.len())]
            };
            let cells = [
                &slot.name,
                &item.name,
                &item.cost.to_string(),
                &best.to_string(),
                &needed.to_string(),
                &only.to_string(),
            ];
            cells
                .into_iter()
                .cloned()
                .chain([cell(even.map(Decimal::from_micros)), dominated_by, verdict.into()])
                .collect()
        });
        assert_eq!(
            rows_of(&Query::items(&Solver::new(&game).unwrap(), &bosses)),
            expected.collect_vec(),
            "{game:?} {bosses:?}"
        );
    }
}

#[test]
fn diffs_match_brute_force() {
    let mut random = Rng::with_seed(3);
    let mut seen = Vec::new();
    for _ in 0..120 {
        let (old, mut bosses) = (random_game(&mut random), random_bosses(&mut random));
        let mut new = old.clone();
        new.player.hp += random.i64(-2..=2);
        for item in new.shop.slots.iter_mut().flat_map(|slot| &mut slot.items) {
            item.cost = Decimal::from_micros(item.cost.micros() + 250_000 * i64::from(random.u8(..4) == 0));
            item.bonus.damage += random.i64(-1..=1);
        }
        bosses.player_hp = None;
        let answers = |game: &Game| {
            let loadouts = plain_loadouts(game);
            let answer = |(name, player, boss)| {
                let (wins, losses) = plain_split(game, &loadouts, player, boss);
                (name, boss, [cheapest(wins).cloned(), dearest(losses).cloned()])
            };
            plain_bosses(game, &bosses).into_iter().map(answer).collect_vec()
        };
        let expected = answers(&old).into_iter().zip(answers(&new)).filter_map(
            |((name, boss, was), (_, _, now))| -> Option<Row> {
                let change = match [&was[0], &now[0], &was[1], &now[1]]
                    .map(|plain| plain.as_ref().map(|plain| plain.cost))
                {
                    [a, b, c, d] if (a, c) == (b, d) => return None,
                    [a, b, ..] if a == b => "loss_only",
                    [None, ..] => "now_winnable",
                    [_, None, ..] => "now_unwinnable",
                    [a, b, ..] => ["harder", "easier"][usize::from(b < a)],
                };
                seen.push(change);
                let keys =
                    name.into_iter().chain([boss.armor, boss.damage, boss.hp].map(|key| key.to_string()));
                Some(
                    keys.chain([change.into()])
                        .chain(was.iter().chain(&now).flat_map(|plain| cost_and_name(plain.as_ref())))
                        .collect(),
                )
            },
        );
        let [old, new] = [&old, &new].map(|game| Solver::new(game).unwrap());
        assert_eq!(rows_of(&Query::diff(&old, &new, &bosses)), expected.collect_vec());
    }
    assert_eq!(seen.iter().unique().count(), 5);
}
