//! A battle's plan as pictures over the player's hp and the boss's: one for each foe. `types.js` has the shapes.

use crate::combat::battle::{Decision, Situation, Tactics};
use crate::game::{Rules, SIDES};
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Along the player's hp and along the boss's. More would be too small to point at.
const MOST_CELLS: [i64; 2] = [32, 48];

/// Something other than hp in which a plan's situations differ: a counter, or the order of the round.
struct Trait {
    name: String,
    /// For each situation.
    values: Vec<String>,
}

impl Trait {
    fn all(rules: &Rules, situations: &[Situation]) -> Vec<Self> {
        let mut traits = Vec::new();
        for side in SIDES {
            for (place, counter) in rules.counters(side).into_iter().enumerate() {
                let values = situations.iter().map(|one| one.counters[side as usize][place].to_string());
                traits.push(Self { name: format!("{} {counter}", side.name()), values: values.collect() });
            }
        }
        let orders = situations.iter().map(|one| if one.goes_first { "first" } else { "second" }.into());
        traits.push(Self { name: "player goes".into(), values: orders.collect() });
        traits.retain(|one| !one.values.iter().all_equal());
        traits
    }

    fn choices(&self) -> Vec<&String> {
        self.values.iter().unique().sorted_by_key(|value| (value.len(), *value)).collect()
    }
}

/// The states of one cell that take one move: how many they are, and the one with the best chance.
struct Vote {
    states: u64,
    decision: Decision,
    situation: usize,
}

struct Painter<'a> {
    situations: &'a [Situation],
    traits: Vec<Trait>,
    narrowed: &'a [(&'a str, &'a str)],
}

impl Painter<'_> {
    /// A value that the plan never has narrows nothing, since it is left over from another plan.
    fn is_shown(&self, situation: usize) -> bool {
        self.narrowed.iter().all(|(name, value)| {
            let named = self.traits.iter().find(|one| one.name == *name);
            named.is_none_or(|one| {
                one.values[situation] == *value || one.values.iter().all(|own| own != value)
            })
        })
    }

    fn in_words(&self, situation: usize) -> String {
        let traits = self.traits.iter().map(|one| format!("{} {}", one.name, one.values[situation]));
        let others = &self.situations[situation].others;
        traits.chain((!others.is_empty()).then(|| format!("behind it {others}"))).join(", ")
    }

    /// A cell has the move that most of its states take. Its best state alone would often be a rare one, such as a sleeping boss.
    fn cells(&self, facing: &[usize], size: [i64; 2]) -> Vec<Vote> {
        let mut votes = BTreeMap::new();
        for &situation in facing.iter().filter(|&&situation| self.is_shown(situation)) {
            for &decision in &self.situations[situation].decisions {
                let cell = [0, 1].map(|side| (decision.hp[side] - 1) / size[side]);
                let vote =
                    votes.entry((cell, decision.action)).or_insert(Vote { states: 0, decision, situation });
                vote.states += 1;
                if decision.chance > vote.decision.chance {
                    (vote.decision, vote.situation) = (decision, situation);
                }
            }
        }
        let by_cell = votes.into_iter().chunk_by(|((cell, _), _)| *cell);
        let winners = by_cell.into_iter().filter_map(|(_, votes)| {
            votes.map(|(_, vote)| vote).max_by_key(|vote| (vote.states, vote.decision.chance))
        });
        winners.collect()
    }

    fn picture(&self, foe: &str) -> Value {
        let facing = self.situations.iter().positions(|one| one.foe == foe).collect_vec();
        let decisions = facing.iter().flat_map(|&situation| &self.situations[situation].decisions);
        let most = decisions.fold([1, 1], |most, one| [0, 1].map(|side| one.hp[side].max(most[side])));
        let size = [0, 1].map(|side| (most[side] - 1) / MOST_CELLS[side] + 1);
        let cells = self.cells(&facing, size);
        let shown = cells.iter().map(|cell| cell.situation).sorted().dedup().collect_vec();
        let cells =
            cells.iter().map(|Vote { decision: Decision { hp, action, chance }, situation, .. }| {
                json!([
                    hp[0],
                    hp[1],
                    action,
                    chance.to_string(),
                    shown.partition_point(|other| other < situation)
                ])
            });
        let states = shown.iter().map(|&situation| self.in_words(situation)).collect_vec();
        json!({ "foe": foe, "states": states, "cells": cells.collect_vec(), "most": most, "size": size })
    }
}

/// Only of the situations whose counters are as `narrowed` says. `None` if the player never has a move.
pub fn pictures(rules: &Rules, tactics: &Tactics, narrowed: &[(&str, &str)]) -> Option<Value> {
    let situations = &tactics.situations[..];
    let painter = Painter { situations, traits: Trait::all(rules, situations), narrowed };
    let pictures =
        situations.iter().map(|one| &one.foe).unique().map(|foe| painter.picture(foe)).collect_vec();
    let counters = painter.traits.iter().map(|one| json!([one.name, one.choices()])).collect_vec();
    (!pictures.is_empty())
        .then(|| json!({ "moves": tactics.moves, "pictures": pictures, "counters": counters }))
}
