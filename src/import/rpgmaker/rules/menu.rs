//! The party's moves, in the menu's order: Attack, skills, Guard and items.

use super::action::{Action, Move, Sides, scope};
use super::side::Side;
use super::test::Test;
use crate::error::Result;
use crate::import::rpgmaker::data::{ATTACK, DEATH, GUARD, Skill, effect};
use crate::import::rpgmaker::gaps::{Gaps, Owner};
use crate::import::rpgmaker::stats::{Stats, code};
use itertools::Itertools;
use std::slice;

/// Whether one actor's Attack command is that skill: the highest that a trait gives, or else the first.
fn attacks_with(actor: Side, skill: usize) -> Test {
    let given = |id: &usize| actor.has(&format!("attacks_with{id}"));
    let is_outranked = Test::any(actor.ids(code::ATTACK_SKILL).range(skill + 1..).map(given).collect_vec());
    (if skill == ATTACK { Test::Always } else { given(&skill) }).and(!is_outranked)
}

/// Whether it is on one actor's menu.
fn knows(actor: Side, skill: &Skill) -> Test {
    let is_learned = match actor.fighters[0].skills.get(&skill.id) {
        Some(..=1) => Test::Always,
        Some(level) => Test::If(format!("a.level >= {level}")),
        None => Test::Never,
    };
    match is_learned.or(actor.has(&format!("has_skill{}", skill.id))) {
        Test::Never => Test::Never,
        is_known => is_known.and(actor.has(&format!("has_type{}", skill.stype_id))),
    }
}

/// A move for the target that the scope names, and for MZ's "dead or alive" another for the fallen.
fn variants(action: Action) -> Vec<Move> {
    let raises =
        action.skill.effects.iter().any(|one| (one.code, one.data_id) == (effect::REMOVE_STATE, DEATH));
    let mut moves = vec![action.write()];
    if action.scope == scope::ANY_ALLY && raises {
        let fallen = Action { scope: scope::ONE_FALLEN, ..action }.write();
        moves.push(Move { name: format!("{} (raise)", fallen.name), ..fallen });
    }
    moves
}

/// The moves of a skill, for the actors of whom `has` can be true.
fn skill_moves(sides: Sides, skill: &Skill, has: impl Fn(Side) -> Test, gaps: &mut Gaps) -> Vec<Move> {
    let party = sides.party;
    let tests =
        party.fighters.iter().map(|actor| (has(Side { fighters: slice::from_ref(actor), ..party }), *actor));
    let (tests, owners): (Vec<_>, Vec<_>) = tests.filter(|(test, _)| *test != Test::Never).unzip();
    if owners.is_empty() {
        return Vec::new();
    }
    let has_it = match tests.iter().all_equal_value() {
        Ok(test) => test.clone(),
        Err(_) => Test::any((tests.iter().zip(&owners)).map(|(test, actor)| {
            Test::If(format!("{} == {}", party.read("actor"), actor.id)).and(test.clone())
        })),
    };
    let mut moves = variants(Action::new(sides, Side { fighters: &owners, ..party }, skill));
    for one in &mut moves {
        one.when = has_it.clone().and(one.when.clone());
        if owners.len() < party.fighters.len() {
            one.only_for = owners.iter().map(|actor| actor.name.clone()).collect();
        }
        // What only items give is a gap in those items, and not in every fight of their wearers.
        let gives = |stats: &Stats| stats.has(code::ADD_SKILL, skill.id);
        let items =
            party.context.items.iter().positions(|item| gives(&item.stats)).map(Owner::Item).collect_vec();
        let actors = owners
            .iter()
            .filter(|actor| items.is_empty() || actor.skills.contains_key(&skill.id) || gives(&actor.stats));
        gaps.add(actors.map(|actor| Owner::Actor(actor.id)).chain(items.iter().copied()), &one.left_out);
    }
    moves
}

pub fn moves(sides: Sides, gaps: &mut Gaps) -> Result<Vec<Move>> {
    let (party, project) = (sides.party, sides.party.project());
    let mut attacks = party.ids(code::ATTACK_SKILL);
    attacks.retain(|id| project.has_skill(*id));
    attacks.insert(ATTACK);
    let mut moves = Vec::new();
    for &id in &attacks {
        moves.extend(skill_moves(sides, &project.skill(id)?, |actor| attacks_with(actor, id), gaps));
    }
    if !project.has_moves {
        return Ok(moves);
    }
    let mut rest = Vec::new();
    let learned = party.fighters.iter().flat_map(|actor| actor.skills.keys().copied());
    for id in learned.chain(party.ids(code::ADD_SKILL)).sorted().dedup() {
        if project.has_skill(id) && id != GUARD && !attacks.contains(&id) {
            let skill = project.skill(id)?;
            rest.extend(skill_moves(
                sides,
                &skill,
                |actor| knows(actor, &skill).and(skill.is_for_battles().into()),
                gaps,
            ));
        }
    }
    if project.has_skill(GUARD) && !attacks.contains(&GUARD) {
        rest.extend(skill_moves(sides, &project.skill(GUARD)?, |_| Test::Always, gaps));
    }
    for (index, item) in party.context.items.iter().enumerate() {
        let Some((skill, counter)) = &item.action else { continue };
        for mut one in variants(Action { is_item: true, ..Action::new(sides, party, skill) }) {
            one.name = format!("Use {}", one.name);
            match skill.consumable {
                true => one.uses.push((counter.clone(), 1)),
                false => one.when = one.when.and(Test::If(party.scratch(counter))),
            }
            gaps.add([Owner::Item(index)], &one.left_out);
            rest.push(one);
        }
    }
    moves.extend(rest.into_iter().filter(|one| one.is_worth_making));
    Ok(moves)
}
