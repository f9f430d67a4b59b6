//! Known answers, and what `fight`, `plan` and `diff` tell a person.

use crate::sandbox::{Sandbox, assert_has, generated_shop};

#[test]
fn published_bosses() {
    for (hp, damage, armor, player, costs) in [
        (100, 8, 2, 100, "91,158"),
        (103, 9, 2, 100, "121,201"),
        (100, 3, 3, 100, "23,33"),
        (12, 7, 2, 8, "65,188"),
    ] {
        let flags = format!(
            "--hp {hp} --damage {damage} --armor {armor} --player-hp {player} --no-header --columns min_win_cost,max_loss_cost"
        );
        for command in ["fight", "sweep bosses"] {
            assert_eq!(Sandbox::new().out(&format!("{command} {flags}")).trim(), costs);
        }
    }
}

#[test]
fn published_plans() {
    for (arguments, best) in [
        ("1 1 --columns damage", "6"),
        ("2 1 1 --columns damage", "13"),
        ("2 2 1 1 1 --columns damage", "31"),
        ("2 2 2 1 1 --columns damage,greedy_damage", "40,35"),
        ("100 100 100 100 100 --columns damage", "2500"),
        ("1 1 2 2 2 --table 800,1520,2160,2560,3000 --minimize --columns cost", "5120"),
        ("3 3 3 2 2 --table 800,1520,2160,2560,3000 --minimize --columns cost", "8120"),
        ("2 2 2 1 1 --table 800,1600,1600,2560,3000 --minimize --columns cost", "4600"),
    ] {
        assert_eq!(Sandbox::new().out(&format!("plan --no-header {arguments}")).trim(), best);
    }
}

#[test]
fn plans_pad_name_and_add_colours() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.out("plan blue=1 RED=2"), sandbox.out("plan 2 1"));
    assert_has(&sandbox.out("plan 0 0 0 0 0 2"), &["2x color6"]);
    for empty in ["plan", "plan 0 0"] {
        assert_has(&sandbox.out(empty), &["nothing to attack with"]);
    }
    // With squares, the largest attacks are best: 312 of all 32 colours, and one of 16.
    let squares: Vec<_> = (1..=32).map(|size| (size * size).to_string()).collect();
    let plan = sandbox.out(&format!(
        "plan {}{} --table {} --no-header --columns potions,damage",
        "313 ".repeat(16),
        "312 ".repeat(16),
        squares.join(",")
    ));
    assert_eq!(plan, format!("10000,{}\n", 312 * 1024 + 256));
}

#[test]
fn a_fight_is_told_and_replayed() {
    let sandbox = Sandbox::new();
    let log = sandbox
        .succeeds("printf 'Hit Points: 12\\nDamage: 7\\nArmor: 2' | lootsweep fight - --player-hp 8 --log")
        .out;
    assert_has(
        &log,
        &[
            "Cheapest win: 65 gold",
            "Turn 1: the player deals 6; the boss has 6 hp left",
            "Wins in 2 turns with 1 hp left",
            "the player has 0 hp left",
        ],
    );
    assert_has(&sandbox.out("fight --hp 9999 --damage 99 --armor 0"), &["0 of 660", "no loadout beats"]);
    assert_has(&sandbox.out("fight --hp 5 --damage 1 --armor 0 --hit 0 --log"), &["neither side can hurt"]);
    let opened = sandbox.out("fight --hp 100 --damage 8 --armor 2 --potion-price 1 --potion-stock 1 --log");
    assert_has(
        &opened,
        &["Opens with potions for 25%, which leave the boss 75 hp", "1x red + blue + green + yellow + gray"],
    );
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for table in [
        "sweep bosses --hp 1..400 --damage 1..20 --armor 0..9",
        "sweep bosses --hp 1..90000 --damage 8 --armor 2 --format parquet",
        "sweep bosses --damage 1..99 --compact --potion-price 10 --format json",
        "sweep bosses --hp 1..30 --format xlsx",
        "sweep potions --max 8",
        "sweep potions --max 20 --sorted",
        "loadouts --potion-price 3 --potion-stock 1",
        "items --potion-price 9",
    ] {
        let [one, two, seven] =
            [1, 2, 7].map(|threads| sandbox.out(&format!("{table} --threads {threads} | cksum")));
        assert_eq!((&one, &one), (&two, &seven), "{table}");
    }
}

#[test]
fn huge_ranges_and_shops_are_counted_exactly() {
    let sandbox = Sandbox::new();
    let compact = sandbox.out("sweep bosses --hp 1..1000000000000000 --damage 8 --armor 2 --compact --columns boss_hp_from,boss_hp_to,wins,max_beatable_hp");
    assert!(compact.ends_with("\n901,1000000000000000,0,900\n"), "{compact}");
    assert_eq!(sandbox.out("sweep potions --max 100 --sorted --dry-run"), "96560646\n");
    assert_eq!(
        sandbox.out("sweep potions --colors 32 --max 10 --max-total 10 --sorted --no-header | wc -l").trim(),
        "139"
    );
    sandbox.write("shop.csv", generated_shop(1, 100, |_, item| (item as u64 % 41, item as u64 % 7)));
    let six = sandbox.out("fight --shop shop.csv --slot s0=6 --hp 1 --damage 1 --armor 0 --no-header --columns wins,min_win_cost");
    assert_eq!(six, "1192052400,21\n");
}

#[test]
fn items_can_be_required_and_banned() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.out("loadouts --require dagger --require 'Damage +1' --ban Leather --dry-run"),
        "30\n"
    );
    sandbox.refuses("loadouts --ban Daggre", &["--ban", "did you mean \"Dagger\""]);
    sandbox.refuses("loadouts --require Dagger --require Greataxe", &["no loadout is legal", "\"weapon\""]);
    sandbox.refuses("loadouts --require Leather --ban leather", &["no loadout is legal", "\"armor\""]);
    sandbox.refuses("loadouts --slot rings=6 --ban 'Damage +1'", &["no loadout is legal", "\"ring\""]);
}

#[test]
fn a_diff_sums_up_and_can_stop_ci() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.csv", "slot,name,cost,damage\nweapon,Club,5,4\n")
        .write("new.csv", "slot,name,cost,damage\nweapon,Club,5,5\nweapon,Toy,1,0\n");
    let diff = |rest: &str| sandbox.shell(&format!("lootsweep diff {rest} --damage 50 --armor 0"));
    let changed = diff("old.csv new.csv --hp 8..10 --ban Toy --exit-code");
    assert_eq!(
        (changed.status, changed.err.lines().last()),
        (1, Some("2 of 3 bosses changed: 2 now winnable"))
    );
    assert_eq!([diff("old.csv new.csv").status, diff("old.csv old.csv --exit-code").status], [0, 0]);
    assert_eq!(sandbox.shell("lootsweep diff old.csv new.csv --hp 1..9999999 --damage 1 --boss-hit 0 --exit-code | head -c 1").status, 1);
    #[cfg(unix)]
    assert_eq!(diff("<(echo 'player.hp = 150') <(echo 'player.hp = 100') --exit-code").status, 1);
}

#[test]
fn a_frontier_with_no_win_says_so() {
    let told =
        |hp| Sandbox::new().succeeds(&format!("lootsweep frontier --hp {hp} --damage 50 --armor 2")).err;
    assert_eq!([told(9999), told(1)], ["note: no loadout beats this boss, so the table has no rows\n", ""]);
}
