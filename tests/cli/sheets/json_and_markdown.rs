//! JSON, JSON Lines, YAML and Markdown as input.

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
        (r#"[{"name": "A", "atk": 1, "hp": 1, "hp": 2}]"#.into(), &["\"hp\" is given twice"]),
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
    sandbox.refuses("loadouts --shop shop.md", &["lines 4 and 9 fit equally well", "`sheet = \"Hats\"`"]);
    sandbox.write("game.toml", "[[slots]]\nname = 'a'\nmin = 1\nfile = 'shop.md'\nsheet = 'hats'");
    assert_eq!(sandbox.out("loadouts --game game.toml --no-header"), "2,0,1,100,Cap\n");
}

const ITEMS: &str = "lootsweep loadouts --no-header --columns cost,loadout --shop";

#[test]
fn objects_under_keys_are_slots_of_named_items() {
    let sandbox = Sandbox::new();
    let (awl, pin, cap) = (r#""cost": 4, "atk": 2"#, r#""cost": 1, "atk": 1"#, r#""cost": 2, "def": 1"#);
    let weapons = format!(r#""weapon": {{"Awl": {{{awl}}}, "Pin": {{{pin}}}}}"#);
    let both = format!(r#"{weapons}, "hat": {{"Cap": {{{cap}}}}}"#);
    for text in [
        format!("{{{both}}}"),
        format!(r#"{{"version": 2, "meta": {{"by": "us"}}, "items": {{{both}}}}}"#),
        format!(r#"{{{weapons}, "hat": [{{"name": "Cap", {cap}}}]}}"#),
        format!(
            r#"{{"weapon": [{{"Awl": {{{awl}}}}}, {{"Pin": {{{pin}}}}}], "hat": [{{"Cap": {{{cap}}}}}]}}"#
        ),
    ] {
        let run = sandbox.write("shop", &text).succeeds(&format!("{ITEMS} shop"));
        assert_eq!(run.out, "4,Awl\n6,Awl | Cap\n1,Pin\n3,Pin | Cap\n", "{text}");
        assert!(!run.err.contains("warning"), "{}", run.err);
    }
    sandbox.write("weapon", format!(r#"{{"Awl": {{"stats": {{{awl}}}}}, "Pin": {{"stats": {{{pin}}}}}}}"#));
    let flags = "--column cost=stats.cost --column damage=stats.atk";
    sandbox.refuses("loadouts --shop weapon", &[flags]);
    assert_eq!(sandbox.succeeds(&format!("{ITEMS} weapon {flags}")).out, "4,Awl\n1,Pin\n");

    sandbox.write("shop", format!(r#"{{{weapons}, "loot": {{"Gem": {{"def": 1}}}}}}"#));
    assert_has(&sandbox.succeeds(&format!("{ITEMS} shop")).err, &["ignored what stands under \"loot\""]);
}

#[test]
fn a_faulty_value_matters_only_if_it_is_read() {
    let sandbox = Sandbox::new();
    let row =
        r#"{"//": "a", "//": "b", "name": "Awl", "lore": "cut \ud83e", "\udc00": 1, "cost": 4, "atk": 2}"#;
    sandbox.write("weapon", format!("[{row}]"));
    assert_eq!(sandbox.succeeds(&format!("{ITEMS} weapon")).out, "4,Awl\n");
    sandbox.refuses("loadouts --shop weapon --column name=lore", &["column \"lore\"", "half of a character"]);
    sandbox.refuses("loadouts --shop weapon --where //=a", &["\"//\" is given twice"]);
}

#[test]
fn pythons_nonnumbers_matter_only_if_they_are_read() {
    let sandbox = Sandbox::new();
    let row = r#"{"name": "\"NaN\\", "levels": [-Infinity, Infinity], "drop": NaN, "hp": 5, "atk": 1}"#;
    sandbox.write("foes", format!("[\n{row}]"));
    assert_eq!(sandbox.out(ROSTER), "\"\"\"NaN\\\",5,1,0\n");
    sandbox.refuses(&format!("{ROSTER} --column armor=drop"), &["line 2", "column \"drop\"", "\"NaN\""]);
}

#[test]
fn a_lone_row_is_not_named_after_its_block_of_stats() {
    let sandbox = Sandbox::new();
    sandbox.write("foes", "name: Newt\nbaseStats:\n  hp: 100\n  atk: 8\n  def: 2\nsprite:\n  width: 9\n");
    let flags = "--column hp=baseStats.hp --column damage=baseStats.atk --column armor=baseStats.def";
    sandbox.refuses(ROSTER, &[flags]);
    assert_eq!(sandbox.out(&format!("{ROSTER} {flags}")), "Newt,100,8,2\n");
    sandbox.write("foes", "name: Marsh\nNewt:\n  hp: 100\n  atk: 8\n  def: 2\n");
    assert_eq!(sandbox.out(ROSTER), "Newt,100,8,2\n");
}

#[test]
fn a_named_list_is_a_row_whose_columns_go_by_place() {
    let sandbox = Sandbox::new();
    let (weapons, hats) = (r#""weapon": {"Awl": [4, 2], "Pin": [1, 1]}"#, r#""hat": {"Cap": [2, 0]}"#);
    for text in [format!("{{{weapons}, {hats}}}"), format!(r#"{{"gear": {{{weapons}, {hats}}}}}"#)] {
        let run =
            sandbox.write("shop", text).succeeds(&format!("{ITEMS} shop --column cost=0 --column damage=1"));
        assert_eq!(run.out, "4,Awl\n6,Awl | Cap\n1,Pin\n3,Pin | Cap\n");
    }
    sandbox.write("foes", r#"{"Newt": [100, 8, 2], "Asp": [5, 1, 0]}"#);
    assert_eq!(sandbox.out(&format!("{ROSTER} --column hp=0 --column damage=1 --column armor=2")), READ);
}

#[test]
fn yaml_in_the_shapes_of_json() {
    let sandbox = Sandbox::new();
    for text in [
        "# foes\n- name: Newt\n  hp: 1e2\n  atk: 8.0\n  def: '2'\n- {name: Asp, hp: 5, atk: 1, def: ~}\n",
        "Newt:\n  hp: 0x64\n  atk: +8\n  def: 2\nGone:\nAsp:\n  hp: 5\n  atk: 1\n  def:\n",
        "base: &base {atk: 8, def: 2, hp: 1}\nfoes:\n  - <<: *base\n    name: Newt\n    hp: 100\n  - {<<: [{atk: 1, def: 0}, *base], name: Asp, hp: 5}\n",
        "--- !foe\nname: Newt\nhp: 100\natk: 8\ndef: 2\n---\nname: >\n  Asp\nhp: 5\natk: 1\ndef: 0\n",
        "\u{FEFF}- Newt: {hp: 100, atk: 8, def: 2}\r\n- Asp: {hp: 5, atk: 1, def: 0}\r\n",
    ] {
        assert_eq!(sandbox.write("foes.yml", text).out(&format!("{ROSTER}.yml")), READ, "{text}");
    }
    assert_eq!(sandbox.write("foes", "Newt:\n  hp: 100\n  atk: 8\n  def: 2\n").out(ROSTER), "Newt,100,8,2\n");
    sandbox
        .write("shop.yaml", "weapon:\n  007: {cost: 1.200, damage: 1d4}\nhat:\n  No: {cost: 2, armor: 1}\n");
    assert_eq!(sandbox.succeeds(&format!("{ITEMS} shop.yaml")).out, "1.2,007\n3.2,007 | No\n");
}

#[test]
fn bad_yaml_is_refused_at_its_place() {
    let sandbox = Sandbox::new();
    let aliases = (1..40).map(|level| format!("k{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    for (text, words) in [
        ("- name: A\n  hp: 1\n atk: 1\n".to_string(), &["not valid YAML", "line 3"][..]),
        ("- name: A\n  atk: 1\n  hp: 2.5\n".into(), &["line 3, column \"hp\"", "whole"]),
        ("- name: A\n  atk: 1\n  hp: 2\n  hp: 3\n".into(), &["line 4", "given twice"]),
        ("- name:\u{A0}A\n  hp: 1\n".into(), &["line 1 has a no-break space"]),
        ("- &a {name: A, next: *a}\n".into(), &["line 1", "alias"]),
        (format!("k0: &a0 []\n{}", aliases.collect::<String>()), &["limit"]),
        ("- ".repeat(5000), &["limit"]),
        ("# nothing yet\n".into(), &["empty"]),
    ] {
        sandbox.write("foes.yaml", text).refuses(&format!("{ROSTER}.yaml"), words);
    }
}

const TABLE: &str = "| slot | name | cost | atk |\n|-|-|-|-|\n| weapon | Awl | 4 | 2 |\n";

#[test]
fn only_what_shows_as_a_table_is_sold() {
    let sandbox = Sandbox::new();
    let cut = TABLE.replace("Awl", "Cut");
    let row = "| weapon | Cut | 1 | 9 |";
    for (rest, is_told) in [
        (format!("\n<!--\n{row}\n-->\n"), false),
        (format!("<!-- {row} -->\n"), false),
        (format!("\nLike so:\n\n~~~md\n{cut}~~~\n"), false),
        (format!("\n```\n{}```\n", cut.replace("atk |\n|", "atk | def |\n|-|")), false),
        (format!("\n## Ideas\n\n{}\n", row.trim_matches('|')), true),
        (format!("\nNot yet:\n\n{row}\n"), true),
    ] {
        let run = sandbox.write("shop.md", format!("{TABLE}{rest}")).succeeds(&format!("{ITEMS} shop.md"));
        assert_eq!((run.out.as_str(), run.err.contains("is in no table")), ("4,Awl\n", is_told), "{rest}");
    }
    sandbox.write("shop.md", format!("{TABLE}<!-- {row} -->\n| weapon | Pin | 1 | 1 |\n"));
    assert_eq!(sandbox.succeeds(&format!("{ITEMS} shop.md")).out, "4,Awl\n1,Pin\n");
    sandbox
        .write("shop.md", format!("```\n{TABLE}```\n"))
        .refuses("loadouts --shop shop.md", &["code fence"]);
}

#[test]
fn a_section_ends_at_any_heading_and_at_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "[[slots]]\nname = 'a'\nmin = 1\nfile = 'shop.md'\nsheet = 'Early'");
    let later = TABLE.replace("Awl", "Maul");
    for (between, sold) in [("# Late | or later", "Awl\n"), ("Late\n----", "Awl\n"), ("#todo", "Awl\nMaul\n")]
    {
        sandbox.write("shop.md", format!("## *Early*\n\n{TABLE}\n{between}\n\n{later}"));
        assert_eq!(sandbox.out("loadouts --game game.toml --no-header --columns loadout"), sold, "{between}");
    }
}

#[test]
fn a_cell_is_what_its_markup_shows() {
    let sandbox = Sandbox::new();
    let shop = |name, cost| {
        format!("| slot | name | cost | atk |\n|-|-|-|-|\n| weapon | {name} | {cost} | 2 |\n\n[x]: x.md\n")
    };
    for (name, shown) in [
        ("[Awl](a.md) of [Woe][x]", "Awl of Woe"),
        ("![icon](i.png) **Cup** &amp; <b>Ball</b>", "Cup & Ball"),
        ("`long_bow` [rare] <!-- why -->", "long_bow [rare]"),
        ("Either \\| Or", "Either | Or"),
    ] {
        assert_eq!(
            sandbox.write("shop.md", shop(name, "\\$4")).succeeds(&format!("{ITEMS} shop.md")).out,
            format!("4,{shown}\n")
        );
    }
    sandbox
        .write("shop.md", shop("Either | Or", "4"))
        .refuses("loadouts --shop shop.md", &["line 3", "write \\|"]);
    for cost in [
        "4<sup>1</sup>",
        "4<SUP>1</SUP>",
        "10<BR>200",
        "<S>10</S>8",
        "<p>10</p><p>20</p>",
        "<ul><li>3</li><li>4</li></ul>",
        "<span style=\"text-decoration:line-through\">10</span> 800",
        "<b>1</b>0",
    ] {
        sandbox
            .write("shop.md", shop("Awl", cost))
            .refuses("loadouts --shop shop.md", &["line 3, column \"cost\""]);
    }
    assert_eq!(
        sandbox.write("shop.md", shop("Awl", "<P>4</P>")).succeeds(&format!("{ITEMS} shop.md")).out,
        "4,Awl\n"
    );
}

#[test]
fn tables_under_the_names_of_slots_are_those_slots() {
    let page = "# Weapons\nItem|Price|atk\n-|-|-\nPike|1|1\n\n# Hats\nname|def|cost\n-|-|-\nCap|1|2\n";
    assert_eq!(
        Sandbox::new().write("shop.md", page).succeeds(&format!("{ITEMS} shop.md")).out,
        "1,Pike\n3,Pike | Cap\n"
    );
}

#[test]
fn yaml_takes_a_character_that_is_escaped_in_halves() {
    let shop = r#"- {name: "Awl \uD83D\uDDE1 \\uD83D", icon: "\ud83d", cost: 4, atk: 1}"#;
    assert_eq!(
        Sandbox::new().write("weapon.yaml", shop).succeeds(&format!("{ITEMS} weapon.yaml")).out,
        "4,Awl 🗡 \\uD83D\n"
    );
}
