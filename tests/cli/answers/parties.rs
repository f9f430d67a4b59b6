//! The tables of a party, and of gear that is already owned.

use crate::sandbox::{Sandbox, assert_has};

/// Ann and Bo each deal 1 a round, and together last three rounds against the Ogre.
fn pair() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        r#"version = 1
party.members = [{ name = "Ann", hp = 2, damage = 1, gear = ["Twig"] }, { name = "Bo", hp = 1, damage = 1 }]
bosses.file = "bosses.csv"
slots = [{ name = "hand", items = [
  { name = "Club", cost = 5, damage = 3 },
  { name = "Wand", cost = 4, damage = 3, for = ["Bo"] },
  { name = "Twig" },
] }]
"#,
    );
    sandbox.write("bosses.csv", "name,hp,damage,armor,party\nOgre,12,1,0,\nRat,8,1,0,Ann\n");
    sandbox
}

#[test]
fn a_party_has_rounds_in_place_of_counts_losses_and_stats() {
    let table = pair().out("sweep bosses --game game.toml");
    assert!(
        table.starts_with("boss,boss_hp,min_win_cost,min_win_loadout,min_win_chance,min_win_turns,basis\n"),
        "{table}"
    );
    assert_has(&table, &["Rat,8,5,Ann: Club,1.0,2.0,exact"]);
}

#[test]
fn a_given_loadout_leaves_behind_the_gear_of_those_who_do_not_fight() {
    let sweep = "sweep bosses --game game.toml --no-header --columns boss,cost,result,loadout";
    let table = pair().out(&format!("{sweep} --loadout 'Ann: Club; Bo: Wand'"));
    assert_eq!(table, "Ogre,9,win,Ann: Club; Bo: Wand\nRat,5,win,Ann: Club\n");
    assert_eq!(pair().out(&format!("{sweep} --boss Rat --loadout Club")), "Rat,5,win,Ann: Club\n");
    pair().refuses(&format!("{sweep} --loadout Club"), &["against \"Ogre\"", "Ann: Club"]);
}

#[test]
fn a_party_has_a_list_of_loadouts_and_no_score() {
    let table = pair().out("loadouts --game game.toml");
    assert_eq!(table.lines().count(), 1 + 3 * 3, "{table}");
    assert_has(&table, &["cost,loadout\n0,(nothing)\n", "4,Ann: Twig; Bo: Wand\n"]);
    pair().refuses("best --game game.toml --by a.damage", &["party", "drop --by"]);
    assert_has(&pair().out("best --game game.toml --boss Rat --top 1"), &["Ann: Club"]);
}

#[test]
fn verdicts_mind_who_can_take_an_item_and_what_is_not_for_sale() {
    let table = pair().out("items --game game.toml --boss Rat --columns item,dominated_by,verdict,doubt");
    assert_has(
        &table,
        &[
            "Club,,must-have,",
            "Wand,,unknown,on sale for no winnable boss",
            "Twig,,unknown,on sale for nobody",
        ],
    );
}
