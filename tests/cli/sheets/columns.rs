//! Every column is read, or is not probably meant to be.

use super::advice::{offered_key, with_each_offer};
use crate::sandbox::{Sandbox, assert_has};

const ITEMS: &str = "loadouts --no-header --columns damage,armor,loadout";
const BOSSES: &str =
    "sweep bosses --no-header --columns boss,boss_hp,boss_damage,boss_armor --bosses foes.csv";

#[test]
fn the_usual_words_of_other_languages_are_read() {
    let sandbox = Sandbox::new();
    for header in [
        "Имя,Здоровье,Атака,Защита",
        "名前,ＨＰ,攻撃力,守備力",
        "nombre,vida,ataque,defensa",
        "enemy_name,MHP,ATK,DEF",
    ] {
        sandbox.write("foes.csv", format!("enemy_id,{header}\ne1,Newt,３４,＋８,2\n"));
        assert_eq!(sandbox.out(BOSSES), "Newt,34,8,2\n", "{header}");
    }
    for header in ["Equipment Type", "Тип", "種類"] {
        sandbox.write("shop.csv", format!("name,{header},price,atk,def\nAwl,weapon,1,2,0\nCap,hat,1,0,1\n"));
        assert_eq!(sandbox.out(&format!("{ITEMS} --shop shop.csv")), "2,0,Awl\n2,1,Awl | Cap\n");
    }
}

#[test]
fn a_column_that_looks_like_a_stat_that_is_not_given_stops_the_run() {
    let sandbox = Sandbox::new();
    for header in ["ATK Bonus", "Power", "damgae", "weapon_damage"] {
        sandbox.write("weapon.csv", format!("name,cost,AttackDelay,{header},def\nAwl,1,30,4,1\n"));
        let line = format!("{ITEMS} --shop weapon.csv");
        sandbox.refuses(&line, &["weapon.csv", &format!("\"{header}\" looks like damage")]);
        assert_eq!(with_each_offer(&sandbox, &line), ["4,1,Awl\n", "0,1,Awl\n"]);
    }
    sandbox.write("weapon.csv", "name,cost,hp,attack_bonus,defense_bonus\nAwl,1,0,4,1\n");
    assert_eq!(with_each_offer(&sandbox, &format!("{ITEMS} --shop weapon.csv")), ["4,1,Awl\n", "0,0,Awl\n"]);
    sandbox.write("foes.csv", "name,hp,atk,Phys def\nNewt,9,8,2\n");
    assert_eq!(with_each_offer(&sandbox, BOSSES), ["Newt,9,8,2\n", "Newt,9,8,0\n"]);
}

#[test]
fn a_value_under_a_second_header_for_the_stat_stops_the_run() {
    let (sandbox, line) = (Sandbox::new(), format!("{ITEMS} --shop weapon.json"));
    sandbox.write(
        "weapon.json",
        r#"[{"name": "Awl", "cost": 4, "atk": 2}, {"name": "Pin", "cost": 1, "atk_bonus": 3}]"#,
    );
    sandbox.refuses(&line, &["\"Pin\" (object 2) has a value under \"atk_bonus\""]);
    assert_eq!(with_each_offer(&sandbox, &line), ["2,0,Awl\n0,0,Pin\n"]);
    sandbox.write("weapon.json", "name,cost,attack,damage\nAwl,4,1,2\nPin,1,3,\n");
    assert_eq!(sandbox.out(&line), "2,0,Awl\n0,0,Pin\n");
}

#[test]
fn a_shop_that_gives_no_attack_beside_unknown_numbers_stops_the_run() {
    let sandbox = Sandbox::new();
    sandbox
        .write("weapon.csv", "id,name,cost,sell,Hiebe,def\n1,Awl,4,2,7,0\n")
        .write("ring.csv", "name,cost,atk\nBand,1,1\n");
    let line = format!("{ITEMS} --shop weapon.csv");
    sandbox.refuses(&line, &["no column gives damage, and the numbers under \"Hiebe\" are not read"]);
    assert_eq!(with_each_offer(&sandbox, &line), ["7,0,Awl\n", "0,0,Awl\n"]);
    assert_eq!(sandbox.out(&format!("{line} --shop ring.csv")), "0,0,Awl\n1,0,Awl | Band\n");

    let game = "[[slots]]\nname = 'hand'\nmin = 1\nfile = 'weapon.csv'\n";
    let line = format!("{ITEMS} --game game.toml");
    let key = offered_key(sandbox.write("game.toml", game), &line);
    assert_eq!(sandbox.write("game.toml", format!("{game}{key}")).out(&line), "7,0,Awl\n");
}

#[test]
fn what_is_known_for_something_else_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    sandbox
        .write("body.csv", "id,name,cost,sell,armor,Magic Attack,hp_regen,weight,rarity\n1,Vest,4,2,1,3,1,5,rare\n2,Robe,4,2,1,3,1,5,rare\n")
        .write("weapon.csv", "name,cost,damage,AttackDelay,crit\nAwl,1,2,30,0.1\nNet,1,,40,\n")
        .write("foes.csv", "name,hp,damage,armor,drops\nNewt,9,1,0,3\n");
    for line in [
        "loadouts --shop body.csv --slot body=1",
        "sweep bosses --shop weapon.csv --bosses foes.csv --hit 'a.damage * (1 + a.crit) - b.armor'",
    ] {
        let told = sandbox.succeeds(&format!("lootsweep {line}")).err;
        assert!(told.lines().all(|line| line.starts_with("note: the slots are")), "{told}");
    }
}

#[test]
fn a_column_that_groups_a_shop_with_no_slots_stops_the_run() {
    let sandbox = Sandbox::new();
    for (header, groups) in [("Worn on", ["hand", "hand", "head"]), ("key", ["weapon", "sword", "helmet"])] {
        let [first, second, third] = groups;
        sandbox.write(
            "gear.csv",
            format!("name,cost,atk,{header}\nAwl,1,2,{first}\nPin,1,1,{second}\nCap,1,0,{third}\n"),
        );
        sandbox.refuses("loadouts --shop gear.csv", &[&format!("\"{header}\" groups them")]);
        let counts = with_each_offer(&sandbox, "loadouts --shop gear.csv --dry-run");
        assert_eq!(counts, [if header == "key" { "4\n" } else { "6\n" }, "4\n"]);
    }
}

#[test]
fn a_lone_key_above_the_rows_does_not_hide_their_groups() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.toml",
        "[item]\nAwl = { kind = 'hand', cost = 1, atk = 2 }\nCap = { kind = 'head', cost = 1, def = 1 }",
    );
    assert_eq!(with_each_offer(&sandbox, "loadouts --shop a.toml --dry-run"), ["4\n", "3\n"]);
}

#[test]
fn a_slot_may_be_written_once_for_its_group() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "type,name,cost,atk,def\nweapon,Awl,1,2,0\n,Pin,1,1,0\nhat,,,,\n,Cap,1,0,1\n");
    let all = "2,0,Awl\n2,1,Awl | Cap\n1,0,Pin\n1,1,Pin | Cap\n";
    assert_eq!(sandbox.out(&format!("{ITEMS} --shop shop.csv")), all);
    let slot = |name, min| {
        format!("[[slots]]\nname = '{name}'\nmin = {min}\nfile = 'shop.csv'\nwhere.type = '{name}'\n")
    };
    assert_eq!(
        sandbox
            .write("game.toml", slot("weapon", 1) + &slot("hat", 0))
            .out(&format!("{ITEMS} --game game.toml")),
        all
    );
    sandbox.write("shop.csv", "slot,name,cost,atk\nhand,Awl,1,2\nhand,Pin,1,1\n,Cap,1,0\n");
    sandbox.refuses("loadouts --shop shop.csv", &["line 4", "has no slot"]);
}

#[test]
fn kinds_of_weapon_are_one_slot() {
    let (sandbox, line) = (Sandbox::new(), format!("{ITEMS} --shop shop.csv"));
    let shop = "type,name,cost,atk,def\nsword,A,1,5,0\nring,C,1,1,0\nGreat Axes,B,1,4,0\n";
    let one = "0,0,(nothing)\n1,0,C\n5,0,A\n6,0,A | C\n4,0,B\n5,0,B | C\n";
    assert_eq!(sandbox.write("shop.csv", shop).out(&line), one);
    assert_has(&sandbox.out(&format!("{line} --slot weapon=0..2")), &["A | B"]);
    assert_has(&sandbox.write("shop.csv", shop.replace("type", "slot")).out(&line), &["A | C | B"]);

    sandbox.write("shop.csv", shop.replace("Great Axes", "tome"));
    sandbox.refuses(&line, &["\"sword\", \"tome\" at once", "`where`", "--column slot=type"]);
    assert_has(&sandbox.out(&format!("{line} --column slot=type")), &["A | C | B"]);
    sandbox.write("game.toml", "[[slots]]\nname = 'hand'\nfile = 'shop.csv'\nwhere.type = ['sword', 'tome']");
    assert_eq!(sandbox.out(&format!("{line} --game game.toml")), one);
}

#[test]
fn kinds_of_body_armor_are_one_slot() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "type,name,cost,def\nLight Armor,A,1,1\nleg armor,B,1,1\nrobe,C,1,1\n");
    let all = "(nothing)\nB\nA\nA | B\nC\nC | B\n";
    assert_eq!(sandbox.out("loadouts --shop shop.csv --no-header --columns loadout"), all);
}

#[test]
fn a_suggestion_goes_by_the_cells_too() {
    let sandbox = Sandbox::new();
    for sheet in [
        "name,hp,Power,AttackPower,def\nNewt,9,58,6,1",
        "name,hp,attack_name,main_attack,Power,def\nNewt,9,Nip,Bite,6,1",
        "code,Beast,hp,atk,def\ne01,Newt,9,6,1",
        "No,Beast,hp,atk,def\n1,Newt,9,6,1",
    ] {
        assert_eq!(with_each_offer(sandbox.write("foes.csv", sheet), BOSSES), ["Newt,9,6,1\n"], "{sheet}");
    }
}

#[test]
fn advice_for_one_slot_does_not_reach_the_others() {
    let sandbox = Sandbox::new();
    let item = |kind, base| {
        format!(r#"{{"name": "{kind}", "kind": "{kind}", "cost": 1, "armor_class": {{"base": {base}}}}}"#)
    };
    let gear = format!(
        r#"[{}, {}, {}, {{"name": "Awl", "kind": "hand", "cost": 1, "atk": 2}}]"#,
        item("Mail", 14),
        item("Lid", 2),
        item("Cap", 1)
    );
    let slot = |kind: &str, rest: &str| {
        format!("[[slots]]\nname = '{kind}'\nmin = 1\nfile = 'gear.json'\nwhere.kind = '{kind}'\n{rest}\n")
    };
    let game = format!(
        "rules.boss_hit = 'a.damage - b.base - b.guard'\n{}{}{}",
        slot("Mail", "columns.base = 'armor_class.base'"),
        slot("Lid", "columns.guard = 'armor_class.base'"),
        slot("hand", "")
    );
    let line = "loadouts --game game.toml --no-header --columns base,guard";
    let run =
        sandbox.write("gear.json", gear).write("game.toml", &game).succeeds(&format!("lootsweep {line}"));
    assert_eq!((run.out.as_str(), run.err.contains("--column")), ("14,2\n", false));

    let key = offered_key(sandbox.write("game.toml", game.clone() + &slot("Cap", "")), line);
    assert!(!sandbox.shell(&format!("lootsweep {line}")).err.contains("--column"));
    assert_eq!(sandbox.write("game.toml", game + &slot("Cap", &key)).out(line), "15,2\n");
}

#[test]
fn only_the_stats_that_are_read_are_demanded() {
    let sandbox = Sandbox::new();
    sandbox
        .write("foes.csv", "name,hp\nNewt,9\n")
        .write("boss.txt", "HP: 9\n")
        .write("weapon.csv", "name,cost\nAwl,3\n");
    let rules = "--hit 2d6 --boss-hit d4 --shop weapon.csv --no-header --columns min_win_cost";
    for boss in ["fight --hp 9", "fight boss.txt", "fight foes.csv", "sweep bosses --bosses foes.csv"] {
        assert_eq!(sandbox.out(&format!("{boss} {rules}")), "3\n");
    }
    sandbox.refuses("fight --hp 9 --hit 2d6 --boss-hit damage", &["add --damage N,"]);
}

#[test]
fn used_columns_are_told_only_when_a_header_was_guessed() {
    let told = |header: &str, flags: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("foes.csv", format!("Name,HP,{header},Armor,notes\nNewt,9,1,0,wet\n"));
        sandbox.succeeds(&format!("lootsweep {BOSSES} {flags}")).err
    };
    assert_eq!([told("Damage", ""), told("Bite", "--column damage=Bite")], ["", ""]);
    assert_has(&told("Atk", ""), &["\"Atk\" as damage", "ignored \"notes\""]);
}

#[test]
fn a_stats_usual_header_in_a_flag_is_never_a_columns_letters() {
    let sandbox = Sandbox::new();
    let (headers, cells) = ((4..30).map(|place| format!(",id{place}")).collect::<String>(), ",7".repeat(26));
    sandbox
        .write("foes.csv", format!("name,hp,atk,def{headers}\nNewt,9,1,0{cells}\n"))
        .write("body.csv", "name,cost,AC\nVest,1,2\n");
    assert_eq!(sandbox.out(&format!("{BOSSES} --shop body.csv --column armor=AC")), "Newt,9,1,0\n");
    assert_eq!(sandbox.out(&format!("{BOSSES} --column armor=AB")), "Newt,9,1,7\n");
}
