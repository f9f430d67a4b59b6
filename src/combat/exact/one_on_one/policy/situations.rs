//! The whole plan: the move and the chance at every state in which it can have the player move.

use super::following::Policy;
use crate::combat::exact::one_on_one::graph::{PASS, To};
use crate::combat::exact::one_on_one::layout::{State, StateLayout, Who};
use crate::combat::policy::{Decision, Situation};
use itertools::Itertools;
use std::cmp::Reverse;

pub fn situation(
    layout: &StateLayout,
    fields: &[i64],
    goes_first: bool,
    decisions: Vec<Decision>,
) -> Situation {
    let front = layout.front(fields);
    let foe = |index: u8| &layout.foes[usize::from(index)];
    let others = layout.standing(fields).skip(1).filter(|&other| foe(other).wave == foe(front).wave);
    Situation {
        counters: [Who::Player, Who::Foe(front)].map(|who| fields[layout.fields_of(who)][1..].into()),
        goes_first,
        foe: foe(front).name.clone(),
        others: others
            .map(|other| format!("{}: {}", foe(other).name, layout.in_words(Who::Foe(other), fields)))
            .join(" | "),
        decisions,
    }
}

/// From the most of each counter and of hp down, which is roughly the order of the fight.
pub fn situations(policy: &Policy, layout: &StateLayout) -> Vec<Situation> {
    let nodes = &policy.state_graph.graph.nodes;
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
    let of_node = |node: usize| {
        let State { place, fields } = &nodes[node].state;
        let cells = (0..policy.cells()).rev().filter(|cell| reached[node][cell / 64] >> (cell % 64) & 1 == 1);
        let decisions = cells.map(|cell| policy.hp(cell)).filter_map(|hp| {
            let step = policy.step(node as u32, hp);
            Some(Decision {
                hp,
                action: Some(step.choice.label).filter(|&label| label != PASS)?,
                chance: step.entry?.chance(),
            })
        });
        Some(decisions.collect_vec())
            .filter(|all| !all.is_empty())
            .map(|all| situation(layout, fields, place.turn().is_some_and(|turn| turn.player_leads), all))
    };
    let order = |&node: &usize| {
        let State { place, fields } = &nodes[node].state;
        (layout.front(fields), Reverse(fields), place.turn().is_some_and(|turn| !turn.player_leads))
    };
    let turns = (0..nodes.len())
        .filter(|&node| !reached[node].is_empty() && nodes[node].state.place.is_players_turn());
    turns.sorted_by_key(order).filter_map(of_node).collect()
}
