//! The report's files. `tests/browser` tries the page itself.

use crate::sandbox::{Sandbox, assert_has, generated_shop};

#[test]
fn the_committed_reports_are_fresh() {
    let sandbox = Sandbox::new();
    sandbox.out("report");
    let compared = sandbox.shell("diff -rq reports \"$PROJECT/reports\"");
    assert_eq!(compared.status, 0, "run `cargo run --release -- report`\n{}{}", compared.out, compared.err);
    assert!(sandbox.read("reports/index.html").len() < 2_000_000);
    for (file, table) in [
        ("bosses", "sweep bosses"),
        ("boss_steps", "sweep bosses --compact"),
        ("potions", "sweep potions --sorted --max 10"),
        ("loadouts", "loadouts"),
        ("items", "items"),
    ] {
        assert!(sandbox.read(&format!("reports/{file}.csv")) == sandbox.out(table), "{file}");
    }
}

#[test]
fn a_roster_adds_a_table_and_a_chart_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox
        .write("shop.csv", "slot,name,cost,damage\nweapon,</script><b>&\x01@@x@@,1,5\n")
        .write("foes.csv", "name,hp,damage,armor\n<i>\"Imp\",9,1,0\n");
    sandbox.out("report --shop shop.csv --bosses foes.csv --colors '<u>,b'");
    assert_eq!(
        sandbox.read("reports/roster.csv"),
        sandbox.out("sweep bosses --shop shop.csv --bosses foes.csv")
    );
    assert_has(&sandbox.read("reports/roster-costs.svg"), &["&lt;i&gt;&quot;Imp&quot;"]);
    for file in sandbox.files("reports").iter().filter(|file| !file.ends_with(".csv")) {
        let text = sandbox.read(&format!("reports/{file}"));
        assert!(
            ["<b>", "<i>", "<u>", "\x01", "\"NaN", "\"inf"].iter().all(|raw| !text.contains(raw)),
            "{file}"
        );
    }
    assert_has(&sandbox.out("report"), &["not from this run: roster.csv, roster-costs.svg"]);
}

#[test]
fn a_large_game_gets_a_small_page_that_says_what_it_covers() {
    let sandbox = Sandbox::new();
    sandbox
        .write("shop.csv", generated_shop(6, 30, |slot, item| ((item * slot % 9) as u64, (item % 7) as u64)));
    let summary =
        sandbox.out("report --shop shop.csv --hp 1..400 --damage 20..50 --armor 0..9 --colors 3 --max 40");
    assert_has(&summary, &["left out at 887,503,681 rows"]);
    let page = sandbox.read("reports/index.html");
    assert_has(&page, &["a sample of the full ranges", "Covers up to 35 potions"]);
    assert!(page.len() < 2_000_000 && !sandbox.path("reports/loadouts.csv").exists());
}

#[test]
fn degenerate_games_still_draw() {
    for flags in [
        "--hp 999999 --damage 99 --armor 0 --max 0",
        "--hit 0 --colors 1 --table 0",
        "--hp 1,5,1000000000000000 --damage -3..3 --player-hp 5,50 --minimize",
    ] {
        let sandbox = Sandbox::new();
        sandbox.out(&format!("report {flags}"));
        let charts = sandbox.succeeds("cat reports/*.svg").out;
        assert!(
            charts.matches("</svg>").count() == 4 && !charts.contains("NaN") && !charts.contains("inf"),
            "{flags}"
        );
    }
}

#[test]
fn one_item_makes_one_loadout() {
    let summary = Sandbox::new()
        .write("weapon.csv", "name,cost,damage\nPike,1,1\n")
        .out("report --shop weapon.csv --max 1");
    assert_has(&summary, &["1 item makes 1 loadout.", "is worth (1 row)"]);
}
