//! A given loadout against many bosses, and the level at which a boss with none is met.

use crate::sandbox::{Sandbox, assert_has};
use itertools::Itertools;

const GAME: &str = "--shop shop.csv --levels levels.csv --bosses bosses.csv --no-header";

/// With the Pick a level beats 24, 63 and 128 hp, and bare-handed 8, 27 and 64. The Ghoul has a level of its own.
fn cave() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage,armor\nhand,Pick,30,4,0\nhand,Spoon,40,1,0\n");
    sandbox.write("levels.csv", "level,hp,damage\n1,20,2\n2,45,3\n3,80,4\n");
    let bosses = "Bat,20,5,0,,Pick\nWorm,60,5,0,,Spoon\nTroll,500,5,0,,Pick\nGhoul,20,5,0,3,(nothing)\n";
    sandbox.write("bosses.csv", format!("name,hp,damage,armor,player_level,loadout\n{bosses}"));
    sandbox
}

#[test]
fn a_boss_with_no_level_is_met_at_its_lowest_or_else_at_the_last() {
    let (sandbox, columns) = (cave(), "--columns boss,level,min_win_cost");
    assert_eq!(
        sandbox.out(&format!("sweep bosses {GAME} {columns}")),
        "Bat,1,30\nWorm,2,30\nTroll,3,\nGhoul,3,0\n"
    );
    assert_eq!(
        sandbox.out(&format!("sweep bosses {GAME} {columns} --budget 0")),
        "Bat,2,0\nWorm,3,0\nTroll,3,\nGhoul,3,0\n"
    );
    assert_eq!(sandbox.out(&format!("fight {GAME} {columns} --boss Worm")), "Worm,2,30\n");
    assert_eq!(sandbox.out(&format!("fight {GAME} {columns} --boss Worm --level 1")), "Worm,1,\n");
    assert_eq!(sandbox.out(&format!("best {GAME} --boss Worm --top 1 --columns hp,loadout")), "45,Pick\n");
    assert_eq!(sandbox.out(&format!("frontier {GAME} --boss Worm --columns hp,loadout")), "45,Pick\n");
    assert_has(&sandbox.out(&format!("items {GAME} --columns item,only_way_for")), &["Pick,2\n"]);
}

#[test]
fn along_hp_each_boss_has_its_own_level_in_a_duel_and_in_a_battle() {
    let sandbox = cave();
    for hit in ["damage", "'damage + 0 * b.hp'"] {
        let bosses = format!("{GAME} --boss Bat --hp 24,25,63,64,128,129 --hit {hit}");
        let sweep = format!("sweep bosses {bosses} --columns boss_hp,level,min_win_cost");
        let expected = "24,1,30\n25,2,0\n63,2,30\n64,3,0\n128,3,30\n129,3,\n";
        assert_eq!(sandbox.out(&sweep), expected);
        assert_eq!((1..=4).map(|part| sandbox.out(&format!("{sweep} --shard {part}/4"))).join(""), expected);
        assert_has(&sandbox.out(&format!("items {bosses} --columns item,only_way_for")), &["Pick,3\n"]);
    }
}

#[test]
fn a_given_loadout_meets_each_boss_at_the_lowest_level_at_which_it_wins() {
    let (sandbox, sweep) = (cave(), format!("sweep bosses {GAME} --columns boss,level,result,min_level"));
    let bare = "Bat,2,win,2\nWorm,3,win,3\nTroll,3,loss,\nGhoul,3,win,2\n";
    assert_eq!(sandbox.out(&format!("{sweep} --loadout '(nothing)'")), bare);
    let own = "Bat,1,win,1\nWorm,3,win,3\nTroll,3,loss,\nGhoul,3,win,2\n";
    assert_eq!(sandbox.out(&format!("{sweep} --loadout '(roster)'")), own);
    assert_eq!(
        sandbox.out(&format!("fight {GAME} --boss Worm --loadout Pick --columns level,result")),
        "2,win\n"
    );
}

#[test]
fn each_row_is_the_fight_of_that_loadout_alone() {
    let sandbox = cave();
    let rest = format!(
        "{GAME} --hit 'chance(0.8) * damage' --loadout Pick --columns cost,result,chance,turns,hp_left,damage,hp,loadout"
    );
    let fights = ["Bat", "Worm"].iter().cartesian_product(1..=3);
    let alone = fights
        .map(|(boss, level)| sandbox.out(&format!("fight {rest} --boss {boss} --level {level}")))
        .join("");
    assert_eq!(sandbox.out(&format!("sweep bosses {rest} --boss Bat --boss Worm --level 1..3")), alone);
}

#[test]
fn a_loadout_that_some_fights_forbid_has_no_result_there_and_one_that_all_do_is_refused() {
    let (sandbox, sweep) =
        (cave(), format!("sweep bosses {GAME} --boss Bat --level 1..2 --columns level,result,chance"));
    let table = sandbox.succeeds(&format!("lootsweep {sweep} --loadout Pick --allow 'damage <= 6'"));
    assert_eq!(table.out, "1,win,1.0\n2,illegal,\n");
    assert_has(&table.err, &["damage <= 6"]);
    sandbox.refuses(&format!("{sweep} --loadout 'Pick | Spoon'"), &["--loadout", "slot \"hand\""]);
    sandbox.refuses("sweep bosses --loadout '(roster)'", &["loadout column"]);
    sandbox.refuses("sweep bosses --loadout Dagger --compact", &["--compact", "drop one"]);
}

#[test]
fn what_is_spent_and_what_plain_play_gets_are_extra_columns() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        r#"version = 1
player = { hp = 10, damage = 1 }
moves = [{ name = "Bomb", uses = { bombs = 1 }, effect = "b.hp -= 10" }, { name = "Attack" }]
slots = [{ name = "bag", max = 3, repeat = true, items = [{ name = "Keg", cost = 5, stats = { bombs = 1 } }] }]
"#,
    );
    let sweep = "sweep bosses --game game.toml --hp 20 --damage 5 --armor 0 --no-header --columns";
    let searched = "min_win_loadout,min_win_plain_chance,min_win_spent_bombs,best_chance,margin,fights";
    assert_eq!(sandbox.out(&format!("{sweep} {searched}")), "2x Keg,0.0,2.0,1.0,0.0,0\n");
    assert_eq!(
        sandbox.out(&format!("{sweep} chance,plain_chance,spent_bombs --loadout '3x Keg'")),
        "1.0,0.0,2.0\n"
    );
}

#[test]
fn ranges_of_a_price_a_budget_and_a_confidence_are_keys() {
    let sandbox = cave();
    let sweep = format!("sweep bosses {GAME} --level 2 --hit 'chance(0.9) * damage'");
    let mut expected = String::new();
    for (cost, confidence, budget) in itertools::iproduct!(["10.0", "10.5"], ["0.5", "0.9"], [0, 20]) {
        let flags = format!(
            "--set Pick.cost={cost} --budget {budget} --confidence {confidence} --columns boss,budget_chance"
        );
        let rows = sandbox.out(&format!("{sweep} {flags}"));
        expected.extend(rows.lines().map(|row| format!("{cost},{budget},{confidence},{row}\n")));
    }
    let ranged = format!("{sweep} --set Pick.cost=10..10.5:0.5 --budget 0..20:20 --confidence 0.5..0.9:0.4");
    let chosen = format!("{ranged} --columns Pick.cost,budget,confidence,boss,budget_chance");
    assert_eq!(sandbox.out(&chosen), expected);
    assert_eq!((1..=3).map(|part| sandbox.out(&format!("{chosen} --shard {part}/3"))).join(""), expected);
    let header = sandbox.out(&ranged.replace("--no-header", "")).lines().next().unwrap().to_string();
    assert!(
        header.starts_with("Pick.cost,confidence,budget,boss,level,")
            && header.matches("budget,").count() == 1,
        "{header}"
    );
}

#[test]
fn every_loadout_of_our_own_csv_is_read_back_as_itself() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage\nbag,+1 Pin,1,1\nbag,Axe,10,1\nbag,2x Axe,100,1\nbag,Cut;-Thrust,1000,1\n",
    );
    let shop = "--shop shop.csv --slot bag=0..2 --repeat bag --no-header --columns cost,loadout";
    let table = sandbox.out(&format!("loadouts {shop}"));
    assert_has(
        &table,
        &["1,'+1 Pin\n", "20,Axe | Axe\n", "100,2x Axe\n", "200,2x 2x Axe\n", "1000,Cut;'-Thrust\n"],
    );
    for row in table.lines() {
        let (_, loadout) = row.split_once(',').unwrap();
        assert_eq!(
            sandbox.out(&format!("fight {shop} --hp 9 --damage 1 --armor 0 --loadout \"{loadout}\"")).trim(),
            row
        );
    }
}
