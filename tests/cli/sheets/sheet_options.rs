//! Sheets as games keep them, read with flags or a few keys.

use crate::sandbox::{Sandbox, assert_has};

const WINS: &str = "lootsweep sweep bosses --no-header --columns boss,min_win_cost";
const NAMES: &str = "loadouts --no-header --columns loadout";
const COSTS: &str = "loadouts --no-header --columns cost";

#[test]
fn each_file_with_no_slot_column_is_a_slot() {
    let sandbox = Sandbox::new();
    sandbox
        .write("Weapons.csv", "name,cost,atk\nPike,5,4\n")
        .write("boots.csv", "name,cost,def\nClog,2,1\n")
        .write("hats.csv", "name,cost,def\n")
        .write("more.csv", "slot,name,cost,atk\nweapon,Awl,1,1\n");
    let run = sandbox.succeeds(&format!(
        "lootsweep {NAMES} --shop Weapons.csv --shop boots.csv --shop hats.csv --shop more.csv"
    ));
    assert_eq!(run.out, "Pike\nPike | Clog\nAwl\nAwl | Clog\n");
    assert_has(
        &run.err,
        &["weapon (buy 1 of 2), boots (buy 0..1 of 1), hats (buy 0..1 of 0)", "hats.csv has only a header"],
    );
    sandbox.refuses(
        "loadouts --shop boots.csv --shop hats.csv --slot hats=1",
        &["no loadout is legal", "\"hats\""],
    );
    sandbox.refuses("loadouts --shop boots.csv --shop Weapons.csv -o Weapons.csv", &["one of the inputs"]);

    let game = "[[slots]]\nname = 'feet'\nfile = 'boots.csv'\n[[slots]]\nname = 'head'\nfile = 'hats.csv'\n";
    let run = sandbox.write("game.toml", game).succeeds(&format!("lootsweep {NAMES} --game game.toml"));
    assert_eq!(run.out, "(nothing)\nClog\n");
    assert_has(&run.err, &["warning: hats.csv has only a header"]);
    sandbox
        .write("game.toml", format!("{game}min = 1"))
        .refuses("loadouts --game game.toml", &["\"head\"", "no items"]);

    sandbox.succeeds("cp Weapons.csv patched.csv; lootsweep diff Weapons.csv patched.csv --exit-code");
}

#[test]
fn a_column_flag_is_for_the_sheets_that_have_the_header() {
    let sandbox = Sandbox::new();
    sandbox
        .write("weapon.csv", "name,cost,Edge\nPike,5,4\n")
        .write("foes.csv", "name,hp,Bite,def\nNewt,9,3,1\n");
    let fight =
        "fight --shop weapon.csv --bosses foes.csv --boss newt --column damage=Edge --column damage=bite";
    assert_has(&sandbox.out(fight), &["9 hp, 3 damage, 1 armor", "hits for 3, is hit for 3"]);
    sandbox.refuses(&format!("{fight} --column armor=Hide"), &["--column", "no sheet", "\"Hide\""]);
    sandbox.refuses(&format!("{fight} --column armour=def"), &["did you mean \"armor\""]);

    sandbox.write("game.toml", "[bosses]\nfile = 'foes.csv'\ncolumns = { damage = 'hp', hp = 'hp' }");
    let damage = "sweep bosses --game game.toml --no-header --columns boss_damage";
    assert_eq!([sandbox.out(damage), sandbox.out(&format!("{damage} --column damage=Bite"))], ["9\n", "3\n"]);
}

#[test]
fn missing_columns_are_all_named_with_flags_that_work() {
    let sandbox = Sandbox::new();
    let flags = "--column name=Beast --column damage=Power --column armor=Guard";
    sandbox.write("foes.csv", "Beast;hp;Power;Guard\nNewt;100;8;2\n");
    sandbox.refuses("sweep bosses --bosses foes.csv", &["no name, damage or armor column", flags]);
    assert_eq!(sandbox.succeeds(&format!("{WINS} --bosses foes.csv {flags}")).out, "Newt,91\n");

    sandbox.write("foes.csv", "name,hp,atk,Hide\nNewt,100,8,2\n");
    assert_has(
        &sandbox.succeeds(&format!("{WINS} --bosses foes.csv")).err,
        &["warning", "--column armor=Hide"],
    );
    assert_eq!(sandbox.succeeds(&format!("{WINS} --bosses foes.csv --column armor=Hide")).out, "Newt,91\n");
}

#[test]
fn a_letter_names_a_column_unless_a_header_has_it() {
    let sandbox = Sandbox::new();
    let line =
        format!("{WINS} --bosses foes.csv --column name=A --column hp=B --column damage=C --column armor=D");
    for sheet in [
        "wer;x;y;z\nNewt;100;8;2\nBoss;103;9;2\n",
        "A title\n,x,x,x\nNewt,100,8,2\nBoss,103,9,2\n",
        "Newt\t100\t8\t2\nBoss\t103\t9\t2\n",
        "D,C,B,A\n2,8,100,Newt\n2,9,103,Boss\n",
    ] {
        assert_eq!(sandbox.write("foes.csv", sheet).succeeds(&line).out, "Newt,91\nBoss,121\n", "{sheet}");
    }
    sandbox.write("foes.csv", "name,hp,atk,atk,def\nNewt,100,1,8,2\n");
    sandbox.refuses("sweep bosses --bosses foes.csv", &["could both be", "--column damage=C"]);
    sandbox.write("weapon.csv", "name,atk,cost\nPike,9,3\n");
    let sweep =
        "sweep bosses --bosses foes.csv --shop weapon.csv --no-header --columns boss_damage,min_win_turns";
    assert_eq!(sandbox.out(&format!("{sweep} --column damage=C")), "1,15\n");
    sandbox.write("game.toml", "[bosses]\nfile = 'foes.csv'\ncolumns = { damage = 'D' }");
    assert_eq!(sandbox.succeeds(&format!("{WINS} --game game.toml")).out, "Newt,91\n");
    sandbox.write("game.toml", "[bosses]\nfile = 'foes.csv'\ncolumns = { damage = 'F' }");
    sandbox.refuses("sweep bosses --game game.toml", &["no column \"F\""]);
}

#[test]
fn where_tests_text_and_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("gear.csv", "name,cost,hp,tier,sold\nA,1,1,1,Act 1 market\nB,1,1,2.5,act 2\nC,1,1,\"1,000\",drop\nD,1,1,,drop\nE,1,1,?,\n");
    let game =
        |test: &str| format!("[[slots]]\nname = 'a'\nmin = 1\nfile = 'gear.csv'\nwhere = {{ {test} }}");
    for (test, kept) in [
        ("sold = { contains = 'ACT' }", "AB"),
        ("sold = { contains = ['act 1', 'rop'] }", "ACD"),
        ("tier = { min = 1, max = 3 }", "AB"),
        ("tier = { min = 2.5 }", "BC"),
        ("tier = { not = { max = 1 } }", "BCDE"),
        ("sold = { not = ['drop', ''] }", "AB"),
        ("sold = { contains = 'act', not = 'act 2' }, D = 1", "A"),
    ] {
        let names = sandbox.write("game.toml", game(test)).out(&format!("{NAMES} --game game.toml"));
        assert_eq!(names.replace('\n', ""), kept, "{test}");
    }
    sandbox.write("game.toml", game("tier = { max = 3 }"));
    let run = sandbox
        .succeeds(&format!("lootsweep {NAMES} --game game.toml --where sold='act 2' --where sold=drop"));
    assert_eq!(run.out, "B\n");
    assert_has(&run.err, &["\"E\" has no number under \"tier\""]);
    sandbox.refuses("loadouts --game game.toml --where slod=drop", &["--where", "\"slod\""]);
    for (test, word) in [
        ("tier = { mni = 1 }", "did you mean \"min\""),
        ("tier = { min = 'x' }", "numbers"),
        ("tier = {}", "empty"),
    ] {
        sandbox.write("game.toml", game(test)).refuses("loadouts --game game.toml", &["line 5", word]);
    }
}

#[test]
fn a_free_item_gets_a_warning_and_can_be_filtered_out() {
    let sandbox = Sandbox::new();
    sandbox
        .write("weapon.csv", "name,cost,atk,from\nPike,60,10,shop\nRelic,0,25,chest\n")
        .write("foes.csv", "name,hp,atk,def\nNewt,100,10,0\n");
    let line = format!("{WINS} --shop weapon.csv --bosses foes.csv");
    assert_has(&sandbox.succeeds(&line).err, &["line 3: \"Relic\" costs 0"]);
    let run = sandbox.succeeds(&format!("{line} --where from=shop"));
    assert_eq!((run.out.as_str(), run.err.contains("warning")), ("Newt,60\n", false));
}

#[test]
fn coins_have_their_worth() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "weapon.csv",
        "name,cost,atk\nA,2 gp,1\nB,5 SP,1\nC,\"1,200 gp, 3 sp\",1\nD,1gp5sp,1\nE,7,1\n",
    );
    sandbox.refuses("loadouts --shop weapon.csv", &["mixed units", "--coins"]);
    let costs = "2.0\n0.5\n1200.3\n1.5\n7.0\n";
    assert_eq!(sandbox.out(&format!("{COSTS} --shop weapon.csv --coins gp=1,sp=0.1")), costs);
    let game = "[shop]\ncoins = { gp = 1, sp = 0.1 }\n[[slots]]\nname = 'a'\nmin = 1\nfile = 'weapon.csv'\n";
    assert_eq!(sandbox.write("game.toml", game).out(&format!("{COSTS} --game game.toml")), costs);
    assert_eq!(sandbox.out(&format!("{COSTS} --game game.toml --shop weapon.csv")), costs);
    sandbox.write("game.toml", format!("{game}where = {{ cost = {{ max = 1.5 }} }}"));
    assert_eq!(sandbox.out(&format!("{COSTS} --game game.toml")), "0.5\n1.5\n");
    sandbox.refuses("loadouts --shop weapon.csv --coins gp=1", &["line 3", "\"5 SP\"", "none of the coins"]);
    sandbox.refuses("loadouts --shop weapon.csv --coins gp=0", &["--coins", "above 0"]);
}

#[test]
fn a_word_in_a_cost_is_blamed_wherever_it_stands() {
    let sandbox = Sandbox::new();
    for (rows, line) in [("A,about 8,1\nB,5,1", "line 2"), ("B,5,1\nA,about 8,1", "line 3")] {
        sandbox.write("shop.csv", format!("name,cost,hp\n{rows}"));
        sandbox.refuses("loadouts --shop shop.csv", &[line, "\"about 8\" is not a number"]);
    }
}

#[test]
fn a_shop_may_have_no_prices() {
    let sandbox = Sandbox::new();
    sandbox.write("weapon.csv", "name,atk\nPike,4\nAwl,1\n");
    sandbox.refuses("loadouts --shop weapon.csv", &["no cost column", "--no-prices"]);
    let run = sandbox.succeeds(&format!("lootsweep {COSTS} --shop weapon.csv --no-prices"));
    assert_eq!((run.out.as_str(), run.err.contains("warning")), ("0\n0\n", false));
    let slot = "[[slots]]\nname = 'a'\nmin = 1\nfile = 'weapon.csv'\nitems = [{ name = 'Fist' }]\n";
    for game in [format!("shop.no_prices = true\n{slot}"), format!("{slot}no_prices = true")] {
        assert_eq!(sandbox.write("game.toml", game).out(&format!("{COSTS} --game game.toml")), "0\n0\n0\n");
    }
    sandbox
        .write("game.toml", slot)
        .refuses("loadouts --game game.toml", &["\"cost\" is missing from \"Fist\""]);
}

#[test]
fn the_unit_of_cost_replaces_gold() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "shop.cost_unit = 'kg'").write("foes.csv", "name,hp,atk,def\nNewt,100,8,2\n");
    let fight = "fight --game game.toml --hp 100 --damage 8 --armor 2";
    assert_has(&sandbox.out(fight), &["Cheapest win: 91 kg"]);
    assert_has(&sandbox.out(&format!("{fight} --cost-unit lb")), &["Cheapest win: 91 lb"]);
    assert_has(&sandbox.out("report --game game.toml --bosses foes.csv --max 1"), &["costs 91 kg"]);
    let charts = sandbox.succeeds("cat reports/*.svg").out;
    assert!(charts.contains("Kg needed") && !charts.to_lowercase().contains("gold"));
}

#[test]
fn text_is_utf8_or_what_its_mark_or_the_user_says() {
    let sandbox = Sandbox::new();
    for (encoding, name) in [
        (encoding_rs::SHIFT_JIS, "山鬼"),
        (encoding_rs::WINDOWS_1251, "Леший"),
        (encoding_rs::WINDOWS_1252, "Ögre"),
    ] {
        let (label, wins) = (encoding.name(), format!("{name},91\n"));
        sandbox.write("foes.csv", encoding.encode(&format!("name,hp,atk,def\n{name},100,8,2\n")).0);
        let words = ["foes.csv, line 2", "not text in UTF-8", "--encoding windows-1252", "`encoding = "];
        sandbox.fails(&format!("{WINS} --bosses foes.csv"), &words);
        sandbox.write("game.toml", format!("[bosses]\nfile = 'foes.csv'\nencoding = '{label}'"));
        sandbox.write("all.toml", format!("encoding = '{label}'\nbosses.file = 'foes.csv'"));
        sandbox.write("own.toml", encoding.encode(&format!("# {name}\nbosses.file = 'foes.csv'")).0);
        sandbox.fails(&format!("{WINS} --game own.toml"), &["own.toml, line 1", "--encoding"]);
        let named = ["--bosses foes.csv", "--game own.toml"].map(|flag| format!("{flag} --encoding {label}"));
        for flags in [&named[0], &named[1], "--game game.toml", "--game all.toml"] {
            let run = sandbox.succeeds(&format!("{WINS} {flags}"));
            assert_eq!((&run.out, run.err.contains("warning")), (&wins, false));
        }
    }
    sandbox.refuses("sweep bosses --game game.toml --encoding utf-8", &["not text in UTF-8"]);
    sandbox.refuses("sweep bosses --encoding klingon", &["not a known encoding"]);

    let unmarked = "name,hp,atk,def\nNewt,100,8,2\n".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("foes.csv", unmarked.collect::<Vec<_>>());
    sandbox.fails(&format!("{WINS} --bosses foes.csv"), &["--encoding utf-16le"]);
    assert_eq!(sandbox.succeeds(&format!("{WINS} --bosses foes.csv --encoding utf-16le")).out, "Newt,91\n");
}
