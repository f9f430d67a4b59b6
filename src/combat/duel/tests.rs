//! Chances to the places that no table shows. `tests/exact` holds the rest against an oracle.

use super::fighter::{Attack, Body, Defence, Fighter, Guard, Lead, Timing};
use super::odds::{Drawn, Odds};
use crate::formula::Number;
use crate::game::{Decimal, Rules};
use itertools::{Itertools, iproduct};

/// A player who gets just `turns`: it has that many hp, and the boss deals a sure 1.
fn duel(hit: &[(i64, f64)], turns: i64, confidence: Decimal, serves_many: bool) -> (Odds, Attack, Defence) {
    let (mut odds, sure) = (Odds::new(confidence, serves_many, None), [(1, 1.0)]);
    let (attack, blow) =
        (Attack(odds.blow(hit, &sure, false).unwrap()), odds.blow(&sure, &sure, false).unwrap());
    let defence =
        odds.defence(Guard { blow, timing: 0 }, turns, &Timing { pace: Number::ONE, lead: Lead::Player });
    (odds, attack, defence)
}

/// The chance that `turns` of a hit total at least `hp`.
fn chance(hit: &[(i64, f64)], turns: i64, hp: i64, serves_many: bool) -> f64 {
    let (mut odds, attack, defence) = duel(hit, turns, Decimal::ONE, serves_many);
    odds.chance(attack, defence, hp).unwrap()
}

#[test]
fn an_even_hit_passes_its_middle_half_the_time() {
    for (low, high, turns) in [(1, 6, 11), (1, 6, 2_001), (2_000, 4_001, 333), (0, 101, 9_999)] {
        let hit = (low..=high).map(|damage| (damage, 1.0 / (high - low + 1) as f64)).collect_vec();
        let found = chance(&hit, turns, (turns * (low + high) + 1) / 2, false);
        assert!((found - 0.5).abs() < 1e-11, "{found} for {turns} of {low} to {high}");
    }
}

#[test]
fn a_lopsided_hit_matches_plain_convolution() {
    const TURNS: usize = 150;
    let hit = [(0, 0.25), (97, 0.5), (110, 0.2), (431, 0.05)];
    let mut totals = vec![0.0; 16_000];
    totals[0] = 1.0;
    for _ in 0..TURNS {
        for total in (0..totals.len()).rev() {
            let before = std::mem::take(&mut totals[total]);
            for (damage, odds) in hit {
                if let Some(after) = totals.get_mut(total + damage as usize) {
                    *after += before * odds;
                }
            }
        }
    }
    for (hp, serves_many) in iproduct!([9_000, 13_777, 16_000], [false, true]) {
        let (found, expected) =
            (chance(&hit, TURNS as i64, hp, serves_many), 1.0 - totals[..hp as usize].iter().sum::<f64>());
        assert!((found - expected).abs() < 1e-11, "{found} for {expected} at {hp} hp");
    }
}

/// Even, lopsided, in clusters, with a rare huge blow, or nearly always a miss.
fn random_hit(random: &mut fastrand::Rng) -> Vec<(i64, f64)> {
    let (low, width, shape) = (random.i64(1..20), random.i64(1..30), random.u8(0..5));
    let mut hit = (low..=low + width)
        .map(|damage| (damage, if shape == 1 { 1.0 / damage as f64 } else { 1.0 }))
        .collect_vec();
    let total: f64 = hit.iter().map(|(_, odds)| odds).sum();
    match shape {
        2 => hit.extend(hit.clone().iter().map(|(damage, odds)| (damage + 100, odds / 5.0))),
        3 => hit.push((1_500, total / 1_000.0)),
        4 => hit.insert(0, (0, total * 20.0)),
        _ => {}
    }
    let total: f64 = hit.iter().map(|(_, odds)| odds).sum();
    hit.into_iter().map(|(damage, odds)| (damage, odds / total)).collect()
}

#[test]
fn a_drawn_duel_is_within_its_margin_of_the_one_worked_out() {
    const MARGIN: f64 = 0.025;
    let (mut random, confidence) = (fastrand::Rng::with_seed(28), Decimal::nearest(0.6));
    let mean =
        |outcomes: &[(i64, f64)]| outcomes.iter().map(|&(value, odds)| value as f64 * odds).sum::<f64>();
    let mut close_fights = 0;
    for (seed, turns) in (0..).zip([4.0, 60.0, 250.0, 600.0].repeat(6)) {
        let hits = [(); 2].map(|()| random_hit(&mut random));
        let strikes = if seed % 3 == 0 { vec![(0, 0.25), (1, 0.25), (3, 0.5)] } else { vec![(1, 1.0)] };
        let lead = [Lead::Player, Lead::Boss, Lead::Rolled(0.3_f64.to_bits())][random.usize(..3)];
        let timing = Timing { pace: Number::fraction(random.i64(2..5), 3).reduced(), lead };
        let [boss_hp, hp] = [(0, 1.0), (1, timing.pace.to_f64())]
            .map(|(side, pace)| (mean(&hits[side]) * mean(&strikes) * turns * pace) as i64 + 1);
        let [exact, drawn] = [false, true].map(|is_drawn| {
            let drawn = is_drawn.then(|| Drawn::new(&Rules { seed, margin: MARGIN, ..Rules::default() }));
            let mut odds = Odds::new(confidence, false, drawn);
            let [attack, blow] = hits.each_ref().map(|hit| odds.blow(hit, &strikes, is_drawn).unwrap());
            let (attack, body) = (Attack(attack), Body { guard: Guard { blow, timing: 0 }, hp });
            let defence = odds.defence(body.guard, hp, &timing);
            let reach = odds.reach(attack, defence, 0, 4 * boss_hp).unwrap();
            let [chance, at_reach, beyond] =
                [boss_hp, reach, reach + 1].map(|hp| odds.chance(attack, defence, hp).unwrap());
            assert!(
                at_reach >= 0.6 - 1e-9 && beyond < 0.6,
                "{at_reach} and {beyond} around the reach, in duel {seed}"
            );
            let ending = odds.ending(Fighter::new(attack, defence, body), &timing, boss_hp).unwrap();
            assert_eq!(odds.simulations() > 0, is_drawn);
            [chance, ending.turns.to_f64(), ending.hp_left.to_f64()]
        });
        let is_near = |part: usize| (drawn[part] / exact[part] - 1.0).abs() < 0.08;
        assert!(
            (drawn[0] - exact[0]).abs() <= MARGIN && is_near(1) && is_near(2),
            "{drawn:?} for {exact:?}, in duel {seed}"
        );
        close_fights += u32::from((0.2..0.8).contains(&exact[0]));
    }
    assert!(close_fights >= 20, "{close_fights}");
}

#[test]
fn past_the_outcomes_that_are_held_a_wide_hit_is_drawn() {
    let even = |low: i64, count: i64| (low..low + count).map(move |damage| (damage, 0.9 / count as f64));
    let (hit, sure) = ([(0, 0.1)].into_iter().chain(even(8_000, 4_001)).collect_vec(), [(1, 1.0)]);
    let (mut exact, attack, defence) = duel(&hit, 12, Decimal::ONE, false);
    let mut odds = Odds::new(Decimal::ONE, false, Some(Drawn::new(&Rules::default())));
    let blow = odds.blow(&sure, &sure, false).unwrap();
    let life = odds.defence(Guard { blow, timing: 0 }, 12, &Timing { pace: Number::ONE, lead: Lead::Player });
    for low in 0..40 {
        odds.blow(&even(low, 1_000_000).collect_vec(), &sure, false).unwrap();
    }
    let thinned = Attack(odds.blow(&hit, &sure, false).unwrap());
    for hp in [95_000, 110_000, 120_000] {
        let [exact, drawn] =
            [exact.chance(attack, defence, hp), odds.chance(thinned, life, hp)].map(Result::unwrap);
        assert!(
            (0.1..0.9).contains(&exact) && (drawn - exact).abs() <= 0.01,
            "{drawn} for {exact} at {hp} hp"
        );
    }
    assert_eq!(odds.simulations(), 3);
}
