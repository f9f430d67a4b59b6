//! What each row rests on, and the verdicts that must claim no more than that.

use crate::sandbox::{Sandbox, assert_has};
use itertools::Itertools;

/// A battle in which the Giant is past every limit of the exact solver.
fn with_giant() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        r#"version = 1
player = { hp = 30, damage = 3 }
bosses.file = "bosses.csv"
moves = [{ name = "Attack" }, { name = "Sip", uses = { flasks = 1 }, effect = "a.hp += 12" }]
slots = [
  { name = "hand", items = [{ name = "Cudgel", cost = 10, damage = 4 }, { name = "Relic", cost = 500, damage = 40000000 }] },
  { name = "bag", max = 2, repeat = true, items = [{ name = "Flask", cost = 4, stats = { flasks = 1 } }] },
]
rules = { hit = "chance(0.9) * max(1, damage - armor)" }
"#,
    );
    sandbox.write("bosses.csv", "name,hp,damage,armor\nMole,30,5,0\nGiant,40000000,1,0\n");
    sandbox
}

const EXACTLY: &str = "--game game.toml --odds exact --no-header";

#[test]
fn a_battle_that_is_too_large_has_no_basis_and_costs_no_other_row_its_answer() {
    let sandbox = with_giant();
    let sweep =
        sandbox.succeeds(&format!("lootsweep sweep bosses {EXACTLY} --columns boss,min_win_cost,basis"));
    let (mole, giant) = sweep.out.lines().collect_tuple().unwrap();
    assert!(mole.ends_with(",exact") && !mole.contains(",,"), "{mole}");
    assert_eq!(giant, "Giant,,none");
    assert_has(&sweep.err, &["\"Giant\" is left unanswered"]);
    assert!(!sweep.err.contains("add basis"), "{}", sweep.err);

    let along_hp =
        format!("sweep bosses {EXACTLY} --boss Mole --hp 30,40000000 --columns boss,min_win_cost,basis");
    assert_eq!(sandbox.out(&along_hp), format!("{mole}\nMole,,none\n"));
}

#[test]
fn columns_that_leave_out_a_basis_that_matters_get_a_warning() {
    let (sandbox, sweep) = (with_giant(), format!("lootsweep sweep bosses {EXACTLY} --columns min_win_cost"));
    assert_has(
        &sandbox.succeeds(&sweep).err,
        &["warning: some rows are not exact", "add basis to --columns"],
    );
    assert!(!sandbox.succeeds(&format!("{sweep} --boss Mole")).err.contains("warning"));
}

#[test]
fn the_basis_ends_every_table_about_a_battle_and_is_an_extra_in_a_small_duel() {
    let sandbox = with_giant();
    for command in [
        "sweep bosses",
        "sweep bosses --loadout Cudgel",
        "fight",
        "fight --loadout Cudgel",
        "best",
        "frontier",
        "items",
        "tactics",
    ] {
        let table = sandbox.out(&format!("{command} --game game.toml --boss Mole --format csv"));
        let (header, row) = table.lines().next_tuple().unwrap();
        assert!(header.ends_with(",basis") && row.ends_with(",exact"), "{command}: {table}");
    }
    for command in ["fight", "fight --loadout Dagger", "best", "frontier", "items"] {
        let duel = format!("{command} --hp 100 --damage 8 --armor 2 --format csv");
        assert!(!sandbox.out(&duel).contains("basis"), "{command}");
        assert!(sandbox.out(&format!("{duel} --columns basis")).starts_with("basis\nexact\n"), "{command}");
    }
}

#[test]
fn a_boss_that_runs_out_of_work_is_simulated_unless_exact_odds_are_demanded() {
    let (sandbox, fight) =
        (with_giant(), "--boss Mole --hp 601 --player-hp 601 --player-damage 200 --damage 200");
    let sweep = format!(
        "sweep bosses --game game.toml {fight} --ban Relic --ban Flask --hit 'roll(1, damage)' --no-header --columns basis --effort 0.001 --margin 0.2"
    );
    assert_eq!(sandbox.out(&sweep), "simulated\n");
    assert_eq!(sandbox.out(&format!("{sweep} --odds exact")), "exact\n");
}

#[test]
fn an_item_is_not_dead_while_a_boss_is_unanswered() {
    let sandbox = with_giant();
    let items = format!("items {EXACTLY} --columns item,verdict,doubt,basis");
    assert_has(&sandbox.out(&items), &["Relic,unknown,not judged against 1 boss,none"]);
    assert_has(&sandbox.out(&format!("{items} --boss Mole")), &["Relic,dead,"]);
}

const STAGED: &str = "items --shop shop.csv --bosses bosses.csv --stage act --player-hp 20 --no-header";

fn staged() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage,armor,act\nhand,Stick,5,5,0,1\nhand,Twig,9,2,0,1\nhand,Lance,50,9,0,2\n",
    );
    sandbox.write("bosses.csv", "name,hp,damage,armor,act\nImp,20,5,0,1\nWyrm,9000,50,0,2\n");
    sandbox
}

#[test]
fn an_item_that_is_on_sale_for_no_winnable_boss_is_unknown() {
    let table = staged().out(&format!("{STAGED} --columns item,verdict,doubt"));
    assert_has(&table, &["Stick,must-have,", "Twig,dead,", "Lance,unknown,on sale for no winnable boss"]);
    assert_has(&staged().out(&STAGED.replace("--no-header", "")), &[",verdict,doubt\n"]);
}

#[test]
fn what_the_game_leaves_out_follows_into_the_tables_and_withholds_a_verdict() {
    let (sandbox, items) = (staged(), format!("{STAGED} --columns item,dominated_by,verdict,doubt"));
    assert_has(&sandbox.out(&items), &["Twig,Stick,dead"]);
    let shop = sandbox.read("shop.csv");
    sandbox.write("shop.csv", "slot,name,cost,damage,armor,act,left_out\nhand,Stick,5,5,0,1,splinters\nhand,Twig,9,2,0,1,casts Sleep\n");
    assert_has(
        &sandbox.out(&items),
        &[
            "Twig,,unknown,the game leaves out: casts Sleep",
            "Stick,,must-have,the game leaves out: splinters",
        ],
    );
    let sweep = STAGED.replace("items", "sweep bosses");
    assert_has(&sandbox.out(&sweep), &[",Stick: splinters\n"]);

    sandbox
        .write("shop.csv", shop)
        .write("bosses.csv", "name,hp,damage,armor,act,left_out\nImp,20,5,0,1,calls for help\n");
    assert_has(
        &sandbox.out(&items),
        &["Twig,Stick,unknown,the game leaves out part of 1 boss", "Stick,,unknown,"],
    );
    for command in ["sweep bosses", "best --boss Imp", "frontier --boss Imp"] {
        assert_has(&sandbox.out(&STAGED.replace("items", command)), &[",calls for help\n"]);
    }
    assert_has(&sandbox.out(&format!("{sweep} --loadout Twig")), &[",Twig,calls for help\n"]);
}

#[test]
fn shards_of_the_items_join_up_with_trials_and_without() {
    let sandbox = Sandbox::new();
    for bosses in
        ["--hp 100 --damage 8 --armor 2", "--hp 1..300:20 --damage 1..9 --armor 0..3 --effort 0.001"]
    {
        let items = format!("items {bosses} --no-header");
        let shards = (1..=3).map(|part| sandbox.out(&format!("{items} --shard {part}/3"))).join("");
        assert_eq!(shards, sandbox.out(&items));
    }
}
