use super::levels::parse_levels;
use super::patch::parse_patch;
use super::roster::parse_roster;
use crate::error::Result;
use crate::game::PatchKind;
use crate::input::{ColumnName, Condition, Notes, SheetOptions, Source, Test};
use itertools::Itertools;

type Parser<T> = fn(&Source, &SheetOptions, &mut Notes) -> Result<T>;

fn read<T>(parse: Parser<T>, text: &str, options: &SheetOptions) -> Result<T> {
    parse(&Source::new("sheet", text), options, &mut Notes::default())
}

#[track_caller]
fn assert_refused<T>(parse: Parser<T>, text: &str, words: &str) {
    let error = read(parse, text, &SheetOptions::default()).err().unwrap().to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn levels_keep_their_order_and_their_gaps() {
    for text in [
        "level,hp,atk\n2,1200,4.5\n1,15,\n",
        "Level\n\nLv;Max HP;Attack;note\nEarly game\n2nd;1 200;4,5;x\nLv. 01;15;-;y\n",
        r#"[{"level": 2, "hp": 1200, "damage": 4.5}, {"level": 1, "hp": 15}]"#,
    ] {
        let levels = read(parse_levels, text, &SheetOptions::default()).unwrap();
        let shown = levels.iter().map(|level| {
            (level.number, level.stats.iter().map(|(name, value)| format!("{name}={value}")).join(" "))
        });
        assert_eq!(
            shown.collect_vec(),
            [(2, "damage=4.5 hp=1200 level=2".into()), (1, "hp=15 level=1".into())]
        );
    }
}

#[test]
fn doubtful_levels_are_refused() {
    for (rows, words) in [
        ("1,5\n1.0,6", "line 3, column \"level\": level 1 is given again, after line 2"),
        ("1.5,5", "line 2, column \"level\": \"1.5\" is not a level"),
        (",5", "line 2, column \"level\": the row with \"5\" has no level"),
        ("1,5.5", "line 2, column \"hp\""),
        ("", "no levels"),
    ] {
        assert_refused(parse_levels, &format!("level,hp\n{rows}"), words);
    }
}

#[test]
fn a_roster_gives_the_level_though_no_rule_reads_it() {
    let text = "name,hp,atk,Player Level\nNewt,5,1,3\nAsp,5,1,5-7\nEft,5,1,\n";
    let roster = read(parse_roster, text, &SheetOptions::default()).unwrap();
    let levels =
        roster.roster.enemies.iter().map(|enemy| enemy.player.given("level").map(ToString::to_string));
    assert_eq!(levels.collect_vec(), [Some("3".into()), None, None]);
}

#[test]
fn a_patch_is_read_whatever_the_filter() {
    let text = "Changes\nKind;Name;Field;Value;old\nItem;'+1 Pike;Cost;8,5;9\nboss;Newt;HP;2 000 000 000;1\nplayer;;To Hit;5%;\n-;-;-;-;-\n";
    let column = ColumnName { text: "kind".into(), is_optional: true };
    let filter = vec![Condition::new(column, Test::one_of(["sword"]))];
    let rows = read(parse_patch, text, &SheetOptions { filter, ..SheetOptions::default() }).unwrap();
    assert_eq!(
        rows.iter().map(|row| (&*row.place, row.kind, &*row.name, &*row.field, &*row.value)).collect_vec(),
        [
            ("sheet, line 3", PatchKind::Item, "+1 Pike", "cost", "8.5"),
            ("sheet, line 4", PatchKind::Boss, "Newt", "hp", "2000000000"),
            ("sheet, line 5", PatchKind::Player, "player", "to_hit", "0.05"),
        ]
    );
    for empty in ["kind,name,field,value\n", "[]", ""] {
        assert_eq!(read(parse_patch, empty, &SheetOptions::default()).unwrap(), []);
    }
}

#[test]
fn doubtful_patches_are_refused() {
    for (row, words) in [
        ("bos,Newt,hp,1", "line 2, column \"kind\": \"bos\" is not a kind of change; did you mean \"boss\""),
        ("boss,,hp,1", "line 2, column \"name\""),
        ("boss,Newt,hp,", "line 2, column \"value\""),
        ("item,Pike,cost,5 sp", "write the number alone"),
        ("item,Pike,cost,-1", "line 2, column \"value\""),
    ] {
        assert_refused(parse_patch, &format!("kind,name,field,value\n{row}"), words);
    }
    assert_refused(parse_patch, "name,field,value\nNewt,hp,1", "no kind column");
}
