//! A seeded fuzzer for the parsers: any input must give a value or an error, promptly.
//!
//! `cargo test` runs a fixed number of cases. `LOOTSWEEP_FUZZ_SECONDS=120 cargo test --lib fuzz` runs
//! each parser for that long, from the seed in `LOOTSWEEP_FUZZ_SEED`.

use super::content::{boss_file, encounters, levels, party, patch, roster, route, shop};
use super::sheet::vocabulary::Vocabulary;
use super::text::list::{spelled, unguarded};
use super::text::source::Source;
use super::{ColumnChoice, ColumnName, Condition, Test};
use super::{GameFile, Notes, SheetOptions, TEMPLATE, parse_axis, parse_boss_hp_range, parse_stat_range};
use crate::error::Result;
use crate::formula::{Bounds, Dice, Effect, Formula, Input, Purpose, Trend};
use crate::game::{BETWEEN_NAMES, Stat, names_in};
use crate::{Enemy, Format, Query, Solver};
use fastrand::Rng;
use std::io::{Cursor, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const QUICK_CASES: usize = 2_000;
/// Far beyond any honest case, so that a busy machine does not trip it.
const HANG: Duration = Duration::from_secs(30);
const TOKENS: &str = "\"¦\"\"¦,¦;¦\t¦|¦\n¦\r¦:¦  ¦sep=¦-¦−¦+¦.¦..¦(¦)¦/¦*¦e¦E-¦d¦0¦1¦,000¦127¦4294967295¦9223372036854775807¦\
    170141183460469231731687303715884105727¦1000000000¦\\N¦é¦İ¦\u{A0}¦\u{FEFF}¦𝟗¦$¦ gp¦#¦Cost¦hp¦Total¦max(¦damage¦'¦=¦[¦]¦{¦}¦null¦---¦<¦/>¦&b ¦*b¦<<: ¦<!--¦-->¦```¦½¦\
    a.¦b.¦^¦%¦d6¦2d¦if(¦roll(¦chance(¦dice(¦sqrt(¦ and ¦ or ¦not ¦==¦>=¦0.000001¦999999¦yes¦x = ¦>¦2x ¦×¦、¦３¦</¦&#¦\\uD83D¦pick(¦sum(¦start(¦standing(¦-=";

fn mutate(random: &mut Rng, bytes: &mut Vec<u8>) {
    let at = random.usize(..=bytes.len());
    let span = at..bytes.len().min(at + random.usize(..12));
    let token = random.choice(TOKENS.split('¦').collect::<Vec<_>>()).unwrap().as_bytes();
    let (removed, added) = match random.u8(..10) {
        0..4 => (at..at, token.to_vec()),
        4 | 5 => (span, token.to_vec()),
        6 => (span, Vec::new()),
        7 => (at..at, vec![random.u8(..)]),
        8 => (at..at, bytes[span].repeat(1 << random.u8(..8))),
        _ => (at..bytes.len(), Vec::new()),
    };
    bytes.splice(removed, added);
}

fn fuzz(samples: &'static [&str], parse: fn(&[u8]) -> Result<()>) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let deadline =
        setting("LOOTSWEEP_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let mut random = Rng::with_seed(setting("LOOTSWEEP_FUZZ_SEED").unwrap_or(1));
    samples.iter().for_each(|sample| parse(sample.as_bytes()).unwrap());

    let (started, starts) = mpsc::sync_channel(64);
    let worker = std::thread::spawn(move || {
        let (mut cases, mut accepted) = (0, 0);
        let mut pool: Vec<Vec<u8>> = samples.iter().map(|sample| sample.as_bytes().into()).collect();
        while deadline.map_or(cases < QUICK_CASES, |deadline| Instant::now() < deadline) {
            let mut case = pool[random.usize(..pool.len())].clone();
            (0..random.u8(1..5)).for_each(|_| mutate(&mut random, &mut case));
            started.send(case.clone()).unwrap();
            cases += 1;
            // Cases that parse are mutated further, which reaches deeper than noise does.
            if parse(&case).is_ok() && case.len() < 4_000 {
                accepted += 1;
                if pool.len() > 300 {
                    pool.swap_remove(random.usize(samples.len()..pool.len()));
                }
                pool.push(case);
            }
        }
        (cases, accepted)
    });
    let mut last = Vec::new();
    loop {
        match starts.recv_timeout(HANG) {
            Ok(case) => last = case,
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("hung on b\"{}\"", last.escape_ascii()),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    let (cases, accepted) =
        worker.join().unwrap_or_else(|_| panic!("panicked on b\"{}\"", last.escape_ascii()));
    println!("{cases} cases, {accepted} accepted");
    assert!(0 < accepted && accepted < cases);
}

fn source(bytes: &[u8]) -> Source {
    Source::new("case", bytes)
}

fn cast() -> Result<roster::Cast> {
    let foes = source(b"id,name,hp,atk\n1,Bat,1,1\n2,Orc,2,1\n3,2x Imp,3,1\n4,Cut | Thrust,4,1");
    roster::parse_roster(&foes, &SheetOptions::default(), &mut Notes::default())
}

fn parse_shop(bytes: &[u8]) -> Result<()> {
    shop::parse_shops([Ok(source(bytes))], &SheetOptions::default(), &mut Notes::default())?
        .checked_count()
        .map(drop)
}

#[test]
fn shop_text() {
    fuzz(
        &[
            "Weapons:    Cost  Damage  Armor\nDagger        8     4       0\nAxe          10     5\n\nRings:\nDamage +1    25     1       0\n",
            "Shop\nHats: price hp\nCap 1 2\nBoots:\tGold\tDef\tHit Points\nClog\t$0\t1\t-\n",
        ],
        parse_shop,
    );
}

#[test]
fn sheets() {
    const SAMPLES: &[&str] = &[
        "Title\n\nslot,name,cost,damage,hp\nweapon, \"A, \"\"b\"\"\nc\" ,\"1,200\",+4,1\nring,B,2.5,-,5\n",
        "sep=;\r\ntype;item;hp;buy;atk;player_hp\r\nx;A;3;8,5;1;9\r\n",
    ];
    fuzz(SAMPLES, |bytes| {
        roster::parse_roster(&source(bytes), &SheetOptions::default(), &mut Notes::default())
            .map(drop)
            .and(parse_shop(bytes))
    });
}

#[test]
fn json_and_markdown() {
    const SAMPLES: &[&str] = &[
        r#"[null, {"name": "A", "cost": 1.5e1, "hp": 3, "atk": "4", "more": {"tags": ["x"], "list": [1, null, {}]}}]"#,
        "{\"A\": {\"cost\": 1, \"hp\": 2, \"atk\": 3},\n\"B\": null}",
        r#"{"version": 1, "hats": [{"name": "A", "cost": 1, "hp": 2, "atk": 3}]}"#,
        "{\"name\":\"A\",\"cost\":1,\"hp\":2,\"atk\":3}\n{\"name\":\"B\",\"cost\":2,\"hp\":2,\"x\":true}\nnull",
        "# Shop\nProse.\n\n| name | cost | hp | atk |\n|:--|--:|---|-|\n| **A\\|b** | 1 | 2 | [3](x) |\n\nMore | prose\n",
    ];
    fuzz(SAMPLES, |bytes| {
        let roster = roster::parse_roster(&source(bytes), &SheetOptions::default(), &mut Notes::default());
        roster.map(drop).and(parse_shop(bytes))
    });
}

#[test]
fn yaml() {
    const SAMPLES: &[&str] = &[
        "base: &b {cost: 1, hp: 2}\nhats:\n  - <<: *b\n    name: A\n    tags: [x, 'y', ~]\n  - {name: B, cost: 0x10, atk: 1/2 lb}\n",
        "---\nweapon:\n  Awl:\n    cost: !!int 3\n    damage: >\n      1d4\n  Pin: &p\n    cost: 1.5e1\n  Peg: *p\n",
    ];
    fuzz(SAMPLES, parse_shop);
}

#[test]
fn levels_patches_and_encounters() {
    let sample =
        &["level,hp,kind,name,field,value,foes\n1,5,item,'+A,cost,2.5,Bat | Bat\n2,6,player,P,agi,5%,Orc\n"];
    fuzz(sample, |bytes| {
        let (source, options, notes) = (source(bytes), SheetOptions::default(), &mut Notes::default());
        let levels = levels::parse_levels(&source, &options, notes).map(drop);
        let patch = patch::parse_patch(&source, &options, notes).map(drop);
        levels.and(patch).and(encounters::parse_encounters(&source, &cast()?, &options, notes).map(drop))
    });
}

#[test]
fn toml_and_xml() {
    const SAMPLES: &[&str] = &[
        "[weapon.Awl]\ncost = 0x10\natk = +1.5\ntags = ['x', 2020-01-02]\n[[hat]]\nname = 'Cap'\ncost = 1_0\n",
        "<?xml version='1.0'?><a v='1'><b name='A&amp;' cost='1'><s name='hp'>2</s></b><b><name><![CDATA[B]]>&#38;</name><cost value='2'/></b></a>",
    ];
    fuzz(SAMPLES, parse_shop);
}

#[test]
fn lists_of_names() {
    fuzz(&["2x Bat; Orc > 2x Imp | 2x Cut | Thrust, 1", "Bat、3 × Orc"], |bytes| {
        let list = String::from_utf8_lossy(bytes);
        let entries = names_in(&list, BETWEEN_NAMES, |name| ["2x Imp", "Cut | Thrust"].contains(&name));
        assert_eq!(entries.iter().position(|entry| entry.ending.is_none()), Some(entries.len() - 1));
        let _ = spelled(&unguarded(&list), ["Bat", "2x Imp"].into_iter(), "");
        let sheet = serde_json::json!([{"name": "Cave", "foes": list}]).to_string();
        let (options, notes) = (SheetOptions::default(), &mut Notes::default());
        let (made, _) = encounters::parse_encounters(&source(sheet.as_bytes()), &cast()?, &options, notes)?;
        assert!(made[0].made_of.len() <= crate::limits::FOES);
        Ok(())
    });
}

#[test]
fn encounters_in_every_shape() {
    const SAMPLES: &[&str] = &[
        "name,foe,count,wave,player_hp\nCave,Bat,2,1,9\n,Orc,1,2,\n",
        "name,foe1,count1,foe2\nCave,Bat,2,2\n",
        r#"{"Cave": {"foes": [["Bat", 2], [{"name": "Orc", "count": 2}]]}}"#,
    ];
    fuzz(SAMPLES, |bytes| {
        encounters::parse_encounters(
            &source(bytes),
            &cast()?,
            &SheetOptions::default(),
            &mut Notes::default(),
        )
        .map(drop)
    });
}

#[test]
fn tactics() {
    const SAMPLES: &[&str] = &[
        "member,move,target,when,prefer\nAnn,Mend,Bo,b.hp <= start(b.hp) / 2,'-b.hp\n,Attack,,\"min(standing(b), 2) > 1\",\n",
        "Ann:\n  - {move: Mend, when: not a.hushed}\nBo:\n  - {move: Attack, prefer: -b.hp}\n",
    ];
    fuzz(SAMPLES, |bytes| {
        let rows = super::content::tactics::parse_tactics(
            &source(bytes),
            &SheetOptions::default(),
            &mut Notes::default(),
        )?;
        assert!(rows.iter().flat_map(|row| row.formulas()).all(|formula| !formula.rolls()));
        Ok(())
    });
}

#[test]
fn parties_their_levels_and_routes() {
    let sample = &[
        "name,level,hp,atk,gear,area,wild,fights,gold\nAnn,1,9,2,2x Club,Fen,3x Bat / Orc,4,10\nAnn2,2,+7,+1,,Keep,,,\n",
    ];
    fuzz(sample, |bytes| {
        let mut vocabulary = Vocabulary::default();
        (vocabulary.members, vocabulary.has_route) = (vec!["Ann".into(), "Ann2".into()], true);
        let options = SheetOptions { vocabulary: vocabulary.into(), ..SheetOptions::default() };
        let (source, notes) = (source(bytes), &mut Notes::default());
        let members = party::parse_party(&source, &mut Vec::new(), &options, notes);
        let route = route::parse_route(&source, &options, notes).map(drop);
        members.and(route).or(levels::parse_levels(&source, &options, notes).map(drop))
    });
}

#[test]
fn effects() {
    const SAMPLES: &[&str] = &[
        "x = attack(); b.hp -= x + pick(1, 2, 5); a.mp += start(a.mp) / standing(b)",
        "b.hp -= sum(2, r = d4; if(r == 4, 2d3, 1))\na.stun = chance(0.5)",
    ];
    fuzz(SAMPLES, |bytes| Effect::parse(&String::from_utf8_lossy(bytes), Purpose::Effect).map(drop));
}

#[test]
fn letters_coins_and_filters() {
    fuzz(&["Title\nnome,preço,pv\nA,\"1,200 gp 5 sp\",3\nB,2sp,1\n", "A;1 gp;2\nB;3;4\n"], |bytes| {
        let column = |text: &str| ColumnName { text: text.into(), is_optional: false };
        let mut options = SheetOptions::default();
        for (field, letter) in [("name", "A"), ("cost", "B"), ("hp", "C")] {
            options.columns.push(ColumnChoice { field: field.into(), column: column(letter) });
        }
        options.filter.push(Condition::new(column("B"), Test::AtLeast(1.0)));
        options.coins.insert("gp", 10.into())?;
        options.coins.insert("sp", 1.into())?;
        shop::parse_shops([Ok(source(bytes))], &options, &mut Notes::default()).map(drop)
    });
}

#[test]
fn boss_files() {
    fuzz(
        &["Hit Points: 100\nDamage: 8\nArmor: 2\n", "hp;atk;def\n5;1;0\n", "HP 1,200 / dmg=3 / \"def\",-,,"],
        |bytes| {
            boss_file::parse_boss(&source(bytes), &SheetOptions::default(), &mut Notes::default()).map(drop)
        },
    );
}

#[test]
fn numbers() {
    fuzz(&["1,200.50 gp", "$.5", "(3)", "1 200", "1.5E+03", "−7"], |bytes| {
        let sheet = |before: &str, after: &str| {
            parse_shop(
                &[b"slot\tname\tcost\thp\na\tb\t", before.as_bytes(), bytes, after.as_bytes()].concat(),
            )
        };
        sheet("", "\t1").or(sheet("1\t", ""))
    });
}

#[test]
fn ranges() {
    fuzz(&["7", "1..200:10,5..90:3,1000", "-5..5"], |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let range = parse_boss_hp_range(&text).or(parse_stat_range(&text))?;
        assert_eq!((range.count_up_to(range.last()), range.thinned(3).first()), (range.len(), range.first()));
        Ok(())
    });
}

#[test]
fn stat_values() {
    fuzz(&["2d4+1", "-12.5%", "yes", "d6 + d8 - 3", "1_000.25"], |bytes| {
        let stat: Stat = String::from_utf8_lossy(bytes).parse()?;
        assert_eq!(stat.to_string().parse::<Stat>().unwrap(), stat);
        Ok(())
    });
}

#[test]
fn axes() {
    fuzz(&["0..0.3:0.1", "d6, 2d4+1, 3", "-1.5,2..4,10%", "yes,no"], |bytes| {
        let axis = parse_axis(&String::from_utf8_lossy(bytes))?;
        assert!(axis.len() == 1 || axis.value(0) != axis.value(axis.len() - 1));
        assert!(!axis.samples().is_empty());
        Ok(())
    });
}

#[test]
fn formulas() {
    const SAMPLES: &[&str] = &[
        "max(1, damage - armor)",
        "ceil(-damage * 0.5 / (armor + 3)) + floor(min(1, 2, damage / 7))",
        "x = a.atk - b.def # edge\nif(x > 0 and not b.ward, sqrt(abs(x)) * 0.94 ^ 4, clamp(round(x), -1, 2))",
        "r = d4; if(r == 4, a.weapon + dice(a.weapon), chance(0.5) * roll(r, 2d3) / 2)",
    ];
    fuzz(SAMPLES, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let formula =
            Formula::parse(&text, Purpose::Hit).or_else(|_| Formula::parse(&text, Purpose::Allow))?;
        // Large rolls are refused only after a second's work, which would crowd out the other cases.
        if text.len() > 300
            || (formula.rolls() && bytes.windows(3).any(|run| run.iter().all(u8::is_ascii_digit)))
        {
            return Ok(());
        }
        let reads = formula.reads().len();
        let bounds = formula.bounds(&vec![Bounds::between((-2).into(), 9.into(), Trend::Rising); reads]);
        for (number, count) in [(-2, 0), (0, 0), (3, 1), (3_000_000_000_i64, 0)] {
            let dice = Vec::from_iter((count > 0).then_some(Dice { sides: 3, count }));
            let inputs = vec![Input { number: number.into(), dice }; reads];
            let Ok(spread) = formula.distribution(&inputs) else { break };
            let outcomes = spread.outcomes();
            assert!((outcomes.iter().map(|(_, odds)| odds).sum::<f64>() - 1.0).abs() < 1e-9);
            assert!(spread.whole_outcomes().iter().all(|(hit, _)| *hit >= 0));
            if let Some((low, high)) = bounds.range.as_ref().filter(|_| number < 9) {
                assert!(outcomes.iter().all(|(value, _)| low <= value && value <= high));
            }
            if !formula.rolls() && count == 0 {
                assert_eq!(formula.value(&inputs).unwrap(), outcomes[0].0);
            }
        }
        Ok(())
    });
}

#[test]
fn game_files_with_rules_and_their_fights() {
    const SAMPLE: &str = r#"player = { hp = 9, stats = { agi = 2, might = "d2" } }
traits = [{ where = { type = "maul" }, add = { hands = 2 } }]
bosses = { hp = "2..4", stats = { agi = "1,2.5", might = "d3", act = 1 } }
[rules]
hit = "chance(0.9) * a.might"
strikes = "1 + (a.agi > b.agi)"
delay = "2 / a.agi"
first = "d2 > 1"
confidence = "75%"
allow = ["hands <= 2"]
exclusive = "kin"
stage = "act"
budget = "5 * b.act"
search = "pruned"
better = { agi = "more" }
by = "a.agi"
top = 3
match_bosses = true
[[slots]]
name = "hand"
max = 2
items = [
  { name = "A", cost = 1, stats = { might = "d4+1", hands = 2, kin = "x", act = 1 } },
  { name = "B", cost = 2.5, hp = 2, stats = { agi = "50%", hands = "yes", kin = "y" } },
]"#;
    fuzz(&[SAMPLE], |bytes| {
        let mut file = GameFile::parse(&source(bytes), "no such folder".as_ref(), None)?;
        let (solver, _) = (Solver::new(&file.game()?)?, file.bosses()?);
        let enemy = Enemy::new("", 4)?.with_stat("agi", 2)?.with_stat("might", "d3")?.with_stat("act", 1)?;
        solver.fight_enemy(&enemy)?;
        Query::best(&solver, &enemy, 2).write(Format::Csv, std::io::sink())
    });
}

#[test]
fn game_files() {
    const TESTS: &str = "[shop]\ncoins = { gp = 1.5e1 }\n[bosses]\nwhere = { a = { min = 1, not = { contains = 'x' } } }\nfile = 'x'";
    fuzz(&[TEMPLATE, TESTS], |bytes| {
        let mut file = GameFile::parse(&source(bytes), "no such folder".as_ref(), None)?;
        file.game()?.checked_loadout_count()?;
        // A roster that is not there is no fault of the parser.
        file.bosses()
            .map(drop)
            .or_else(|error| if error.kind() == crate::ErrorKind::Read { Ok(()) } else { Err(error) })
    });
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in parts {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn xlsx_workbooks() {
    // The workbook, its links and its sheet, with a tilde between them.
    const SAMPLE: &str = r#"<workbook xmlns:r="r"><sheets><sheet name="s" sheetId="1" r:id="a"/></sheets><calcPr fullCalcOnLoad="0"/></workbook>~<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/s.xml"/></Relationships>~<worksheet><sheetData><row r="1"><c r="A1" t="str"><v>name</v></c><c r="B1" t="str"><v>cost</v></c><c r="C1" t="inlineStr"><is><t>hp</t></is></c></row><row r="2" hidden="1"><c r="A2"><v>7</v></c><c r="B2"><f>1</f><v>0</v></c><c r="C2"><v>2</v></c></row><row><c><v>8</v></c><c><v>1.5</v></c></row></sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells></worksheet>"#;
    const ROOT: &[u8] = br#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;
    fuzz(&[SAMPLE], |bytes| {
        let names = ["xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/worksheets/s.xml"];
        let parts = names.into_iter().zip(bytes.split(|&byte| byte == b'~')).chain([("_rels/.rels", ROOT)]);
        parse_shop(&zipped(&parts.collect::<Vec<_>>()))
    });
}

#[test]
fn ods_workbooks() {
    const SAMPLE: &str = r#"<table:table table:name="s"><table:table-row><table:table-cell office:value-type="string" office:string-value="type"/><table:table-cell office:value-type="string"><text:p>name</text:p></table:table-cell><table:table-cell office:value-type="string" office:string-value="cost"/><table:table-cell office:value-type="string" office:string-value="hp"/></table:table-row><table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="4" office:value-type="float" office:value="3"/></table:table-row></table:table>"#;
    fuzz(&[SAMPLE], |bytes| {
        let mimetype = b"application/vnd.oasis.opendocument.spreadsheet";
        parse_shop(&zipped(&[("mimetype", mimetype), ("META-INF/manifest.xml", b""), ("content.xml", bytes)]))
    });
}
