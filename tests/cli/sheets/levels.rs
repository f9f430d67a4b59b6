//! Level tables.

use super::advice::with_each_offer;
use crate::sandbox::Sandbox;

const AT_LEVELS: &str = "sweep bosses --hp 9 --damage 1 --armor 0 --level 1..3 --no-header \
    --columns player_hp,player_damage --levels";

#[test]
fn a_table_in_any_shape_gives_each_levels_totals() {
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("a.csv", "Lv,MHP,ATK\n1,40,2\n2,47,2\n3,56,5"),
        ("a.md", "|Уровень|Здоровье|Атака|\n|-|-|-|\n|1|40|2|\n|2|47|2|\n|3|56|5|"),
        ("gains.csv", "level,hp,attack\n3,+9,+3\n1,40,2\n2,+7,"),
        ("gains.csv", "level,hp,attack\n1,40,2\n2,'+7,0\n3,56,+3"),
        ("gains.yaml", "1: {hp: 40, atk: 2}\n2: {hp: +7, atk: +0}\n3: {hp: +9, atk: +3}"),
        ("bonus.csv", "level,hp,attack\n1,40,+2\n2,47,+2\n3,56,+5"),
        ("a.json", r#"{"1": {"hp": 40, "atk": 2}, "2": {"hp": 47, "atk": 2}, "3": {"hp": 56, "atk": 5}}"#),
        (
            "a.toml",
            "[levels.1]\nhp = 40\natk = 2\n[levels.2]\nhp = +7\natk = 2\n[levels.3]\nhp = 56\natk = 5",
        ),
    ] {
        assert_eq!(
            sandbox.write(file, text).out(&format!("{AT_LEVELS} {file}")),
            "40,2\n47,2\n56,5\n",
            "{text}"
        );
    }
}

#[test]
fn gains_with_nothing_to_add_to_are_refused() {
    let sandbox = Sandbox::new();
    for (rows, words) in [
        ("1,+40,2\n2,+7,3\n3,+9,4", "look like gains"),
        ("1,40,2\n2,7,1\n3,9,2", "look like gains"),
        ("1,40,\n2,+7,+1\n3,+9,+2", "nothing to add to"),
    ] {
        sandbox
            .write("a.csv", format!("level,hp,atk\n{rows}"))
            .refuses(&format!("{AT_LEVELS} a.csv"), &["line 3", words]);
    }
}

#[test]
fn unknown_numbers_where_hp_or_the_attack_is_lacking_stop_the_run() {
    let (sandbox, line) = (Sandbox::new(), format!("{AT_LEVELS} a.csv"));
    let rows = "1,40,2,0\n2,47,2,10\n3,56,5,30";
    for (headers, unread) in [("Zdrowie,atk", "100,2\n100,2\n100,5\n"), ("hp,Wucht", "40,0\n47,0\n56,0\n")] {
        sandbox.write("a.csv", format!("level,{headers},xp\n{rows}"));
        assert_eq!(with_each_offer(&sandbox, &line), ["40,2\n47,2\n56,5\n", unread]);
    }
    let run =
        sandbox.write("a.csv", format!("level,hp,mp,xp\n{rows}")).succeeds(&format!("lootsweep {line}"));
    assert_eq!((run.out.as_str(), run.err.as_str()), ("40,0\n47,0\n56,0\n", ""));

    sandbox.write("a.csv", format!("level,hp,damage,mihgt\n{rows}"));
    sandbox
        .refuses(&format!("{line} --hit 'a.damage + a.might' --boss-hit 1"), &["\"mihgt\" looks like might"]);
}
