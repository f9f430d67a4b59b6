//! What `fight` says of how sure it is.

use crate::sandbox::{Sandbox, assert_has, generated_shop};

#[test]
fn a_fight_that_nothing_wins_gives_its_best_chance() {
    let told = Sandbox::new().out("fight --hp 1 --damage 999 --armor 0 --hit 'chance(0.887)' --boss-hit 999");
    assert_has(
        &told,
        &["Cheapest win: none, no loadout reaches the confidence", "Best chance: 8 gold", "Wins 88.7%"],
    );
}

#[test]
fn a_boss_with_no_level_is_told_at_the_lowest_that_wins() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.csv", "level,hp\n1,1\n2,100\n3,900\n");
    let fight = "fight --levels levels.csv --hp 100 --damage 8 --armor 2";
    assert_has(&sandbox.out(fight), &["Met at level 2", "Cheapest win: 91 gold"]);
    assert_has(&sandbox.out(&format!("{fight} --loadout Dagger")), &["Met at level 3", "A win"]);
}

#[test]
fn a_fight_says_its_basis_wherever_a_table_would() {
    let sandbox = Sandbox::new();
    let shop = generated_shop(14, 12, |slot, item| {
        (((slot * 7 + item * 13) % 29) as u64, ((slot * 5 + item * 11) % 23) as u64)
    });
    sandbox.write("shop.csv", shop);
    let boss = "fight --hp 900 --damage 150 --armor 20";
    for flags in ["", "--each-turn 'a.hp -= 0'", "--shop shop.csv --search bounded --effort 0.01"] {
        let (told, row) =
            (sandbox.out(&format!("{boss} {flags}")), sandbox.out(&format!("{boss} {flags} --format jsonl")));
        let row: serde_json::Value = serde_json::from_str(&row).unwrap();
        let said = told.lines().find_map(|line| line.strip_prefix("Basis: ")?.split(';').next());
        assert_eq!(said, row["basis"].as_str(), "{flags}");
        assert_eq!(said.is_none(), flags.is_empty());
    }
}

#[test]
fn a_log_rounds_to_all_or_nothing_only_what_is_certain() {
    let told = Sandbox::new().out(
        "fight --hp 2 --damage 0 --armor 0 --player-hp 3 --loadout Dagger --log --boss-hit 1 \
         --hit '1 - chance(0.0001) * chance(0.0001)'",
    );
    assert_has(
        &told,
        &[
            "landing over 99.9999% of the time",
            "Turn 1: won 0%, lost 0%, still going 100%",
            "Turn 2: won over 99.9999%, lost 0%, still going under 0.0001%",
        ],
    );
}

#[test]
fn a_double_quote_can_be_given_as_windows_is_told_to() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nweapon,\"12\"\" Pike\",1,9\nweapon,Club,5,1\n");
    assert_eq!(
        sandbox.out("loadouts --shop shop.csv --ban \"12{quote} Pike\" --columns loadout"),
        "loadout\nClub\n"
    );
}
