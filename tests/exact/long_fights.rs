//! Fights with hits too varied for a table of totals, which the engine answers from Fourier transforms.

use crate::oracle::table::rows_of;
use lootsweep::{Bosses, Game, Query, Solver};

/// It lands with some odds, for `low` to `high`.
#[derive(Clone, Copy)]
struct Hit {
    odds: f64,
    low: usize,
    high: usize,
}

impl Hit {
    fn formula(self) -> String {
        format!("chance({}) * roll({}, {})", self.odds, self.low, self.high)
    }

    /// After 0, 1, 2... turns: the odds that the target stands, and its hp weighted by those odds.
    fn wear(self, hp: usize) -> Vec<(f64, f64)> {
        let (mut totals, mut wear) = (vec![0.0; hp], Vec::new());
        totals[0] = 1.0;
        let each = self.odds / (self.high - self.low + 1) as f64;
        while wear.last().is_none_or(|&(stands, _)| stands > 1e-11) {
            let (mut next, mut window, mut stands, mut left) = (vec![0.0; hp], 0.0, 0.0, 0.0);
            for total in 0..hp {
                if total >= self.low {
                    window += totals[total - self.low];
                }
                if total > self.high {
                    window -= totals[total - self.high - 1];
                }
                next[total] = (1.0 - self.odds) * totals[total] + each * window;
                stands += totals[total];
                left += totals[total] * (hp - total) as f64;
            }
            wear.push((stands, left));
            totals = next;
        }
        wear
    }
}

/// The chance, the mean turns and the mean hp left of a player who goes first.
fn plain_fight(boss: &[(f64, f64)], player: &[(f64, f64)]) -> [f64; 3] {
    let [mut odds, mut turns, mut hp_left] = [0.0; 3];
    for (before, (pair, (stands, left))) in boss.windows(2).zip(player).enumerate() {
        let falls = pair[0].0 - pair[1].0;
        odds += falls * stands;
        turns += falls * stands * (before + 1) as f64;
        hp_left += falls * left;
    }
    [odds, turns / odds, hp_left / odds]
}

fn check([ours, theirs]: [Hit; 2], player_hp: usize, boss_hp: usize) {
    let game = Game::classic().with_slots([]).unwrap().with_player(player_hp as i64, 0, 0).unwrap();
    let game = game.with_hit(&ours.formula()).unwrap().with_boss_hit(&theirs.formula()).unwrap();
    let player = theirs.wear(player_hp);
    let expected = plain_fight(&ours.wear(boss_hp), &player);
    assert!((0.05..0.95).contains(&expected[0]), "{expected:?}");

    // The chance falls by over a millionth for each hp, so this confidence makes this boss the last one beaten.
    let solver = Solver::new(&game.with_confidence((expected[0] * 1e6).floor() / 1e6).unwrap()).unwrap();
    let columns = ["min_win_chance", "min_win_turns", "min_win_hp_left", "max_beatable_hp"];
    for hp in [boss_hp.to_string(), format!("{boss_hp}..{}", boss_hp + 1)] {
        let bosses = Bosses::grid(&hp, "0", "0").unwrap();
        let rows = rows_of(&Query::bosses(&solver, &bosses).columns(columns)).unwrap();
        let found = columns.map(|column| rows[0][column].parse::<f64>().unwrap());
        for (figure, tolerance) in [(0, 5.1e-7), (1, 2e-6), (2, 1e-5)] {
            assert!((found[figure] - expected[figure]).abs() < tolerance, "{found:?} for {expected:?}");
        }
        assert_eq!(found[3], boss_hp as f64);
    }
}

#[test]
fn a_few_wide_hits() {
    check([Hit { odds: 0.9, low: 1, high: 3_000 }, Hit { odds: 1.0, low: 900, high: 2_500 }], 9_000, 8_000);
}

#[test]
fn dozens_of_hits_in_the_thousands() {
    check(
        [Hit { odds: 0.85, low: 700, high: 2_000 }, Hit { odds: 0.6, low: 1_000, high: 2_400 }],
        38_000,
        40_000,
    );
}

#[test]
fn over_a_thousand_turns() {
    check([Hit { odds: 0.25, low: 10, high: 40 }, Hit { odds: 0.5, low: 1, high: 3 }], 1_150, 7_000);
}

#[test]
fn a_million_hp_is_a_fair_race_between_equals() {
    let game = Game::classic().with_slots([]).unwrap().with_player(1_000_000, 0, 0).unwrap();
    let game = game.with_hit("chance(0.9) * roll(2000, 4000)").unwrap().with_first("chance(0.5)").unwrap();
    let boss = lootsweep::Boss::new(1_000_000, 0, 0).unwrap().into();
    assert_eq!(Solver::new(&game).unwrap().fight_with("", &boss).unwrap().chance().to_f64(), 0.5);
}
