//! Text files as people save them.

use crate::sandbox::{Sandbox, assert_has};

pub const SHOP: &str = "slot,name,cost,damage,armor\nweapon,Épée,1200,5,-1\nring,Band +1,8.5,0,1\n";
pub const LOADOUTS: &str =
    "cost,damage,armor,hp,loadout\n1200.0,5,-1,100,Épée\n1208.5,5,0,100,Épée | Band +1\n";

/// The same text in each encoding and with each line end.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let mut all =
        vec![text.into(), text.replace('\n', "\r").into(), text.trim_end().into(), marked.clone().into()];
    all.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
    all
}

fn assert_all_read_as(forms: &[&str], arguments: &str, expected: &str) {
    let sandbox = Sandbox::new();
    for (form, saved) in
        forms.iter().flat_map(|form| savings(form).into_iter().map(move |saved| (form, saved)))
    {
        assert_eq!(sandbox.write("file", saved).out(&format!("{arguments} file")), expected, "{form}");
    }
}

#[test]
fn shops() {
    let forms = [
        SHOP,
        &SHOP.replace(',', "\t"),
        &format!("```csv\n{SHOP}```\n"),
        "sep=;\nslot;name;cost;damage;armor\nweapon;Épée;1.200;5;-1\nring;Band +1;8,5;0;1\n",
        "Shop, second draft\n\n,,,\n, TYPE ,, Item ,Buy Price,ATK,Defence,notes\n,Weapons,, Épée , \"1,200 gp\" ,+5,−1,\"a\nb\"\n\n,RING,,Band +1,8.5 GP,-,1.0\n",
        "armour;gold;dmg;category;name;item\n-1;$1 200;5.0;weapon;Épée;x\n1;$8,50;\\N;ring;Band +1;y\n;;;ring;Heirloom;z\n0;\\N;0;ring;Gift\nTotal;1208;5\n",
        "Weapons:    Cost  Damage  Armor\nÉpée        1200     5      -1\n\nRings:      Cost  Damage  Armor\nBand +1      8.5             1\n",
        "The shop\nweapon: price attack def\nÉpée 1200 5 -1\nring:\tArmor\tCost\nBand +1\t1\t8.5\n",
    ];
    assert_all_read_as(&forms, "loadouts --shop", LOADOUTS);
}

#[test]
fn rosters() {
    let forms = [
        "name,hp,damage,armor,player_hp\nÖgre,1200,9,0,\nRat,5,-1,2,70\n",
        "Act one;\n;\nDEF;Hit Points;Name;att;Player HP;loot\n-;1 200;Ögre;+9;-;a,b\n\n2,0;5;Rat;−1;70;\n",
        "name\tmax_hp\tattack\tdefense\tplayer_health\nÖgre\t1,200\t9\t\\N\nRat\t5.0\t-1\t2\t70\nTotal\t1205\t8\t2\n",
    ];
    let arguments =
        "sweep bosses --no-header --columns boss,boss_hp,boss_damage,boss_armor,player_hp --bosses";
    assert_all_read_as(&forms, arguments, "Ögre,1200,9,0,100\nRat,5,-1,2,70\n");
}

#[test]
fn boss_files() {
    let forms = [
        "Hit Points: 1200\nDamage: 8\nArmor: -2\n",
        "The ogre\n\n ARMOUR : −2\nhp=1,200\natk +8\n",
        "Hit Points: 1200 / Damage: 8 / Armor -2\n",
        "stat;value;\n\"health\";1200;\ndef;-2;\ndmg;8,0;\n",
        "name,hp,damage,armor\nOgre,1200,8,-2\n",
    ];
    assert_all_read_as(&forms, "fight --no-header --columns boss_hp,boss_damage,boss_armor", "1200,8,-2\n");
}

#[test]
fn doubtful_shops_are_refused_at_their_true_line() {
    let sandbox = Sandbox::new();
    let head = "Title\r\n\r\nslot,name,cost,damage,notes\r\nring,A,5 gp,1,\"two\r\nlines\"\r\n\r\n";
    for (row, words) in [
        ("ring,B,5 sp,1,", &["column \"cost\"", "\"5 sp\"", "mixed units"][..]),
        ("ring,B,5 gp,1d0,", &["column \"damage\"", "\"1d0\"", "sides"]),
        ("ring,B,5 gp,2.5000001,", &["column \"damage\"", "\"2.5000001\"", "places"]),
        ("ring,B,1.200 gp,1,", &["column \"cost\"", "\"1.200 gp\"", "ambiguous"]),
        ("ring,B,5 gp,2000000000,", &["column \"damage\"", "too large"]),
        ("ring,\"B,5 gp,1,\r\nring,C,5 gp,1,", &["unclosed quote"]),
        ("ring,\"B,5 gp,1,\r\nring,\"C\",5 gp,1,", &["unclosed quote"]),
        ("ring,\"B,5 gp,1,\r\nring,Pin 2\",5 gp,1,", &["unclosed quote"]),
        ("ring,B,1,200 gp,1,", &["6 cells under a header of 5"]),
        ("ring;B;5 gp;1;", &["different separators"]),
    ] {
        sandbox
            .write("shop.csv", format!("{head}{row}\r\n"))
            .refuses("loadouts --shop shop.csv", &[&["shop.csv, line 7"], words].concat());
    }
    for (shop, words) in [
        ("slot,name,cost,weight\nring,A,5,1\n", &["line 1", "no damage, armor or hp column"][..]),
        ("slot,name,price,gold,hp\nring,A,5,1,1\n", &["\"price\" and \"gold\""]),
        ("slot;name;cost;hp\nring;A;1,200;1\n", &["line 2", "ambiguous"]),
        ("Rings: Cost Damage Armor\nDamage +1 25 1\n", &["line 2", "Cost, Damage, Armor"]),
        ("slot;name;cost;hp\nring;A;1.200;5.0\n", &["line 2", "ambiguous"]),
        ("slot,name,cost,hp\nring,A,5,1\nring,B,6s,1\n", &["line 3", "mixed units"]),
        ("Rings:  Cost  Damage\n#1 Pin     8       4      2\n", &["line 2", "Cost, Damage"]),
        ("slot,name,cost,hp\nweapon,A,,4\nring,B,6,9\n", &["no loadout is legal", "\"weapon\""]),
        ("slot,name,cost,hp\n", &["no items"]),
        ("", &["empty"]),
    ] {
        sandbox.write("shop.csv", shop).refuses("loadouts --shop shop.csv", words);
    }
}

#[test]
fn doubtful_bosses_are_refused() {
    let sandbox = Sandbox::new();
    for (command, text, words) in [
        ("fight", "Hit Points: 9\nDamage: 8\n", &["armor", "Armor: 2"][..]),
        ("fight", "Damage: 9\nhp: 1d8\nArmor: 0\n", &["line 2", "\"hp\"", "dice"]),
        ("fight", "hp: 9\nDamage: 8\nArmor: 0\nHealth: 7\n", &["line 4", "again"]),
        ("fight", "hp,damage,armor\n1,1,1\n2,2,2\n", &["exactly one boss"]),
        (
            "sweep bosses --bosses",
            "name,hp,damage,armor\n\nRat,0,1,1\n",
            &["line 3", "column \"hp\"", "at least 1"],
        ),
        ("sweep bosses --bosses", "name,hp,damage,armor\nRat;5;1;1\n", &["different separators"]),
        ("sweep bosses --compact --bosses", "name,hp,damage,armor\nRat,5,1,1\n", &["--compact"]),
        ("fight --boss Rta --bosses", "name,hp,damage,armor\nRat,5,1,1\n", &["did you mean \"Rat\""]),
    ] {
        sandbox.write("file", text).refuses(&format!("{command} file"), words);
    }
}

#[test]
fn what_was_inferred_is_said_unless_quiet() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "type,name,buy,def,id\nhat,Blade,1,1,7\nboot,Blade,2,1,8\nboot,Relic,,1,9\n");
    let run = sandbox.succeeds("lootsweep loadouts --shop shop.csv");
    assert_has(&run.out, &["Blade | Blade #2"]);
    assert_has(
        &run.err,
        &[
            "\"buy\" as cost",
            "ignored \"id\"",
            "hat (buy 0..1 of 1), boot",
            "line 4: \"Relic\" has no price",
            "\"Blade #2\"",
        ],
    );
    let quiet = sandbox.succeeds("lootsweep loadouts --shop shop.csv --quiet").err;
    assert_eq!(
        quiet.lines().collect::<Vec<_>>(),
        run.err.lines().filter(|line| line.starts_with("warning")).collect::<Vec<_>>()
    );
}

#[test]
fn likely_oversights_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "type,name,cost,ATK,def\nweapon,Gaff,1,4,0\nweapon,Subtotal,1,4,0\n");
    let run = sandbox.succeeds("lootsweep loadouts --shop shop.csv --dry-run");
    assert_eq!(run.out, "1\n");
    assert_has(&run.err, &["line 3: \"Subtotal\" is a row of totals"]);
    assert_has(
        &sandbox.succeeds("printf 'hp: 9\\nDamage:\\nArmor: 1' | lootsweep fight -").err,
        &["line 2", "counts as 0"],
    );
    let costs = sandbox.succeeds("printf 'slot,name,cost,hp\\nring,A,1.125,1' | lootsweep loadouts --shop -");
    assert_has(&costs.err, &["read the cost \"1.125\" as 1.125"]);
    sandbox.write("boss.csv", "hp,atk,def,Player HP\n9,1,1,50\n");
    assert_eq!(sandbox.out("fight boss.csv --no-header --columns player_hp"), "50\n");
    sandbox.write("old.toml", "bosses.hp = 5").write("new.toml", "bosses.hp = 6");
    assert_has(&sandbox.succeeds("lootsweep diff old.toml new.toml").err, &["bosses differ"]);
    sandbox.write("shop.csv", "type,name,price,atk\nweapon,Gaff,1,4\ntype,name,price,def\nhat,Cap,1,1\n");
    sandbox.refuses("loadouts --shop shop.csv", &["line 3", "a second header"]);
}

#[test]
fn doubtful_rows_are_named() {
    let sandbox = Sandbox::new();
    let rows = "1,-- Fen --,,,\n2,Newt,9,,0\n3,Asp,5\n4,Joe Average,3,1,0\n,Total hp,17,,0\n,Avg.,7,1,0\n,Act 2 Total,14,1,0\n,Median,7,1,0\n";
    sandbox.write("foes.csv", format!("id,name,hp,atk,def\n{rows}"));
    let run = sandbox.succeeds("lootsweep sweep bosses --bosses foes.csv --no-header --columns boss");
    assert_eq!(run.out, "Newt\nAsp\nJoe Average\n");
    let words = [
        "line 2: \"-- Fen --\" has no stats",
        "line 4: \"Asp\" is cut short before the column \"atk\"",
        "\"Total hp\" is a row of totals or averages, so is skipped; likewise \"Avg.\" (line 7), \"Act 2 Total\"",
    ];
    assert_has(&run.err, &words);
    assert_eq!(run.err.matches("warning").count(), 1);

    let shop = "name,cost,atk,def,notes\nPike,2,500,4,0\nAwl,6,5,0\nCap,6,0,1\nPin,1,1,0\nRod,7,1,0,long\n";
    let line = "loadouts --shop shop.csv --where name=Pike --no-header --columns cost,damage";
    sandbox.write("shop.csv", shop).refuses(line, &["\"Pike\" (line 2) has 5 cells", "put quotes around"]);
    assert_eq!(sandbox.write("shop.csv", shop.replace("2,500", "\"2,500\"")).out(line), "0,0\n2500,4\n");
    let padded = shop.replace("5,0\n", "5,0,\n").replace("1\n", "1,\n").replace("1,0\n", "1,0,\n");
    assert_eq!(sandbox.write("shop.csv", padded).out(line), "0,0\n2,500\n");
}

#[test]
fn repeated_warnings_share_a_line() {
    let sandbox = Sandbox::new();
    let relics: String = (0..40).map(|number| format!("t{},Relic {number},,1\n", number % 2)).collect();
    let slot = |kind| format!("[[slots]]\nname = '{kind}'\nfile = 'shop.csv'\nwhere.type = '{kind}'\n");
    sandbox
        .write("shop.csv", format!("type,name,cost,hp\nt0,A,1,1\nt1,B,1,1\n{relics}"))
        .write("game.toml", slot("t0") + &slot("t1"));
    for flag in ["--shop shop.csv", "--game game.toml"] {
        let told = sandbox.succeeds(&format!("lootsweep loadouts {flag}")).err;
        assert_eq!(told.matches("warning").count(), 1, "{told}");
        assert_has(&told, &["\"Relic 0\" has no price", "40 in all"]);
    }
}

#[test]
fn an_empty_section_is_an_empty_slot() {
    let sandbox = Sandbox::new();
    let hats = "Hats: Cost Armor\nCap 1 1\n";
    for shop in
        [format!("Weapons: Cost Damage\n\n{hats}"), format!("Weapons:\n{hats}"), format!("{hats}Weapons:\n")]
    {
        sandbox
            .write("shop.txt", shop)
            .refuses("loadouts --shop shop.txt", &["no loadout is legal", "\"weapon\""]);
        let run = sandbox.succeeds("lootsweep loadouts --shop shop.txt --slot weapon=0..1");
        assert_has(&run.err, &["the section \"Weapons\" has nothing for sale"]);
    }
}
