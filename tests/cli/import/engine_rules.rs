//! Where trading the basic attack is not what the engine would do.

use super::{Project, assert_deals, chance, summary};
use crate::sandbox::assert_has;
use serde_json::{Value, json};

fn action(skill: u32, rating: u32, condition: u32) -> Value {
    json!({"skillId": skill, "rating": rating, "conditionType": condition, "conditionParam1": 0, "conditionParam2": 3})
}

#[test]
fn an_attack_that_is_not_made_every_turn_is_flagged() {
    let (at_times, outrated) =
        (["rules out", "only in some turns"], ["rated 3 or more", "never use it while"]);
    for (actions, words) in [
        (vec![action(1, 5, 1)], Some(at_times)),
        (vec![action(1, 5, 6)], Some(at_times)),
        (vec![action(1, 5, 0), action(2, 8, 1)], Some(at_times)),
        (vec![action(1, 5, 0), action(2, 8, 0)], Some(outrated)),
        (vec![action(2, 5, 0)], Some(["never uses", "never use it: "])),
        (vec![action(1, 5, 0), action(2, 7, 0)], None),
        (vec![action(1, 1, 0), action(1, 9, 1)], None),
    ] {
        let sandbox = Project::new().set("/Enemies/1/actions", actions).saved();
        let (said, sheet) = (summary(&sandbox, ""), sandbox.read("out/enemies.csv"));
        assert_eq!(
            [said.contains("\"Ogre\""), sheet.contains("basic attack")],
            [words.is_some(); 2],
            "{said}"
        );
        if let Some([in_sheet, in_summary]) = words {
            assert_has(&sheet, &[in_sheet]);
            assert_has(&said, &[in_summary]);
        }
    }
}

#[test]
fn an_attack_needs_its_weapon_type_and_no_seal() {
    let project = Project::new().item("Bow", 1, 0, &[]).set("/Weapons/2/wtypeId", 2).wren(&[(51, 2, 0.0)]);
    let project = project.item("Cuffs", 2, 0, &[(44, 1, 0.0)]).item("Gag", 3, 0, &[(42, 3, 0.0)]);
    let sandbox = project.merge("/Skills/1", json!({"requiredWtypeId2": 2, "stypeId": 3})).saved();
    assert_has(&summary(&sandbox, ""), &["weapon type"]);
    assert_deals(&sandbox, &["Bow"], 32);
    for items in [&[][..], &["Club"], &["Bow", "Cuffs"], &["Bow", "Gag"]] {
        assert_eq!(chance(&sandbox, items, 1), 0.0, "{items:?}");
    }
    let sealed = Project::new().wren(&[(44, 1, 0.0)]).saved();
    assert_has(&summary(&sealed, ""), &["cannot use the basic attack"]);
    assert_eq!(chance(&sealed, &["Club"], 1), 0.0);
    assert_eq!(chance(&Project::new().ogre(&[(44, 1, 0.0)]).imported(), &[], 500), 1.0);
}

#[test]
fn an_attacks_cost_and_effects_are_flagged() {
    let poisons = json!({"mpCost": 4, "effects": [{"code": 21, "dataId": 4, "value1": 1, "value2": 0}]});
    let project = Project::new().item("Charm", 3, 0, &[]).set("/Armors/1/params/1", 4);
    let sandbox = project.merge("/Skills/1", poisons).saved();
    assert_has(&summary(&sandbox, ""), &["cost in mp", "attack's effects"]);
    assert_eq!([&[][..], &["Charm"]].map(|items| chance(&sandbox, items, 32)), [0.0, 1.0]);
}

#[test]
fn gear_leaves_at_least_1_hp() {
    let cursed = Project::new().set("/Weapons/1/params/0", -120);
    assert_deals(&cursed.imported(), &["Club"], 40);
    // The Ogre deals 10. With the Coat she has 30 hp and three turns, and without it 1 hp and one.
    let both = cursed.item("Coat", 3, 0, &[]).set("/Armors/1/params/0", 50).set("/Enemies/1/params/2", 5);
    let sandbox = both.imported();
    assert_deals(&sandbox, &["Club"], 40);
    assert_deals(&sandbox, &["Club", "Coat"], 3 * 40);
    assert_deals(&sandbox, &["Coat"], 15 * 32);
}

#[test]
fn a_root_of_a_negative_makes_the_whole_hit_0() {
    let sandbox = Project::new().formula("20 + Math.sqrt(a.atk - 12)").imported();
    assert_eq!(chance(&sandbox, &[], 1), 0.0);
    assert_eq!(chance(&sandbox, &["Club"], 20), 1.0);
    sandbox.out("sweep bosses --game out/game.toml");
}
