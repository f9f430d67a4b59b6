//! Input past a limit is refused before memory runs out.

use super::workbooks::{ods_of_xml, zipped};
use crate::sandbox::{Sandbox, generated_shop};

const FIGHT: &str = "fight --hp 9 --damage 9 --armor 0 --threads 2";

/// Under a 2 GiB cap, where the system has one.
#[track_caller]
fn refuses(sandbox: &Sandbox, arguments: &str, words: &[&str]) {
    sandbox.fails(&format!("ulimit -v 2097152; RAYON_NUM_THREADS=2 lootsweep {arguments}"), words);
}

#[test]
fn endless_and_swollen_files() {
    let sandbox = Sandbox::new();
    for arguments in [
        "fight - < <(yes)",
        "loadouts --shop /dev/zero",
        "items --bosses /dev/zero",
        "loadouts --game /dev/zero",
    ] {
        refuses(&sandbox, arguments, &["larger than the limit"]);
    }
    let repeated = r#"<table:table-row table:number-rows-repeated="9000"><table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/></table:table-row>"#;
    for (file, words) in [
        (zipped(&[("xl/sharedStrings.xml", &vec![b' '; 129 << 20])]), "unpacks to more"),
        (ods_of_xml(repeated), "unpacks to more"),
        ("1,1,1,1,1,1,1,1,1,1\n".repeat(500_001).into(), "5,000,000 cells"),
        (generated_shop(1, 100_001, |_, _| (0, 0)).into(), "100,000 items"),
        (generated_shop(1_001, 1, |_, _| (0, 0)).into(), "1,000 slots"),
    ] {
        refuses(sandbox.write("shop", file), "loadouts --shop shop", &[words]);
    }
}

#[test]
fn shops_too_large() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    for (shop, flags, words) in [
        (
            generated_shop(8, 50, |_, _| (random.u64(..99_999), random.u64(..99_999))),
            "--search full",
            "12,000,000 classes",
        ),
        (generated_shop(128, 1, |_, _| (1, 0)), "", "128 bits"),
        (generated_shop(3, 1, |_, _| (1_000_000_000, 0)), "", "damage bonuses"),
        (generated_shop(1, 4_001, |_, _| (0, 0)), "--slot s0=4001", "4,000"),
        ("slot,name,cost,hp\na,A,9000000000000,1\nb,B,1,1\n".into(), "", "dearest loadout"),
    ] {
        refuses(sandbox.write("shop.csv", shop), &format!("{FIGHT} --shop shop.csv {flags}"), &[words]);
    }
    sandbox.write("shop.csv", generated_shop(127, 1, |_, _| (1, 0)));
    let all_win = sandbox.out("fight --hp 1 --damage 1 --armor 0 --shop shop.csv --no-header --columns wins");
    assert_eq!(all_win, format!("{}\n", 1_u128 << 127));
}

#[test]
fn flags_too_large() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        (format!("{FIGHT} --hit {}1", "1+".repeat(5_000)), "10,000 characters"),
        (format!("{FIGHT} --hit '{}'", "(".repeat(60)), "deeper"),
        (format!("{FIGHT} --player-damage 1000000000 --hit 'damage*damage*damage'"), "too large"),
        (format!("{FIGHT} --player-hp 1000000001"), "too large"),
        (format!("{FIGHT} --potion-price 1 --potion-stock 99"), "--potion-stock"),
        ("sweep bosses --hp 1..1000000000000000 --damage 1..99999".into(), "too large"),
        ("sweep potions --max 1000 --sorted".into(), "too large to hold"),
        ("sweep potions --max 200".into(), "too large to hold"),
        ("sweep potions --colors 32".into(), "too large"),
        ("sweep potions --max 4000000000".into(), "--max"),
        ("sweep potions --colors 65".into(), "1 to 64"),
        ("plan 1 1000000001".into(), "1,000,000,000"),
        ("plan 5000000000".into(), "1,000,000,000"),
        ("plan 9 --table 9000000000000".into(), "scale the table down"),
    ] {
        refuses(&sandbox, &arguments, &[words]);
    }
}

#[test]
fn a_shop_past_the_pruned_search_is_refused_with_the_limit_that_it_passes() {
    // More damage means less armor, so no item covers another.
    let shop = generated_shop(4, 4_600, |_, item| (item as u64, 5_000 - item as u64));
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", shop);
    let best = "best --shop shop.csv --hp 9 --damage 9 --armor 0 --top 2";
    refuses(
        &sandbox,
        &format!("{best} --search pruned"),
        &["even the pruned search", "20,000,000 sums", "remove items"],
    );
}

#[test]
fn odds_too_long_to_work_out() {
    let even = |hp| format!("fight --hp {hp} --player-hp {hp} --damage 1 --armor 0 --loadout Dagger");
    for (arguments, words) in [
        (
            format!("{FIGHT} --hit 'chance(0.5) * 9000 + 1' --strikes 1000 --odds exact"),
            "1,000 strikes of up to 9,001",
        ),
        (format!("{FIGHT} --hit '3 * d8000' --strikes 100 --odds exact"), "100 strikes of up to 24,000"),
        (format!("{} --hit d2 --odds exact", even(1_000_000)), "100,000 turns"),
        (format!("{} --hit 'chance(0.01)' --odds exact", even(9_000)), "too long to work out"),
    ] {
        refuses(&Sandbox::new(), &arguments, &[words]);
    }
}

#[test]
fn the_largest_reach_is_exact() {
    let flags = "--player-hp 1000000000 --boss-hit 1 --hit 1000000000000000000 --potion-price 1 --potion-stock 1 --colors 1 --table 99.999999";
    let reach = Sandbox::new().out(&format!("{FIGHT} {flags} --no-header --columns max_beatable_hp"));
    assert_eq!(reach, format!("{}\n", 10_u128.pow(35)));
}

#[test]
fn long_texts_do_not_pile_up() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", generated_shop(1, 20_000, |_, _| (4, 0)));
    let verdicts = "ulimit -v 2097152; lootsweep items --shop shop.csv --hp 9 --damage 9 --armor 0 --threads 2 --columns verdict | wc -l";
    assert_eq!(sandbox.succeeds(verdicts).out.trim(), "20001");
    sandbox.write("shop.csv", generated_shop(19, 1, |_, _| (0, 0)).replace("item", &"long ".repeat(100)));
    refuses(&sandbox, "loadouts --shop shop.csv --format text", &["256 MiB"]);
}
