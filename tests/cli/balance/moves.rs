//! `moves`, its kinds of `check`, and a `diff` that sees odds.

use crate::sandbox::{Sandbox, assert_has};

const GAME: &str = "--game game.toml";

/// Both sides land half their blows, and the player has 1 hp. Against Rat, attacks alone win 2 fights in 3.
/// The Bomb is sure to do 1, so Orc then has 1 hp left and strikes first: 1 in 3, against 2 in 9 without it.
fn duelist() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        r#"
        player = { hp = 1, stats = { bombs = 1 } }
        bosses.file = "foes.csv"
        rules = { hit = "chance(0.5)", confidence = 0.2, budget = 5 }
        slots = [{ name = "hat", items = [{ name = "Cap", cost = 9, hp = 1 }] }]
        moves = [
          { name = "Attack" },
          { name = "Bomb", uses = { bombs = 1 }, when = "b.hp > 1", effect = "b.hp -= 1" },
          { name = "Jab", effect = "b.hp -= chance(0.25)" },
        ]
        "#,
    );
    sandbox.write("foes.csv", "name,hp\nRat,1\nOrc,2\n");
    sandbox
}

#[test]
fn a_move_is_worth_the_most_that_a_chance_falls_without_it() {
    let sandbox = duelist();
    // With Jab alone, Rat is beaten 2 times in 5.
    assert_eq!(
        sandbox.out(&format!(
            "moves {GAME} --columns member,move,worth,worth_against,verdict,basis --no-header"
        )),
        "player,Attack,0.266667,Rat,useful,exact\nplayer,Bomb,0.111111,Orc,useful,exact\nplayer,Jab,0.0,,useless,exact\n"
    );
    let verdicts = |flags: &str| sandbox.out(&format!("moves {GAME} {flags} --columns verdict --no-header"));
    assert_eq!(verdicts("--boss Rat"), "dominant\nuseless\nuseless\n");
    assert_eq!(verdicts("--boss Rat --ban Jab"), "useful\nuseless\n");
    assert_eq!(verdicts("--player-hp 60"), "unknown\nunknown\nunknown\n");
    assert_eq!([verdicts("--shard 1/2"), verdicts("--shard 2/2")].concat(), verdicts(""));
    sandbox.refuses(&format!("moves {GAME} --loadout Cup"), &["Cap"]);
}

#[test]
fn check_lists_moves_and_must_haves_and_denies_none_of_them() {
    let sandbox = duelist();
    let check = |flags: &str| {
        let done = sandbox
            .shell(&format!("lootsweep check {GAME} --boss Rat {flags} --no-header --columns kind,subject"));
        (done.status, done.out)
    };
    let of_moves = "useless,Bomb\nuseless,Jab\ndominant,Attack\n";
    assert_eq!(check("--only useless,dominant"), (0, of_moves.into()));
    assert_eq!(check("--only useless --deny dominant"), (1, of_moves.into()));
    assert_eq!(check("--confidence 0.8 --budget 9 --only must-have"), (0, "must-have,Cap\n".into()));
    assert_eq!(check("--confidence 0.8 --budget 9 --only must-have --require Cap"), (0, String::new()));
    let unwinnable =
        sandbox.shell(&format!("lootsweep check {GAME} --boss Rat --confidence 0.9 --only unwinnable"));
    assert_has(&unwinnable.out, &["no loadout has a chance of 90%; the best has 88.8889%"]);
}

#[test]
fn diff_sees_a_change_of_odds_and_of_rules() {
    let sandbox = duelist();
    let diff = |flags: &str| {
        let columns = "--columns boss,change,old_chance,new_chance";
        let done =
            sandbox.shell(&format!("lootsweep diff game.toml {flags} --exit-code --no-header {columns}"));
        (done.status, done.out)
    };
    let without_bomb = (1, "Orc,odds_only,0.333333,0.222222\n".to_string());
    assert_eq!(diff("--ban Bomb"), without_bomb);
    assert_eq!(diff("--play listed"), without_bomb);
    assert_eq!(diff("--set player.bombs=0"), without_bomb);
    assert_eq!(diff("--ban Bomb --min-change 0.12"), (0, String::new()));
    assert_eq!(diff("--ban Jab"), (0, String::new()));
}
