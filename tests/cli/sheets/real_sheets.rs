//! Sheets as real games keep them: every row and field is read, or accounted for.

use crate::sandbox::{Finished, Sandbox, assert_has};

const ITEMS: &str = "lootsweep loadouts --no-header --columns cost,loadout";
const BOSSES: &str = "lootsweep sweep bosses --no-header --columns boss,boss_damage";

/// Runs `line` beside one file.
#[track_caller]
fn with(file: &str, text: &str, line: &str) -> Finished {
    Sandbox::new().write(file, text).succeeds(line)
}

#[track_caller]
fn assert_no_warning(run: &Finished) {
    assert!(!run.err.contains("warning"), "{}", run.err);
}

#[test]
fn a_row_that_no_slot_takes_is_left_out_unless_it_is_misspelt() {
    let (sandbox, line) = (Sandbox::new(), format!("{ITEMS} --game game.toml"));
    sandbox.write(
        "gear.csv",
        "name,type,cost,damage\nAwl,side-arm,4,1\nPin,side arm,1,1\nJam,food,1,0\nTotal,,6,2\n",
    );
    let with_test = |test| {
        sandbox.write(
            "game.toml",
            format!("[[slots]]\nname = 'a'\nmin = 1\nfile = 'gear.csv'\nwhere.type = {test}"),
        )
    };
    let way_out = r#"{ is = "side-arm", not = "side arm" }"#;
    with_test("'side-arm'")
        .fails(&line, &[r#""Pin" (line 3), whose "side arm" may mean "side-arm""#, way_out]);
    for (test, sold) in [(way_out, "4,Awl\n"), ("['side-arm', 'side arm', 'bow']", "4,Awl\n1,Pin\n")] {
        let run = with_test(test).succeeds(&line);
        assert_eq!((run.out.as_str(), run.err.as_str()), (sold, ""));
    }
}

#[test]
fn where_compares_numbers_as_numbers() {
    let foes =
        "name;hp;atk;def;act\nNewt;5;1;0;2,0\nAsp;5;2;0;02\nEft;5;3;0;+2\nOlm;5;4;0;20\nBoa;5;5;0;2b\n";
    for value in ["2", "2.00"] {
        let run = with("foes.csv", foes, &format!("{BOSSES} --bosses foes.csv --where act={value}"));
        assert_eq!(run.out, "Newt,1\nAsp,2\nEft,3\n");
        assert_no_warning(&run);
    }
    assert_eq!(with("foes.csv", foes, &format!("{BOSSES} --bosses foes.csv --where act=2b")).out, "Boa,5\n");
}

#[test]
fn a_cell_may_list_several_values() {
    let shop = "name,cost,atk,tags\nAwl,4,1,arm\nDart,2,1,thrown; arm\n\"Awl, old\",1,1,farm\n";
    for (test, sold) in
        [("tags=arm", "4,Awl\n2,Dart\n"), ("'tags~Thrown'", "2,Dart\n"), ("name=Awl", "4,Awl\n")]
    {
        let run = with("weapon.csv", shop, &format!("{ITEMS} --shop weapon.csv --where {test}"));
        assert_eq!(run.out, sold);
        assert_no_warning(&run);
    }
}

#[test]
fn a_list_matches_if_any_element_does() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "gear.json",
        r#"[{"name": "A", "cost": 1, "hp": 1, "tags": ["arm", "Act 1, north"], "acts": [1, 9], "shops": [{"id": "inn"}, {"id": "fair"}]},
            {"name": "B", "cost": 1, "hp": 1, "tags": "arm", "acts": [4.0]},
            {"name": "C", "cost": 1, "hp": 1, "tags": [], "acts": []}]"#,
    );
    for (test, kept) in [
        ("tags = 'arm'", "AB"),
        ("tags = 'act 1, north'", "A"),
        ("tags = { not = 'arm' }", "C"),
        ("acts = 9", "A"),
        ("'shops.id' = 'fair'", "A"),
        ("acts = { min = 3, max = 5 }", "B"),
        ("acts = { not = '' }", "AB"),
    ] {
        sandbox.write(
            "game.toml",
            format!("[[slots]]\nname = 'a'\nmin = 1\nfile = 'gear.json'\nwhere = {{ {test} }}"),
        );
        let names = sandbox.out("loadouts --game game.toml --no-header --columns loadout");
        assert_eq!(names.replace('\n', ""), kept, "{test}");
    }
}

#[test]
fn a_percentage_among_plain_numbers_points_to_a_recipe_that_works() {
    let sandbox = Sandbox::new();
    let fight =
        "lootsweep fight --shop gear.csv --hp 120 --damage 50 --armor 0 --no-header --columns min_win_cost";
    sandbox
        .write("gear.csv", "slot,name,cost,damage\nweapon,Awl,4,40\nweapon,Maul,70,60\ncharm,Knot,3,+50%\n");
    sandbox.fails(fight, &["line 4, column \"damage\"", "to add 0.5", "a.damage * (1 + a.damage_pct)"]);

    sandbox.write(
        "gear.csv",
        "slot,name,cost,damage,damage_pct\nweapon,Awl,4,40,\nweapon,Maul,70,60,\ncharm,Knot,3,,+50%\n",
    );
    let run = sandbox.succeeds(&format!("{fight} --hit 'a.damage * (1 + a.damage_pct)' --boss-hit a.damage"));
    assert_eq!(run.out, "7\n");
    assert_no_warning(&run);

    let crit = "name,cost,atk,crit\nAwl,1,1,5%\nPin,1,1,0.1\n";
    assert_no_warning(&with("w.csv", crit, &format!("{ITEMS} --shop w.csv --allow 'crit < 1'")));
    sandbox.write("gear.csv", "name,cost,hp\nCharm,3,100%\n");
    sandbox.refuses("loadouts --shop gear.csv", &["line 2", "column \"hp\"", "percentage"]);
}

#[test]
fn objects_that_lack_a_stat_are_named() {
    let foes = r#"[{"name": "Newt", "hp": 5, "def": 0, "moves": [{"power": 3}]},
                   {"name": "Olm", "hp": 9, "def": 0, "moves": [{"name": "Wait"}, {"power": 8}]},
                   {"name": "Egg", "hp": 1, "def": 0, "moves": null}]"#;
    let run = with("foes.json", foes, &format!("{BOSSES} --bosses foes.json --column damage=moves.0.power"));
    assert_eq!(run.out, "Newt,3\nOlm,0\nEgg,0\n");
    assert_has(
        &run.err,
        &["line 2: \"Olm\" lacks \"moves.0.power\", so has no damage; fill it in, or write null\n"],
    );

    let shop = r#"{"weapon": [{"name": "Awl", "cost": 1, "atk": 1}], "hat": [{"name": "Cap", "cost": 1, "def": 1}]}"#;
    assert_no_warning(&with("shop.json", shop, &format!("{ITEMS} --shop shop.json")));
}

#[test]
fn a_column_may_hold_the_coins() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "weapon.json",
        r#"[{"name": "Pin", "price": {"amount": 3, "unit": "SP"}, "atk": 1}, {"name": "Awl", "price": {"amount": 1.125, "unit": "gp"}, "atk": 1}]"#,
    );
    let line = format!("{ITEMS} --shop weapon.json --column cost=price.amount");
    let (coins, column) = ("--coins gp=1,sp=0.1", "--column coin=price.unit");
    sandbox.fails(&line, &[column]);
    sandbox.fails(&format!("{line} {coins}"), &[column]);
    let run = sandbox.succeeds(&format!("{line} {coins} {column}"));
    assert_eq!(run.out, "0.3,Pin\n1.125,Awl\n");
    assert_no_warning(&run);
    sandbox.fails(&format!("{line} {column}"), &["mixed units", "\"3 SP\"", "--coins"]);
    sandbox.fails(&format!("{line} {column} --coins gp=1"), &["\"3 SP\"", "none of the coins"]);
}

#[test]
fn rows_of_labels_and_types_are_skipped() {
    for labels in [
        "Shown as,Life,Blow,Guard\nstring,int32,UInt16,float\n",
        "str,i32,,\n",
        "##,,Per blow,\n",
        "-,pts,-,\n",
    ] {
        let run = with(
            "foes.csv",
            &format!("name,hp,atk,def\n{labels}Newt,5,3,0\n"),
            &format!("{BOSSES} --bosses foes.csv"),
        );
        assert_eq!(run.out, "Newt,3\n");
        assert_has(&run.err, &["line 2: skipped a row of labels or types"]);
    }
    let sandbox = Sandbox::new();
    for (rows, line) in [("Olm,lots,3,0\nNewt,5,3,0", "line 2"), ("Newt,5,3,0\nOlm,lots,some,none", "line 3")]
    {
        sandbox.write("foes.csv", format!("name,hp,atk,def\n{rows}"));
        sandbox.refuses("sweep bosses --bosses foes.csv", &[line, "\"lots\" is not a number"]);
    }
}

#[test]
fn a_stat_may_have_one_unit_and_fractions() {
    let sandbox = Sandbox::new();
    let shop = "name,cost,atk,weight\nMaul,9,1,10 lbs\nDart,2,1,1/2 lb.\nAwl,4,1,1½ lb\nAir,1,1,0\n";
    let line = format!("{ITEMS} --shop weapon.csv --allow 'weight <= 1.5 and weight > 0.25'");
    let run = sandbox.write("weapon.csv", shop).succeeds(&line);
    assert_eq!(run.out, "2,Dart\n4,Awl\n");
    assert_has(&run.err, &["read weight in the unit \"lbs\"", "read \"1/2\" as a fraction"]);
    for odd in ["8 oz", "8"] {
        sandbox.write("weapon.csv", shop.replace("1/2 lb.", odd));
        sandbox.fails(&line, &["line 3, column \"weight\"", "mixed units", "\"10 lbs\" on line 2"]);
    }
    sandbox.write("weapon.csv", shop).write("hat.csv", "name,cost,def,weight\nCap,1,1,1 kg\n");
    sandbox.fails(
        &format!("{line} --shop hat.csv"),
        &["hat.csv, line 2", "weight is in \"kg\" here, but in \"lbs\""],
    );
    sandbox.write("weapon.csv", "name,cost,atk\nAwl,2 gp,1").write("hat.csv", "name,cost,def\nCap,5 sp,1");
    let line = format!("{ITEMS} --shop weapon.csv --shop hat.csv");
    sandbox.fails(&line, &["mixed units", "--coins gp=1,sp=0.1"]);
    assert_eq!(sandbox.succeeds(&format!("{line} --coins gp=1,sp=0.1")).out, "2.0,Awl\n2.5,Awl | Cap\n");

    assert_eq!(
        with("foes.csv", "name,hp,atk\nNewt,5 HP,3 pts\n", &format!("{BOSSES} --bosses foes.csv")).out,
        "Newt,3\n"
    );
    sandbox
        .write("foes.csv", "name,hp,atk\nNewt,5k,3\n")
        .refuses("sweep bosses --bosses foes.csv", &["\"5k\""]);
}

#[test]
fn no_dice_are_nothing() {
    let line = "lootsweep loadouts --no-header --columns damage --shop weapon.csv";
    assert_eq!(with("weapon.csv", "name,cost,atk\nNet,1,0d0\nAwl,2,0d0+3\n", line).out, "0\n3\n");
}

#[test]
fn the_exact_header_beats_one_with_a_sign() {
    for (header, row) in [("Agi %,agi", "50,7"), ("Agi,Agi%", "7,50")] {
        let line = "lootsweep best --shop hat.csv --by a.agi --top 1 --no-header --columns score";
        assert_eq!(
            with("hat.csv", &format!("name,cost,atk,def,{header}\nCap,1,0,0,{row}\n"), line).out,
            "7.0\n"
        );
    }
}

#[test]
fn a_quoted_note_may_hold_lines_and_commas() {
    let shop = |note| format!("slot,name,cost,atk,notes\nweapon,Awl,4,1,\"{note}\"\nweapon,Pin,1,1,\n");
    let line = format!("{ITEMS} --shop shop.csv");
    for note in ["Sold in:\nacts 1,2,3", "a,b,c\nd,e,f", "By level:\n1,2,3,4,5"] {
        let run = with("shop.csv", &shop(note), &line);
        assert_eq!(run.out, "4,Awl\n1,Pin\n");
        assert_no_warning(&run);
    }
    let foes = "name,hp,atk,def\n\"Newt\nthe Second\",5,3,0\n";
    assert_eq!(
        with("foes.csv", foes, &format!("{BOSSES} --bosses foes.csv")).out,
        "\"Newt\nthe Second\",3\n"
    );
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", shop("sharp\nweapon,Peg,6,5\nweapon,Rod,7,6,12"));
    sandbox.fails(&line, &["line 2", "lines that look like rows", "--column ignore=notes"]);
    assert_eq!(sandbox.succeeds(&format!("{line} --column ignore=notes")).out, "4,Awl\n1,Pin\n");
}

#[test]
fn where_may_be_for_one_kind_of_sheet() {
    let sandbox = Sandbox::new();
    let sweep =
        "lootsweep sweep bosses --game $PROJECT/examples/d20/game.toml --no-header --columns min_win_cost";
    for (flags, costs) in [
        ("--where chapter=2", "143\n228\n328\n"),
        ("--boss-where chapter=2", "143\n228\n328\n"),
        ("--boss-where chapter=2 --shop-where chapter=2", "190\n310\n380\n"),
    ] {
        let run = sandbox.succeeds(&format!("{sweep} {flags}"));
        assert_eq!(run.out, costs);
        assert_no_warning(&run);
    }
    sandbox.fails(
        &format!("{sweep} --boss-where type=armor --shop-where 'type~a'"),
        &["--boss-where: no roster", "\"type\""],
    );
    sandbox.fails(&format!("{sweep} --shop-where purse=20"), &["--shop-where: no shop", "\"purse\""]);
}

#[test]
fn a_name_is_found_with_its_accents_joined_or_apart() {
    let sandbox = Sandbox::new();
    sandbox
        .write("weapon.csv", "name,cost,atk\nÉpée,4,9\n")
        .write("foes.csv", "name,hp,atk,def\nDra\u{301}kon,5,3,0\n")
        .write("lairs.csv", "name,foes\nDen,Drákon | Drákon\n")
        .write("patch.csv", "kind,name,field,value\nitem,E\u{301}pe\u{301}e,cost,6\n");
    let sheets = "--shop weapon.csv --bosses foes.csv --encounters lairs.csv --patch patch.csv";
    let sweep = format!("sweep bosses {sheets} --no-header --columns boss,boss_hp,min_win_cost");
    assert_eq!(sandbox.out(&sweep), "Den,10,6\n");
}

#[test]
fn dice_may_name_their_kind_of_damage() {
    let line = "lootsweep loadouts --no-header --columns damage --shop weapon.csv";
    let run =
        with("weapon.csv", "name,cost,damage\nMaul,9,2d6 + 1 crushing\nPin,1,1 piercing\nAwl,2,d4\n", line);
    assert_eq!(run.out, "2d6+1\n1\n1d4\n");
    assert_no_warning(&run);
}

#[test]
fn the_flags_that_an_error_offers_for_odd_headers_work() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "weapon.csv",
        "Blade,baseCost,baseAtk,armor,type\nAwl,4,2,pierces,short\nPin,1,1,bends,tiny\n",
    );
    sandbox.write("hat.csv", "Armor,weight,costBuy,def\nCap,3,null,1\nHood,1,2,NULL\n");
    let flags = "--column name=Armor --column cost=costBuy";
    sandbox.refuses("loadouts --shop hat.csv", &[flags]);
    assert_eq!(sandbox.succeeds(&format!("{ITEMS} --shop hat.csv {flags}")).out, "0,(nothing)\n2,Hood\n");
    let flags = "--column name=Blade --column cost=baseCost";
    sandbox.refuses("loadouts --shop weapon.csv", &[flags]);
    sandbox.refuses(
        &format!("loadouts --shop weapon.csv {flags} --column damage=baseAtk"),
        &["\"pierces\"", "--column ignore=armor"],
    );
    let line = format!(
        "lootsweep loadouts --no-header --shop weapon.csv {flags} --column ignore=armor --column slot="
    );
    sandbox.fails(&line, &["--column damage=baseAtk"]);
    let run = sandbox.succeeds(&format!("{line} --column damage=baseAtk"));
    assert_eq!(run.out, "4,2,0,100,Awl\n1,1,0,100,Pin\n");
    assert_no_warning(&run);
}
