//! A designer's commands: stages, budgets, `best`, the doubts of `items`, and `diff --match-bosses`.

use crate::sandbox::{Sandbox, assert_has};

const BOSS: &str = "--hp 100 --damage 8 --armor 2";

#[test]
fn each_boss_meets_the_shop_of_its_stage_with_its_own_budget() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage,act\nweapon,Awl,5,1,\nweapon,Axe,30,5,1\nweapon,Pike,20,9,2\n",
    );
    sandbox.write(
        "foes.csv",
        "name,hp,damage,armor,act,level\nRat,8,50,0,1,0\nElk,8,50,0,1,1\nOrc,8,50,0,2,2\n",
    );
    let game = "--shop shop.csv --bosses foes.csv --stage act --budget '10 * b.level'";
    let columns = "boss,wins,losses,min_win_loadout,budget,budget_chance,budget_loadout,budget_max_hp";
    assert_eq!(
        sandbox.out(&format!("sweep bosses {game} --no-header --columns {columns}")),
        "Rat,1,1,Axe,0.0,,,0\nElk,1,1,Axe,10.0,0.0,Awl,2\nOrc,2,1,Pike,20.0,1.0,Pike,18\n"
    );
    assert_has(
        &sandbox.out(&format!("fight {game} --boss orc")),
        &["Best within the budget of 20: 20 gold\n  Pike"],
    );
    sandbox.refuses(&format!("fight {game} --boss elk --loadout Pike"), &["\"Pike\" is not on sale"]);
}

#[test]
fn best_ranks_wins_by_cost_and_then_by_the_tie_rule() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.out(&format!("best {BOSS} --top 3 --budget 100")),
        "rank,cost,score,damage,armor,hp,loadout\n1,91,1.0,7,3,100,Longsword | Chainmail | Defense +1\n\
         2,93,1.0,7,3,100,Longsword | Splintmail\n3,93,1.0,7,3,100,Longsword | Leather | Defense +2\n"
    );
    assert_eq!(sandbox.out(&format!("best {BOSS} --no-header")).lines().count(), 10);
    assert_eq!(sandbox.out(&format!("best {BOSS} --no-header --top 1000")).lines().count(), 660);
    let nothing = sandbox.succeeds(&format!("lootsweep best {BOSS} --budget 7 --no-header"));
    assert!(nothing.out.is_empty() && nothing.err.contains("at most 7"), "{}", nothing.err);
}

#[test]
fn best_by_a_formula_needs_no_boss_and_comes_in_every_format() {
    let (sandbox, best) =
        (Sandbox::new(), "best --by 'a.damage / 3' --budget 10 --top 2 --columns rank,score,loadout");
    let table = |format| sandbox.out(&format!("{best} --format {format}"));
    assert_eq!(
        table("text"),
        "rank     score  loadout\n   1  1.666667  Shortsword\n   2  1.333333  Dagger\n"
    );
    assert_eq!(table("tsv"), "rank\tscore\tloadout\n1\t1.666667\tShortsword\n2\t1.333333\tDagger\n");
    let first = serde_json::json!({"rank": 1, "score": 1.666667, "loadout": "Shortsword"});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&table("json")).unwrap()[0], first);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(table("jsonl").lines().next().unwrap()).unwrap(),
        first
    );
    for (file, opening) in [("best.xlsx", &b"PK"[..]), ("best.parquet", b"PAR1")] {
        sandbox.out(&format!("{best} -o {file}"));
        assert!(std::fs::read(sandbox.path(file)).unwrap().starts_with(opening));
    }
}

#[test]
fn items_says_when_a_verdict_may_mislead() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,damage,magic\nweapon,Awl,5,2,\nweapon,Axe,30,5,\nweapon,Wand,9,1,7\n",
    );
    let items = |flags| {
        sandbox.succeeds(&format!("lootsweep items --shop shop.csv --damage 100 --armor 0 {flags}")).err
    };
    assert_has(
        &items("--hp 1..5"),
        &["no formula reads", "Wand (magic)", "break-even cost is no advice", "Axe (3 bosses)"],
    );
    assert_has(&items("--hp 1..5 --require Axe"), &["a rival is required", "Awl (Axe)"]);
    assert!(!items("--hp 1..2 --hit 'damage + a.magic' --boss-hit damage").contains("no formula reads"));
    assert_has(&items("--hp 6..9"), &["warning: The bosses do not fit", "weaker bosses"]);
}

#[test]
fn items_says_when_the_bosses_are_too_weak() {
    let sandbox = Sandbox::new();
    let dear: String = (1..9).map(|rank| format!("weapon,Axe {rank},{rank}000,{rank}0\n")).collect();
    sandbox.write("shop.csv", format!("slot,name,cost,damage\nweapon,Awl,1,2\n{dear}"));
    let notes =
        |hp| sandbox.succeeds(&format!("lootsweep items --shop shop.csv --damage 1 --armor 0 --hp {hp}")).err;
    assert_has(
        &notes("1..9"),
        &["warning: The bosses do not fit", "no win needs more than 1 gold", "stronger"],
    );
    assert_has(
        &notes("9..200009:100000"),
        &["nothing beats 2 bosses", "more than 1 gold", "between the two"],
    );
    assert!(!notes("9..9009:1000").contains("do not fit"));
}

#[test]
fn dominance_follows_each_stats_direction() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "shop.csv",
        "slot,name,cost,might,weight\nweapon,Light,5,d6,1\nweapon,Heavy,5,d6,2\nweapon,Small,5,d4,1\n",
    );
    let items =
        "items --shop shop.csv --hp 9 --hit a.might --boss-hit 9 --no-header --columns dominated_by,item";
    assert_eq!(sandbox.out(&format!("{items} --allow 'weight <= 1'")), ",Light\nLight,Heavy\nLight,Small\n");
    assert_eq!(sandbox.out(&format!("{items} --allow 'weight != 1'")), ",Light\n,Heavy\nLight,Small\n");
}

fn two_rosters(old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (side, rows) in [("old", old), ("new", new)] {
        sandbox.write(&format!("{side}.csv"), format!("name,hp,damage,armor\n{rows}"));
        sandbox.write(&format!("{side}.toml"), format!("[bosses]\nfile = '{side}.csv'"));
    }
    sandbox
}

#[test]
fn matched_bosses_keep_their_own_stats() {
    let sandbox = two_rosters(
        "Orc,100,9,2\nRat,1,1,0\nElk,2,1,0\nBat,3,1,0\n",
        "Bat,3,1,0\nOrc,103,9,2\nElk,3,1,0\nYak,4,1,0\n",
    );
    let columns = "boss,old_boss_hp,new_boss_hp,change,old_min_win_cost,new_min_win_cost";
    let diff = sandbox.shell(&format!(
        "lootsweep diff old.toml new.toml --match-bosses --exit-code --no-header --columns {columns}"
    ));
    let rows = "Orc,100,103,harder,111,121\nElk,2,3,stats_only,8,8\nYak,,4,added,,8\nRat,1,,removed,8,\n";
    assert_eq!((diff.status, &*diff.out), (1, rows));
    sandbox.out("diff old.toml old.toml --match-bosses --exit-code");
    sandbox.refuses("diff old.toml new.toml --match-bosses --hp 1..9", &["--match-bosses", "drop"]);
}

#[test]
fn two_rosters_are_matched_unless_the_bosses_are_given() {
    let sandbox = two_rosters("Orc,100,9,2\n", "Orc,150,9,2\n");
    let diff = |flags| {
        let line =
            format!("lootsweep diff old.toml {flags} --exit-code --quiet --no-header --columns boss,change");
        let done = sandbox.shell(&line);
        (done.status, done.out)
    };
    assert_eq!(diff("new.toml"), (1, "Orc,harder\n".into()));
    assert_eq!(diff("old.toml"), (0, String::new()));
    assert_eq!(diff("new.toml --bosses old.csv"), (0, String::new()));
}
