//! Several fighters on a side: scopes, targets, and hits that go elsewhere.

use super::*;

const ALL_FOES: u32 = 2;

/// The Ogre, and then an Imp with 10 hp that deals 20.
fn pair(project: Project) -> Project {
    project.unguarded().enemy("Imp", [10, 20, 1], 1).push("/Troops", [troop("Pair", &[1, 2])])
}

/// Moss acts after Wren and before the Ogre.
fn with_moss(own: &[(u32, u32, f64)]) -> Project {
    base().unguarded().joined_by("Moss", &[own, &[(21, 6, 0.5)]].concat())
}

#[test]
fn any_foe_can_be_the_target_and_a_skill_can_hit_all() {
    // With the Imp first, she has three more turns. Listed play goes for the Ogre, and she has two in all.
    let sandbox = pair(base()).imported();
    assert_deals(&sandbox, &[], 30);
    assert_eq!(odds(&sandbox, "--loadout '(nothing)' --play listed --set boss:Ogre.hp=30"), 0.0);
    pair(base().learns(skill("Sweep", ALL_FOES, 1, "10"))).assert_total(40);
}

#[test]
fn random_targets_are_drawn_before_the_first_hit() {
    let project = pair(base().learns(skill("Hail", 4, 1, "10"))).set("/Enemies/2/params/2", 100);
    assert_eq!(chance(&project.set("/Enemies/1/params/2", 100).imported(), &[], 10), 0.5);
}

#[test]
fn enemies_draw_their_target_by_tgr() {
    // The Ogre fells one of them first, and only Wren can win, in her one turn.
    let project = with_moss(&[(23, 0, 3.0), (44, 1, 0.0)]).slow().set("/Enemies/1/params/2", 100);
    assert_eq!(chance(&project.imported(), &[], 10), 0.75);
}

#[test]
fn the_party_can_be_chosen() {
    let sandbox = with_moss(&[(21, 2, 3.0)])
        .set("/Enemies/1/actions/0/skillId", SKILL)
        .push("/Skills", [skill("Quake", ALL_FOES, 1, "100")])
        .saved();
    for (actors, damage) in [("1", 10), ("2", 30), ("2,1", 40)] {
        summary(&sandbox, &format!("--actor {actors}"));
        assert_deals(&sandbox, &[], damage);
    }
}

#[test]
fn mzs_everyone_hits_its_user_too_and_an_enemy_finds_no_one_dead_or_alive() {
    let casts = |scope| base().mz(0).unguarded().prefers(skill("Quake", scope, 1, "30"), ALWAYS);
    // It takes four blows and three of its own quakes, and its fourth fells them both.
    casts(14).assert_total(40 + 90);
    assert_eq!(chance(&casts(12).imported(), &[], 500), 1.0);
}

#[test]
fn a_fall_clears_states_and_the_fallen_can_be_raised() {
    // The Ogre blinds Moss for good, fells him, and from round 5 fells anyone. Wren cannot attack.
    let raise = || spell(9, 22, 1, 1.0, 0.0);
    let project = |raise: Value| {
        let project = with_moss(&[])
            .wren(&[(44, 1, 0.0), (23, 0, 0.0)])
            .push("/States", [state(0, 1, &[(22, 0, -1.0)])]);
        let project = project.set("/Enemies/1/actions/0/skillId", WAIT).learns(raise).slow();
        let project = project.prefers(spell(FOE, 21, STATE, 1.0, 0.0), in_round(1));
        project
            .prefers(skill("Smash", FOE, 1, "100"), in_round(2))
            .prefers(skill("Doom", ALL_FOES, 1, "100"), in_round(6))
    };
    // She picks the spell in round 3, and he strikes in rounds 4 and 5.
    project(raise()).assert_total(20);
    project(with(raise(), json!({"scope": 10}))).assert_total(20);
    project(with(raise(), json!({"scope": 12}))).mz(0).assert_total(20);
}

#[test]
fn an_enemy_raises_the_first_of_its_fallen() {
    let project = base()
        .unguarded()
        .push("/Skills", [spell(9, 22, 1, 1.0, 0.0)])
        .set("/Enemies/1/actions/0/skillId", SKILL);
    let project = project.enemy("Imp", [10, 60, 20], 1).push("/Troops", [troop("Pair", &[1, 2])]);
    // The Imp comes back whenever she fells it, so she must fell the Ogre in her first turn, and then has no second.
    assert_eq!(chance(&project.imported(), &[], 10), 0.0);
}

#[test]
fn a_counter_or_a_reflection_turns_the_hit() {
    // Each of its attacks is a blow of hers instead, and it needs no more than her four turns.
    let counters =
        base().unguarded().wren(&[(22, 6, 1.0)]).prefers(skill("Doom", FOE, 1, "100"), in_round(3));
    counters.assert_total(30 + 20);
    let bolt = with(skill("Bolt", FOE, 1, "7"), json!({"hitType": 2}));
    base().unguarded().wren(&[(22, 5, 1.0)]).prefers(bolt, in_round(1)).assert_total(50 + 7);
}

#[test]
fn a_substitute_takes_hits_for_the_dying() {
    // The Ogre aims at Wren, who alone deals damage. At 10 hp she is dying, and Moss takes the next four blows.
    let project = |flag| with_moss(&[(23, 0, 0.0), (44, 1, 0.0), (62, flag, 0.0)]);
    project(3).assert_total(40);
    project(2).assert_total(80);
}

#[test]
fn the_confused_attack_at_random() {
    let muddled = |restriction| {
        let project =
            base().unguarded().push("/States", [with(state(0, 1, &[]), json!({"restriction": restriction}))]);
        project.learns(skill("Fire", FOE, 1, "25")).prefers(spell(FOE, 21, STATE, 1.0, 0.0), in_round(1))
    };
    // After one spell she can only attack: the Ogre, herself, or either.
    muddled(1).assert_total(25 + 40);
    muddled(3).assert_total(25);
    assert_eq!(chance(&muddled(2).set("/Enemies/1/params/2", 100).imported(), &[], 35), 0.5);
}
