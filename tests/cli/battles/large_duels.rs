//! Duels whose odds are past a limit.

use super::moves::game;
use crate::sandbox::{Sandbox, assert_has};

const BARE: &str = "--game game.toml --loadout '' --columns chance,basis --no-header";

fn simulated_chance(row: &str) -> f64 {
    row.strip_suffix(",simulated\n").unwrap_or_else(|| panic!("{row}")).parse().unwrap()
}

#[test]
fn one_with_huge_numbers_has_the_odds_of_its_small_copy() {
    for rules in ["", "--delay '1 / (1 + a.armor)' --player-armor 0.1 --first 'chance(0.5)'", "--strikes d3"]
    {
        let fight = |scale: i64| {
            let (hp, damage) = (9_000 * scale, 400 * scale);
            let sides =
                format!("--hp {hp} --player-hp {hp} --damage {damage} --player-damage {damage} --armor 0");
            format!("fight {BARE} {sides} --hit 'chance(0.9) * roll(damage / 2, damage * 1.5)' {rules}")
        };
        let exact: f64 = game("").out(&fight(1)).strip_suffix(",exact\n").unwrap().parse().unwrap();
        let chance = simulated_chance(&game("").out(&fight(100_000)));
        assert!(
            (0.3..0.9).contains(&exact) && (chance - exact).abs() <= 0.01,
            "{rules}: {chance} for {exact}"
        );
    }
}

#[test]
fn an_even_one_is_won_half_the_time_however_long_or_wide() {
    let even = |hp| format!("--hp {hp} --player-hp {hp} --damage 1 --armor 0 --first 'chance(0.5)'");
    for rules in [
        format!("{} --hit 'roll(0, 2)'", even(1_000_000_000)),
        format!("{} --hit 'chance(0.01)'", even(9_000)),
        format!("{} --hit d6 --strikes 1000000", even(7_000_000)),
        format!("{} --hit 'd8000 * d8000'", even(900_000_000)),
        format!("{} --hit 'chance(0.9) * (40000000 + d9000)'", even(900_000_000)),
    ] {
        let (sandbox, fight) = (game(""), format!("fight {BARE} {rules}"));
        let row = sandbox.out(&fight);
        assert!((simulated_chance(&row) - 0.5).abs() <= 0.01, "{rules}: {row}");
        assert_ne!(sandbox.out(&format!("{fight} --seed 1")), row);
        sandbox.refuses(&format!("{fight} --odds exact"), &[]);
    }
}

#[test]
fn the_refusal_of_exact_odds_has_a_remedy_that_works() {
    let (sandbox, fight) =
        (game(""), format!("fight {BARE} --hp 999999 --player-hp 999999 --damage 1 --armor 0 --hit d2"));
    sandbox.refuses(&format!("{fight} --odds exact"), &["100,000 turns", "--odds auto"]);
    assert_has(&sandbox.out(&format!("{fight} --odds auto")), &[",simulated"]);
}

#[test]
fn a_row_is_the_same_beside_a_huge_boss_as_alone() {
    let sandbox = game("");
    let sweep = |hp: &str, flags: &str| {
        let rules = "--player-hp 1000000 --damage 5 --armor 0 --hit 'damage + d4' --margin 0.05";
        sandbox.out(&format!("sweep bosses --hp {hp} {rules} {flags}"))
    };
    let columns = "--columns boss_hp,wins,min_win_loadout,min_win_chance,basis --no-header";
    let alone = ["50", "900", "1200000", "1500000"].map(|hp| sweep(hp, columns));
    assert_eq!(sweep("50,900,1200000,1500000", columns), alone.concat());
    assert_eq!(sweep("50,900,1200000,1500000", &format!("{columns} --threads 1")), alone.concat());
    assert_eq!(alone[1], "900,660,Dagger,1.0,exact\n");
    // The boss deals 7.5 a turn, so 1,500,000 hp takes over 11.25 from the player: 9 damage, and a d4.
    assert_eq!(alone[3], "1500000,,Longsword | Damage +2,1.0,simulated\n");
    assert_has(&sweep("50,1500000", ""), &[",basis\n", ",exact\n", ",simulated\n"]);
}

#[test]
fn every_command_answers_and_says_that_it_is_simulated() {
    let sandbox = game("");
    sandbox.write("foes.csv", "name,hp,damage,armor\nTitan,1500000,5,0\n");
    let rules = "--bosses foes.csv --player-hp 1000000 --hit 'damage + d4' --margin 0.05 --budget 150";
    for command in ["fight --boss Titan --log", "best --boss Titan", "frontier --boss Titan", "items", "tune"]
    {
        assert_has(&sandbox.out(&format!("{command} {rules} --quiet")), &["simulated"]);
    }
}

#[test]
fn a_boss_whose_rolls_are_too_much_to_count_is_pruned_and_the_others_are_counted() {
    let sandbox = Sandbox::new();
    let item = |place: u32| {
        format!(
            "{},Gear {place},{},{}\n",
            ["hand", "belt"][place as usize % 2],
            10 + place,
            place.pow(3) % 499
        )
    };
    sandbox.write("shop.csv", format!("slot,name,cost,damage\n{}", (0..20).map(item).collect::<String>()));
    sandbox.write("foes.csv", "name,hp,damage,armor\nRat,9,3000,0\nTitan,40000,3000,0\nBat,8,3000,0\n");
    let sweep = |flags: &str| {
        let rules =
            "--player-hp 36000 --player-damage 3000 --hit 'damage * roll(80, 120) / 100' --effort 0.001";
        let columns = "--columns wins,min_win_loadout,min_win_chance,max_loss_loadout,basis --no-header";
        sandbox.succeeds(&format!(
            "lootsweep sweep bosses --shop shop.csv --bosses foes.csv {rules} {columns} --threads 1 {flags}"
        ))
    };
    let (auto, full) = (sweep(""), sweep("--search full"));
    assert_has(&auto.err, &["not counted", "--search full"]);
    let [auto, full] = [&auto.out, &full.out].map(|table| table.lines().collect::<Vec<_>>());
    let (wins, answers) = full[1].split_once(',').unwrap();
    assert!(wins.parse::<u32>().unwrap() > 0, "{full:?}");
    assert_eq!(auto, [full[0], &format!(",{answers}"), full[2]]);
}
