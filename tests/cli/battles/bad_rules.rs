//! Rules that cannot be used exit 2, with the cause and the remedy.

use crate::sandbox::Sandbox;
use itertools::Itertools;

const FIGHT: &str = "fight --hp 100 --damage 8 --armor 2";

#[track_caller]
fn fight_refuses(cases: &[(&str, &[&str])]) {
    let sandbox = Sandbox::new();
    for (flags, words) in cases {
        sandbox.fails(&format!("ulimit -v 2097152; lootsweep {FIGHT} --threads 2 {flags}"), words);
    }
}

#[test]
fn unknown_and_misspelt_stats() {
    fight_refuses(&[
        (
            "--hit a.might --boss-hit 1 --player-stat might=1 --player-stat mihgt=3",
            &["--player-stat mihgt", "did you mean \"might\""],
        ),
        ("--hit damge", &["character 1", "did you mean \"damage\""]),
        ("--hit a.damge", &["\"damge\" is a slip for \"damage\""]),
        ("--hit 'a.damage - b.wards' --boss-stat ward=1", &["\"wards\" is a slip for \"ward\""]),
        ("--hit '1 + a.damge' --boss-hit 1", &["character 5", "did you mean \"damage\""]),
        ("--hit 'damage - b.ward'", &["--boss-stat ward=N"]),
        ("--allow 'hands <= 2'", &["allow formula", "\"hands\"", "--column"]),
        ("--budget b.purse", &["--boss-stat purse=N"]),
        ("--better damge=more", &["\"damge\"", "did you mean \"damage\""]),
        ("--exclusive family", &["\"family\"", "spelling"]),
        ("--stage chapter", &["\"chapter\"", "no item"]),
    ]);
    Sandbox::new().refuses("sweep bosses --player-stat agi=1 --hit 'a.agi - b.agi'", &["agi", "--boss-stat"]);
}

#[test]
fn formulas_that_cannot_be() {
    fight_refuses(&[
        ("--delay b.hp", &["hp cannot be read", "max_hp"]),
        ("--delay 0", &["above 0", "max(1"]),
        ("--delay 'damage - 4'", &["damage 4", "above 0"]),
        ("--delay d6", &["cannot be random", "average"]),
        ("--player-stat luck=d6 --allow 'luck > 2'", &["\"luck\" has dice", "without dice"]),
        ("--allow 'b.armor > 2'", &["only the player's stats"]),
        ("--hit '1 / (damage - 4)'", &["damage 4", "divides by zero", "character 3"]),
        ("--first enemy", &["player or boss"]),
    ]);
}

#[test]
fn work_past_a_limit() {
    let stats = (0..65).map(|stat| format!("--player-stat s{stat}=1")).join(" ");
    let many_stats =
        format!("{stats} --boss-hit 1 --hit {}", (0..65).map(|stat| format!("a.s{stat}")).join("+"));
    fight_refuses(&[
        ("--hit '2 ^ 1000000'", &["exponent", "10,000", "clamp"]),
        ("--hit 1000000d1000000", &["1,000,000", "fewer or smaller dice"]),
        ("--player-damage 1000000d1000000", &["1,000,000", "fewer or smaller dice"]),
        ("--hit 'roll(1, 10 ^ 12)' --odds exact", &["too many rolls", "fewer or smaller dice"]),
        ("--strikes 1000000 --hit d6 --odds exact", &["1,000,000 strikes", "fewer strikes"]),
        (&many_stats, &["limit of 64 stats", "add some together"]),
    ]);
    let billion_turns = "fight --hp 1000000000 --damage 0 --armor 0 --player-hp 1000000000 --hit 'roll(0, 2)' --threads 2 --odds exact";
    Sandbox::new()
        .fails(&format!("ulimit -v 2097152; lootsweep {billion_turns}"), &["100,000 turns", "lower both"]);
}

#[test]
fn values_that_cannot_be() {
    fight_refuses(&[
        ("--confidence 0", &["above 0", "90%"]),
        ("--confidence 101", &["up to 1", "90%"]),
        ("--player-stat agi", &["agi=3"]),
        ("--player-stat agi=3-5", &["\"3-5\"", "2d6+1"]),
        ("--search quick", &["auto, full, pruned or bounded"]),
        ("--better damage=up", &["more or less"]),
        ("--loadout Dager", &["did you mean \"Dagger\""]),
        ("--loadout 'Dagger | Longsword'", &["slot \"weapon\" takes 1"]),
        ("--loadout Dagger --allow 'damage > 4'", &["\"damage > 4\""]),
    ]);
    let sandbox = Sandbox::new();
    sandbox.refuses("best --by a.damage --top 1001", &["--top", "1,000"]);
    sandbox.refuses("best --by d6", &["cannot be random"]);
    sandbox.refuses("best --by b.armor", &["--armor N"]);
}

#[test]
fn directions_that_are_missing_or_wrong() {
    fight_refuses(&[(
        "--search pruned --hit 'abs(damage - 7)' --better damage=more",
        &["does worse", "--search full"],
    )]);
}

#[test]
fn a_game_files_bad_rule_is_found_by_its_line() {
    let sandbox = Sandbox::new();
    for (key, words) in [
        ("strikes = '2 +'", "character 4"),
        ("confidence = 0", "not a confidence"),
        ("allow = ['d6 > 1']", "cannot be random"),
        ("better = 'more'", "weight = \"less\""),
        ("serch = 'full'", "search"),
    ] {
        sandbox.write("game.toml", format!("version = 1\n[rules]\n{key}\n"));
        sandbox.refuses(&format!("{FIGHT} --game game.toml"), &["game.toml", "line 3", words]);
    }
}

#[test]
fn one_boss_is_told_what_it_lacks() {
    let sandbox = Sandbox::new();
    let boss = "--hp 10 --damage 4 --armor 2";
    sandbox
        .refuses(&format!("fight {boss} --hit a.damge"), &["--boss-stat damge=N", "a slip for \"damage\""]);
    sandbox.write("game.toml", "version = 1\nrules.budget = 'b.purse'\nbosses.stats = { purse = 40 }");
    assert_eq!(sandbox.out(&format!("fight --game game.toml {boss} --columns budget")), "budget\n40.0\n");
    sandbox.refuses("best --game game.toml --by a.damage", &["depends on the boss", "--budget N"]);
}
