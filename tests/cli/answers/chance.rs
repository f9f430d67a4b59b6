//! How the command line shows fights with chance.

use crate::sandbox::{Sandbox, assert_has};

/// Each side needs two hits, and lands half of its tries: the player wins 16 fights in 27.
const COINS: &str = "--hp 2 --damage 1 --armor 0 --player-hp 2 --hit 'chance(0.5)'";

#[test]
fn a_fight_shows_the_chance_the_hit_and_the_mean_turns() {
    let rules = "--hit 'chance(0.8) * (damage + d4)' --boss-hit 0";
    let story = Sandbox::new().out(&format!("fight --hp 5 --damage 0 --armor 0 {rules}"));
    assert_has(
        &story,
        &[
            "A win is a chance of at least 90%",
            "Cheapest win: 8 gold",
            "Hits for 5 to 8 (mean 6.5), landing 80% of the time",
            "Wins 100% of fights, on average in 1.25 turns with 100 hp left",
        ],
    );
}

#[test]
fn the_best_chance_is_shown_when_nothing_reaches_the_confidence() {
    let sandbox = Sandbox::new();
    let story = sandbox.out(&format!("fight {COINS}"));
    assert_has(
        &story,
        &[
            "none, no loadout reaches the confidence",
            "Best chance: 8 gold\n  Dagger",
            "Wins 59.2593% of fights",
        ],
    );
    for confidence in ["0.59", "59", "59%"] {
        assert_has(
            &sandbox.out(&format!("fight {COINS} --confidence {confidence}")),
            &["660 of 660", "at least 59%"],
        );
    }
}

#[test]
fn the_log_gives_the_odds_after_each_turn() {
    let log = Sandbox::new().out(&format!("fight {COINS} --loadout Dagger --log"));
    let turns = "    Turn 1: won 0%, lost 0%, still going 100%
    Turn 2: won 25%, lost 18.75%, still going 56.25%
    Turn 3: won 43.75%, lost 31.25%, still going 25%
";
    assert_has(&log, &["A loss: 8 gold", turns, "still going under 0.0001%\n  Wins 59.2593% of fights"]);
}

#[test]
fn chances_are_default_columns_only_with_chance_and_not_when_compact() {
    let sandbox = Sandbox::new();
    let columns = "min_win_loadout,min_win_chance,max_loss_cost,max_loss_loadout,max_loss_chance\n";
    assert_has(&sandbox.out(&format!("sweep bosses {COINS}")), &[columns, ",0.592593\n"]);
    assert!(!sandbox.out(&format!("sweep bosses {COINS} --compact")).contains("chance"));
    let fixed = "sweep bosses --hp 100 --damage 8 --armor 2";
    assert!(!sandbox.out(fixed).contains("chance"));
    assert_eq!(
        sandbox.out(&format!("{fixed} --no-header --columns min_win_chance,max_loss_chance")),
        "1.0,0.0\n"
    );
}

#[test]
fn dice_in_cells_add_up_and_the_frontier_is_what_each_coin_buys() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nweapon,Awl,1,d4\nweapon,Toy,2,1\nring,Spark,3,1d4+1\n");
    assert_eq!(
        sandbox.out("frontier --shop shop.csv --hp 4 --damage 100 --armor 0"),
        "cost,chance,damage,armor,hp,loadout\n1,0.25,1d4,0,100,Awl\n4,0.9375,2d4+1,0,100,Awl | Spark\n"
    );
}

#[test]
fn a_stalemate_is_a_loss() {
    let story =
        Sandbox::new().out("fight --hp 5 --damage 0 --armor 0 --hit 'chance(0)' --loadout Dagger --log");
    assert_has(&story, &["A loss", "neither side can hurt the other"]);
    assert!(!story.contains("Turn"), "{story}");
}

#[test]
fn only_what_is_certain_is_100_or_0_percent() {
    let sandbox = Sandbox::new();
    sandbox.write("weapon.csv", "name,cost,damage\nTwig,3,20\nStave,9,21\n");
    // Ten turns, each with 16 rolls: the Twig deals 200 to 350.
    let fight = |flags: &str| {
        let rules = "--player-hp 10 --damage 1 --armor 0 --hit 'roll(damage, damage + 15)' --boss-hit 1";
        sandbox.out(&format!("fight --shop weapon.csv {rules} {flags}"))
    };
    for (hp, words) in [(200, "100%"), (201, "over 99.9999%"), (350, "under 0.0001%"), (351, "0%")] {
        assert_has(&fight(&format!("--hp {hp} --loadout Twig")), &[&format!("Wins {words} of fights")]);
    }
    for (hp, confidence, cost) in [(200, "1", "3\n"), (201, "1", "9\n"), (201, "0.999999", "3\n")] {
        let flags = format!("--hp {hp} --confidence {confidence} --no-header --columns min_win_cost");
        assert_eq!(fight(&flags), cost, "{flags}");
    }
}
