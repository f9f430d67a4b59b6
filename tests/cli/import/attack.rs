//! The basic attack, and damage formulas.

use super::*;
use crate::sandbox::assert_has;

#[test]
fn hit_evasion_criticals_and_variance_have_the_engines_odds() {
    let project = || {
        Project::new().wren(&[(22, 0, -0.2), (22, 2, 0.5)]).ogre(&[(22, 1, 0.25), (22, 3, 0.5), (22, 4, 0.1)])
    };
    let sandbox = project().imported();
    assert_eq!([32, 33, 96, 97].map(|hp| chance(&sandbox, &[], hp)), [0.6, 0.15, 0.15, 0.0]);
    let magical = project().set("/Skills/1/hitType", 2).set("/Skills/1/successRate", 50);
    // The Ogre misses half the time too: 0.45 / (1 - 0.55 * 0.5).
    assert_eq!(chance(&magical.imported(), &[], 32), 0.62069);
    assert_deals(
        &project().set("/Skills/1/hitType", 0).set("/Skills/1/damage/critical", false).imported(),
        &[],
        32,
    );
    // 32, give or take 3, as two rolls of 0 to 3.
    let sandbox = Project::new().set("/Skills/1/damage/variance", 10).imported();
    assert_eq!([29, 30, 35, 36].map(|hp| chance(&sandbox, &[], hp)), [1.0, 0.9375, 0.0625, 0.0]);
}

#[test]
fn an_attack_takes_the_highest_rate_among_its_elements() {
    let project = || {
        let project =
            Project::new().item("Torch", 1, 0, &[(31, 2, 0.0)]).item("Frost", 3, 0, &[(31, 3, 0.0)]);
        project.ogre(&[(11, 1, 0.5), (11, 2, 2.0), (11, 2, 1.5), (11, 3, 0.25)])
    };
    let sandbox = project().imported();
    assert_deals(&sandbox, &[], 16);
    assert_deals(&sandbox, &["Club"], 40);
    assert_deals(&sandbox, &["Frost"], 16);
    assert_deals(&sandbox, &["Club", "Frost"], 10);
    assert_deals(&sandbox, &["Torch", "Frost"], 96);
    assert_deals(&project().set("/Skills/1/damage/elementId", 3).imported(), &["Torch"], 8);
}

#[test]
fn rates_multiply_across_slots() {
    let project = Project::new().item("Fan", 2, 0, &[(21, 2, 1.5), (11, 2, 0.2)]);
    let sandbox = project.item("Cape", 3, 0, &[(21, 2, 1.5), (23, 6, 0.2)]).ogre(&[(31, 2, 0.0)]).imported();
    assert_deals(&sandbox, &["Fan"], 52);
    // 22.5 atk rounds to 23. The Ogre's 1,990 falls to 80, so she has a second turn.
    assert_deals(&sandbox, &["Fan", "Cape"], 2 * 84);
}

#[test]
fn mv_limits_a_parameter_and_mz_does_not() {
    let project = || Project::new().item("Star", 1, 2000, &[]);
    assert_deals(&project().imported(), &["Star"], 3988);
    assert_deals(&project().mz(0).imported(), &["Star"], 8032);
}

#[test]
fn speed_decides_the_order_and_a_tie_goes_to_the_actor() {
    // Both roll 0 to 4 on an agility of 1.
    let project = Project::new().set("/Classes/1/params/6/1", 1).item("Boots", 3, 0, &[(33, 0, 3.0)]);
    let sandbox = project.item("Drum", 2, 0, &[(61, 0, 1.0)]).imported();
    assert_eq!(chance(&sandbox, &[], 32), 15.0 / 25.0);
    assert_eq!(chance(&sandbox, &["Boots"], 32), 24.0 / 25.0);
    // Two actions wait for the slower roll.
    assert_eq!(chance(&sandbox, &["Drum"], 64), 55.0 / 125.0);
}

#[test]
fn extra_attacks_add_to_a_skills_repeats() {
    let project = || Project::new().item("Claws", 1, 0, &[(34, 0, 1.0)]).set("/Skills/1/repeats", 2);
    assert_deals(&project().imported(), &[], 64);
    assert_deals(&project().imported(), &["Claws"], 96);
    let own_skill = project().0["Skills"][1].clone();
    let project =
        project().mz(0).push("/Skills", [own_skill]).set("/Skills/2/repeats", 3).set("/Skills/2/scope", 4);
    assert_deals(&project.wren(&[(35, 2, 0.0)]).imported(), &["Claws"], 2 * 4 * 32);
}

#[test]
fn formulas_mean_what_they_do_in_javascript() {
    for (script, damage) in [
        ("a.atk - (b.def - 1) - -2 * +3", 13),
        ("100 / (a.atk / 2) / b.def + .5", 6),
        ("a.atk > 10 ? 1 : a.mat >= 7 && !(b.def !== 4) || false ? 2 : 3", 2),
        ("1 + (3 > 2 > 1) + (1 < 2 == 3 < 4) * 4 + !0", 6),
        (
            "Math.max(1, Math.min(a.atk, 8), 2) + Math.floor(2.7) * Math.ceil(2.1) + Math.round(-2.5) + Math.abs(-1)",
            13,
        ),
        ("Math.pow(-2, 2) + 2 ** 3 ** 2 + Math.pow(b.def, 1.5) + Math.sqrt(9) + 4 * 2 ** -1", 529),
        ("var x = a.param(2); /* twice */ X = x * 2; x = X + x; x.clamp(0, 25) + X; // done", 45),
        ("if (a.isEnemy()) { 1 } else if (b.isEnemy()) a.level + a.mhp + b.mmp; else 3;", 101),
        ("d = a.atk * 4", 40),
        ("var d = a.atk; d += 2; d *= 1 + 2; d -= b.def; d /= 2;", 16),
        ("d = 3; var e = 9", 3),
        ("d = 2; if (a.atk > 10) d = 50; else d += 5", 7),
        ("a.atk * 1e-1 + 2E+1 + 1.5e1-1", 35),
        ("Math.sqrt(a.atk - 1) + 5", 8),
        ("Math.max(7, Math.sqrt(b.def - a.atk) + 5) ? 1 : 2", 2),
        ("x = Math.pow(b.def - a.atk, 0.5); 1 + (x < 9) + 2 * (x != 1) + 4 * !x", 7),
        ("a.atk > 5 ? 6 : Math.sqrt(-1)", 6),
        ("(a.mmp / b.mmp >= 0) + 3", 3),
        ("a.hit * 10 + b.pdr + a.cri", 11),
    ] {
        let script = format!("{script}\n");
        let project = Project::new().mz(0).formula("999");
        let own_skill = project.0["Skills"][1].clone();
        let project = project.push("/Skills", [own_skill]).set("/Skills/2/damage/formula", script);
        assert_deals(&project.wren(&[(35, 2, 0.0)]).imported(), &[], damage);
    }
    assert_deals(&Project::new().set("/Skills/1/damage/formula", 100).imported(), &[], 100);
    for (rolled, odds) in [
        ("Math.randomInt(b.def)", 0.75),
        ("Math.floor(Math.random() * 5)", 0.8),
        ("Math.sqrt(Math.randomInt(4) - 1) + 5", 0.75),
        ("(Math.random() < 0.3 ? 1 : Math.sqrt(-1)) + 5", 0.3),
        ("(Math.random() < 0.3 ? 1 : 0)", 0.3),
    ] {
        let sandbox = Project::new().formula(&format!("a.isActor() ? {rolled} : 999")).imported();
        assert_eq!(chance(&sandbox, &[], 1), odds, "{rolled}");
    }
}

#[test]
fn a_root_of_a_negative_makes_the_whole_hit_0() {
    let sandbox = Project::new().formula("20 + Math.sqrt(a.atk - 12)").imported();
    assert_eq!(chance(&sandbox, &[], 1), 0.0);
    assert_eq!(chance(&sandbox, &["Club"], 20), 1.0);
    sandbox.out("sweep bosses --game out/game.toml");
}

#[test]
fn an_attack_needs_its_weapon_type_and_no_seal() {
    let project = Project::new().item("Bow", 1, 0, &[]).set("/Weapons/2/wtypeId", 2).wren(&[(51, 2, 0.0)]);
    let project = project.item("Cuffs", 2, 0, &[(44, 1, 0.0)]).item("Gag", 3, 0, &[(42, 3, 0.0)]);
    let sandbox = project.merge("/Skills/1", json!({"requiredWtypeId2": 2, "stypeId": 3})).imported();
    assert_deals(&sandbox, &["Bow"], 32);
    for items in [&[][..], &["Club"], &["Bow", "Cuffs"], &["Bow", "Gag"]] {
        assert_eq!(chance(&sandbox, items, 1), 0.0, "{items:?}");
    }
    assert_eq!(chance(&Project::new().ogre(&[(44, 1, 0.0)]).imported(), &[], 500), 1.0);
}

#[test]
fn a_weapon_can_change_the_attack_skill() {
    let project = base().mz(0).push("/Skills", [skill("Shot", FOE, 1, "17")]);
    let sandbox = project.item("Bow", 1, 0, &[(35, SKILL, 0.0)]).imported();
    assert_deals(&sandbox, &[], 40);
    assert_deals(&sandbox, &["Bow"], 68);
}

#[test]
fn a_formula_that_cannot_be_read_is_named_and_never_just_deals_0() {
    for (script, cause) in [
        ("b.gainTp(4); a.atk", "at \"b.gainTp(4); a.atk\""),
        ("a.atk * v[3]", "at \"v[3]\""),
        ("a.atk + b.level", "at \"b.level\""),
        ("a.atk--1", "at \"--1\""),
        ("a = b; a.atk", "at \"a = b"),
        ("a.atk || 5", "only join comparisons"),
        ("2 * Math.random() < 1", "at \"Math.random()"),
        ("Math.randomInt(a.atk / 3)", "must be whole"),
        ("Math.pow(a.atk, 1.2)", "a power"),
        ("Math.floor(1, 2)", "number of values"),
        ("010 + Infinity", "at \"010"),
        ("a.atk *", "ends too soon"),
        (&"(".repeat(200), "nests deeper"),
    ] {
        let sandbox = base().learns(skill("Gamble", FOE, 1, script)).saved();
        assert_has(&summary(&sandbox, ""), &["warning: cannot read the damage formula of \"Gamble\"", cause]);
        assert_eq!(column(&sandbox, "encounters", "left_out"), ["the damage formula of Gamble"]);
    }
    let sandbox = Project::new().formula("v[1]").imported();
    assert_deals(&sandbox, &[], 32);
    sandbox.refuses(&format!("{IMPORT} --force --formula 'a.power'"), &["\"a.power\"", "--formula"]);
    summary(&sandbox, "--formula 'a.isActor() ? a.atk + a.mat : 999'");
    assert_deals(&sandbox, &[], 17);
    assert_eq!(column(&sandbox, "encounters", "left_out"), [""]);
}
