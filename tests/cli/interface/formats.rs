//! Every format, read back and compared with the CSV.

use crate::sandbox::{Sandbox, assert_has, generated_shop};
use calamine::{Data, Reader};
use itertools::Itertools;
use lootsweep::Decimal;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::Value;
use std::fs::File;
use std::io::Read;

const SHOP: &str = "slot,name,cost,damage\nweapon,=1+1,0.1,4\nweapon,007,2,5\nhat,\"A \"\"very\"\" long; <tall>,\thät\",0.000002,-9\n";

/// A cell's text, and whether it is stored as a number.
type Cell = (String, bool);

fn read_csv(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

fn read_back(sandbox: &Sandbox, name: &str, header: &[String]) -> Vec<Vec<Cell>> {
    let json_row = |row: Value| {
        assert_eq!(row.as_object().unwrap().len(), header.len());
        let cell = |name: &String| match &row.as_object().unwrap()[name] {
            Value::Null => (String::new(), false),
            Value::String(text) => (text.clone(), false),
            number => (number.as_f64().unwrap().to_string(), true),
        };
        header.iter().map(cell).collect_vec()
    };
    match name.rsplit('.').next().unwrap() {
        "json" => serde_json::from_str::<Vec<Value>>(&sandbox.read(name))
            .unwrap()
            .into_iter()
            .map(json_row)
            .collect(),
        "jsonl" => {
            sandbox.read(name).lines().map(|line| json_row(serde_json::from_str(line).unwrap())).collect()
        }
        "xlsx" => {
            let range = calamine::open_workbook_auto(sandbox.path(name))
                .unwrap()
                .worksheet_range_at(0)
                .unwrap()
                .unwrap();
            assert_eq!(range.headers().unwrap(), header);
            range
                .rows()
                .skip(1)
                .map(|row| {
                    row.iter().map(|cell| (cell.to_string(), matches!(cell, Data::Float(_)))).collect()
                })
                .collect()
        }
        _ => {
            let file = SerializedFileReader::new(File::open(sandbox.path(name)).unwrap()).unwrap();
            assert_eq!(
                file.metadata()
                    .file_metadata()
                    .schema_descr()
                    .columns()
                    .iter()
                    .map(|column| column.name())
                    .collect_vec(),
                header
            );
            let cell = |(_, field): (_, Field)| match field {
                Field::Null => (String::new(), false),
                Field::Str(text) => (text, false),
                Field::Long(number) => (number.to_string(), true),
                decimal => {
                    let text = decimal.to_string();
                    let (sign, size) = text.split_at(text.starts_with('-').into());
                    (format!("{sign}{}", size.parse::<Decimal>().unwrap()), true)
                }
            };
            file.into_iter().map(|row| row.unwrap().into_columns().into_iter().map(cell).collect()).collect()
        }
    }
}

#[test]
fn every_table_reads_back_from_every_format() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", SHOP).write("new.csv", SHOP.replace("0.1", "3"));
    for table in [
        "sweep bosses --shop shop.csv --hp 1..60 --shard 2/2",
        "sweep bosses --shop shop.csv --compact",
        "sweep bosses --hp 1..140000 --damage 1 --armor 0 --columns boss_hp,min_win_loadout",
        "sweep potions --max 2 --table 0.5,1.25",
        "sweep potions --max 1 --shard 1/99",
        "sweep potions --colors 2 --max 3 --table 9000",
        "plan 2 1",
        "loadouts --shop shop.csv",
        "items --shop shop.csv",
        "frontier --hp 100 --damage 8 --armor 2",
        "diff shop.csv new.csv --damage 12",
    ] {
        let csv = read_csv(&sandbox.out(&format!("{table} --no-formula-guard --format csv")), b',');
        assert_eq!(read_csv(&sandbox.out(&format!("{table} --no-formula-guard --format tsv")), b'\t'), csv);
        let is_text = |name: &str| {
            ["loadout", "plan", "slot", "item", "_by", "verdict", "change", "doubt", "basis"]
                .iter()
                .any(|end| name.ends_with(end))
        };
        let typed = |row: &Vec<String>| {
            row.iter()
                .zip(&csv[0])
                .map(|(text, name)| {
                    (text.trim_end_matches(".0").to_string(), !text.is_empty() && !is_text(name))
                })
                .collect_vec()
        };
        for name in ["t.json", "t.jsonl", "t.xlsx", "t.parquet"] {
            sandbox.out(&format!("{table} -o {name}"));
            assert!(
                read_back(&sandbox, name, &csv[0]) == csv[1..].iter().map(typed).collect_vec(),
                "{table} -o {name}"
            );
        }
    }
}

#[test]
fn counts_that_a_format_would_round_are_text() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", generated_shop(70, 1, |_, _| (1, 0)));
    for name in ["t.json", "t.xlsx", "t.parquet"] {
        sandbox.out(&format!("fight --shop shop.csv --hp 1 --damage 1 --armor 0 --columns wins -o {name}"));
        assert_eq!(read_back(&sandbox, name, &["wins".into()]), [[((1_u128 << 70).to_string(), false)]]);
    }
}

#[test]
fn csv_options_and_the_formula_guard() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nweapon,=A;B,1.5,-4\nweapon,@C,2,1\n");
    let out = sandbox.out("loadouts --shop shop.csv --columns loadout,damage,cost --delimiter ';' --bom");
    assert_eq!(out, "\u{FEFF}loadout;damage;cost\n\"'=A;B\";-4;1.5\n'@C;1;2.0\n");
    assert_eq!(sandbox.out("plan 1 --colors=+x --columns=+x,plan"), "'+x,plan\n1,1x +x\n");
    assert_eq!(sandbox.out("plan --columns plan --no-header"), "\"\"\n");
    assert_eq!(
        sandbox
            .out("sweep bosses --hp 9..10 --damage -1 --armor 0 --columns boss_hp,boss_damage --no-header"),
        "9,-1\n10,-1\n"
    );
}

#[test]
fn a_workbook_is_ready_to_use_and_knows_its_limit() {
    let sandbox = Sandbox::new();
    sandbox.out("loadouts -o t.xlsx");
    let mut zip = zip::ZipArchive::new(File::open(sandbox.path("t.xlsx")).unwrap()).unwrap();
    let mut xml = String::new();
    for part in ["xl/worksheets/sheet1.xml", "xl/styles.xml"] {
        zip.by_name(part).unwrap().read_to_string(&mut xml).unwrap();
    }
    assert_has(&xml, &["state=\"frozen\"", "<autoFilter ref=\"A1:E661\"", "customWidth", "<b/>"]);
    sandbox.refuses(
        "sweep bosses --hp 1..1048576 --damage 1 --armor 0 -o big.xlsx",
        &["1,048,575", "--compact", "Parquet"],
    );
    assert_eq!(sandbox.files("."), ["t.xlsx"]);
}

#[test]
fn json_writes_as_text_what_its_readers_would_round() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "weapon.csv",
        "name,cost,damage\nA,9000000000.000001,999999999\nB,900000000.000001,1\nC,9000000000000,1\n",
    );
    assert_eq!(
        sandbox.out("loadouts --shop weapon.csv --columns cost --format jsonl"),
        "{\"cost\":\"9000000000.000001\"}\n{\"cost\":900000000.000001}\n{\"cost\":9000000000000.0}\n"
    );
    let reach = |hp| {
        sandbox.out(&format!("fight --shop weapon.csv --player-hp {hp} --hp 1 --damage 1 --armor 0 --columns max_beatable_hp --format jsonl"))
    };
    assert_eq!(reach(999_999_999), "{\"max_beatable_hp\":\"999999998000000001\"}\n");
    assert_eq!(reach(1), "{\"max_beatable_hp\":999999999}\n");
}

#[test]
fn text_stays_text_whichever_separator_a_spreadsheet_splits_on() {
    let sandbox = Sandbox::new();
    sandbox.write("weapon.json", r#"[{"name": "x;=1+1;y", "cost": 1, "hp": 1}, {"name": "a rather long name,@b\t+c\n-d; -e", "cost": 1}]"#);
    let names =
        |flags| sandbox.out(&format!("loadouts --shop weapon.json --no-header --columns loadout {flags}"));
    assert_eq!(names(""), "x;'=1+1;y\n\"a rather long name,@b\t'+c\n'-d; -e\"\n");
    assert_eq!(names("--delimiter ';'"), "\"x;=1+1;y\"\n\"a rather long name,'@b\t'+c\n'-d; -e\"\n");
    assert!(!names("--no-formula-guard").contains('\''));
}

#[test]
fn a_cell_too_long_for_xlsx_is_named() {
    let sandbox = Sandbox::new();
    let better: String = (0..40).map(|number| format!("{}{number},1,5\n", "x".repeat(900))).collect();
    sandbox.write("weapon.csv", format!("name,cost,damage\nTwig,9,1\n{better}"));
    sandbox.refuses(
        "items --shop weapon.csv --hp 1 -o t.xlsx",
        &["row 2", "\"dominated_by\"", "32,767", "--columns"],
    );
}
