//! The plan of a battle with chance, for following from its start.

use crate::combat::exact::one_on_one::graph::{BOSS, Choice, HpRange, KernelTerm, PLAYER, StateGraph};
use crate::combat::exact::one_on_one::tables::{PolicyEntry, Solution};

pub struct Policy<'a> {
    pub state_graph: &'a StateGraph,
    solution: &'a Solution,
    /// By kernel, and then by the player's hp. Only the kernels that some value table has are listed.
    terms: Vec<Vec<Vec<&'a KernelTerm>>>,
    pub start: (u32, [i64; 2]),
}

/// What the plan does at one state.
pub struct Step<'a> {
    pub choice: &'a Choice,
    /// `None` unless it is the player's turn.
    pub entry: Option<PolicyEntry>,
}

impl<'a> Policy<'a> {
    pub fn new(state_graph: &'a StateGraph, solution: &'a Solution, boss_hp: i64) -> Self {
        let mut terms = vec![Vec::new(); state_graph.kernels.len()];
        for choice in state_graph.tables.iter().flat_map(|table| &table.choices) {
            if terms[choice.kernel as usize].is_empty() {
                terms[choice.kernel as usize] =
                    state_graph.kernel(choice).terms_along(PLAYER, HpRange::new(1, state_graph.size[PLAYER]));
            }
        }
        let root = state_graph.graph.roots[0];
        Self { state_graph, solution, terms, start: (root.node, [root.player_hp, boss_hp]) }
    }

    pub fn cells(&self) -> usize {
        (self.state_graph.size[PLAYER] * self.state_graph.size[BOSS]) as usize
    }

    #[inline]
    pub fn cell(&self, hp: [i64; 2]) -> usize {
        ((hp[PLAYER] - 1) * self.state_graph.size[BOSS] + hp[BOSS] - 1) as usize
    }

    #[inline]
    pub fn hp(&self, cell: usize) -> [i64; 2] {
        [cell as i64 / self.state_graph.size[BOSS] + 1, cell as i64 % self.state_graph.size[BOSS] + 1]
    }

    #[inline]
    pub fn step(&self, node: u32, hp: [i64; 2]) -> Step<'a> {
        let entry = self.solution.entries[self.state_graph.table_of[node as usize] as usize]
            .get(self.solution.frame.index(hp))
            .copied();
        Step {
            choice: &self.state_graph.graph.nodes[node as usize].choices
                [entry.map_or(0, PolicyEntry::choice)],
            entry,
        }
    }

    /// What can come of a choice.
    #[inline]
    pub fn terms(&self, choice: &Choice, hp: [i64; 2]) -> impl Iterator<Item = &'a KernelTerm> {
        let row = &self.terms[choice.kernel as usize][hp[PLAYER] as usize - 1];
        row.iter().copied().filter(move |term| term.area.0[BOSS].contains(hp[BOSS]))
    }
}
