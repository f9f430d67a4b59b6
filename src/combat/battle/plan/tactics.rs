//! The whole plan: the move and the chance at every state in which it can have the player move.

use super::policy::Policy;
use crate::combat::battle::cast::{Cast, State, Who};
use crate::combat::battle::chart::{PASS, To};
use crate::game::{Decimal, Rules};
use itertools::Itertools;
use std::cmp::Reverse;

#[derive(Debug, Clone, Copy)]
pub struct Decision {
    /// The player's, and the front foe's.
    pub hp: [i64; 2],
    /// By its place in [`Tactics::moves`].
    pub action: u8,
    pub chance: Decimal,
}

/// States that differ only in the two hp values.
#[derive(Debug, Clone)]
pub struct Situation {
    /// By side, in the order of [`Rules::counters`].
    pub counters: [Vec<i64>; 2],
    pub goes_first: bool,
    /// In an encounter: the front foe's name, and how the others of its wave stand.
    pub foe: String,
    pub others: String,
    pub decisions: Vec<Decision>,
}

#[derive(Debug, Clone)]
pub struct Tactics {
    pub moves: Vec<String>,
    pub situations: Vec<Situation>,
}

impl Tactics {
    pub(in crate::combat::battle) fn new(rules: &Rules, situations: Vec<Situation>) -> Self {
        Self { moves: rules.move_names().map(String::from).collect(), situations }
    }
}

impl Situation {
    pub(in crate::combat::battle) fn new(
        cast: &Cast,
        State { place, fields }: &State,
        decisions: Vec<Decision>,
    ) -> Self {
        let front = cast.front(fields);
        let foe = |index: u8| &cast.foes[usize::from(index)];
        let others = cast.standing(fields).skip(1).filter(|&other| foe(other).wave == foe(front).wave);
        Self {
            counters: [Who::Player, Who::Foe(front)].map(|who| fields[cast.fields_of(who)][1..].into()),
            goes_first: place.turn().is_some_and(|turn| turn.player_leads),
            foe: foe(front).name.clone(),
            others: others
                .map(|other| format!("{}: {}", foe(other).name, cast.in_words(Who::Foe(other), fields)))
                .join(" | "),
            decisions,
        }
    }
}

/// From the most of each counter and of hp down, which is roughly the order of the fight.
pub fn situations(policy: &Policy, cast: &Cast) -> Vec<Situation> {
    let nodes = &policy.chart.graph.nodes;
    let mut reached = vec![Vec::<u64>::new(); nodes.len()];
    let mut reach = |node: u32, cell: usize| {
        let bits = &mut reached[node as usize];
        bits.resize(policy.cells().div_ceil(64), 0);
        let is_new = bits[cell / 64] >> (cell % 64) & 1 == 0;
        bits[cell / 64] |= 1 << (cell % 64);
        is_new
    };
    let mut waiting = vec![policy.start];
    reach(policy.start.0, policy.cell(policy.start.1));
    while let Some((node, hp)) = waiting.pop() {
        let choice = policy.step(node, hp).choice;
        for term in policy.terms(choice, hp) {
            if let To::Exit(exit) = term.to {
                let next = (choice.targets[exit as usize], term.target(hp));
                waiting.extend(reach(next.0, policy.cell(next.1)).then_some(next));
            }
        }
    }
    let situation = |node: usize| {
        let cells = (0..policy.cells()).rev().filter(|cell| reached[node][cell / 64] >> (cell % 64) & 1 == 1);
        let decisions = cells.map(|cell| policy.hp(cell)).filter_map(|hp| {
            let step = policy.step(node as u32, hp);
            Some(Decision {
                hp,
                action: Some(step.choice.label).filter(|&label| label != PASS)?,
                chance: step.word?.chance(),
            })
        });
        Some(decisions.collect_vec())
            .filter(|all| !all.is_empty())
            .map(|all| Situation::new(cast, &nodes[node].state, all))
    };
    let order = |&node: &usize| {
        let State { place, fields } = &nodes[node].state;
        (cast.front(fields), Reverse(fields), place.turn().is_some_and(|turn| !turn.player_leads))
    };
    let turns = (0..nodes.len())
        .filter(|&node| !reached[node].is_empty() && nodes[node].state.place.is_players_turn());
    turns.sorted_by_key(order).filter_map(situation).collect()
}
