//! `check`, `diff` and `tune` claim no more than their answers' basis.

use crate::sandbox::{Sandbox, assert_has};
use itertools::{Itertools, iproduct};

/// With so little effort, only a bounded search answers.
const BOUNDED: &str = "--shop shop.csv --bosses foes.csv --player-hp 60 --effort 0.001 \
    --hit 'a.aim + a.edge + a.fire' --boss-hit 'max(1, a.edge - b.mail / 4 - b.ward / 8)'";

/// Each item costs the sum of its stats, so hardly any covers another.
fn bazaar() -> Sandbox {
    let sandbox = Sandbox::new();
    let item = |(slot, item): (u32, u32)| {
        let stats = [0, 1, 2, 3, 4].map(|stat| (10 * slot + item + 11 * stat + 3).pow(3) % 101 % 30);
        let cost: u32 = stats.iter().sum();
        format!("s{slot},item {slot}-{item},{cost},{}\n", stats.iter().join(","))
    };
    sandbox.write(
        "shop.csv",
        format!("slot,name,cost,aim,edge,fire,mail,ward\n{}", iproduct!(0..8, 0..7).map(item).join("")),
    );
    sandbox.write("foes.csv", "name,hp,edge\nOgre,1000,60\n");
    sandbox
}

#[test]
fn nothing_is_claimed_between_bounds_that_overlap() {
    let sandbox = bazaar();
    let row = sandbox.out(&format!(
        "sweep bosses {BOUNDED} --no-header --columns basis,min_win_floor,min_win_cost,min_win_loadout"
    ));
    let (basis, floor, cost, loadout) = row.trim().split(',').collect_tuple().unwrap();
    let [floor, cost] = [floor, cost].map(|amount| amount.parse::<u32>().unwrap());
    assert!(basis == "bounded" && floor > 0 && floor < cost, "{row}");

    let run = |arguments: &str, budget: u32| {
        sandbox.shell(&format!("lootsweep {arguments} {BOUNDED} --budget {budget} --no-header"))
    };
    let item = loadout.split(" | ").next().unwrap();
    let dearer = run(&format!("diff --exit-code --set '{item}.cost=200'"), cost - 1);
    assert_eq!((dearer.status, &*dearer.out), (0, ""));
    assert_has(&dearer.err, &["1 the same only within bounds"]);
    assert_eq!(
        run("diff --set Ogre.hp=1 --columns change,basis", cost).out.split_once(',').unwrap().0,
        "easier"
    );

    let check = |budget| {
        let done = run("check --only unaffordable --columns kind,basis", budget);
        (done.status, done.out)
    };
    assert_eq!(check(cost), (0, String::new()));
    assert_eq!(check(floor), (1, "unanswered,bounded\n".into()));
    assert_eq!(check(floor - 1), (1, "unaffordable,bounded\n".into()));

    let tuned = run("tune", 400);
    assert_eq!(tuned.out, "");
    assert_has(&tuned.err, &["no row for Ogre: a bounded search could not tell"]);
}

#[test]
fn a_value_that_simulation_chose_says_so_and_holds() {
    let game =
        "--game \"$PROJECT/examples/mirefen/game.toml\" --boss 'Mire Hag' --effort 0.004 --margin 0.03 -q";
    let sandbox = Sandbox::new();
    sandbox.out(&format!("tune {game} -o fix.csv"));
    assert!(sandbox.read("fix.csv").trim().ends_with(",simulated"), "{}", sandbox.read("fix.csv"));
    let cost =
        sandbox.out(&format!("fight {game} --patch fix.csv --odds exact --columns min_win_cost --no-header"));
    assert!((1..=120).contains(&cost.trim().parse::<u32>().unwrap()), "{cost}");
}
