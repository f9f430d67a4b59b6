//! Decimals as other tools need them. The recipes hand the same files to those tools.

use crate::sandbox::Sandbox;

const SHOP: &str = "slot,name,cost,damage,armor\nweapon,Mk. 1,2,5,0\nweapon,Mk. 2.5,7.5,9,-0.25\n";

fn loadouts(flags: &str) -> String {
    let rule = "--boss-hit 'max(1, damage - armor)' --columns cost,armor,damage,loadout";
    Sandbox::new()
        .write("shop.csv", SHOP)
        .out(&format!("loadouts --shop shop.csv {rule} --no-header {flags}"))
}

#[test]
fn a_column_that_can_have_decimals_always_shows_one() {
    assert!(loadouts("--format jsonl").starts_with(r#"{"cost":2.0,"armor":0.0,"damage":5,"#));
    assert_eq!(loadouts("--format text"), "2.0    0.0  5  Mk. 1\n7.5  -0.25  9  Mk. 2.5\n");
    assert_eq!(
        Sandbox::new().out("sweep potions --colors 1 --max 2 --table 1.5 --columns red,damage"),
        "red,damage\n0,0.0\n1,1.5\n2,3.0\n"
    );
}

#[test]
fn fixed_decimals_give_each_column_its_own_places() {
    assert_eq!(loadouts(""), "2.0,0.0,5,Mk. 1\n7.5,-0.25,9,Mk. 2.5\n");
    assert_eq!(loadouts("--fixed-decimals"), "2.0,0.00,5,Mk. 1\n7.5,-0.25,9,Mk. 2.5\n");
    assert_eq!(loadouts("--fixed-decimals --format text"), "2.0   0.00  5  Mk. 1\n7.5  -0.25  9  Mk. 2.5\n");
    assert!(
        loadouts("--fixed-decimals --format jsonl").starts_with(r#"{"cost":2.0,"armor":0.00,"damage":5,"#)
    );
}

#[test]
fn fixed_decimals_reach_chances_and_the_fast_sweeps_and_leave_empty_cells_empty() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.out("sweep bosses --hp 8..9,999 --damage 8 --armor 2 --columns boss_hp,min_win_chance --fixed-decimals"),
        "boss_hp,min_win_chance\n8,1.000000\n9,1.000000\n999,\n"
    );
    assert_eq!(
        sandbox.out("sweep potions --colors 1 --max 2 --table 1.5 --columns red,damage --fixed-decimals --decimal-comma"),
        "red;damage\n0;0,0\n1;1,5\n2;3,0\n"
    );
    assert_eq!(sandbox.out("sweep bosses --fixed-decimals"), sandbox.out("sweep bosses"));
}

#[test]
fn a_decimal_comma_changes_numbers_and_the_separator_but_no_text() {
    assert_eq!(loadouts("--decimal-comma"), "2,0;0,0;5;Mk. 1\n7,5;-0,25;9;Mk. 2.5\n");
    assert_eq!(loadouts("--decimal-comma --format tsv"), "2,0\t0,0\t5\tMk. 1\n7,5\t-0,25\t9\tMk. 2.5\n");
    assert_eq!(loadouts("--decimal-comma --delimiter '|'"), "2,0|0,0|5|Mk. 1\n7,5|-0,25|9|Mk. 2.5\n");
    assert!(Sandbox::new().out("plan 1 --table 1.5 --decimal-comma").contains(";1,5;"));
}

#[test]
fn a_format_that_would_be_misread_or_unchanged_is_refused() {
    for (flags, remedy) in [
        ("--decimal-comma --delimiter ,", "drop --delimiter"),
        ("--decimal-comma --format json", "--format csv"),
        ("--decimal-comma -o table.xlsx", "--format csv"),
        ("--fixed-decimals -o table.parquet", "drop it"),
    ] {
        Sandbox::new().refuses(&format!("loadouts {flags}"), &[remedy]);
    }
}
