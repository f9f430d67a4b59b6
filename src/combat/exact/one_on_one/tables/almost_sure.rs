//! Where a battle cannot be lost, which is what a confidence of 1 asks. A chance can round to 1, so this uses none.
//!
//! A state is certain if some move there leads only to certain states, and can also bring a win nearer.

use super::group::Group;
use crate::combat::exact::one_on_one::graph::{
    BOSS, Choice, HpRange, KernelTerm, NOWHERE, PLAYER, StateGraph, To,
};
use crate::error::Result;
use crate::limits;
use crate::run::{Progress, go_on};
use itertools::iproduct;

struct Marks {
    columns: usize,
    /// By value table and cell.
    cells: Vec<Vec<bool>>,
}

impl Marks {
    fn cell(&self, hp: [i64; 2]) -> usize {
        (hp[PLAYER] - 1) as usize * self.columns + (hp[BOSS] - 1) as usize
    }

    fn has_target(&self, choice: &Choice, term: &KernelTerm, hp: [i64; 2]) -> bool {
        match term.to {
            To::Exit(exit) => {
                let table = choice.targets[exit as usize];
                table != NOWHERE && self.cells[table as usize][self.cell(term.target(hp))]
            }
            end => end == To::Won,
        }
    }

    /// Marks a group's states by a rule, until no mark changes.
    fn settle(&mut self, group: &Group, rule: impl Fn(&Self, u32, [i64; 2]) -> bool) {
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for hp in iproduct!(1..=group.state_graph.size[PLAYER], 1..=group.state_graph.size[BOSS])
                .map(<[i64; 2]>::from)
            {
                let cell = self.cell(hp);
                while let Some(table) = group
                    .tables
                    .clone()
                    .find(|&table| rule(self, table, hp) != self.cells[table as usize][cell])
                {
                    self.cells[table as usize][cell] ^= true;
                    has_changed = true;
                }
            }
        }
    }
}

/// Whether the marks, two for each state, fit in memory.
pub fn can_mark(state_graph: &StateGraph) -> bool {
    2 * (state_graph.size[PLAYER] * state_graph.size[BOSS]) as u64 * state_graph.tables.len() as u64
        <= limits::BATTLE_BYTES
}

/// By root, and then by the boss's hp.
pub fn certain_wins(
    state_graph: &StateGraph,
    boss_hp: HpRange,
    progress: &dyn Progress,
) -> Result<Vec<Vec<bool>>> {
    let size = (state_graph.size[PLAYER] * state_graph.size[BOSS]) as usize;
    let marks = || Marks {
        columns: state_graph.size[BOSS] as usize,
        cells: vec![vec![true; size]; state_graph.tables.len()],
    };
    let (mut safe, mut winning) = (marks(), marks());
    let terms =
        |choice, hp| state_graph.kernel(choice).terms.iter().filter(move |term| term.area.contains(hp));
    let is_safe = |safe: &Marks, choice, hp| {
        state_graph.kernel(choice).is_open(hp)
            && terms(choice, hp).all(|term| safe.has_target(choice, term, hp))
    };
    for tables in &state_graph.groups {
        let (group, own) =
            (Group { state_graph, tables: tables.clone() }, tables.start as usize..tables.end as usize);
        loop {
            go_on(progress)?;
            safe.settle(&group, |safe, table, hp| {
                safe.cells[table as usize][safe.cell(hp)]
                    && state_graph.tables[table as usize]
                        .choices
                        .iter()
                        .any(|choice| is_safe(safe, choice, hp))
            });
            winning.cells[own.clone()].iter_mut().for_each(|cells| cells.fill(false));
            winning.settle(&group, |winning, table, hp| {
                let gains = |choice| {
                    is_safe(&safe, choice, hp)
                        && terms(choice, hp).any(|term| winning.has_target(choice, term, hp))
                };
                safe.cells[table as usize][safe.cell(hp)]
                    && state_graph.tables[table as usize].choices.iter().any(gains)
            });
            if safe.cells[own.clone()] == winning.cells[own.clone()] {
                break;
            }
            safe.cells[own.clone()].clone_from_slice(&winning.cells[own.clone()]);
        }
    }
    let at = |node: u32, hp| safe.cells[state_graph.table_of[node as usize] as usize][safe.cell(hp)];
    Ok(state_graph
        .graph
        .roots
        .iter()
        .map(|root| boss_hp.values().map(|hp| at(root.node, [root.player_hp, hp])).collect())
        .collect())
}
