//! Parties, tactics and routes.

use super::advice::with_each_offer;
use crate::sandbox::Sandbox;

const GAME: &str = r#"
party.file = "party.csv"
levels.file = "levels.csv"
bosses = { file = "foes.csv", encounters = "fights.csv" }
moves = [
  { name = "Attack" },
  { name = "Sweep", for = "Bo", target = "foes", times = 2, uses = { bombs = 1 }, effect = "b.hp -= 3" },
]
slots = [
  { name = "hand", file = "items.csv", where.slot = "hand" },
  { name = "bag", file = "items.csv", where.slot = "bag", shared = true },
]
"#;
const SHEETS: [(&str, &str); 8] = [
    ("game.toml", GAME),
    ("party.csv", "name,damage,gear\nAnn,1,Heirloom\nBo,1,\n"),
    ("levels.csv", "member,level,hp,exp\nAnn,1,4,0\nAnn,2,6,10\nBo,1,3,0\nBo,2,5,10\n"),
    ("items.csv", "slot,name,cost,for,damage,bombs\nhand,Heirloom,,,1,\nhand,Maul,7,Bo,9,\nbag,Bomb,3,,,1\n"),
    ("foes.csv", "name,hp,damage,armor,exp,gold\nRat,6,2,0,4,2\nOgre,20,3,0,0,0\n"),
    ("fights.csv", "name,foes,party,player_level\nNest,3x Rat,,1\nDuel,Rat,Ann,2\nLair,Ogre,Ann | Bo,2\n"),
    ("tactics.csv", "member,move,target,when,prefer\nBo,Sweep,,standing(b) > 1,\n,Attack,,,-b.hp\n"),
    ("route.csv", "area,wild,fights,gold,boss\nFen,Rat,3,1,Ogre\n"),
];
const SWEEP: &str = "sweep bosses --game game.toml --no-header --columns boss,min_win_cost,min_win_loadout";
const WINS: &str = "Nest,3,Bomb\nDuel,0,Ann: Heirloom\nLair,7,Bo: Maul\n";

fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    SHEETS.iter().for_each(|(file, text)| _ = sandbox.write(file, text));
    sandbox
}

#[test]
fn a_partys_sheets_in_other_shapes() {
    let inline =
        "party.members = [{ name = 'Ann', damage = 1, gear = ['Heirloom'] }, { name = 'Bo', damage = 1 }]";
    for (file, text) in [
        ("game.toml", GAME.to_string()),
        ("game.toml", GAME.replace("party.file = \"party.csv\"", inline)),
        ("party.csv", "Hero;ATK;Starting gear\nAnn;1;heirloom\nBo;1;-\n".into()),
        ("party.csv", r#"{"Ann": {"atk": 1, "gear": ["Heirloom"]}, "Bo": {"atk": 1, "gear": []}}"#.into()),
        ("levels.csv", "character,lv,hp\nAnn,1,4\n,2,+2\nbo,1,3\n,2,+2\n".into()),
        ("levels.csv", "Ann:\n  1: {hp: 4}\n  2: {hp: 6}\nBo:\n  1: {hp: 3}\n  2: {hp: 5}\n".into()),
        ("items.csv", SHEETS[3].1.replace("cost,for", "cost,Usable by").replace("3,,", "3,all,")),
        ("fights.csv", SHEETS[5].1.replace("Ann | Bo", "\"\u{200B}Bo, ann\"")),
    ] {
        let run = with_game().write(file, &text).succeeds(&format!("lootsweep {SWEEP}"));
        assert_eq!((run.out.as_str(), run.err.contains("warning")), (WINS, false), "{text}");
    }
}

#[test]
fn tactics_in_other_shapes() {
    let (sandbox, line) = (with_game(), format!("{SWEEP} --boss Nest --tactics tactics.csv"));
    for text in [
        SHEETS[6].1,
        "Who;Action;Condition;Prefer\nbo;sweep;standing(b) > 1;\n-;Attack;-;'-b.hp\n",
        r#"[{"member": "Bo", "move": "Sweep", "when": "standing(b) > 1"}, {"move": "Attack", "prefer": "=-b.hp"}]"#,
    ] {
        assert_eq!(sandbox.write("tactics.csv", text).out(&line), "Nest,3,Bomb\n", "{text}");
    }
    // With no rows, nobody gets past the first move.
    for text in ["member,move\n", "[]"] {
        assert_eq!(sandbox.write("tactics.csv", text).out(&line), "Nest,,\n");
    }
}

#[test]
fn a_route_and_its_keys() {
    let sandbox = with_game();
    let campaign = "campaign --game game.toml --no-header --columns area,level,gold";
    // Three rats give 12 exp and 6 gold.
    assert_eq!(sandbox.out(&format!("{campaign} --route route.csv")), "Fen,2,7.0\n");
    sandbox.write("game.toml", format!("{GAME}route = {{ file = 'a.yaml', gold = 10, resale = '25%' }}"));
    sandbox.write("a.yaml", "Fen: {wild: [Rat, Rat], battles: 3, gold: 1, boss: Ogre}");
    sandbox.write("foes.csv", SHEETS[4].1.replace("exp,gold", "XP,Money"));
    assert_eq!(sandbox.out(campaign), "Fen,2,17.0\n");
}

#[test]
fn a_name_that_fits_nothing_is_refused_at_its_line() {
    for (file, [old, new], words) in [
        (1, ["Heirloom", "Hairloom"], ["party.csv, line 2, column \"gear\"", "no item \"Hairloom\""]),
        (1, ["Bo", "ann"], ["party.csv, line 3", "already taken"]),
        (2, ["Bo,2", "Bob,2"], ["levels.csv, line 5, column \"member\"", "did you mean \"Bo\""]),
        (3, [",Bo,", ",Bo; Anne,"], ["items.csv, line 3, column \"for\"", "did you mean \"Ann\""]),
        (5, ["Ann | Bo", "Ann | Cy"], ["fights.csv, line 4, column \"party\"", "choose from Ann, Bo"]),
        (6, ["Sweep", "Sweap"], ["tactics.csv, line 2", "did you mean \"Sweep\""]),
        (6, ["-b.hp", "-b.hp + d6"], ["tactics.csv, line 3, column \"prefer\"", "formula"]),
        (7, ["Rat,3", ",3"], ["route.csv, line 2", "nothing to meet"]),
        (7, ["Rat,3", "Rat,2.5"], ["route.csv, line 2, column \"fights\"", "not a count"]),
        (0, ["for = \"Bo\"", "for = \"Bob\""], ["move \"Sweep\"", "did you mean \"Bo\""]),
        (0, ["\"foes\"", "\"fos\""], ["game.toml, line 7", "foes"]),
    ] {
        let (file, text) = SHEETS[file];
        with_game()
            .write(file, text.replace(old, new))
            .refuses(&format!("{SWEEP} --tactics tactics.csv --route route.csv"), &words);
    }
}

#[test]
fn a_column_of_members_or_conditions_is_not_dropped() {
    let sandbox = with_game();
    sandbox.write("fights.csv", SHEETS[5].1.replace("party", "Sent"));
    assert_eq!(with_each_offer(&sandbox, SWEEP)[0], WINS);
    sandbox.write("fights.csv", SHEETS[5].1).write("tactics.csv", SHEETS[6].1.replace("when", "test"));
    sandbox.refuses(
        &format!("{SWEEP} --tactics tactics.csv"),
        &["\"test\" looks like when", "--column when=test"],
    );
    assert_eq!(sandbox.out(&format!("{SWEEP} --tactics tactics.csv --column when=test")), WINS);
}

#[test]
fn a_move_may_be_for_a_foe_that_is_filtered_out() {
    let sandbox = Sandbox::new();
    sandbox.write("foes.csv", "name,hp,damage,armor,act\nRat,6,2,0,1\nBat,5,1,0,1\nOgre,20,3,0,2\n").write(
        "game.toml",
        "bosses.file = 'foes.csv'\nboss_moves = [{ name = 'Slam', for = 'Ogre' }, { name = 'Bite' }]",
    );
    assert_eq!(
        sandbox.out("sweep bosses --game game.toml --where act=1 --no-header --columns boss"),
        "Rat\nBat\n"
    );
}
