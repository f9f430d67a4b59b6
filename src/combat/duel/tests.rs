//! Chances to the places that no table shows. `tests/exact` holds the rest against an oracle.

use super::fighter::{Attack, Defence, Guard, Lead, Timing};
use super::odds::Odds;
use crate::formula::Number;
use crate::game::Decimal;
use itertools::{Itertools, iproduct};

/// A player who gets just `turns`: it has that many hp, and the boss deals a sure 1.
fn duel(hit: &[(i64, f64)], turns: i64, confidence: Decimal, serves_many: bool) -> (Odds, Attack, Defence) {
    let (mut odds, sure) = (Odds::new(confidence, serves_many), [(1, 1.0)]);
    let (attack, blow) = (Attack(odds.blow(hit, &sure).unwrap()), odds.blow(&sure, &sure).unwrap());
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
