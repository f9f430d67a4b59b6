//! Level tables, and ranges on the level, on the player's stats and on a named boss's.

use crate::sandbox::{Sandbox, assert_has};
use itertools::{Itertools, iproduct};

/// Level 3 is weaker than level 2, and level 4 leaves its damage to the game file.
fn campaign() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        "[player]\nhp = 7\ndamage = 9\nlevel = 2\n[levels]\nfile = 'levels.csv'\n[bosses]\nfile = 'foes.csv'",
    );
    sandbox.write("levels.csv", "level,hp,damage\n1,10,0\n2,40,2\n3,20,1\n4,90,\n");
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,player_level,player_damage\nRat,30,9,1,1,\nOrc,70,16,2,,\nYeti,200,20,3,3,5\n",
    );
    sandbox
}

fn sweep(sandbox: &Sandbox, flags: &str, columns: &str) -> String {
    sandbox.out(&format!("sweep bosses --game game.toml --no-header {flags} --columns {columns}"))
}

#[test]
fn the_level_and_each_stat_come_from_the_strongest_source() {
    let sandbox = campaign();
    sandbox.write("other.csv", "level,hp\n1,11\n2,22\n3,33\n");
    for (flags, players) in [
        ("", "1,10,0 2,40,2 3,20,5"),
        ("--level 4", "4,90,9 4,90,9 4,90,5"),
        ("--player-hp 55 --player-damage 3", "1,55,3 2,55,3 3,55,5"),
        ("--player-stat level=4", "1,10,0 4,90,9 3,20,5"),
        ("--set player.level=3 --set Rat.player_level=2", "2,40,2 3,20,1 3,20,5"),
        ("--set player.level=3 --level 1", "1,10,0 1,10,0 1,10,5"),
        ("--levels other.csv", "1,11,9 2,22,9 3,33,5"),
    ] {
        assert_eq!(
            sweep(&sandbox, flags, "level,player_hp,player_damage").lines().join(" "),
            players,
            "{flags}"
        );
    }
    let first = sandbox.out("sweep bosses --levels levels.csv --hp 9 --damage 1 --armor 0");
    assert_has(&first, &["level,player_hp,boss_armor", "\n1,10,0,1,9,"]);
}

#[test]
fn a_level_is_its_stats_in_every_command() {
    let sandbox = campaign();
    for command in [
        "fight --boss Orc",
        "best --boss Orc",
        "frontier --boss Orc",
        "items --boss Orc",
        "tune --boss Orc --budget 99",
    ] {
        let plain = sandbox.out(&format!("{command} --bosses foes.csv --player-hp 90 --player-damage 9"));
        assert_eq!(sandbox.out(&format!("{command} --game game.toml --level 4")), plain, "{command}");
    }
    assert_eq!(
        sandbox.out("loadouts --game game.toml"),
        sandbox.out("loadouts --player-hp 40 --player-damage 2")
    );
    assert_has(
        &sandbox.out("fight --game game.toml --boss Rat --level 3 --hit '100 * a.level' --boss-hit 1"),
        &["hits for 300"],
    );
}

#[test]
fn a_level_that_the_table_lacks_is_refused() {
    let sandbox = campaign();
    for (arguments, words) in [
        ("sweep bosses --game game.toml --level 9", &["--level", "no level 9", "1 to 4"][..]),
        ("sweep bosses --game game.toml --level 3..1000000000", &["no level 5"]),
        ("sweep bosses --game game.toml --set Orc.player_level=2.5", &["\"Orc\"", "no level 2.5"]),
        ("sweep bosses --level 2", &["no level table", "--levels FILE"]),
        ("sweep bosses --columns min_level", &["level table", "--levels FILE"]),
        ("fight --game game.toml --boss Orc --level 1..2", &["--level", "one value"]),
        ("best --game game.toml --boss Orc --player-stat agi=1,2", &["--player-stat agi", "one value"]),
        ("diff game.toml game.toml --level 1..2", &["one value", "--level"]),
        ("sweep bosses --bosses foes.csv --hp 1..9", &["add --boss NAME"]),
    ] {
        sandbox.refuses(arguments, words);
    }
}

#[test]
fn ranges_give_the_rows_of_their_single_values_in_order() {
    let sandbox = campaign();
    let columns =
        "boss,level,player_armor,player_damage,boss_damage,boss_hp,wins,min_win_loadout,max_loss_cost";
    let mut expected = String::new();
    for (boss, level, armor) in iproduct!(["Rat", "Yeti"], [2, 4], [0, 3]) {
        // The yeti has its own damage for the player.
        for (damage, boss_damage) in iproduct!(if boss == "Yeti" { &[5][..] } else { &[1, 2] }, [8, 12]) {
            for hp in [40, 90] {
                expected += &sandbox.out(&format!(
                    "fight --game game.toml --boss {boss} --level {level} --player-armor {armor} --player-damage {damage} \
                     --damage {boss_damage} --hp {hp} --no-header --columns {columns}"
                ));
            }
        }
    }
    let ranges = "--boss Yeti --boss rat --level 2,4 --player-stat armor=0..3:3 --player-damage 1..2 --damage 8,12 --hp 40,90";
    assert_eq!(sweep(&sandbox, ranges, columns), expected);
    let shards = (1..=3).map(|part| sweep(&sandbox, &format!("{ranges} --shard {part}/3"), columns));
    assert_eq!(shards.collect::<String>(), expected);
    let keys = "boss,level,player_hp,player_armor,player_damage,boss_armor,boss_damage,boss_hp,wins";
    assert!(sandbox.out(&format!("sweep bosses --game game.toml {ranges}")).starts_with(keys));
}

#[test]
fn a_named_boss_keeps_its_player_and_meets_each_stages_shop() {
    let sandbox = Sandbox::new();
    let dragon = "sweep bosses --game $PROJECT/examples/emberfall/game.toml --boss 'Ash Dragon' --no-header";
    assert_eq!(
        sandbox.out(&format!("{dragon} --hp 250..400:50 --columns min_win_cost")),
        "1900\n2345\n2625\n2975\n"
    );
    assert_eq!(
        sandbox.out(&format!("{dragon} --hp 290..294 --compact --columns boss_hp_to,min_win_cost")),
        "294,2140\n"
    );

    sandbox.write("shop.csv", "slot,name,cost,damage,act\nweapon,Axe,30,5,1\nweapon,Pike,20,9,2\n");
    sandbox.write("foes.csv", "name,hp,damage,armor,act\nElk,8,50,0,1\n");
    let elk = "sweep bosses --shop shop.csv --bosses foes.csv --stage act --boss Elk --boss-stat act=1..2";
    assert_eq!(
        sandbox.out(&format!("{elk} --no-header --columns boss_act,min_win_loadout")),
        "1,Axe\n2,Pike\n"
    );
}

#[test]
fn min_level_is_the_first_level_whose_own_sweep_wins_within_the_budget() {
    let sandbox = campaign();
    let lucky = "--hit 'chance(0.9) * max(1, damage - armor)' --budget 150";
    for (rules, bosses) in
        iproduct!(["", "--budget '50 * a.level'", lucky], ["", "--hp 1..400:7 --damage 14,30 --armor 2"])
    {
        let at_levels = (1..=4).map(|level| {
            let columns = if rules.is_empty() { "boss_hp,min_win_cost" } else { "budget,min_win_cost" };
            let rows = sweep(&sandbox, &format!("{rules} {bosses} --level {level}"), columns);
            let wins = |row: &str| {
                let (budget, cost) = row.split_once(',').unwrap();
                cost.parse::<f64>().is_ok_and(|cost| rules.is_empty() || cost <= budget.parse().unwrap())
            };
            rows.lines().map(wins).collect_vec()
        });
        let at_levels = at_levels.collect_vec();
        let lowest = |row: usize| (1..).zip(&at_levels).find(|(_, wins)| wins[row]).map(|(level, _)| level);
        let expected = (0..at_levels[0].len()).map(lowest).collect_vec();
        assert!(expected.iter().unique().count() > 1);
        for columns in ["boss_hp,min_level", "wins,boss_hp,min_level"] {
            let rows = sweep(&sandbox, &format!("{rules} {bosses} --level 3"), columns);
            let found = rows.lines().map(|row| row.rsplit(',').next().unwrap().parse::<i32>().ok());
            assert_eq!(found.collect_vec(), expected, "{rules} {bosses}");
        }
    }
}
