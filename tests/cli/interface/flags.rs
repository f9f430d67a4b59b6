//! Bad flags, help and completions.

use crate::sandbox::{Sandbox, assert_has};
use itertools::Itertools;

#[test]
fn bad_flags_name_the_cause_and_the_remedy() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("fight --hp 100 --damage 8", &["missing a stat", "--armor N"][..]),
        ("fight --hp 0 --damage 8 --armor 2", &["--hp", "at least 1"]),
        ("fight --hp 1 --damage 8 --armor 2 --player-hp 1..5", &["--player-hp", "one value"]),
        ("fight --hp 1 --damage 8 --armor 2 --log --format csv", &["--log"]),
        ("fight --boss Rat", &["--bosses FILE"]),
        ("fight nowhere.txt", &["nowhere.txt", "check the path"]),
        ("sweep bosses --hp 9..1", &["--hp", "backward", "1..9"]),
        ("sweep bosses --damage 1..9:0", &["--damage", "step"]),
        ("sweep bosses --armor 99999999999999999999", &["--armor", "too large"]),
        ("sweep bosses --columns win", &["--columns", "did you mean \"wins\""]),
        ("sweep bosses --columns zzzzzz", &["boss_hp", "min_win_cost", "min_win_chance", "max_loss_cost"]),
        ("sweep bosses --columns wins,wins", &["twice"]),
        ("sweep bosses --hit 'damage / armor'", &["damage 1 and armor 0", "divides by zero"]),
        ("sweep bosses --first nobody", &["--first", "player or boss"]),
        ("sweep bosses --shard 0/2", &["--shard", "from 1"]),
        ("sweep bosses --threads 0", &["--threads"]),
        ("sweep bosses --slot hat=0..1", &["--slot", "weapon, armor, ring"]),
        ("sweep bosses --potion-price 1 --minimize", &["--minimize", "drop one"]),
        ("sweep bosses --potion-price 1,2", &["2 potion prices for 5 colours"]),
        ("sweep bosses --potion-stock 1", &["add --potion-price"]),
        ("sweep bosses --delimiter 0", &["--delimiter"]),
        ("sweep bosses --bom --format json", &["--bom"]),
        ("sweep bosses -o bosses.ods", &[".ods", ".xlsx"]),
        ("sweep potions --colors red,plan", &["--colors", "name of a column"]),
        ("sweep potions --table 3,-5", &["--table", "negative"]),
        ("sweep bosses --ban --quiet", &["--ban", "a value is required"]),
        ("sweep bosses --members Ann", &["--members", "no party"]),
        ("fight --bosses bosses.csv", &["--boss NAME"]),
        ("fight boss.txt --boss Rat", &["boss file", "--boss"]),
        ("items --set Dagger.cost=1..5", &["Dagger.cost", "only in `sweep bosses`"]),
        ("sweep bosses --budget 1,000", &["--budget", "without one"]),
        ("sweep bosses --confidence 50..150:50", &["--confidence", "not a confidence"]),
        ("sweep bosses --set Dagger.cost=1..999999", &["--set", "larger step"]),
        ("plan purple=1", &["unknown colour \"purple\"", "red, blue"]),
        ("plan red=1 red=2", &["twice"]),
        ("plan red=1 2", &["no colour"]),
        ("plan -1", &["give 0 to"]),
        ("plan 1 1 1 --colors 2", &["3 counts for 2 colours"]),
    ] {
        sandbox.refuses(arguments, words);
    }
}

#[test]
fn every_command_has_an_example_that_runs() {
    let sandbox = Sandbox::new();
    for command in [
        "report",
        "fight",
        "plan",
        "sweep",
        "sweep bosses",
        "sweep potions",
        "loadouts",
        "frontier",
        "items",
        "moves",
        "campaign",
        "check",
        "tune",
        "diff",
        "import",
        "import rpgmaker",
        "init",
        "completions",
    ] {
        let help = sandbox.out(&format!("{command} --help"));
        let example = help.split_once("Examples:\n").unwrap().1.lines().next().unwrap();
        assert_has(example, &[&format!("lootsweep {command}")]);
        // The others need files of the user's.
        if !["moves", "campaign", "tune", "diff", "import", "import rpgmaker", "completions"]
            .contains(&command)
        {
            sandbox.succeeds(example);
        }
    }
}

#[test]
fn completions_cover_the_usual_shells() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&sandbox.out(&format!("completions {shell}")), &["potion-price"]);
    }
    let completed = "source <(lootsweep completions bash); COMP_WORDS=(lootsweep fro); COMP_CWORD=1; _lootsweep lootsweep fro lootsweep; echo $COMPREPLY";
    assert_eq!(sandbox.succeeds(completed).out, "frontier\n");
}

#[test]
fn quiet_hides_notes_and_summaries_but_no_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("bosses.csv", "name,hp,damage,armor\nRat,1,1,0\nRat,2,1,0\n");
    let said = |flag| sandbox.succeeds(&format!("lootsweep check --bosses bosses.csv --boss Rat {flag}")).err;
    assert_has(&said(""), &["warning: several bosses", "note: the game has no budget", "The check passed"]);
    let quiet = said("--quiet");
    assert!(
        quiet.contains("several bosses") && quiet.lines().all(|line| line.starts_with("warning: ")),
        "{quiet}"
    );
}

#[test]
fn a_name_may_start_with_a_dash() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nweapon,-Zap,1,9\nweapon,Club,5,1\n");
    sandbox.write("bosses.csv", "name,hp,damage,armor\n-Rat,1,1,0\n");
    let cost = |flags| {
        sandbox.out(&format!("fight --shop shop.csv --bosses bosses.csv --boss -Rat --no-header {flags}"))
    };
    assert_eq!(cost("--ban '-Zap' --columns min_win_cost"), "5\n");
    assert_eq!(cost("--require -Zap --loadout -Zap --columns cost"), "1\n");
}

#[test]
fn a_ban_or_a_play_is_the_change_of_a_diff_that_has_no_patch() {
    let sandbox = Sandbox::new();
    let costs = |flags| {
        let columns = "--columns old_min_win_cost,new_min_win_cost --no-header";
        sandbox.out(&format!("diff --hp 1 --damage 1 --armor 0 {columns} {flags}"))
    };
    assert_eq!(costs("--ban Dagger"), "8,10\n");
    assert_eq!(costs("--ban Dagger --set Shortsword.cost=11"), "10,11\n");
    sandbox.write("moves.toml", "moves = [{ name = 'Wait', effect = 'b.hp -= 0' }, { name = 'Attack' }]");
    assert_eq!(costs("--moves moves.toml --play listed"), "8,\n");
    sandbox.write("tactics.csv", "move\nWait\n");
    assert_eq!(costs("--moves moves.toml --tactics tactics.csv"), "8,\n");
}

#[test]
fn a_diff_reads_the_flags_sheets_under_each_games_own_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "[rules]\nhit = 'a.might + 1'").write("levels.csv", "level,hp,Pow\n1,50,3\n");
    let flags =
        "--levels levels.csv --column might=Pow --hp 9 --boss-stat might=1 --columns change --no-header";
    assert_eq!(sandbox.out(&format!("diff game.toml --set Dagger.cost=9 {flags}")), "harder\n");
}

#[test]
fn a_diff_pairs_two_rosters_unless_flags_give_the_bosses() {
    let sandbox = Sandbox::new();
    for (side, hp) in [("old", 1), ("new", 100)] {
        sandbox.write(&format!("{side}.csv"), format!("name,hp,damage,armor\nRat,{hp},8,2\n"));
        sandbox.write(&format!("{side}.toml"), format!("[bosses]\nfile = '{side}.csv'"));
    }
    let changes =
        |flags| sandbox.out(&format!("diff old.toml new.toml --columns change --no-header {flags}"));
    assert_eq!([changes(""), changes("--match-bosses")], ["harder\n"; 2]);
    assert_eq!([changes("--hp 5"), changes("--bosses old.csv")], [""; 2]);
}

#[test]
fn a_range_of_the_games_own_values_gives_the_rows_of_each() {
    let sandbox = Sandbox::new();
    let sweep =
        "sweep bosses --hp 20 --damage 20 --armor 2 --hit 'chance(0.7) * max(1, damage - armor)' --no-header";
    for (flag, range, values) in [
        ("--budget 8 --set Dagger.cost=", "1..9:8", ["1", "9"]),
        ("--budget ", "10,30", ["10", "30"]),
        ("--budget 8 --confidence ", "50%..0.99:0.49", ["0.5", "0.99"]),
    ] {
        let rows =
            |value| sandbox.out(&format!("{sweep} {flag}{value} --columns min_win_cost,budget_chance"));
        let [low, high] = values.map(rows);
        assert_ne!(low, high, "{flag}");
        assert_eq!(rows(range), low + &high, "{flag}");
    }
}

#[test]
fn the_shards_of_each_table_about_a_roster_join_up() {
    let sandbox = Sandbox::new();
    sandbox.write("bosses.csv", "name,hp,damage,armor\nRat,5,1,0\nOgre,100,8,2\nGod,9999,99,9\n");
    sandbox.write("moves.toml", "moves = [{ name = 'Attack' }, { name = 'Wait', effect = 'b.hp -= 0' }]");
    for table in [
        "sweep bosses",
        "sweep bosses --loadout Dagger",
        "items",
        "moves --moves moves.toml --loadout Greataxe",
        "check --deny none --budget 50",
        "tune --budget 50",
        "diff --set Dagger.cost=9",
    ] {
        let rows = |part| sandbox.out(&format!("{table} --bosses bosses.csv --no-header --shard {part}"));
        let (whole, parts) = (rows("1/1"), ["1/2", "2/2"].map(rows));
        assert!(parts.iter().all(|part| *part != whole) || whole.lines().count() == 1, "{table}");
        // Each part of a check is in the order of the kinds.
        let lines = |rows: &str| {
            rows.lines()
                .map(String::from)
                .sorted_by_key(|row| table.starts_with("check").then(|| row.clone()))
                .collect_vec()
        };
        assert_eq!(lines(&parts.concat()), lines(&whole), "{table}");
    }
}
