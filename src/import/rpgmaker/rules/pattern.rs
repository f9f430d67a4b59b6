//! The enemies' moves: one for each skill, whose weight holds each enemy's conditions and ratings.
//!
//! An enemy's `turn` counts the rounds that are over. It runs up to `cycle_to` and then goes back to
//! `cycle_from`, so that a fight has few states.

use super::action::{Action, Move, Sides};
use super::side::{Side, number};
use super::test::Test;
use crate::error::Result;
use crate::import::rpgmaker::data::{self, ATTACK, Beat, Condition, Skill};
use crate::import::rpgmaker::fighter::Fighter;
use crate::import::rpgmaker::gaps::{Gaps, Owner};
use crate::import::rpgmaker::project::Project;
use itertools::Itertools;
use num_integer::Integer;
use std::collections::BTreeMap;
use std::slice;

/// An action is never drawn while one is open whose rating is this much higher.
const RATING_GAP: i32 = 3;
/// A fight that lasts longer is a loss.
pub const MOST_ROUNDS: u64 = 1_000;
/// Enemies that share one move. Its weight must stay within a formula's limits.
const MOST_USERS: usize = 25;

impl Beat {
    /// The first count that meets it, on a counter that is `lag` behind the engine's.
    pub fn start(self, lag: u32) -> Option<u64> {
        (if self.first == 0 { self.every } else { self.first }).checked_sub(lag).map(u64::from)
    }

    pub fn test(self, counter: &str, lag: u32) -> Test {
        let Some(start) = self.start(lag) else { return Test::Never };
        Test::If(match self.every {
            0 => format!("{counter} == {start}"),
            1 => format!("{counter} >= {start}"),
            every => {
                format!("{counter} == {start} + {every} * max(0, floor(({counter} - {start}) / {every}))")
            }
        })
    }
}

impl Fighter {
    pub fn beats(&self) -> impl Iterator<Item = Beat> {
        self.actions.iter().filter_map(|action| match action.condition() {
            Condition::Turn(beat) => Some(beat),
            _ => None,
        })
    }

    /// Gives an enemy the bounds of its `turn`. MZ counts the round that is about to start, and MV does not.
    pub fn set_cycle(&mut self, project: &Project) {
        let (mut from, mut length) = (0, 1);
        for beat in self.beats() {
            let start = beat.start(project.is_mz().into()).map_or(0, |start| start + 1);
            from = start.saturating_sub(beat.every.into()).max(from);
            length = length.lcm(&u64::from(beat.every.max(1))).min(MOST_ROUNDS);
        }
        self.stats.set("cycle_from", from as f64);
        self.stats.set("cycle_to", (from + length - 1) as f64);
    }
}

fn meets(action: &data::Action, foe: Side) -> Test {
    let within = |pool, least: f64, most: f64| {
        let bound = |sign, share| Test::If(format!("{} {sign} {}", foe.share(pool), number(share)));
        Test::all(
            [(least > 0.0).then(|| bound(">=", least)), (most < 1.0).then(|| bound("<=", most))]
                .into_iter()
                .flatten(),
        )
    };
    match action.condition() {
        Condition::Always => Test::Always,
        Condition::Turn(beat) => beat.test("a.turn", foe.project().is_mz().into()),
        Condition::Hp(least, most) => within("hp", least, most),
        Condition::Mp(least, most) => within("mp", least, most),
        Condition::State(id) => foe.is_in_state(id),
        Condition::PartyLevel(least) => Test::If(format!("b.level >= {least}")),
        Condition::Switch(id) => Test::If(foe.read(&format!("switch{id}"))),
    }
}

/// The weight of an action with that rating, among others with theirs and the tests of whether they are open.
fn weight(rating: i32, others: &[(i32, Test)]) -> Option<String> {
    let gaps =
        || others.iter().map(|(other, is_open)| (other.saturating_sub(rating).min(RATING_GAP), is_open));
    let certain =
        gaps().filter(|(_, is_open)| **is_open == Test::Always).map(|(gap, _)| gap).fold(0, i32::max);
    let possible = gaps().filter(|(gap, is_open)| *gap > certain && **is_open != Test::Never);
    let possible = possible.map(|(gap, is_open)| is_open.choose(&gap.to_string(), "0")).unique().join(", ");
    match RATING_GAP - certain {
        0 => None,
        weight if possible.is_empty() => Some(weight.to_string()),
        _ => Some(format!("{RATING_GAP} - max({certain}, {possible})")),
    }
}

/// One enemy's weight for each skill that it can draw.
fn weights(foe: Side) -> Result<BTreeMap<usize, String>> {
    let project = foe.project();
    if !project.has_moves {
        return Ok([(ATTACK, "1".into())].into());
    }
    let (mut actions, mut openings) = (Vec::new(), Vec::new());
    for action in foe.fighters[0].actions.iter().filter(|action| project.has_skill(action.skill_id)) {
        let (skill, is_met) = (project.skill(action.skill_id)?, meets(action, foe));
        if skill.is_for_battles() && is_met != Test::Never {
            openings.push((action.rating, is_met.clone().and(foe.can_pay(&skill)).and(foe.may_use(&skill))));
            actions.push((action, is_met));
        }
    }
    let terms = actions.iter().filter_map(|(action, is_met)| {
        Some((action.skill_id, is_met.choose(&weight(action.rating, &openings)?, "0")))
    });
    Ok(terms.into_group_map().into_iter().map(|(skill, terms)| (skill, terms.join(" + "))).collect())
}

/// `users` are enemies' ids, each with its weight.
fn shared_move(sides: Sides, skill: &Skill, users: &[(usize, String)]) -> Move {
    let foes = sides.foes;
    let owners =
        foes.fighters.iter().copied().filter(|foe| users.iter().any(|(id, _)| *id == foe.id)).collect_vec();
    let mut one = Action::new(sides, Side { fighters: &owners, ..foes }, skill).write();
    if owners.len() < foes.fighters.len() {
        one.only_for = owners.iter().map(|foe| foe.name.clone()).collect();
    }
    let groups = users.iter().map(|(id, weight)| (weight, id)).into_group_map();
    let mut groups =
        groups.into_iter().sorted_by_key(|(weight, ids)| (std::cmp::Reverse(ids.len()), *weight));
    let commonest = groups.next().map(|(weight, _)| weight.clone());
    one.weight = commonest.map(|commonest| {
        groups.fold(commonest, |otherwise, (weight, ids)| {
            let test = ids.iter().map(|id| format!("{} == {id}", foes.read("enemy"))).join(" or ");
            format!("if({test}, {weight}, {otherwise})")
        })
    });
    one
}

pub fn moves(sides: Sides, gaps: &mut Gaps) -> Result<Vec<Move>> {
    let foes = sides.foes;
    let mut users: BTreeMap<usize, Vec<(usize, String)>> = BTreeMap::new();
    for foe in foes.fighters.iter().unique_by(|foe| foe.id) {
        for (skill, weight) in weights(Side { fighters: slice::from_ref(foe), ..foes })? {
            users.entry(skill).or_default().push((foe.id, weight));
        }
    }
    let mut moves = Vec::new();
    for (skill, users) in users {
        let skill = foes.project().skill(skill)?;
        for users in users.chunks(MOST_USERS) {
            let one = shared_move(sides, &skill, users);
            gaps.add(users.iter().map(|(id, _)| Owner::Enemy(*id)), &one.left_out);
            moves.push(one);
        }
    }
    if moves.is_empty() {
        // With no moves at all, foes would have the plain attack.
        let effect = super::effect::Effect::default().text();
        moves.push(Move {
            name: "Wait".into(),
            target: "self",
            times: 1,
            weight: Some("1".into()),
            effect,
            ..Move::default()
        });
    }
    Ok(moves)
}
