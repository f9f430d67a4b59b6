//! Levels, patches and advice where fights are battles, and where one is too large to solve.

use crate::sandbox::{Sandbox, assert_has};

const GAME: &str = "--game game.toml";
/// With these hp and a roll in each hit, a battle cannot be solved.
const HUGE: &str = "--set Titan.hp=90000000 --set Titan.player_hp=90000000 --odds exact";

/// A salve heals 12, and a boss hits twice as hard once it is down to a third of its hp.
fn marsh() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        r#"
        levels.file = "levels.csv"
        bosses.file = "foes.csv"
        moves = [{ name = "Attack" }, { name = "Salve", uses = { salves = 1 }, effect = "a.hp += 12" }]
        [rules]
        hit = "a.damage + roll(0, 1)"
        boss_hit = "a.damage * (1 + (a.hp <= start(a.hp) / 3)) + roll(0, 1)"
        budget = "b.gold"
        [[slots]]
        name = "weapon"
        min = 1
        items = [{ name = "Awl", cost = 2, damage = 3 }, { name = "Axe", cost = 20, damage = 6 }]
        [[slots]]
        name = "bag"
        max = 2
        repeat = true
        items = [{ name = "Salve jar", cost = 3, stats = { salves = 1 } }]
        "#,
    );
    sandbox.write("levels.csv", "level,hp\n1,16\n2,24\n3,40\n");
    sandbox.write("foes.csv", "name,hp,damage,gold\nNewt,6,1,10\nHag,24,2,10\nTitan,40,3,10\n");
    sandbox
}

/// The cheapest win's cost for each row, if the budget affords it.
fn affordable(sandbox: &Sandbox, flags: &str) -> Vec<Option<u32>> {
    let rows = sandbox.out(&format!("sweep bosses {GAME} {flags} --no-header --columns budget,min_win_cost"));
    let cost = |(budget, cost): (&str, &str)| {
        cost.parse().ok().filter(|cost| f64::from(*cost) <= budget.parse().unwrap())
    };
    rows.lines().map(|row| cost(row.split_once(',').unwrap())).collect()
}

#[test]
fn a_tuned_battle_wins_while_the_next_value_does_not() {
    let sandbox = marsh();
    for stat in ["hp", "damage"] {
        sandbox.out(&format!("tune {GAME} --level 2 --stat {stat} -o patch.csv"));
        let patch = sandbox.read("patch.csv");
        assert_eq!(patch.lines().count(), 4);
        for row in patch.lines().skip(1) {
            let [_, name, _, value, _, cost, ..] = row.split(',').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let range = format!("--{stat} {value}..{}", value.parse::<u32>().unwrap() + 1);
            let costs = affordable(&sandbox, &format!("--level 2 --boss {name} {range}"));
            assert_eq!(costs, [cost.parse().ok(), None], "{row}");
        }
        sandbox.out(&format!("check {GAME} --level 2 --patch patch.csv"));
    }
    assert_eq!(sandbox.shell(&format!("lootsweep check {GAME} --level 2")).status, 1);
}

#[test]
fn min_level_in_a_battle_is_the_first_that_affords_a_win() {
    let sandbox = marsh();
    let costs = affordable(&sandbox, "--level 1..3");
    let lowest = |costs: &[Option<u32>]| costs.iter().position(Option::is_some).map(|place| place + 1);
    let levels = sandbox.out(&format!("sweep bosses {GAME} --no-header --columns boss,min_level"));
    let found: Vec<_> = levels.lines().map(|row| row.split_once(',').unwrap().1.parse().ok()).collect();
    assert_eq!(found, costs.chunks(3).map(lowest).collect::<Vec<_>>());
    assert!(found[0] != found[2], "{levels}");
}

#[test]
fn a_boss_that_was_not_answered_fails_and_is_named() {
    let sandbox = marsh();
    let run = |arguments: &str| sandbox.shell(&format!("lootsweep {arguments} {GAME} {HUGE} --level 3"));

    for kinds in ["--only unwinnable", "--only dominated", "--deny dead --only dead"] {
        let checked = run(&format!("check {kinds} --no-header --columns kind,subject,basis"));
        assert_eq!((checked.status, &*checked.out), (1, "unanswered,Titan,none\n"), "{}", checked.err);
    }
    assert_eq!(run("check --only unwinnable --deny none").status, 0);

    let compared = run("diff --exit-code --only easier --no-header --quiet");
    assert_eq!((compared.status, &*compared.out), (1, ""));
    assert_has(&compared.err, &["0 of 2 bosses changed; 1 too large to compare"]);

    let tuned = run("tune --quiet --no-header --columns name");
    assert_eq!((tuned.status, &*tuned.out), (0, "Newt\nHag\n"));
    assert_has(&tuned.err, &["no row for Titan: it was not answered"]);

    assert_has(&run("moves").err, &["no move is judged against Titan"]);
}

#[test]
fn in_a_battle_more_damage_dominates_only_if_that_is_stated() {
    let sandbox = marsh();
    let items = format!("lootsweep items {GAME} --set Axe.cost=2 --no-header --columns item,dominated_by");
    let unsure = sandbox.succeeds(&items);
    assert_has(&unsure.out, &["Awl,\n"]);
    assert_has(&unsure.err, &["Dominance was not judged", "--better damage=more"]);
    assert_has(&sandbox.succeeds(&format!("{items} --better damage=more --search full")).out, &["Awl,Axe\n"]);
}
