//! Shops past every exact search, and formulas that show no direction.

use crate::sandbox::{Sandbox, assert_has};
use itertools::{Itertools, iproduct};

const GAME: &str = "--shop shop.csv --bosses bosses.csv --player-hp 300 \
    --hit 'chance(0.8 + a.aim / 1000) * (a.edge + a.fire + d6)' --boss-hit 'max(1, a.edge - b.mail / 4 - b.ward / 8)'";

/// Eight slots in which an item's cost is about the sum of its six stats, so that hardly any covers another.
fn vast_shop() -> Sandbox {
    let (mut random, sandbox) = (fastrand::Rng::with_seed(1), Sandbox::new());
    let item = |(slot, item)| {
        let stats = [(); 6].map(|()| random.u32(0..30));
        let cost = stats.iter().sum::<u32>() + random.u32(0..8);
        format!("s{slot},item {slot}-{item},{cost},{}\n", stats.iter().join(","))
    };
    let items = iproduct!(0..8, 0..160).map(item).join("");
    sandbox.write("shop.csv", format!("slot,name,cost,aim,edge,fire,mail,ward,hp\n{items}"));
    sandbox.write("bosses.csv", "name,hp,edge\nOgre,900,60\nTitan,900000,900\n");
    sandbox
}

#[test]
fn a_shop_past_every_exact_search_gets_the_bounded_one_whose_win_is_true() {
    let sandbox = vast_shop();
    sandbox.refuses(
        &format!("fight {GAME} --boss Ogre --search pruned"),
        &["cannot hold the shop", "--search auto"],
    );

    let columns = "min_win_floor,min_win_cost,min_win_chance,min_win_loadout";
    let sweep = sandbox.succeeds(&format!("lootsweep sweep bosses {GAME} --no-header --columns {columns}"));
    assert_has(&sweep.err, &["too large to search exactly", "warning: some rows are not exact", "add basis"]);
    let (ogre, titan) = sweep.out.lines().collect_tuple().unwrap();
    let (floor, cost, chance, loadout) = ogre.split(',').collect_tuple().unwrap();
    let [least, found] = [floor, cost].map(|cost| cost.parse::<u32>().unwrap());
    assert!(least <= found && 10 * least > 7 * found, "{ogre}");
    assert_eq!(titan, ",,,");
    let alone = sandbox
        .out(&format!("fight {GAME} --boss Ogre --loadout '{loadout}' --no-header --columns cost,chance"));
    assert_eq!(alone.trim(), format!("{cost},{chance}"));

    let told = sandbox.out(&format!("fight {GAME} --boss Ogre --search auto"));
    assert_has(&told, &[&format!("nothing wins for less than {floor} gold"), loadout, "Dearest loss found"]);
}

#[test]
fn no_item_is_dead_by_a_sample_and_a_report_counts_them() {
    let sandbox = vast_shop();
    let items = sandbox.out(&format!("items {GAME} --no-header --columns verdict,basis,doubt"));
    let verdicts = items.lines().sorted().dedup().collect_vec();
    assert_eq!(verdicts, ["unknown,bounded,not judged against 2 bosses", "viable,bounded,"]);
    let findings = sandbox.out(&format!("report {GAME} --search bounded --output found"));
    assert_has(
        &findings,
        &["one may exist, for 1 boss: Titan", "a better loadout may exist", "In none of these cheapest wins"],
    );
    assert_has(&sandbox.read("found/roster.csv"), &["min_win_cost,min_win_floor", "Ogre,300,60,900,"]);
}

#[test]
fn a_bounded_search_of_a_small_shop_is_exact_and_adds_only_the_floor_and_the_basis() {
    let (sandbox, fight) = (Sandbox::new(), "fight --hp 100 --damage 8 --armor 2 --search bounded");
    let table = sandbox.succeeds(&format!("lootsweep {fight} --format csv"));
    assert_has(
        &table.out,
        &["wins,losses,min_win_cost,min_win_floor,min_win_loadout", ",91,91,", ",exact\n"],
    );
    assert!(!table.err.contains("too large"), "{}", table.err);
    assert_has(&sandbox.out(fight), &["nothing wins for less than 91 gold", "Cheapest win: 91"]);
}

#[test]
fn a_battle_with_no_directions_gets_a_true_win_from_a_shop_too_large_to_list() {
    let sandbox = vast_shop();
    let game = GAME.replace(
        "chance(0.8 + a.aim / 1000) * (a.edge + a.fire + d6)",
        "a.aim + a.edge + a.fire + (b.hp < 50)",
    );
    sandbox.refuses(&format!("fight {game} --boss Ogre --search pruned"), &["--better", "or --search auto"]);
    let columns = "--no-header --columns min_win_floor,min_win_cost,min_win_loadout";
    let row = sandbox.out(&format!("fight {game} --boss Ogre --search bounded {columns}"));
    let (floor, cost, loadout) = row.trim().split(',').collect_tuple().unwrap();
    assert!(floor.parse::<u32>().unwrap() <= cost.parse().unwrap(), "{row}");
    assert_has(&sandbox.out(&format!("fight {game} --boss Ogre --loadout '{loadout}'")), &["A win"]);
}

#[test]
fn a_confidence_of_one_means_that_no_luck_loses() {
    // Eight lowest rolls of the Knife deal 8, at odds of 16^-8, which is under the 1e-9 that is added to a chance.
    let sandbox = Sandbox::new();
    sandbox.write("shop.csv", "slot,name,cost,damage\nhand,Knife,10,1\nhand,Sword,40,2\n");
    let fight = "fight --shop shop.csv --hp 9 --damage 1 --armor 0 --player-hp 8 --hit 'roll(damage, damage + 15)' \
        --boss-hit 1 --no-header --columns min_win_cost";
    for (search, (confidence, cost)) in iproduct!(["full", "pruned"], [("1", "40"), ("0.999999", "10")]) {
        assert_eq!(sandbox.out(&format!("{fight} --search {search} --confidence {confidence}")).trim(), cost);
    }
}
