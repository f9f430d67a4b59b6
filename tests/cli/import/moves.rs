//! Skills, items and states. Most fights here have no chance, so a test counts the rounds that Wren lasts.

use super::*;
use crate::sandbox::assert_has;

#[test]
fn skills_are_those_of_her_level_and_cost_mp() {
    let fire = || costing(4, skill("Fire", FOE, 1, "25"));
    base().assert_total(40);
    base().learns(fire()).assert_total(2 * 25 + 2 * 10);
    base().learns(fire()).wren(&[(23, 4, 0.8)]).assert_total(3 * 25 + 10);
    base().learns(fire()).set("/Classes/1/learnings/0/level", 2).assert_total(40);
    base().learns(with(fire(), json!({"stypeId": 2}))).assert_total(40);
    base().learns(with(fire(), json!({"occasion": 2}))).assert_total(40);
    base().learns(with(fire(), json!({"repeats": 2, "scope": 4}))).assert_total(2 * 100 + 2 * 10);
}

#[test]
fn gear_grants_skills_and_changes_mp() {
    let project = base().push("/Skills", [costing(5, skill("Fire", FOE, 1, "25"))]);
    let project =
        project.item("Wand", 1, 0, &[(43, SKILL, 0.0)]).item("Orb", 2, 0, &[]).item("Leech", 3, 0, &[]);
    let sandbox = project.set("/Armors/1/params/1", 7).set("/Armors/2/params/1", -12).imported();
    assert_deals(&sandbox, &["Orb"], 40);
    assert_deals(&sandbox, &["Wand"], 70);
    assert_deals(&sandbox, &["Wand", "Orb"], 85);
    assert_deals(&sandbox, &["Wand", "Orb", "Leech"], 55);
}

#[test]
fn healing_and_draining_stop_at_max_hp() {
    // A full heal at 10 hp, twice: three attacks, two, and then three.
    base().learns(costing(5, skill("Heal", 7, 3, "500"))).assert_total(80);
    // 45 at 40 hp leaves two more attacks than it costs.
    base().learns(costing(10, skill("Heal", 7, 3, "30"))).wren(&[(23, 2, 2.0)]).assert_total(50);
    base().learns(costing(5, skill("Drain", FOE, 5, "15"))).assert_total(2 * 15 + 3 * 10);
}

#[test]
fn tp_starts_by_chance_and_builds_by_acting_and_by_damage() {
    let finisher = |tp: u32| with(skill("Finisher", FOE, 1, "500"), json!({"tpCost": tp}));
    let project = || base().merge("/Skills/1", json!({"tpGain": 10}));
    // Three attacks and three hits give 30 and 45. She needs 20 or more of the 0 to 24 at the start.
    assert_eq!(chance(&project().learns(finisher(95)).unguarded().imported(), &[], 500), 0.2);
    assert!(!project().imported().read("out/game.toml").contains(".tp"));
}

#[test]
fn formulas_read_hp_mp_and_states() {
    base().formula("a.isActor() ? a.mhp - a.hp + 1 : 30").assert_total(1 + 31 + 61 + 91);
    base().learns(costing(6, skill("Burst", FOE, 1, "a.mp * 10 * b.hpRate()"))).assert_total(70);
    base().learns(skill("Trick", FOE, 1, "a.addBuff(2, 9); d = a.atk; d * 2;")).assert_total(26 + 3 * 30);
    let marked = base().push("/States", [state(0, 1, &[])]).learns(spell(FOE, 21, STATE, 1.0, 0.0));
    marked.formula("a.atk * (b.isStateAffected(3) ? 5 : 1)").assert_total(150);
}

#[test]
fn formulas_read_who_fights() {
    let smite = |formula| base().learns(skill("Smite", FOE, 1, formula));
    smite("b._enemyId == 1 && a.actorId() == 1 ? 25 : 0").assert_total(100);
    smite("b.enemyId() == 2 || b._actorId == 1 ? 25 : 0").assert_total(40);
    smite("(b.result().critical = true); 15").assert_total(60);
}

#[test]
fn items_fill_a_bag() {
    let item = |name: &str, price: u32, one: Value| {
        with(one, json!({"name": name, "price": price, "consumable": true, "itypeId": 1}))
    };
    let items = [
        item("Bomb", 7, skill("", FOE, 1, "40")),
        item("Salve", 5, spell(7, 11, 0, 0.5, 10.0)),
        item("Ether", 1, spell(7, 12, 0, 1.0, 0.0)),
        item("Nuke", 1, skill("", FOE, 1, "999")),
    ];
    let market =
        json!([null, {"name": "Market", "list": shop(&[(0, 1, None), (0, 2, Some(2)), (0, 3, None)])}]);
    let sandbox = base().push("/Items", items).with("CommonEvents", market).imported();
    assert_eq!(column(&sandbox, "items", "name"), ["Bomb", "Salve"]);
    let cheapest = |hp: u32, flags: &str| {
        sandbox.out(&format!("sweep bosses --game out/game.toml --level 1 --set boss:Ogre.hp={hp} --no-header --columns min_win_cost,min_win_loadout {flags}"))
    };
    assert_eq!(cheapest(60, ""), "4,2x Salve\n");
    assert_eq!(cheapest(100, ""), "12,6x Salve\n");
    assert_eq!(cheapest(100, "--ban 'Use Salve'"), "14,2x Bomb\n");
}

#[test]
fn ratings_weigh_the_actions_within_3_of_the_best() {
    // She needs two turns, and falls to one attack.
    let project = |actions: Vec<Value>| {
        base().unguarded().set("/Enemies/1/params/2", 100).set("/Enemies/1/actions", actions)
    };
    for (wait, odds) in [(5, 0.5), (6, 0.6), (7, 0.75), (8, 1.0), (3, 0.25), (2, 0.0)] {
        let sandbox = project(vec![action(1, 5, ALWAYS), action(WAIT, wait, ALWAYS)]).imported();
        assert_eq!(chance(&sandbox, &[], 20), odds, "{wait}");
    }
    // What is not open outrates nothing.
    for closed in [(6, 1.0, 0.0), (5, 2.0, 0.0), (4, 9.0, 0.0), (3, 0.0, 0.5), in_round(2)] {
        let actions = vec![
            action(1, 5, ALWAYS),
            action(1, 5, ALWAYS),
            action(WAIT, 4, ALWAYS),
            action(WAIT, 9, closed),
        ];
        assert_eq!(chance(&project(actions).imported(), &[], 20), 0.25, "{closed:?}");
    }
}

#[test]
fn turn_conditions_count_from_0_in_mv_and_from_1_in_mz() {
    let smash = |first, every| base().unguarded().prefers(skill("Smash", FOE, 1, "100"), (1, first, every));
    smash(2.0, 0.0).assert_total(30);
    smash(2.0, 0.0).mz(0).assert_total(20);
    smash(0.0, 2.0).assert_total(30);
    smash(0.0, 0.0).mz(0).assert_total(40);
    // It rests in rounds 2, 4 and 6, and with a second condition in 4, 7 and 10 too.
    let rests = || base().push("/Enemies/1/actions", [action(WAIT, 9, (1, 1.0, 2.0))]);
    rests().unguarded().assert_total(70);
    rests().unguarded().push("/Enemies/1/actions", [action(WAIT, 9, (1, 0.0, 3.0))]).assert_total(90);
}

#[test]
fn an_hp_condition_looks_at_the_start_of_the_round() {
    let project = || base().prefers(skill("Smash", FOE, 1, "200"), (2, 0.0, 0.5));
    // Her second blow takes it to 20 of 40, but it smashes only after her third.
    assert_eq!([30, 40].map(|hp| chance(&project().imported(), &[], hp)), [1.0, 0.0]);
    // At 30 hp it would be half dead after two.
    assert_eq!(chance(&project().slow().imported(), &[], 30), 0.0);
    let fresh = base().push("/Enemies/1/actions", [action(WAIT, 9, (2, 0.75, 1.0))]);
    assert_eq!([60, 61].map(|hp| chance(&fresh.imported(), &[], hp)), [1.0, 0.0]);
}

#[test]
fn an_enemys_mp_runs_out() {
    base().prefers(costing(5, skill("Spark", FOE, 1, "5")), ALWAYS).unguarded().assert_total(50);
}

#[test]
fn guard_halves_that_rounds_damage() {
    let smash = || base().set("/Enemies/1/params/2", 5).prefers(skill("Smash", FOE, 1, "120"), in_round(2));
    // 5, 60 and seven more of 5, with one turn spent on guarding.
    smash().assert_total(80);
    smash().slow().assert_total(70);
    base().push("/Enemies/1/actions", [action(GUARD, 9, in_round(1))]).assert_total(45);
}

#[test]
fn poison_and_regeneration_come_at_the_end_of_a_round() {
    let poisoned = || {
        let project = base().unguarded().set("/Enemies/1/params/2", 5).ogre(&[(32, STATE, 1.0)]);
        project.push("/States", [state(0, 1, &[(22, 7, -0.5)])])
    };
    // 95 and 45, 40 and 1, and then the third blow.
    poisoned().assert_total(30);
    poisoned().slow().assert_total(20);
    poisoned().merge("/System", json!({"optSlipDeath": true})).assert_total(20);
    poisoned().wren(&[(14, STATE, 0.0)]).assert_total(200);
    // She loses 20 a round, and falls to the fifth blow. A drain does not come before the first round.
    base().unguarded().wren(&[(22, 7, 0.1)]).assert_total(50);
    base().wren(&[(22, 7, -0.15)]).assert_total(30);
    let gated = poisoned().wren(&[(13, STATE, 0.5)]).set("/Enemies/1/params/7", 203).imported();
    // With half her rate and the Ogre's luck, she is poisoned in the first round 6 times in 10, and then has no fourth turn.
    assert_eq!(chance(&gated, &[], 40), 0.4);
}

#[test]
fn sleep_and_stun_cost_turns() {
    let held = |timing, keys: Value| {
        let hold = with(with(state(timing, 2, &[]), json!({"restriction": 4})), keys);
        base().push("/States", [hold]).learns(costing(10, spell(FOE, 21, STATE, 1.0, 0.0)))
    };
    // She spends a turn. It loses that round's and two more, or one more if the state goes at a turn's end.
    held(1, json!({})).assert_total(60);
    held(2, json!({})).assert_total(50);
    held(1, json!({})).slow().assert_total(40);
    // Woken, it has still lost that round.
    held(1, json!({"removeByDamage": true, "chanceByDamage": 100})).assert_total(50);
}

#[test]
fn silence_seals_a_type_of_skill_for_its_turns() {
    let project = base().push("/States", [state(1, 1, &[(42, 1, 0.0)])]).learns(skill("Fire", FOE, 1, "100"));
    // Silenced after her first turn and through her second, she then has four more.
    project.prefers(spell(FOE, 21, STATE, 1.0, 0.0), in_round(1)).assert_total(100 + 10 + 3 * 100);
}

#[test]
fn buffs_stack_twice_and_wear_off() {
    let strong = |turns| {
        base()
            .set("/Classes/1/params/2/1", 100)
            .set("/Enemies/1/params/2", 10)
            .learns(costing(5, spell(SELF, 31, 2, turns, 0.0)))
    };
    // Ten turns. Two buffs leave eight at 150, and one of five turns gives five at 125 for a turn of 100.
    strong(20.0).assert_total(1200);
    strong(5.0).set("/Classes/1/params/1/1", 5).assert_total(1025);
    // Its 30 falls to 23 and then 15, so she lasts seven turns and spends two.
    base().learns(costing(5, spell(FOE, 32, 2, 20.0, 0.0))).assert_total(50);
}

#[test]
fn each_extra_action_is_a_move_of_its_own() {
    let project = base().learns(costing(3, skill("Fire", FOE, 1, "25"))).wren(&[(61, 0, 1.0), (34, 0, 1.0)]);
    // Of her eight actions, three are casts and the rest are two blows each.
    project.assert_total(3 * 25 + 5 * 20);
}

#[test]
fn a_state_that_no_formula_feels_gets_no_counter() {
    // It halves def, which nothing reads.
    let project = base().push("/States", [state(2, 3, &[(21, 3, 0.5)])]);
    let sandbox = project.prefers(spell(FOE, 21, STATE, 1.0, 0.0), in_round(1)).imported();
    assert!(!sandbox.read("out/game.toml").contains("state_hex"));
    let fight = sandbox.succeeds("lootsweep fight --game out/game.toml --boss Ogre");
    assert!(!fight.err.contains("warning"), "{}", fight.err);
}

#[test]
fn one_put_to_sleep_loses_that_rounds_action_even_if_woken() {
    let sleep =
        with(state(0, 1, &[]), json!({"restriction": 4, "removeByDamage": true, "chanceByDamage": 100}));
    let project = base().push("/States", [sleep]).push("/Skills", [spell(FOE, 21, STATE, 1.0, 0.0)]).slow();
    let project = project.enemy("Imp", [1, 0, 30], SKILL).push("/Troops", [troop("Pair", &[1, 2])]);
    assert_eq!(chance(&project.imported(), &[], 1), 0.0);
}

#[test]
fn a_state_that_restriction_removes_ends_as_it_comes() {
    let stun = with(state(0, 1, &[]), json!({"restriction": 4, "removeByRestriction": true}));
    let project = base().push("/States", [stun]).prefers(spell(FOE, 21, STATE, 1.0, 0.0), in_round(1));
    project.slow().assert_total(30);
}

#[test]
fn an_attacks_state_is_rolled_for_each_trait_at_the_summed_rate() {
    let project =
        base().set("/Enemies/1/params/2", 100).wren(&[(32, 1, 0.25)]).item("Fang", 1, 0, &[(32, 1, 0.25)]);
    let sandbox = project.unguarded().imported();
    assert_eq!([&[][..], &["Fang"]].map(|items| chance(&sandbox, items, 99)), [0.25, 0.75]);
}

#[test]
fn a_resistance_cures_its_state() {
    let project = base().unguarded().set("/Enemies/1/params/2", 10).ogre(&[(32, STATE, 1.0)]).slow();
    let project = project.push("/States", [state(0, 1, &[(22, 0, -1.0)]), state(0, 1, &[(14, STATE, 0.0)])]);
    // She cannot hit until she has spent the first of her nine turns on the ward.
    let project = project.set("/Skills/1/hitType", 1).learns(spell(SELF, 21, STATE + 1, 1.0, 0.0));
    project.assert_total(80);
}

#[test]
fn an_immortal_enemy_never_falls() {
    assert_eq!(chance(&base().ogre(&[(14, 1, 0.0)]).imported(), &[], 5), 0.0);
}

#[test]
fn a_key_item_gets_a_move_and_is_not_used_up() {
    let horn = with(skill("Horn", FOE, 1, "25"), json!({"itypeId": 2, "consumable": false}));
    let chest = json!([null, {"name": "Chest",  "list": commands(&[(126, json!([1, 0, 0, 1]))])}]);
    let start = json!({"events": [null, {"pages": [{"list": commands(&[(117, json!([1]))])}]}]});
    let project = base().push("/Items", [horn]).with("CommonEvents", chest);
    assert_deals(&project.with("Map001", start).imported(), &["Horn"], 100);
}

#[test]
fn no_moves_leaves_attacks_alone() {
    let project = base().learns(skill("Fire", FOE, 1, "25")).prefers(skill("Smash", FOE, 1, "100"), ALWAYS);
    let sandbox = project.item("Wand", 1, 0, &[]).set("/Weapons/2/params/4", 15).saved();
    assert_has(&summary(&sandbox, "--no-moves"), &["skills, items and states"]);
    assert_deals(&sandbox, &[], 40);
    assert_eq!(column(&sandbox, "items", "left_out"), ["", "what it does for skills and states"]);
    summary(&sandbox, "--moves");
    assert_deals(&sandbox, &[], 25);
}
