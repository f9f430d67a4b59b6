//! What is written, and what is refused.

use super::*;
use crate::sandbox::assert_has;
use std::path::MAIN_SEPARATOR_STR;

#[test]
fn a_project_becomes_plain_sheets_that_open_without_warnings() {
    let project =
        Project::new().item("Coat", 3, 0, &[]).set("/Armors/1/params/0", 25).set("/Armors/1/price", 0);
    let project = project.set("/Actors/1/equips/2", 1).merge("/Enemies/1", json!({"exp": 9, "gold": 4}));
    let sandbox = project.push("/Troops", [troop("Pair", &[1, 1])]).imported();
    for (sheet, text) in [
        ("party", "name,gear,hit\nWren,Coat,1\n"),
        ("levels", "member,level,exp,hp,atk,def,agi\nWren,1,0,100,10,5,12\nWren,2,50,200,20,10,24\n"),
        (
            "items",
            "name,slot,cost,for,hp,atk,sold_in,found_in,left_out\nClub,weapon,10,,,2,,,\nCoat,body,,,25,,,,\n",
        ),
        ("enemies", "name,hp,atk,def,agi,exp,gold,hit\nOgre,30,500,4,1,9,4,1\n"),
        ("encounters", "name,troop,foes,party,met_in,left_out\nPair,1,Ogre | Ogre,Wren,,\n"),
    ] {
        assert_eq!(sandbox.read(&format!("out/{sheet}.csv")), format!("\u{FEFF}{text}"));
    }
    let fight = sandbox.succeeds("lootsweep sweep bosses --game out/game.toml --boss-where troop=1");
    assert!(!fight.err.contains("warning"), "{}", fight.err);
    assert_has(&sandbox.read("out/game.toml"), &["title = \"Quest\"", "boss_noun = \"troop\"", "\"shells\""]);
}

#[test]
fn a_troop_is_met_at_the_lowest_level_that_wins_unless_one_is_chosen() {
    let sandbox = Project::new().set("/Enemies/1/params/0", 72).imported();
    let sweep =
        "sweep bosses --game out/game.toml --loadout '(starting gear)' --no-header --columns level,chance";
    assert_eq!(sandbox.out(sweep), "2,1.0\n");
    summary(&sandbox, "--level 1");
    assert_eq!(sandbox.out(sweep), "1,0.0\n");
    assert_eq!(sandbox.out(&format!("{sweep} --level 2")), "2,1.0\n");
}

#[test]
fn only_what_the_actor_can_wear_is_on_offer() {
    let project = || Project::new().item("Pike", 1, 9, &[(54, 2, 0.0)]).item("Lid", 2, 1, &[]);
    assert_eq!(loadouts(&project().imported()), ["(nothing)", "Club", "Club | Lid", "Lid", "Pike"]);
    let unsold = project().set("/Weapons/1/price", 0).set("/Weapons/2/wtypeId", 2);
    assert_eq!(loadouts(&unsold.imported()), ["(nothing)", "Lid"]);
    assert_eq!(loadouts(&project().wren(&[(54, 2, 0.0)]).imported()), ["(nothing)", "Club", "Pike"]);

    let locked = project().wren(&[(53, 2, 0.0)]).set("/Actors/1/equips/1", 1).imported();
    assert_eq!(loadouts(&locked), ["(nothing)", "Club"]);
    assert_deals(&locked, &[], 36);
    let two_hands = Project::new().item("Lid", 2, 1, &[]).wren(&[(55, 1, 0.0)]).imported();
    assert_eq!(loadouts(&two_hands), ["(nothing)", "Club", "Club (off hand)", "Club | Club (off hand)"]);
}

#[test]
fn starting_gear_is_worn_though_no_shop_sells_it() {
    let project =
        Project::new().item("Heirloom", 1, 5, &[]).set("/Weapons/2/price", 0).set("/Actors/1/equips/0", 2);
    assert_deals(&project.imported(), &["(starting gear)"], 52);
}

#[test]
fn what_is_left_out_follows_each_troop_and_item() {
    let project = base().mz(1).item("Wand", 1, 0, &[(21, 0, 1.5), (43, SKILL, 0.0)]);
    let project = project.push("/Skills", [with(spell(FOE, 44, 1, 0.0, 0.0), json!({"name": "Summon"}))]);
    let project = project.with("CommonEvents", json!([null, {"list": commands(&[(335, json!([1]))])}]));
    let project = project.enemy("Imp", [1, 1, 1], 1).prefers(skill("Doom", FOE, 1, "999"), (6, 7.0, 0.0));
    let project = project.merge("/Enemies/2", json!({"note": "<level: 3>"}));
    let sandbox = project.push("/Troops", [troop("Big", &[1]), troop("Small", &[2])]).saved();
    assert_has(&summary(&sandbox, ""), &["MZ", "2 troops and 1 item", "preemptive"]);
    assert_eq!(column(&sandbox, "items", "left_out"), ["", "a rate on max hp; the common event of Summon"]);
    let left_out = || column(&sandbox, "encounters", "left_out");
    assert_eq!(left_out(), ["what waits for switch 7; time progress", "time progress; note tags of Imp"]);
    assert_eq!(sandbox.succeeds(&format!("lootsweep {IMPORT} --force --quiet")).err, "");

    // Only a plugin that is on, and sets one of the battle's rules, counts. With none, notes are only notes.
    std::fs::create_dir_all(sandbox.path("quest/js/plugins")).unwrap();
    sandbox.write(
        "quest/js/plugins/Crits.js",
        "Game_Action.prototype.applyCritical = function(d) { return 2 * d; };",
    );
    sandbox.write("quest/js/plugins/BattleMusic.js", "Game_System.prototype.battleBgm = function() {};");
    for (status, small) in [(true, "plugin Crits; time progress; note tags of Imp"), (false, "time progress")]
    {
        let plugins = json!([{"name": "Crits", "status": status}, {"name": "BattleMusic", "status": true}]);
        sandbox.write("quest/js/plugins.js", format!("// Generated.\nvar $plugins =\n{plugins};\n"));
        summary(&sandbox, "");
        assert_eq!(left_out()[1], small);
    }
}

#[test]
fn names_stay_text_and_read_back() {
    let mut project =
        Project::new().set("/System/equipTypes/1", "=\"Arms\";\n").set("/System/gameTitle", "a\nb = 1");
    for name in ["=1+1", "+2 Axe", "007", "Épée", "Club", "Total", "---", "", "Two\nlines", "A | B: C"] {
        project = project.item(name, 1, 1, &[]);
    }
    let sandbox = project.set("/Enemies/1/name", "@Ogre, \"Sr\"").imported();
    let names = [
        "(nothing)",
        "+2 Axe",
        "---#8",
        "007",
        "=1+1",
        "A ¦ B꞉ C",
        "Club",
        "Club #6",
        "Total#7",
        "Two lines",
        "Épée",
    ];
    assert_eq!(loadouts(&sandbox), names);
    for row in sandbox.read("out/items.csv").lines() {
        assert!(!row.starts_with(['=', '+', '-', '0']), "{row}");
    }
    sandbox.out("fight --game out/game.toml --boss '@Ogre, \"Sr\"'");
}

#[cfg(unix)]
#[test]
fn nothing_is_overwritten_without_force_and_the_project_never_is() {
    let sandbox = Project::new().saved();
    sandbox.succeeds("cp -r quest before; mkdir out; echo mine > out/enemies.csv");
    sandbox.refuses(IMPORT, &["enemies.csv already exists", "--force"]);
    assert_eq!((sandbox.files("out").len(), sandbox.read("out/enemies.csv")), (1, "mine\n".into()));
    sandbox.succeeds("ln -sf ../quest/data/Enemies.json out/enemies.csv");
    sandbox.refuses(&format!("{IMPORT} --force"), &["one of the inputs"]);
    assert_eq!(sandbox.files("out"), ["enemies.csv"]);
    sandbox.succeeds(&format!("rm out/*; lootsweep {IMPORT} && diff -r before quest"));
    sandbox.refuses("import rpgmaker quest -o out/game.toml", &["out/game.toml", "check the output path"]);
}

#[test]
fn a_bad_project_names_the_file_and_the_remedy() {
    for (path, value, words) in [
        ("/Actors", json!([null]), &["Actors.json has no actors"][..]),
        ("/Actors/1/classId", json!(9), &["Classes.json has no class 9", "Wren"]),
        ("/Classes/1/params/3", json!([0]), &["no stats for level 1"]),
        ("/Weapons/1/params", json!([1, 2]), &["Weapons.json", "line 1 column", "save the project again"]),
        ("/Weapons/1/price", json!("ten"), &["Weapons.json", "\"ten\""]),
        ("/Weapons/1/params/2", json!(1e300), &["\"Club\", atk", "limit"]),
        ("/Enemies/1/name", json!(""), &["Enemies.json has no enemy"]),
        ("/Skills/1", json!(null), &["Skills.json has no skill 1"]),
        ("/Skills/1/damage", json!({}), &["Skills.json, skill 1", "missing field"]),
    ] {
        let sandbox = Project::new().set(path, value).saved();
        sandbox.refuses(IMPORT, words);
        assert_eq!(sandbox.files("."), ["quest"]);
    }
    let sandbox = Project::new().saved();
    sandbox.refuses(&format!("{IMPORT} --actor 4"), &["no actor 4", "1 \"Wren\""]);
    sandbox.refuses(&format!("{IMPORT} --level 3"), &["level 3", "1 to 2"]);
    sandbox.refuses("import rpgmaker nowhere -o out", &["nowhere has no data/Actors.json"]);
    sandbox.fails(&format!("rm quest/data/System.json; lootsweep {IMPORT}"), &["cannot read", "System.json"]);
}

#[test]
fn the_suggested_command_can_be_pasted() {
    let sandbox = Project::new().saved();
    for (folder, shown) in [("'my $game'", "'my $game/game.toml'"), ("\"Wren's\"", "\"Wren's/game.toml\"")] {
        let said = sandbox.succeeds(&format!("lootsweep import rpgmaker quest -o {folder}")).err;
        let command = said.split_once("Next: ").unwrap().1.trim();
        assert_eq!(command, format!("lootsweep report --game {}", shown.replace('/', MAIN_SEPARATOR_STR)));
        sandbox.succeeds(&command.replace("report", "loadouts"));
    }
}
