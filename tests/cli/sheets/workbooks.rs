//! xlsx and ods input.

use super::text::{LOADOUTS, SHOP};
use crate::sandbox::{Sandbox, assert_has};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use std::io::{Cursor, Write};

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn ods_of_xml(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="Data">{rows}</table:table></office:document-content>"#
    );
    let mimetype = b"application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", mimetype), ("META-INF/manifest.xml", b""), ("content.xml", content.as_bytes())])
}

/// The rows of `csv` from cell B3 on.
fn ods(csv: &str) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#),
        Err(_) => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let row = |line: &str| {
        format!(
            "<table:table-row><table:table-cell/>{}</table:table-row>",
            line.split(',').map(cell).collect::<String>()
        )
    };
    let blank = |rows| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#
        )
    };
    ods_of_xml(&[blank(2), csv.lines().map(row).collect(), blank(1_000_000)].concat())
}

/// The rows of `csv` from cell B3 of the second sheet on.
fn xlsx(csv: &str, change: impl Fn(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = book.add_worksheet().set_name("Data").unwrap();
    for (line, row) in csv.lines().zip(2..) {
        for (text, column) in line.split(',').zip(1..) {
            match text.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, text).unwrap(),
            };
        }
    }
    change(sheet);
    book.save_to_buffer().unwrap()
}

#[test]
fn workbooks_read_like_clean_files() {
    let sandbox = Sandbox::new();
    let stats = "--no-header --columns boss_hp,boss_damage,boss_armor";
    for save in [ods, |csv: &str| xlsx(csv, |_| ())] {
        assert_eq!(sandbox.write("book", save(SHOP)).out("loadouts --shop book"), LOADOUTS);
        assert_eq!(
            sandbox
                .write("book", save("Act one\nName,HP,Atk,Def\nRat,9,8,-"))
                .out(&format!("sweep bosses --bosses book {stats}")),
            "9,8,0\n"
        );
        assert_eq!(
            sandbox
                .write("book", save("Armor:,2\nHit Points,9\nDamage,8"))
                .out(&format!("fight book {stats}")),
            "9,8,2\n"
        );
        sandbox.write("book", save(&SHOP.replace("5,-1", "1d0,-1")));
        sandbox.refuses("loadouts --shop book", &["book, sheet \"Data\", row 4, column \"damage\"", "1d0"]);
    }
}

#[test]
fn a_float_is_read_by_its_shortest_form() {
    let sandbox = Sandbox::new();
    sandbox.write("book", xlsx("slot,name,cost,hp\nweapon,A,1.1,0\nweapon,B,1.125,0", |_| ()));
    assert_eq!(sandbox.out("loadouts --shop book --columns cost"), "cost\n1.1\n1.125\n");
}

#[test]
fn a_far_corner_costs_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("book", xlsx(SHOP, |sheet| _ = sheet.write(1_048_575, 16_383, "stray").unwrap()));
    assert_eq!(sandbox.out("loadouts --shop book"), LOADOUTS);
}

#[test]
fn unreadable_cells_and_files_are_refused() {
    let sandbox = Sandbox::new();
    let (date, format) =
        (ExcelDateTime::from_ymd(2020, 1, 2).unwrap(), Format::new().set_num_format("yyyy-mm-dd"));
    sandbox.write("book", xlsx(SHOP, |sheet| _ = sheet.write_with_format(3, 3, &date, &format).unwrap()));
    sandbox.refuses("loadouts --shop book", &["row 4", "a date"]);
    sandbox
        .write("book", &xlsx(SHOP, |_| ())[..900])
        .refuses("loadouts --shop book", &["book", "save it again"]);
    sandbox
        .write("book", b"\xD0\xCF\x11\xE0....")
        .refuses("loadouts --shop book", &["old or password-protected"]);
    sandbox
        .write("book", xlsx(SHOP, |_| ()))
        .write("game.toml", "[[slots]]\nname = 'a'\nfile = 'book'\nsheet = 'Date'");
    sandbox.refuses("loadouts --game game.toml", &["did you mean \"Data\""]);
}

#[test]
fn a_merged_cell_counts_for_every_row_that_it_covers() {
    let sandbox = Sandbox::new();
    let merged = xlsx("name,slot,cost,Stats\n,,,armor\nCap,,1,2\nHood,,2,\nBoot,foot,3,", |sheet| {
        for (row, column, text) in
            [(2, 1, "name"), (2, 2, "slot"), (2, 3, "cost"), (4, 2, "head"), (4, 4, "2")]
        {
            sheet.merge_range(row, column, row + 1, column, text, &Format::new()).unwrap();
        }
    });
    let expected = "armor\n0\n0\n2\n2\n2\n2\n";
    assert_eq!(sandbox.write("book", merged).out("loadouts --shop book --columns armor"), expected);

    let cell = |text: &str| match text.split_once('^').unwrap_or((text, "1")) {
        ("", _) => "<table:covered-table-cell/>".into(),
        (text, rows) => format!(
            r#"<table:table-cell table:number-rows-spanned="{rows}" office:value-type="string" office:string-value="{text}"/>"#
        ),
    };
    let rows = ["name,slot,cost,armor", "Cap,head^2,1,2^2", "Hood,,2,", "Boot,foot,3,"];
    let rows = rows.map(|row| {
        format!("<table:table-row>{}</table:table-row>", row.split(',').map(cell).collect::<String>())
    });
    assert_eq!(
        sandbox.write("book", ods_of_xml(&rows.concat())).out("loadouts --shop book --columns armor"),
        expected
    );
}

#[test]
fn a_number_has_fifteen_digits() {
    let sandbox = Sandbox::new();
    let noisy = format!("slot,name,cost,hp\nweapon,A,{},{}", 100.0 * 1.1, 0.1 * 3.0 * 10.0);
    for book in [xlsx(&noisy, |_| ()), ods(&noisy)] {
        assert_eq!(
            sandbox.write("book", book).out("loadouts --shop book --columns cost,hp"),
            "cost,hp\n110,103\n"
        );
    }
}

fn ods_row(attributes: &str, texts: &str, last: &str) -> String {
    let cell =
        |text| format!(r#"<table:table-cell office:value-type="string" office:string-value="{text}"/>"#);
    format!(
        "<table:table-row {attributes}>{}{last}</table:table-row>",
        texts.split(',').map(cell).collect::<String>()
    )
}

#[test]
fn a_formula_counts_by_its_saved_result() {
    let sandbox = Sandbox::new();
    let book = |result: &str| {
        let formula = format!(r#"<table:table-cell table:formula="of:=X">{result}</table:table-cell>"#);
        ods_of_xml(&(ods_row("", "slot,name,cost,hp", "") + &ods_row("", "weapon,A,5", &formula)))
    };
    assert_eq!(
        sandbox.write("book", book("<text:p/>")).out("loadouts --shop book --no-header"),
        "5,0,0,100,A\n"
    );
    sandbox.write("book", book("")).refuses("loadouts --shop book", &["row 2", "no saved result"]);

    let with = |formula: Formula| {
        sandbox.write("book", xlsx(SHOP, |sheet| _ = sheet.write_formula(3, 3, &formula).unwrap()))
    };
    with(Formula::new("=2*3"))
        .refuses("loadouts --shop book", &["row 4, column \"cost\"", "never worked out"]);
    assert_has(&with(Formula::new("=2*3").set_result("6")).out("loadouts --shop book"), &["\n6.0,5"]);
}

#[test]
fn a_value_hidden_under_a_merge_is_not_read() {
    let sandbox = Sandbox::new();
    let merged = xlsx("slot,name,cost,damage,armor\nweapon,A,10,4,7\nweapon,B,99,3,1", |sheet| {
        sheet.merge_range(3, 3, 4, 3, "10", &Format::new()).unwrap();
        sheet.merge_range(3, 4, 3, 5, "4", &Format::new()).unwrap();
        sheet.write(4, 3, 99).unwrap().write(3, 5, 7).unwrap();
    });
    assert_eq!(
        sandbox.write("book", merged).out("loadouts --shop book --no-header"),
        "10,4,0,100,A\n10,3,1,100,B\n"
    );
}

#[test]
fn hidden_sheets_and_rows_are_mentioned() {
    let sandbox = Sandbox::new();
    sandbox.write("book", xlsx(SHOP, |sheet| _ = sheet.set_hidden(true).set_row_hidden(4).unwrap()));
    let run = sandbox.succeeds("lootsweep loadouts --shop book");
    assert_eq!(run.out, LOADOUTS);
    assert_has(
        &run.err,
        &[
            "warning: book, sheet \"Data\" is hidden",
            "hidden rows are read like the others: \"Band +1\" (row 5)\n",
        ],
    );
    let rows = [("", "name,cost,hp"), (r#"table:visibility="collapse""#, "A,1,1"), ("", "B,1,1")];
    sandbox
        .write("book", ods_of_xml(&rows.map(|(attributes, texts)| ods_row(attributes, texts, "")).concat()));
    assert_has(&sandbox.succeeds("lootsweep loadouts --shop book").err, &["others: \"A\" (row 2)\n"]);
}

#[test]
fn binary_and_protected_workbooks_are_called_that() {
    let sandbox = Sandbox::new();
    sandbox
        .write("book", zipped(&[("xl/workbook.bin", b"\x83\x01\xFF")]))
        .refuses("loadouts --shop book", &["xlsb", "save it as"]);
    let manifest = b"<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>";
    sandbox.write("book", zipped(&[("META-INF/manifest.xml", manifest), ("content.xml", b"\xFF\xFE<\x80")]));
    sandbox.refuses("loadouts --shop book", &["password"]);
}

#[test]
fn an_ods_error_that_was_saved_as_zero_is_an_error() {
    let sandbox = Sandbox::new();
    let book = |shown: &str| {
        let cell = format!(
            r#"<table:table-cell table:formula="of:=X" office:value-type="float" office:value="0"><text:p>{shown}</text:p></table:table-cell>"#
        );
        ods_of_xml(&(ods_row("", "slot,name,cost,atk", "") + &ods_row("", "weapon,A,5", &cell)))
    };
    for error in ["#REF!", "#WERT!", "Err:522"] {
        sandbox.write("book", book(error)).refuses("loadouts --shop book", &["row 2, column \"atk\"", error]);
    }
    assert_eq!(sandbox.write("book", book("0.00")).out("loadouts --shop book --no-header"), "5,0,0,100,A\n");
}

/// A shop whose parts have odd names, with a hidden row, and a placeholder or else a number in `format` as its damage.
fn odd_xlsx(format: Option<u32>) -> Vec<u8> {
    let links = |links: &[(&str, &str)]| {
        let link = |(kind, target): &(&str, &str)| {
            format!(r#"<Relationship Id="{kind}" Type="http://x/relationships/{kind}" Target="{target}"/>"#)
        };
        format!("<Relationships>{}</Relationships>", links.iter().map(link).collect::<String>())
    };
    let texts = ["name", "cost", "atk", "Awl"].map(|text| format!("<si><t>{text}</t></si>")).concat();
    let text = |index| format!(r#"<c t="s"><v>{index}</v></c>"#);
    let damage = format.map_or("<c><f>2*3</f><v>0</v></c>", |_| r#"<c s="1"><v>3</v></c>"#);
    let rows = format!(
        r#"<row>{}</row><row hidden="1">{}<c><v>4</v></c>{damage}</row>"#,
        [0, 1, 2].map(text).concat(),
        text(3)
    );
    let parts = [
        ("_rels/.rels", links(&[("officeDocument", "./Book/Main.xml")])),
        (
            "book/_rels/main.xml.rels",
            links(&[("worksheet", "../Grids/One.xml"), ("sharedStrings", "words.xml"), ("styles", "/looks.xml")]),
        ),
        (
            "book/main.xml",
            r#"<workbook><sheets><sheet name="S" r:id="worksheet"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>"#.into(),
        ),
        ("book/words.xml", format!("<sst>{texts}</sst>")),
        (
            "looks.xml",
            format!(r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="{}"/></cellXfs></styleSheet>"#, format.unwrap_or(0)),
        ),
        ("grids\\one.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ];
    zipped(&parts.each_ref().map(|(name, text)| (*name, text.as_bytes())))
}

#[test]
fn parts_are_found_by_the_workbooks_own_links() {
    let sandbox = Sandbox::new();
    sandbox.write("weapon", odd_xlsx(None)).refuses("loadouts --shop weapon", &["row 2", "never worked out"]);
    let run =
        sandbox.write("weapon", odd_xlsx(Some(0))).succeeds("lootsweep loadouts --shop weapon --no-header");
    assert_eq!(run.out, "4,3,0,100,Awl\n");
    assert_has(&run.err, &["hidden rows are read like the others: \"Awl\""]);
}

#[test]
fn a_number_that_shows_as_a_date_or_a_percentage_is_one() {
    let sandbox = Sandbox::new();
    for date in [14, 31, 71, 81] {
        sandbox.write("weapon", odd_xlsx(Some(date))).refuses("loadouts --shop weapon", &["row 2", "a date"]);
    }
    assert_eq!(
        sandbox.write("weapon", odd_xlsx(Some(60))).out("loadouts --shop weapon --no-header"),
        "4,3,0,100,Awl\n"
    );

    let percent = Format::new().set_num_format("+0%");
    let book = |stat| {
        xlsx(&format!("name,cost,{stat}\nAwl,4,20\nKnot,3,0"), |sheet| {
            _ = sheet.write_with_format(4, 3, 1, &percent).unwrap()
        })
    };
    for stat in ["atk", "hp"] {
        sandbox.write("book", book(stat)).refuses("loadouts --shop book", &["row 5", "percentage"]);
    }
}

#[test]
fn levels_come_from_the_sheet_that_is_named_for_them() {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, hp) in [("Monsters", "7"), ("Hero levels", "30")] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row_matrix(0, 0, [["Level", "HP"], ["1", hp]]).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("game.xlsx", book.save_to_buffer().unwrap());
    let boss = "--levels game.xlsx --hp 9 --damage 1 --armor 0";
    assert_eq!(sandbox.out(&format!("fight {boss} --columns player_hp --no-header")), "30\n");
}

#[test]
fn sheets_that_are_named_for_slots_are_not_dropped() {
    let mut book = Workbook::new();
    for (name, item) in [("Weapons", "Awl"), ("Hats", "Cap")] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row_matrix(0, 0, [["name", "cost", "atk"], [item, "1", "1"]]).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox
        .write("shop.xlsx", book.save_to_buffer().unwrap())
        .refuses("loadouts --shop shop.xlsx", &["`sheet = \"Weapons\"`"]);
    let slot = |name| format!("[[slots]]\nname = '{name}'\nmin = 1\nfile = 'shop.xlsx'\nsheet = '{name}'\n");
    sandbox.write("game.toml", slot("Weapons") + &slot("Hats"));
    assert_eq!(sandbox.out("loadouts --game game.toml --no-header --columns loadout"), "Awl | Cap\n");
}
