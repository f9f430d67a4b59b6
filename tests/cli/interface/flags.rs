//! Bad flags, help and completions.

use crate::sandbox::{Sandbox, assert_has};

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
        if !["tune", "diff", "import", "import rpgmaker", "completions"].contains(&command) {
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
