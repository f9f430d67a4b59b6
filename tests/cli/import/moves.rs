//! `--moves`. Most fights here have no chance, so a test counts the rounds that Wren lasts.

use super::shops::shop;
use super::{IMPORT, Project, assert_deals, chance, loadouts, summary, traits};
use crate::sandbox::{Sandbox, assert_has};
use serde_json::{Value, json};

const GUARD: u32 = 2;
const WAIT: u32 = 3;
/// The ids of the first skill and the first state that a test adds.
const SKILL: u32 = 4;
const STATE: u32 = 3;

const SELF: u32 = 11;
const FOE: u32 = 1;

/// A certain hit, with that kind of damage.
fn skill(name: &str, scope: u32, kind: u32, formula: &str) -> Value {
    let damage = json!({"type": kind, "formula": formula, "elementId": 0, "variance": 0, "critical": false});
    json!({"name": name, "damage": damage, "hitType": 0, "successRate": 100, "repeats": 1, "scope": scope, "speed": 0, "stypeId": 1})
}

fn with(mut object: Value, keys: Value) -> Value {
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

/// A skill with no damage and one effect.
fn spell(scope: u32, code: u32, id: u32, value1: f64, value2: f64) -> Value {
    let effects = json!({"effects": [{"code": code, "dataId": id, "value1": value1, "value2": value2}]});
    with(skill("Spell", scope, 0, "0"), effects)
}

/// It lasts that many turns, and goes at its bearer's action's end (1), at a turn's end (2) or never (0).
fn state(timing: u32, turns: u32, own: &[(u32, u32, f64)]) -> Value {
    json!({"name": "Hex", "autoRemovalTiming": timing, "minTurns": turns, "maxTurns": turns, "traits": traits(own)})
}

fn action(skill: u32, rating: u32, (condition, one, two): (u32, f64, f64)) -> Value {
    json!({"skillId": skill, "rating": rating, "conditionType": condition, "conditionParam1": one, "conditionParam2": two})
}

const ALWAYS: (u32, f64, f64) = (0, 0.0, 0.0);

/// Wren has 100 hp and 10 mp, strikes first, and deals 10. The Ogre deals 30, so she has four turns.
fn base() -> Project {
    let guard = with(spell(SELF, 21, 2, 1.0, 0.0), json!({"name": "Guard", "speed": 2000}));
    Project::new()
        .formula("a.atk")
        .merge("/Skills/1", json!({"effects": [{"code": 21, "dataId": 0, "value1": 1}]}))
        .set("/Enemies/1/params", json!([30, 10, 30, 4, 1, 1, 1, 3]))
        .set("/Classes/1/params/1/1", 10)
        .merge("/Classes/1", json!({"learnings": []}))
        .wren(&[(41, 1, 0.0)])
        .push("/Skills", [guard, skill("Wait", 0, 0, "0")])
        .with("States", json!([null, {"name": "Fallen", "restriction": 4}, with(state(2, 1, &[(62, 1, 0.0)]), json!({"name": "Guard"}))]))
        .with("Items", json!([null]))
        .with("Troops", json!([null]))
}

impl Project {
    fn learns(self, skill: Value) -> Self {
        let id = self.0["Skills"].as_array().unwrap().len();
        self.push("/Skills", [skill]).push("/Classes/1/learnings", [json!({"level": 1, "skillId": id})])
    }

    /// The Ogre takes this skill, rather than its attack, whenever it can.
    fn prefers(self, skill: Value, condition: (u32, f64, f64)) -> Self {
        let id = self.0["Skills"].as_array().unwrap().len() as u32;
        self.push("/Skills", [skill]).push("/Enemies/1/actions", [action(id, 9, condition)])
    }

    fn slow(self) -> Self {
        self.set("/Enemies/1/params/6", 500)
    }

    #[track_caller]
    fn battle(&self) -> Sandbox {
        let sandbox = self.saved();
        sandbox.out(&format!("{IMPORT} --moves"));
        sandbox
    }

    /// With no items and the best play, she deals exactly this much before she falls.
    #[track_caller]
    fn assert_total(&self, damage: u32) {
        assert_deals(&self.battle(), &[], damage);
    }
}

fn costing(mp: u32, skill: Value) -> Value {
    with(skill, json!({"mpCost": mp}))
}

fn in_round(round: u32) -> (u32, f64, f64) {
    (1, f64::from(round - 1), 0.0)
}

#[test]
fn plain_attacks_give_the_duels_chances() {
    let project = base()
        .formula("a.atk * 2 - b.def")
        .set("/Skills/1/damage/variance", 20)
        .set("/Enemies/1/params/6", 95);
    let project =
        project.set("/Skills/2", Value::Null).wren(&[(22, 0, -0.1), (22, 2, 0.2)]).ogre(&[(22, 1, 0.1)]);
    let duel = chance(&project.imported(), &["Club"], 45);
    assert!(0.1 < duel && duel < 0.9, "{duel}");
    assert_eq!(chance(&project.battle(), &["Club"], 45), duel);
}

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
    let sandbox = project.set("/Armors/1/params/1", 7).set("/Armors/2/params/1", -12).battle();
    assert_deals(&sandbox, &["Orb"], 40);
    assert_deals(&sandbox, &["Wand"], 70);
    assert_deals(&sandbox, &["Wand", "Orb"], 85);
    assert_deals(&sandbox, &["Wand", "Leech"], 40);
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
    assert_eq!(chance(&project().learns(finisher(95)).set("/Skills/2", Value::Null).battle(), &[], 500), 0.2);
    assert!(!project().battle().read("out/game.toml").contains(".tp"));
}

#[test]
fn formulas_read_hp_mp_and_states() {
    base().formula("a.isActor() ? a.mhp - a.hp + 1 : 30").assert_total(1 + 31 + 61 + 91);
    base().learns(costing(6, skill("Burst", FOE, 1, "a.mp * 10 * b.hpRate()"))).assert_total(70);
    base()
        .learns(skill("Trick", FOE, 1, "b.addState(9); d = 7; $gameParty.gainGold(1); d * 2;"))
        .assert_total(56);
    let marked = base().push("/States", [state(0, 1, &[])]).learns(spell(FOE, 21, STATE, 1.0, 0.0));
    marked.formula("a.atk * (b.isStateAffected(3) ? 5 : 1)").assert_total(150);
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
    let sandbox = base().push("/Items", items).with("CommonEvents", market).saved();
    assert_has(&summary(&sandbox, "--moves"), &["Use Bomb, Use Salve.", "cannot matter: Ether."]);
    assert_eq!(loadouts(&sandbox).len(), 10);
    let cheapest = |hp: u32, flags: &str| {
        sandbox.out(&format!("fight --game out/game.toml --boss Ogre --hp {hp} --no-header --columns min_win_cost,min_win_loadout {flags}"))
    };
    assert_eq!(cheapest(60, ""), "4,2x Salve\n");
    assert_eq!(cheapest(100, ""), "14,2x Bomb\n");
    assert_eq!(cheapest(60, "--ban 'Use Salve'"), "7,Bomb\n");
}

#[test]
fn the_bag_shrinks_to_keep_the_shop_within_the_limit() {
    let bomb = with(skill("Bomb", FOE, 1, "40"), json!({"price": 7, "consumable": true, "itypeId": 1}));
    let said = |each: i32| {
        let gear = itertools::iproduct!(1..=3, 0..each);
        let project = gear.fold(base(), |project, (slot, atk)| project.item("Gear", slot, atk, &[]));
        let sandbox = project.push("/Items", vec![bomb.clone(); 8]).saved();
        summary(&sandbox, "--moves") + &sandbox.read("out/game.toml")
    };
    // Eight kinds fill a bag of 3 in 165 ways, of 2 in 45, and of 1 in 9.
    assert_has(&said(9), &["holds 3 items", "max = 3"]);
    assert_has(&said(10), &["holds 2 items", "max = 2"]);
    assert!(!said(26).contains("too many loadouts"));
    assert_has(&said(27), &["holds 1 item;", "too many loadouts"]);
}

#[test]
fn ratings_weigh_the_actions_within_3_of_the_best() {
    // She needs two turns, and falls to one attack.
    let project = |actions: Vec<Value>| {
        base()
            .set("/Skills/2", Value::Null)
            .set("/Enemies/1/params/2", 100)
            .set("/Enemies/1/actions", actions)
    };
    for (wait, odds) in [(5, 0.5), (6, 0.6), (7, 0.75), (8, 1.0), (3, 0.25), (2, 0.0)] {
        let sandbox = project(vec![action(1, 5, ALWAYS), action(WAIT, wait, ALWAYS)]).battle();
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
        assert_eq!(chance(&project(actions).battle(), &[], 20), 0.25, "{closed:?}");
    }
}

#[test]
fn turn_conditions_count_from_0_in_mv_and_from_1_in_mz() {
    let smash = |first, every| {
        base().set("/Skills/2", Value::Null).prefers(skill("Smash", FOE, 1, "100"), (1, first, every))
    };
    smash(2.0, 0.0).assert_total(30);
    smash(2.0, 0.0).mz(0).assert_total(20);
    smash(0.0, 2.0).assert_total(30);
    smash(0.0, 0.0).mz(0).assert_total(40);
    // It rests in rounds 2, 4 and 6, and with a second condition in 4, 7 and 10 too.
    let rests = || base().push("/Enemies/1/actions", [action(WAIT, 9, (1, 1.0, 2.0))]);
    rests().set("/Skills/2", Value::Null).assert_total(70);
    rests()
        .set("/Skills/2", Value::Null)
        .push("/Enemies/1/actions", [action(WAIT, 9, (1, 0.0, 3.0))])
        .assert_total(90);
}

#[test]
fn an_hp_condition_looks_at_the_start_of_the_round() {
    let project = || base().prefers(skill("Smash", FOE, 1, "200"), (2, 0.0, 0.5));
    // Her second blow takes it to 20 of 40, but it smashes only after her third.
    assert_eq!([30, 40].map(|hp| chance(&project().battle(), &[], hp)), [1.0, 0.0]);
    // At 30 hp it would be half dead after two.
    assert_eq!(chance(&project().slow().battle(), &[], 30), 0.0);
    let fresh = base().push("/Enemies/1/actions", [action(WAIT, 9, (2, 0.75, 1.0))]);
    assert_eq!([60, 61].map(|hp| chance(&fresh.battle(), &[], hp)), [1.0, 0.0]);
}

#[test]
fn an_enemys_mp_runs_out_unless_it_is_ample() {
    let project =
        || base().prefers(costing(5, skill("Spark", FOE, 1, "5")), ALWAYS).set("/Skills/2", Value::Null);
    project().assert_total(50);
    let ample = project().set("/Enemies/1/params/1", 125).battle();
    assert_deals(&ample, &[], 200);
    assert_has(&ample.read("out/enemies.csv"), &["ample mp"]);
}

#[test]
fn guard_halves_one_turn_of_the_opponents() {
    let smash = || base().set("/Enemies/1/params/2", 5).prefers(skill("Smash", FOE, 1, "120"), in_round(2));
    // 5, 60 and seven more of 5, with one turn spent on guarding.
    smash().assert_total(80);
    smash().slow().assert_total(70);
    base().push("/Enemies/1/actions", [action(GUARD, 9, in_round(1))]).assert_total(45);
}

#[test]
fn poison_and_regeneration_come_at_the_end_of_a_round() {
    let poisoned = || {
        let project =
            base().set("/Skills/2", Value::Null).set("/Enemies/1/params/2", 5).ogre(&[(32, STATE, 1.0)]);
        project.push("/States", [state(0, 1, &[(22, 7, -0.5)])])
    };
    // 95 and 45, 40 and 1, and then the third blow.
    poisoned().assert_total(30);
    poisoned().slow().assert_total(20);
    poisoned().merge("/System", json!({"optSlipDeath": true})).assert_total(20);
    poisoned().wren(&[(14, STATE, 0.0)]).assert_total(200);
    // She loses 20 a round, and falls to the fifth blow. A drain does not come before the first round.
    base().set("/Skills/2", Value::Null).wren(&[(22, 7, 0.1)]).assert_total(50);
    base().wren(&[(22, 7, -0.15)]).assert_total(30);
    let gated = poisoned().wren(&[(13, STATE, 0.5)]).set("/Enemies/1/params/7", 203).battle();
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
fn extra_actions_repeat_a_move_while_it_can_be_paid_for() {
    let project = base().learns(costing(3, skill("Fire", FOE, 1, "25"))).wren(&[(61, 0, 1.0), (34, 0, 1.0)]);
    // Two casts beat four blows of 10, and the one that is left does not.
    project.assert_total(50 + 3 * 40);
}

#[test]
fn troops_are_encounters() {
    let troop = |name: &str, hidden: bool| json!({"name": name, "members": [{"enemyId": 1}, {"enemyId": 1}, {"enemyId": 1, "hidden": hidden}]});
    let project = base()
        .set("/Enemies/1/name", "Ogre | Jr")
        .set("/Enemies/1/params/0", 20)
        .set("/Enemies/1/params/2", 20);
    let sandbox =
        project.push("/Troops", [troop("Pair", true), troop("Gang", false)]).wren(&[(22, 7, 0.01)]).battle();
    assert_has(
        &sandbox.read("out/encounters.csv"),
        &["Pair,Ogre / Jr | Ogre / Jr,enemies that appear halfway"],
    );
    let sweep = sandbox
        .succeeds("lootsweep sweep bosses --game out/game.toml --columns boss,min_win_cost,min_win_hp_left");
    // The pair deal 40, 20 and 20, and she regains 1 after each of three rounds.
    assert_eq!(sweep.out, "boss,min_win_cost,min_win_hp_left\nOgre / Jr,0,81\nPair,0,23\nGang,,\n");
}

#[test]
fn what_a_battle_leaves_out_is_named() {
    let project =
        base().push("/States", [json!({"name": "Muddled", "restriction": 2})]).ogre(&[(32, STATE, 0.5)]);
    let project = project.learns(with(spell(FOE, 44, 1, 0.0, 0.0), json!({"name": "Summon"})));
    let project = project.learns(with(skill("Dart", FOE, 1, "9"), json!({"speed": 5, "note": "<pierce>"})));
    let project = project
        .prefers(skill("Gamble", FOE, 1, "v[2]"), in_round(1))
        .prefers(skill("Doom", FOE, 1, "999"), (6, 7.0, 0.0));
    let sandbox = project.saved();
    assert_has(&summary(&sandbox, ""), &["--moves"]);
    assert_has(
        &summary(&sandbox, "--moves"),
        &["Dart (its speed; note tags)", "Summon (a common event)", "1 enemy"],
    );
    assert_has(
        &sandbox.read("out/enemies.csv"),
        &["skill Gamble (its damage formula", "skill Doom (it waits for switch 7)", "state Muddled"],
    );
    let fight = sandbox.succeeds("lootsweep fight --game out/game.toml --boss Ogre");
    assert!(!fight.err.contains("warning"), "{}", fight.err);
    sandbox.succeeds("rm quest/data/States.json");
    assert_has(&summary(&sandbox, "--moves"), &["warning:", "States.json is missing", "Guard (state 2)"]);
}

#[test]
fn a_state_that_no_formula_feels_gets_no_counter() {
    // It halves def, which nothing reads.
    let project = base().push("/States", [state(2, 3, &[(21, 3, 0.5)])]);
    let sandbox = project.prefers(spell(FOE, 21, STATE, 1.0, 0.0), in_round(1)).battle();
    assert!(!sandbox.read("out/game.toml").contains("state_hex"));
    assert_has(&sandbox.read("out/enemies.csv"), &["state Hex"]);
    let fight = sandbox.succeeds("lootsweep fight --game out/game.toml --boss Ogre");
    assert!(!fight.err.contains("warning"), "{}", fight.err);
}

#[test]
fn an_enemy_too_large_to_solve_is_named_and_the_others_are_answered() {
    // Only sparks hurt it, and it takes thousands.
    let titan = json!({"name": "Titan", "params": [3_000, 0, 1, 1, 1, 1, 1, 1], "traits": traits(&[(23, 6, 0.0)]), "actions": [{"skillId": WAIT}]});
    let project = base()
        .set("/Classes/1/params/0/1", 200)
        .set("/Classes/1/params/1/1", 9_000)
        .set("/Skills/1/damage/variance", 20)
        .set("/Skills/2", Value::Null)
        .set("/Enemies/1/params/0", 5)
        .push("/Enemies", [titan])
        .learns(costing(1, skill("Spark", FOE, 1, "Math.randomInt(2)")));
    let sandbox = project.battle();
    let sweep = "lootsweep sweep bosses --game out/game.toml --no-header --columns boss,min_win_cost";
    let whole = sandbox.succeeds(sweep);
    assert_eq!(whole.out, "Ogre,0\nTitan,\n");
    assert_has(&whole.err, &["\"Titan\" is left unanswered", "--ban Spark"]);
    let banned = sandbox.succeeds(&format!("{sweep} --ban Spark"));
    assert_eq!((banned.out, banned.err.contains("unanswered")), (whole.out, false));
}

#[test]
fn states_past_the_limit_of_stats_are_left_out_by_name() {
    let mut project = base();
    for id in STATE..80 {
        project = project
            .push("/States", [with(state(1, 3, &[(22, 0, -0.01)]), json!({"name": format!("Hex {id}")}))]);
        project = project.prefers(spell(FOE, 21, id, 1.0, 0.0), in_round(id));
    }
    let sandbox = project.battle();
    assert_has(&sandbox.read("out/game.toml"), &["state_hex3"]);
    assert_has(&sandbox.read("out/enemies.csv"), &["state Hex 79"]);
    assert_eq!(loadouts(&sandbox), ["(nothing)", "Club"]);
}
