//! JSON, JSON Lines and Markdown as input.

use crate::sandbox::{Sandbox, assert_has};

const ROSTER: &str = "sweep bosses --no-header --columns boss,boss_hp,boss_damage,boss_armor --bosses foes";
const READ: &str = "Newt,100,8,2\nAsp,5,1,0\n";

#[test]
fn json_in_every_shape() {
    let sandbox = Sandbox::new();
    let (newt, asp) = (r#""hp": 1e2, "atk": 8.0, "def": "2""#, r#""atk": 1, "def": null, "hp": 5"#);
    let rows = [format!(r#"{{"name": "Newt", {newt}}}"#), format!(r#"{{"name": "Asp", {asp}}}"#)];
    for text in [
        format!("[null, {}]", rows.join(",")),
        format!("\u{FEFF}[\r\n{}\r\n]", rows.join(",\r\n")),
        rows.join("\nnull\n\n"),
        format!(r#"{{"Newt": {{{newt}}}, "Gone": null, "Asp": {{{asp}}}}}"#),
        format!(r#"{{"9": {}, "1": {}}}"#, rows[0], rows[1]),
        format!(r#"{{"version": 3, "foes": [{}]}}"#, rows.join(",")),
    ] {
        assert_eq!(sandbox.write("foes", &text).out(ROSTER), READ, "{text}");
    }
    assert_eq!(sandbox.write("foes", &rows[0]).out(ROSTER), "Newt,100,8,2\n");
    assert_eq!(sandbox.write("foes", "[Act 1]\nname,hp,atk,def\nNewt,100,8,2\nAsp,5,1,0").out(ROSTER), READ);
}

#[test]
fn nested_values_are_dotted_columns() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "foes",
        r#"[{"name": "Newt", "stats": {"hp": 100}, "params": [0, null, 8, 2], "tags": ["wet", "small"]}]"#,
    );
    sandbox.refuses(ROSTER, &["--column hp=stats.hp", "\"params.2\""]);
    let flags = "--column hp=stats.hp --column damage=params.2 --column armor=params.3 --where tags.1=small";
    assert_eq!(sandbox.out(&format!("{ROSTER} {flags}")), "Newt,100,8,2\n");
}

#[test]
fn lists_under_keys_are_slots_and_numbers_keep_their_digits() {
    let sandbox = Sandbox::new();
    let shop = r#"{"weapons": [{"name": "Pike", "cost": 9000000000.000001, "atk": 1}], "hat": [{"name": "Cap", "cost": 0.30000000000000004}]}"#;
    sandbox
        .write("shop.json", shop)
        .write("game.toml", "[[slots]]\nname = 'a'\nmin = 1\nfile = 'shop.json'\nsheet = 'weapons'");
    let loadouts = "loadouts --no-header --columns cost,loadout";
    assert_eq!(
        sandbox.out(&format!("{loadouts} --shop shop.json")),
        "9000000000.000001,Pike\n9000000000.300001,Pike | Cap\n"
    );
    assert_eq!(sandbox.out(&format!("{loadouts} --game game.toml")), "9000000000.000001,Pike\n");
}

#[test]
fn bad_json_is_refused_at_its_place() {
    let sandbox = Sandbox::new();
    let good = r#"{"name": "A", "hp": 1, "atk": 1}"#;
    for (text, words) in [
        (format!("[{good},\n{good},]"), &["not valid JSON", "line 2"][..]),
        (format!("[{good},\n{{\"name\": \"B\",\n\"hp\": 2.5}}]"), &["line 3", "column \"hp\"", "whole"]),
        (format!("[{good}, {{\"name\": \"B\", \"hp\": true}}]"), &["object 2", "not a number"]),
        (format!("[{good}, 7]"), &["object 2", "not an object"]),
        (r#"[{"hp": 1, "hp": 2}]"#.into(), &["\"hp\" is given twice"]),
        (format!("[{}1{}]", "{\"a\":".repeat(5000), "}".repeat(5000)), &["limit"]),
        ("[]".into(), &["empty"]),
    ] {
        sandbox.write("foes", text).refuses(ROSTER, words);
    }
    sandbox.write("foes.json", format!("// foes\n[{good}]"));
    sandbox.refuses("sweep bosses --bosses foes.json", &["not valid JSON", "line 1"]);
}

#[test]
fn a_markdown_table_among_prose() {
    let sandbox = Sandbox::new();
    let head = "| Name | HP | Attack | Defense |\n| :--- | ---: | :-: | - |\n";
    for text in [
        format!("{head}| Newt | 100 | 8 | 2 |\n| Asp | 5 | 1 | |\n"),
        format!(
            "# Foes\n\nBig, \"bad; and so on.\n\n| Key | Use |\n|--|--|\n| a | 1 |\n\n{head}| **Newt** | 100 | 8 | 2 |\n\nRun a | b now.\n\n## More\n{head}| [Asp](asp.md) | 5 | 1 | - |\n\nThe end, 3 of 4.\n"
        ),
        "name|hp|atk|def\n-|-|-|-\nNewt|100|8|2\n\nAsp|5|1|0\n".into(),
        "id|name|hp|atk|def\n-|-|-|-|-\n1|Newt|100|8|2\n|Asp|5|1|0\n".into(),
        "id|name|hp|atk|def|\n|-|-|-|-|\n|Newt|100|8|2|\n|Asp|5|1|0|\n".into(),
    ] {
        assert_eq!(sandbox.write("foes", &text).out(ROSTER), READ, "{text}");
    }
    sandbox
        .write("foes", format!("Prose\n\n{head}| A \\| B | x | 1 | 1 |\n"))
        .refuses(ROSTER, &["line 5", "column \"HP\""]);

    sandbox.write("shop.md", "Note: cost and damage vary\n\n# Arms\nname|cost|atk\n-|-|-\nPike|1|1\n\n# Hats\nname|cost|def\n-|-|-\nCap|2|1\n");
    assert_has(
        &sandbox.succeeds("lootsweep loadouts --shop shop.md").err,
        &["ignored those with other columns (line 9)"],
    );
    sandbox.write("game.toml", "[[slots]]\nname = 'a'\nmin = 1\nfile = 'shop.md'\nsheet = 'hats'");
    assert_eq!(sandbox.out("loadouts --game game.toml --no-header"), "2,0,1,100,Cap\n");
}
