//! Every table against the oracle, without chance, with it, and with slots that repeat.

use crate::oracle::checks::{self, on_games};
use crate::oracle::generate::{FIXED, RANDOM, REPEATING};
use crate::oracle::table::rows_of;
use lootsweep::{Bosses, GameFile, Query, Solver};

macro_rules! every_way {
    ($($check:ident from $seed:literal,)*) => {$(
        mod $check {
            use super::*;

            #[test]
            fn without_chance() {
                on_games(FIXED, $seed..$seed + 40, checks::$check);
            }

            #[test]
            fn with_chance() {
                on_games(RANDOM, $seed..$seed + 20, checks::$check);
            }

            #[test]
            fn with_several_of_one_item() {
                on_games(REPEATING, $seed..$seed + 30, checks::$check);
            }
        }
    )*};
}

every_way! {
    roster_sweep from 1_000,
    grid_sweep from 2_000,
    compact_sweep from 3_000,
    frontier from 4_000,
    best from 5_000,
    items from 6_000,
    diff from 7_000,
    matched_diff from 8_000,
    loadouts from 9_000,
}

#[test]
fn the_best_buy_can_change_and_change_back_along_hp() {
    // Gamble is best only at 3 hp, where it needs one hit and Sure needs two.
    let file = "
        player = { hp = 2 }
        rules = { hit = 'chance(a.aim) * a.damage', boss_hit = '1', budget = 9 }
        [[slots]]
        name = 'hand'
        min = 1
        items = [
            { name = 'Sure', cost = 2, damage = 2, stats = { aim = 0.9 } },
            { name = 'Gamble', cost = 1, damage = 3, stats = { aim = 0.8 } },
        ]";
    let solver =
        Solver::new(&file.parse::<GameFile>().unwrap().game().unwrap().with_confidence(1).unwrap()).unwrap();
    let bosses = Bosses::grid("1..4", "0", "0").unwrap();
    let rows = rows_of(&Query::bosses(&solver, &bosses).columns(["budget_loadout"])).unwrap();
    let loadouts: Vec<_> = rows.iter().map(|row| &row["budget_loadout"]).collect();
    assert_eq!(loadouts, ["Sure", "Sure", "Gamble", "Sure"]);
}
