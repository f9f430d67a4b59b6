//! Findings and remedies, each carried out.

use crate::sandbox::{Sandbox, assert_has};

const EMBERFALL: &str = "--game $PROJECT/examples/emberfall/game.toml";
const D20: &str = "--game $PROJECT/examples/d20/game.toml";

fn row_of<'a>(table: &'a str, name: &str) -> &'a str {
    table.lines().find(|row| row.starts_with(name)).unwrap()
}

#[test]
fn a_halved_budget_fails_the_diff() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("cp -r $PROJECT/examples/emberfall/* . && sed 's|\"b.budget\"|\"b.budget / 2\"|' game.toml > poor.toml");
    for (games, change) in
        [("game.toml poor.toml", "now_unaffordable\n"), ("poor.toml game.toml", "now_affordable\n")]
    {
        let diff = sandbox.shell(&format!(
            "lootsweep diff {games} --match-bosses --exit-code --quiet --no-header --columns change"
        ));
        assert_eq!((diff.status, diff.out), (1, change.repeat(16)));
    }
}

#[test]
fn an_item_that_is_dead_by_a_hair_is_doubted() {
    let sandbox = Sandbox::new();
    let items = |flags| sandbox.out(&format!("items {D20} {flags} --columns item,verdict,doubt"));
    let (usual, lower, higher) = (items(""), items("--confidence 85%"), items("--confidence 95%"));
    let best = sandbox.out(&format!("best {D20} --boss Kraken --top 1"));
    for item in ["Stormglass Blade", "Bulkhead"] {
        assert_has(row_of(&usual, item), &[",dead,", "best affordable build against Kraken", "85% or 95%"]);
        assert!([&lower, &higher].iter().all(|table| !row_of(table, item).contains(",dead,")));
        assert_has(&best, &[item]);
    }
}

#[test]
fn what_a_break_even_cost_displaces_or_prices_out_is_named() {
    let sandbox = Sandbox::new();
    let items = sandbox.succeeds(&format!(
        "lootsweep items {EMBERFALL} --columns item,break_even_cost,displaces,max_affordable_cost"
    ));
    assert_eq!(row_of(&items.out, "Moonblade"), "Moonblade,490,Cinder Cleaver | Iron Ring,");
    assert_eq!(row_of(&items.out, "Wolf Tooth"), "Wolf Tooth,90,,41.0");
    assert_has(
        &items.err,
        &[
            "Moonblade (Cinder Cleaver from its only use",
            "Wolf Tooth (3 bosses unaffordable, so charge 41 at most)",
        ],
    );

    let cheaper = sandbox.succeeds(&format!("lootsweep diff {EMBERFALL} --set Moonblade.cost=480")).err;
    assert_has(
        &cheaper,
        &["2 verdicts changed: Moonblade (dead to viable), Cinder Cleaver (viable to dead)"],
    );
    for (price, priced_out) in [(41, 0), (42, 1), (89, 3)] {
        let diff =
            format!("diff {EMBERFALL} --set 'Wolf Tooth.cost={price}' --only now_unaffordable --dry-run");
        assert_eq!(sandbox.out(&diff), format!("{priced_out}\n"));
    }
}

#[test]
fn a_sure_loss_is_not_offered_as_the_best_buy() {
    let sandbox = Sandbox::new();
    let dragon = format!("{EMBERFALL} --boss 'Ash Dragon'");
    let story = sandbox.out(&format!("fight {dragon}"));
    let (_, closest) =
        story.split_once("nothing affordable wins\n\nClosest loss within the budget: 2140 gold").unwrap();
    assert_has(closest, &["the boss has 86 hp left"]);
    assert!(!story.contains("Rusty Knife"));
    let notes = |flags: &str| sandbox.succeeds(&format!("lootsweep best {flags}")).err;
    assert_has(&notes(&dragon), &["nothing affordable wins", "leaves the boss 86 hp"]);
    assert!(!notes(&format!("{dragon} --hp 294")).contains("nothing affordable"));
    assert_has(&notes(&format!("{dragon} --hp 295")), &["leaves the boss 1 hp"]);

    let poor = format!("{D20} --boss Smuggler --budget 6");
    assert_has(
        &sandbox.out(&format!("fight {poor}")),
        &["79.0432%", "Nothing affordable reaches the confidence"],
    );
    assert_has(&notes(&poor), &["nothing affordable wins: the best chance is 79.0432%"]);
}

#[test]
fn dominance_that_was_not_judged_is_owned_up_to() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,might\nweapon,Awl,9,1\nweapon,Axe,5,4\n");
    let items = "lootsweep items --shop shop.csv --hp 9 --hit 'a.might * a.might - a.might + 1' --boss-hit 9 --no-header --columns item,dominated_by";
    let unsure = sandbox.succeeds(items);
    assert_eq!(unsure.out, "Awl,\nAxe,\n");
    assert_has(&unsure.err, &["Dominance was not judged", "(--better might=more)"]);
    for search in ["auto", "full"] {
        let told = sandbox.succeeds(&format!("{items} --better might=more --search {search}"));
        assert_eq!((&*told.out, told.err.contains("not judged")), ("Awl,Axe\nAxe,\n", false));
    }
}

#[test]
fn a_sheet_under_a_game_file_keeps_its_slots() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("cp -r $PROJECT/examples/emberfall/* . && sed 's/Sabre,blade,110/Sabre,blade,90/' items.csv > new.csv");
    let flags = "--quiet --columns boss,change,new_min_win_cost,new_max_loss_cost";
    let expected = sandbox.out(&format!("diff game.toml --set Sabre.cost=90 {flags}"));
    assert!(expected.lines().count() > 2);
    assert_eq!(sandbox.out(&format!("diff items.csv new.csv --game game.toml {flags}")), expected);

    sandbox.write(
        "named.csv",
        "slot,name,cost,damage\nWeapon,Awl,1,1\ncharms,A,1,1\ncharms,B,1,1\ncharms,C,1,1\npet,Cat,1,1\n",
    );
    assert_eq!(sandbox.out("loadouts --game game.toml --shop named.csv --dry-run"), format!("{}\n", 7 * 2));
}

#[test]
fn bare_armor_in_a_score_gets_a_note() {
    let sandbox = Sandbox::new();
    let best = |score| {
        sandbox.succeeds(&format!(
            "lootsweep best --hp 9 --damage 1 --armor 2 --top 1 --no-header --columns score --by '{score}'"
        ))
    };
    assert_has(&best("damage + armor").err, &["armor alone is the boss's", "a.armor"]);
    for (score, value) in [("damage + a.armor", "19.0\n"), ("damage + b.armor", "15.0\n")] {
        let done = best(score);
        assert_eq!((&*done.out, &*done.err), (value, ""));
    }
}

#[test]
fn a_budget_that_limits_nothing_gets_a_note_with_a_command_that_it_limits() {
    let sandbox = Sandbox::new();
    let boss = "--hp 100 --damage 8 --armor 2";
    for (command, bosses, limited) in
        [("loadouts", "", "Shortsword"), ("frontier", boss, "Shortsword"), ("items", boss, "unaffordable")]
    {
        let plain = sandbox.succeeds(&format!("lootsweep {command} {bosses}"));
        let noted = sandbox.succeeds(&format!("lootsweep {command} {bosses} --budget 10"));
        assert_eq!(noted.out, plain.out);
        assert!(!plain.err.contains("--budget"));
        let instead = noted
            .err
            .split_once("--budget does not limit this table; `")
            .unwrap()
            .1
            .split('`')
            .next()
            .unwrap();
        let table = sandbox.shell(&format!("lootsweep {instead} {bosses} --budget 10")).out;
        assert!(table.contains(limited) && (command == "items" || table.lines().count() == 3), "{table}");
    }
}

#[test]
fn a_score_reads_the_cost() {
    let sandbox = Sandbox::new();
    let table = sandbox.out("loadouts --no-header --columns cost,damage");
    let pairs = table.lines().map(|row| row.split_once(',').unwrap());
    let loadouts: Vec<(f64, f64)> =
        pairs.map(|(cost, damage)| (cost.parse().unwrap(), damage.parse().unwrap())).collect();
    type Score = fn(f64, f64) -> f64;
    let scores: [(&str, Score); 3] = [
        ("a.damage / cost", |cost, damage| damage / cost),
        ("a.damage ^ 3 / a.cost", |cost, damage| damage.powi(3) / cost),
        ("-abs(cost - 100.25)", |cost, _| -(cost - 100.25).abs()),
    ];
    for (formula, score) in scores {
        let mut expected = loadouts.clone();
        expected.sort_by(|a, b| score(b.0, b.1).total_cmp(&score(a.0, a.1)).then(a.0.total_cmp(&b.0)));
        let costs: String = expected[..20].iter().map(|(cost, _)| format!("{cost}\n")).collect();
        assert_eq!(sandbox.out(&format!("best --by '{formula}' --top 20 --no-header --columns cost")), costs);
    }
    let priced = sandbox.succeeds("lootsweep best --by 'damage / cost' --top 1 --potion-price 1");
    assert_eq!(priced.out, "rank,cost,score,damage,armor,hp,loadout\n1,8,0.5,4,0,100,Dagger\n");
    assert_has(&priced.err, &["without potions"]);
    sandbox.refuses("best --by 'damage / cost' --slot weapon=0..1", &["the cost 0", "divides by zero"]);
    let own =
        "best --by '10 * a.cost + cost' --player-stat cost=3 --top 1 --budget 8 --no-header --columns score";
    assert_eq!(sandbox.out(own), "38.0\n");
}
