//! Battles past the exact solvers' reach.

use super::moves::game;
use crate::sandbox::assert_has;

/// Little work, so that what cannot be solved is soon known.
const SMALL: &str = "--game game.toml --effort 0.002 --margin 0.05";

#[test]
fn a_counter_without_end_is_simulated_and_its_cap_makes_it_exact() {
    let fight = |raise| {
        format!(
            "fight {SMALL} --hp 20 --damage 3 --loadout '' --hit 'chance(0.5) * (a.rage > 1000000000)' --boss-hit 0 \
             --each-turn '{raise}' --columns chance,basis --no-header"
        )
    };
    assert_eq!(game("").out(&fight("a.rage += 1")), "0.0,simulated\n");
    assert_eq!(game("").out(&fight("a.rage = min(a.rage + 1, 10)")), "0.0,exact\n");
}

#[test]
fn each_boss_gets_the_basis_that_fits_it() {
    let sandbox = game(
        "moves = [{ name = 'Attack' }, { name = 'Zap', uses = { mp = 1 }, effect = 'b.hp -= d2' }]
        rules.hit = 'damage * d2'",
    );
    sandbox.write("foes.csv", "name,hp,damage,player_hp,player_mp\nRat,3,1,10,0\nTitan,1500,40,15000,5000\n");
    let sweep = format!("sweep bosses {SMALL} --bosses foes.csv --columns min_win_cost,basis --no-header");
    assert_eq!(sandbox.out(&sweep), "0,exact\n5,simulated\n");
    assert_eq!(sandbox.out(&format!("{sweep} --odds exact")), "0,exact\n,none\n");
}

#[test]
fn certainty_cannot_be_simulated_and_both_remedies_work() {
    let sandbox = game("rules.hit = 'damage * d2'");
    let fight = format!("fight {SMALL} --hp 5 --damage 1");
    sandbox.refuses(&format!("{fight} --confidence 1 --odds simulated"), &["0.99", "--odds exact"]);
    for remedy in ["--confidence 0.99 --odds simulated", "--confidence 1 --odds exact"] {
        assert_has(&sandbox.out(&format!("{fight} {remedy}")), &[": 0 gold"]);
    }
}

#[test]
fn independent_rolls_in_one_effect_cost_their_sum() {
    let effect = "b.hp -= roll(20, 48); x = roll(35, 72) + roll(12, 77); a.hp -= 10 * (x >= b.hp); b.hp -= x";
    let sandbox =
        game(&format!("rules.boss_hit = '0'\nmoves = [{{ name = 'Volley', effect = '{effect}' }}]"));
    // Only the first roll can fell the boss without felling the player.
    let mut wins = vec![0.0];
    for hp in 1..=900_usize {
        let after = |first: usize| match hp.checked_sub(first) {
            None | Some(0) => 1.0,
            Some(left) => {
                let sums = itertools::iproduct!(35..=72, 12..=77);
                sums.map(|(a, b)| wins[left.saturating_sub(a + b)]).sum::<f64>() / (38.0 * 66.0)
            }
        };
        wins.push((20..=48).map(after).sum::<f64>() / 29.0);
    }
    let fight = "fight --game game.toml --hp 900 --loadout '' --odds exact --columns chance --no-header";
    assert_eq!(sandbox.out(fight), format!("{:.6}\n", wins[900]));
}

#[test]
fn rolls_in_steps_of_their_own_are_solved_like_their_sum() {
    let chance = |effect: &str| {
        game(&format!("moves = [{{ name = 'Volley', effect = '{effect}' }}]"))
            .out("fight --game game.toml --hp 400 --damage 10 --loadout '' --odds exact --columns chance --no-header")
    };
    let in_steps =
        chance("x = d300; k = a.damage; y = roll(1, 100 * a.damage); z = d300; b.hp -= x + y + z - k");
    assert_eq!(in_steps, chance("b.hp -= 3d300 - 3"));
}

#[test]
fn the_first_rules_do_not_guard_for_ever_where_every_move_may_be_followed_by_another() {
    let sandbox = game(
        "rules.hit = 'roll(5, 15)'
        rules.boss_hit = 'd2 - b.guard'
        rules.after_move = 'a.actions -= 1'
        rules.each_round = 'a.actions = 1; a.guard = 0'
        moves = [
            { name = 'Attack', again = 'a.actions' },
            { name = 'Guard', target = 'self', again = 'a.actions', effect = 'a.guard = 2' },
        ]",
    );
    let fight =
        format!("fight {SMALL} --hp 30 --odds simulated --columns min_win_cost,min_win_chance --no-header");
    assert_eq!(sandbox.out(&fight), "0,1.0\n");
}

#[test]
fn found_rules_heal_at_the_very_hp_that_the_hardest_blow_takes() {
    let sandbox = game(
        "moves = [{ name = 'Attack' }, { name = 'Mend', uses = { mp = 1 }, effect = 'a.hp += 200' }]
        rules = { hit = 'roll(5, 15)', boss_hit = 'if(chance(0.5), 47, 1)' }",
    );
    let fight = "--game game.toml --hp 100 --player-hp 96 --player-stat mp=3 --loadout '' --quiet";
    let chance = |flags: &str| -> f64 {
        sandbox.out(&format!("fight {fight} --columns chance --no-header {flags}")).trim().parse().unwrap()
    };
    sandbox.out(&format!("tactics {fight} --odds simulated --effort 0.05 -o found.csv"));
    assert!(chance("--tactics found.csv") > chance("") - 0.01, "{}", sandbox.read("found.csv"));
}

#[test]
fn however_little_work_there_is_a_battle_claims_no_more_than_it_proved() {
    let row = |flags: &str| -> Vec<String> {
        let columns = "--columns min_win_floor,min_win_cost,basis,min_win_loadout --no-header --quiet";
        let fight = format!(
            "fight --game \"$PROJECT/examples/mirefen/game.toml\" --boss 'Mire Hag' {columns} {flags}"
        );
        game("").out(&fight).trim().split(',').map(String::from).collect()
    };
    let exact = row("--odds exact");
    // At these, the exact search is refused by its forecast, runs out of work, and is finished.
    let rows = [0.003, 0.004, 0.005, 0.007].map(|effort| row(&format!("--effort {effort}")));
    for rough in rows.iter().filter(|&row| *row != exact) {
        let [floor, cost, least] = [&rough[0], &rough[1], &exact[1]].map(|cell| cell.parse::<f64>().unwrap());
        assert!(rough[2] == "bounded" && floor <= least && least <= cost, "{rough:?} for {exact:?}");
    }
    assert!(rows[0][0] == "0" && rows[2][0] != "0" && rows[2] != exact && rows[3] == exact, "{rows:?}");
}

#[test]
fn a_cheap_win_is_found_that_needs_other_play_than_the_dear_one() {
    let sandbox = game("");
    sandbox.write(
        "game.toml",
        "version = 1
        player = { hp = 30, damage = 3, stats = { mp = 8 } }
        rules = { hit = 'roll(0, a.damage)', boss_hit = 'roll(3, 9)' }
        moves = [
            { name = 'Attack' },
            { name = 'Herb', uses = { herbs = 1 }, effect = 'a.hp += 25' },
            { name = 'Zap', uses = { mp = 1 }, effect = 'b.hp -= roll(3, 9)' },
        ]
        slots = [
            { name = 'hand', items = [{ name = 'Axe', cost = 100, damage = 30 }] },
            { name = 'bag', max = 3, repeat = true, items = [{ name = 'Herb', cost = 5, stats = { herbs = 1 } }] },
        ]",
    );
    let cost = |flags| {
        sandbox.out(&format!("fight --game game.toml --hp 30 --columns min_win_cost --no-header {flags}"))
    };
    assert_eq!([cost("--odds exact"), cost("--odds simulated --effort 0.2")], ["5\n"; 2]);
}

#[test]
fn a_nearly_hopeless_fight_is_not_told_by_rules_that_only_match_its_chance() {
    let sandbox = game(
        "moves = [{ name = 'Attack' }, { name = 'Rest', effect = 'a.hp += 5' }]
        boss_moves = [{ name = 'Mend', when = 'chance(0.25)', effect = 'a.hp += 5' }, { name = 'Attack' }]
        rules.hit = 'chance(0.9) * damage * roll(80, 120) / 100'",
    );
    let fight = |hp| {
        sandbox.out(&format!(
            "fight --game game.toml --player-hp 25 --player-damage 3 --hp {hp} --damage 6 --loadout ''"
        ))
    };
    assert_has(&fight(8), &["Plan: "]);
    let hopeless = fight(45);
    assert_has(&hopeless, &["Basis: exact", "Wins 0.0"]);
    assert!(!hopeless.contains("Plan: "), "{hopeless}");
}
