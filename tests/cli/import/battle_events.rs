//! Troops' event pages.

use super::*;

fn page(conditions: Value, span: u32, list: &[(u32, Value)]) -> Value {
    json!({"conditions": conditions, "span": span, "list": commands(list)})
}

fn at_turn(first: u32, every: u32) -> Value {
    json!({"turnValid": true, "turnA": first, "turnB": every})
}

fn at_hp(percent: u32) -> Value {
    json!({"enemyValid": true, "enemyIndex": 0, "enemyHp": percent})
}

/// The Ogre, and a hidden Imp with 20 hp that deals 5.
fn lair(pages: &[Value]) -> Project {
    let lair =
        json!({"name": "Lair", "members": [{"enemyId": 1}, {"enemyId": 2, "hidden": true}], "pages": pages});
    base().unguarded().enemy("Imp", [20, 5, 1], 1).push("/Troops", [lair])
}

/// With the best play and no chance, the hp that she has left against an Ogre of that hp.
#[track_caller]
fn hp_left(project: &Project, hp: u32) -> Option<f64> {
    let sandbox = project.set_ogre_hp(hp).imported();
    assert_eq!(column(&sandbox, "encounters", "left_out"), [""]);
    let columns = "--no-header --columns hp_left";
    let sweep = format!(
        "lootsweep sweep bosses --game out/game.toml --level 1 --loadout '(nothing)' --play listed {columns}"
    );
    let swept = sandbox.succeeds(&sweep);
    assert!(!swept.err.contains("warning"), "{}", swept.err);
    swept.out.trim().trim_matches('"').parse().ok()
}

impl Project {
    fn set_ogre_hp(&self, hp: u32) -> Self {
        Self(self.0.clone()).set("/Enemies/1/params/0", hp)
    }
}

#[test]
fn a_hidden_member_fights_once_it_appears() {
    let appears = |conditions| lair(&[page(conditions, 0, &[(335, json!([1]))])]);
    assert_eq!(hp_left(&lair(&[]), 20), Some(70.0));
    // Before the first commands it has all three rounds' turns; after them it has missed one.
    assert_eq!(hp_left(&appears(at_turn(0, 0)), 20), Some(55.0));
    assert_eq!(hp_left(&appears(at_turn(1, 0)), 20), Some(60.0));
    assert_eq!(hp_left(&appears(at_hp(50)), 20), Some(60.0));
    // The battle is over before the page can run.
    assert_eq!(hp_left(&appears(at_hp(0)), 20), Some(70.0));
}

#[test]
fn a_transformed_enemy_keeps_its_hp_and_its_turn() {
    let turns =
        |rest: &[(u32, Value)]| lair(&[page(at_hp(50), 0, &[&[(336, json!([0, 2]))], rest].concat())]);
    assert_eq!(hp_left(&turns(&[]), 20), Some(95.0));
    assert_eq!(hp_left(&turns(&[(334, json!([-1]))]), 20), Some(90.0));
}

#[test]
fn pages_change_hp_and_states_as_often_as_their_span_allows() {
    let burns =
        |span| lair(&[page(json!({"turnEnding": true}), span, &[(311, json!([0, 0, 1, 0, 7, true]))])]);
    assert_eq!(hp_left(&burns(0), 30), Some(33.0));
    assert_eq!(hp_left(&burns(1), 30), Some(26.0));
    let heals = lair(&[page(at_turn(2, 0), 0, &[(331, json!([0, 0, 0, 10, false]))])]);
    assert_eq!(hp_left(&heals, 20), Some(40.0));
    let stuns = lair(&[page(at_turn(2, 0), 0, &[(333, json!([0, 0, STATE]))])]);
    assert_eq!(
        hp_left(&stuns.push("/States", [with(state(0, 1, &[]), json!({"restriction": 4}))]), 90),
        Some(70.0)
    );
}

#[test]
fn a_switch_that_a_page_turns_on_changes_a_pattern() {
    let project = lair(&[page(at_turn(1, 0), 0, &[(121, json!([7, 7, 0]))])]);
    assert_eq!(hp_left(&project.prefers(skill("Tap", FOE, 1, "1"), (6, 7.0, 0.0)), 40), Some(68.0));
}

#[test]
fn what_else_changes_the_fight_is_named() {
    for (list, words) in [
        (vec![(101, json!([])), (241, json!([]))], ""),
        (vec![(339, json!([0, 0, 1, -1]))], "a forced action in a battle event"),
        (vec![(340, json!([]))], "an early end in a battle event"),
        (vec![(331, json!([0, 0, 1, 3, false]))], "a change by a variable in a battle event"),
        (vec![(111, json!([12, "true"])), (1335, json!([1]))], "a change in a branch in a battle event"),
    ] {
        let sandbox = lair(&[page(at_turn(1, 0), 0, &list)]).imported();
        assert_eq!(column(&sandbox, "encounters", "left_out"), [words]);
    }
}
