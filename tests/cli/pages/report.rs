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
    assert_has(&page, &["a sample of the full ranges", "--hp 1..400 --damage 20..50"]);
    assert!(page.len() < 2_000_000 && !sandbox.path("reports/loadouts.csv").exists());
}

#[test]
fn degenerate_games_still_draw() {
    for flags in [
        "--hp 999999 --damage 99 --armor 0 --max 0",
        "--hit 0 --colors 1 --table 0",
        "--hit 'a.damage + d4' --boss-hit 7 --hp 60..70 --max 1",
        "--allow 'damage > 99' --budget 0 --hp 1..9 --max 1",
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

/// Dice, a stat of its own, a limit, stages, a budget and potions for sale.
fn dice_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "shop.csv",
            "slot,name,cost,weapon,ac,hands,chapter,luck\nweapon,Club,2,d4,0,1,1,0\nweapon,Sword,15,d8+1,0,1,1,0\n\
             weapon,Maul,40,2d6+2,0,2,2,0\nshield,Tower,30,0,5,1,2,0\nshield,Clover | Rare,9,0,0,0,1,3\n",
        )
        .write(
            "foes.csv",
            "name,hp,weapon,ac,chapter,purse,player_hp\nRat,3,d2,2,1,90,30\nWolf,18,d6,8,1,12,50\nWyrm,300,2d6,14,2,70,45\n",
        );
    sandbox
}

const DICE_RULES: &str = "--shop shop.csv --hit 'if(d20 > b.ac, a.weapon, 0)' --allow 'hands <= 2' --stage chapter \
    --budget b.purse --colors 2 --potion-price 20 --potion-stock 1";

#[test]
fn every_rule_reaches_the_findings_the_tables_and_the_charts() {
    for search in ["full", "pruned"] {
        let (sandbox, flags) = (dice_game(), format!("{DICE_RULES} --bosses foes.csv --search {search}"));
        assert_has(
            &sandbox.out(&format!("report {flags}")),
            &[
                "Of 3 bosses on the roster, 2 can be beaten with a chance of at least 90%.",
                "Nothing beats Wyrm",
                "cannot afford a win against 1 boss: Wolf.",
                "a tenth of the budget or less, beats 1 boss: Rat.",
                "no formula reads what it is sold for: Clover | Rare (luck)",
            ],
        );
        assert_eq!(sandbox.read("reports/roster.csv"), sandbox.out(&format!("sweep bosses {flags}")));
        assert_eq!(sandbox.read("reports/items.csv"), sandbox.out(&format!("items {flags}")));
        assert_has(&sandbox.read("reports/roster-costs.svg"), &[">Budget<", "budget 12 gold"]);
    }
}

#[test]
fn a_grid_may_run_along_any_stats() {
    let ranges = "--hp 5..20:5 --boss-stat weapon=d4,d6 --boss-stat ac=5,10 --boss-stat chapter=1,2 --boss-stat purse=20";
    let (sandbox, flags) = (dice_game(), format!("{DICE_RULES} {ranges}"));
    assert_has(
        &sandbox.out(&format!("report {flags}")),
        &["Of 32 bosses with hp 5 to 20 in steps of 5, ac 5 to 10", "weapon 1d4, 1d6"],
    );
    assert_eq!(sandbox.read("reports/bosses.csv"), sandbox.out(&format!("sweep bosses {flags}")));
    sandbox.refuses(&format!("report {DICE_RULES} --boss-stat purse=9"), &["\"chapter\"", "--boss-stat"]);
}

#[test]
fn the_tables_cover_the_ranges_made_for_a_roster() {
    let sandbox = Sandbox::new();
    sandbox
        .write("foes.csv", "name,hp,damage,armor\nImp,200,14,6\nOgre,210,16,7\n")
        .out("report --bosses foes.csv --max 1");
    assert_has(
        &sandbox.read("reports/index.html"),
        &["own player against hp 200 to 210, damage 14 to 16, armor 6 to 7,"],
    );
    assert_eq!(
        sandbox.read("reports/bosses.csv"),
        sandbox.out("sweep bosses --hp 200..210 --damage 14..16 --armor 6..7")
    );
}

#[test]
fn bosses_that_do_not_fit_make_no_item_dead() {
    let sandbox = Sandbox::new();
    let dear: String = (1..9).map(|rank| format!("Blade {rank},{rank}000,{rank}00\n")).collect();
    sandbox.write("weapon.csv", format!("name,cost,damage\nStick,1,90\n{dear}"));
    for flags in ["--shop weapon.csv", "--hp 999999 --damage 99 --armor 0 --max 1"] {
        let summary = sandbox.out(&format!("report {flags}"));
        assert!(
            summary.starts_with("The bosses do not fit this shop") && !summary.contains("Dead items"),
            "{summary}"
        );
        assert!(!sandbox.read("reports/index.html").contains(r#""verdict":"dead""#));
    }
}

#[test]
fn a_required_rival_is_named_beside_the_dead() {
    let summary = Sandbox::new().out("report --require Greataxe --hp 50..150:10 --max 1");
    assert_has(&summary, &["May be dead only because a rival is required: Dagger (Greataxe)"]);
}

#[test]
fn a_users_game_has_potions_only_if_it_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("weapon.csv", "name,cost,damage\nPike,1,4\n");
    for (flags, has_potions) in [("", false), ("--colors 2", true)] {
        let summary = sandbox.out(&format!("report --shop weapon.csv --hp 1..9 {flags}"));
        let page = sandbox.read("reports/index.html");
        assert_has(&page, &[">weapon.csv</h1>", "--shop weapon.csv --hp 1..9"]);
        let signs = [
            summary.contains("Greedy potion"),
            page.contains("id=\"potions-title\""),
            page.contains("potions.svg"),
            sandbox.path("reports/potions.csv").exists(),
        ];
        assert_eq!(signs, [has_potions; 4]);
    }
}

#[test]
fn money_is_judged_within_the_budget_and_an_empty_finding_is_left_out() {
    let sandbox = Sandbox::new();
    // The Pike wins for 10. The Wand loses for 15, and the Sceptre for 900.
    sandbox.write("weapon.csv", "name,cost,damage\nPike,10,50\nWand,15,1\nSceptre,900,1\n");
    let finding = |flags: &str| {
        let summary = sandbox.out(&format!("report --shop weapon.csv --damage 10 --armor 0 {flags}"));
        summary.lines().find(|line| line.contains("money alone")).map(String::from)
    };
    assert_eq!(finding("--hp 100 --budget 14"), None);
    assert_eq!(finding("--hp 1..10"), None);
    assert_has(
        &finding("--hp 1..40 --budget 15").unwrap(),
        &["For 30 bosses (75.0%)", "loss within the budget"],
    );
    // With twice the damage the Wand lasts to 20 hp, where only the Sceptre loses.
    let stronger = finding("--hp 1..40 --budget 15 --set Wand.damage=2");
    assert_has(&stronger.unwrap(), &["For 20 bosses (50.0%)"]);
}

#[test]
fn the_bosses_that_money_does_not_decide_are_those_where_some_affordable_loadout_loses() {
    let (sandbox, budget) = (Sandbox::new(), 100);
    let table = sandbox.out("loadouts --columns cost,damage,armor");
    let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<i64>>();
    let loadouts: Vec<_> = table.lines().skip(1).map(numbers).collect();
    let is_undecided = |hp: &i64| {
        let turns = |hp: i64, hit: i64| (hp + hit.max(1) - 1) / hit.max(1);
        let wins = |loadout: &&Vec<i64>| turns(*hp, loadout[1] - 2) <= turns(100, 8 - loadout[2]);
        let cheapest = loadouts.iter().filter(wins).map(|loadout| loadout[0]).min().unwrap();
        loadouts.iter().any(|loadout| !wins(&loadout) && (cheapest..=budget).contains(&loadout[0]))
    };
    let summary = sandbox.out(&format!("report --hp 1..150 --damage 8 --armor 2 --budget {budget} --max 1"));
    assert_has(&summary, &[&format!("For {} bosses", (1..=150).filter(is_undecided).count())]);
}

#[test]
fn a_whole_games_tables_are_those_of_its_commands() {
    let sandbox = Sandbox::new();
    sandbox
        .write("party.csv", "name,hp,damage\nAnn,6,2\nBo,4,1\n")
        .write("shop.csv", "slot,name,cost,damage\nweapon,Pike,5,2\n")
        .write("foes.csv", "name,hp,damage,armor,gold\nRat,2,1,0,3\nOrc,12,3,0,0\n")
        .write("moves.toml", "[[moves]]\nname = 'Attack'\n[[moves]]\nname = 'Wait'\neffect = 'b.hp -= 0'\n")
        .write("route.csv", "area,wild,fights,boss\nHill,Rat,1,Orc\n");
    let game = "--party party.csv --shop shop.csv --slot weapon=0..1 --bosses foes.csv --moves moves.toml \
        --route route.csv --hit 'chance(0.9) * a.damage'";
    assert_has(
        &sandbox.out(&format!("report {game}")),
        &["Useless moves, worth under 1% in every fight: Ann's Wait, Bo's Wait."],
    );
    for (file, command) in
        [("roster", "sweep bosses"), ("moves", "moves"), ("campaign", "campaign"), ("items", "items")]
    {
        assert_eq!(sandbox.read(&format!("reports/{file}.csv")), sandbox.out(&format!("{command} {game}")));
    }
}

#[test]
fn a_simulated_story_tells_the_play_that_its_row_was_measured_under() {
    let game = "--game \"$PROJECT/examples/mirefen/game.toml\" --boss 'Mire Hag' --odds simulated --effort 0.01 --margin 0.05 -q";
    let sandbox = Sandbox::new();
    sandbox.out(&format!("report {game}"));
    let prose = sandbox.out(&format!("fight {game}"));
    let wins = prose.lines().find(|line| line.starts_with("  Wins ")).unwrap();
    assert_has(&sandbox.read("reports/index.html"), &[wins]);
}
