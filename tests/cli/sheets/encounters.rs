//! Encounters, and the lists of foes in them.

use super::advice::{offered_key, with_each_offer};
use crate::sandbox::{Sandbox, assert_has};

const SWEEP: &str = "sweep bosses --bosses foes.csv --no-header --encounters";

fn with_foes() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("foes.csv", "id,name,hp,damage,armor\nb,Bat,20,4,0\n7,\"Orc, Elder\",45,8,1\n");
    sandbox
}

#[test]
fn a_list_of_foes_in_any_shape() {
    let sandbox = with_foes();
    let answer = |file: &str, text: &str| {
        sandbox.write(file, text).out(&format!("{SWEEP} {file} --columns boss,boss_hp,min_win_cost"))
    };
    let [together, waves] =
        ["|", ">"].map(|mark| answer("a.csv", &format!("name,foes\nCave,\"Bat | Bat {mark} Orc, Elder\"")));
    assert!(together.starts_with("Cave,85,") && together != waves, "{together}{waves}");
    for (file, text, expected) in [
        ("a.csv", "name,foes\nAct 1,\nCave,\"2x Bat; Orc, Elder\"", &together),
        ("a.csv", "name,foes\nCave,\"Bat, Bat, Orc, Elder\"", &together),
        ("a.csv", "name,foes\nstring,string[]\nCave,b|B|7", &together),
        ("a.csv", "name,foes,count\nCave,b|b|7,3", &together),
        ("a.csv", "name,enemy1,enemy2,enemy3,enemy4\nCave,Bat,Bat,7,", &together),
        ("a.csv", "name,foe 1,count 1,foe 2,count 2\nCave,Bat,2,7,1", &together),
        ("a.csv", "encounter,enemy,qty\nCave,Bat,2\n,7,1", &together),
        ("a.csv", "name,foes,count,wave\nCave,7,1,2\nCave,Bat,2,1", &waves),
        ("a.md", "|Name|Enemies|\n|-|-|\n|Cave|Bat \\| Bat > Orc, Elder|", &waves),
        ("a.yaml", "- name: Cave\n  foes: [Bat, Bat, 'Orc, Elder']", &together),
        ("a.yaml", "Cave:\n  foes: [[Bat, b], [7]]", &waves),
        ("a.json", r#"{"name": "Cave", "enemies": [{"name": "Bat", "count": 2}, {"id": 7}]}"#, &together),
        ("a.json", r#"{"Cave": ["Bat", "Bat", 7]}"#, &together),
        (
            "a.json",
            r#"{"Cave": {"foes": [{"foe_id": "b", "qty": 2, "at": [1, 2]}, {"foe_id": 7, "at": [3, 4]}]}}"#,
            &together,
        ),
        ("a.toml", "[Cave]\nfoes = ['2x Bat', 7]", &together),
        (
            "a.xml",
            "<fights><fight name='Cave'><foe count='2'>Bat</foe><foe>7</foe></fight></fights>",
            &together,
        ),
    ] {
        assert_eq!(&answer(file, text), expected, "{text}");
    }
}

#[test]
fn doubtful_encounters_are_refused_at_their_line() {
    let sandbox = with_foes();
    for (text, words) in [
        ("name,foes\nCave,Bat; Batt", &["line 2, column \"foes\"", "did you mean \"Bat\""][..]),
        ("name,foes\n,Bat", &["line 2, column \"name\""]),
        ("name,foes,count\nCave,Bat,2-4", &["line 2, column \"count\""]),
        ("name,foes,count\nCave,Bat,4000000000", &["line 2", "limit"]),
        ("name,foes,player_levle\nCave,Bat,3", &["looks like player_level"]),
        ("name,foes\n", &["no encounters"]),
    ] {
        sandbox.write("a.csv", text).refuses(&format!("{SWEEP} a.csv"), words);
    }
    sandbox.write("a.csv", "name,foes,count\nCave,Bat|7,5");
    assert_eq!(with_each_offer(&sandbox, &format!("{SWEEP} a.csv --columns boss_hp")), ["65\n"]);
}

#[test]
fn an_encounters_own_columns_beat_its_last_foes() {
    let sandbox = Sandbox::new();
    sandbox
        .write("foes.csv", "name,hp,damage,armor,player_level,purse\nBat,20,4,0,1,5\n")
        .write("levels.csv", "level,hp\n1,30\n2,45\n")
        .write("a.csv", "name,troop,foes,player_level,purse,damage\nNest,1,Bat,,,\nCave,2,Bat | Bat,2,99,\nPit,3,Bat,2,7,50\n");
    let line = format!(
        "lootsweep {SWEEP} a.csv --levels levels.csv --budget b.purse --columns boss,player_hp,budget"
    );
    let run = sandbox.succeeds(&line);
    assert_eq!(run.out, "Nest,30,5.0\nCave,45,99.0\nPit,45,7.0\n");
    assert_has(&run.err, &["\"damage\" is not read"]);
    assert_eq!(sandbox.succeeds(&format!("{line} --boss-where troop=2")).out, "Cave,45,99.0\n");
    sandbox
        .write("a.csv", "name,foes,player_level\nNest,Bat,1-2\n")
        .fails(&line, &["line 2, column \"player_level\""]);
}

#[test]
fn a_game_file_is_told_a_key_that_reaches_its_encounters() {
    let (sandbox, line) = (with_foes(), "sweep bosses --game game.toml --no-header --columns boss,boss_hp");
    sandbox.write("a.csv", "name,Members\nCave,Bat | 7\n");
    for rest in ["", "columns = { foes = 'Members' }"] {
        let run =
            sandbox.write("game.toml", format!("[bosses]\nfile = 'foes.csv'\nencounters = 'a.csv'\n{rest}"));
        let key = "encounters = { file = \"a.csv\", columns = { foes = \"Members\" } }";
        assert_eq!(offered_key(run, line), key);
        assert_eq!(
            sandbox.write("game.toml", format!("[bosses]\nfile = 'foes.csv'\n{key}")).out(line),
            "Cave,65\n"
        );
    }
}
