//! The chance of a win from each node, by value iteration within each strongly connected component.
//!
//! Values rise from 0, so a fight that never ends is a loss. A component's nodes are swept last first, which
//! makes one sweep go once round its cycles, until no value moves in its fifteenth digit.

use super::graph::{Graph, Kind};
use crate::combat::exact::components::Components;
use crate::combat::model::{Draws, Model, Play};
use crate::combat::too_large;
use crate::error::Result;
use crate::run::{Progress, go_on};

const SETTLED: f64 = 1e-15;
/// What one edge of a sweep takes, in terms added up.
const TERMS_PER_EDGE: u64 = 6;
const SWEEPS_PER_LOOK: u64 = 1_024;

pub struct Solution<'a> {
    pub(super) graph: &'a mut Graph,
    pub(super) components: Components,
    /// By node.
    pub(super) values: Vec<f64>,
    most_work: u64,
    progress: &'a dyn Progress,
}

impl<'a> Solution<'a> {
    pub fn new(
        graph: &'a mut Graph,
        model: &Model,
        most_work: u64,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let mut solution =
            Self { components: graph.edges.components(), values: Vec::new(), graph, most_work, progress };
        solution.check_turns_end(model)?;
        let mut values: Vec<_> =
            solution.graph.kinds.iter().map(|&kind| f64::from(u8::from(kind == Kind::Won))).collect();
        solution.settle(&mut values, |graph, node, values| {
            let edges = graph.edges_of(node);
            match graph.kinds[node as usize] {
                Kind::Decision => edges.map(|(target, _)| values[target]).fold(0.0, f64::max),
                Kind::Chance => edges.map(|(target, odds)| odds * values[target]).sum::<f64>().min(1.0),
                Kind::Won | Kind::Lost => values[node as usize],
            }
        })?;
        Ok(Self { values, ..solution })
    }

    pub fn chance(&self) -> f64 {
        self.values[0]
    }

    /// Finds the least fixed point of `update`, from values that are no higher.
    pub(super) fn settle(
        &mut self,
        values: &mut [f64],
        update: impl Fn(&Graph, u32, &[f64]) -> f64,
    ) -> Result<()> {
        for index in 0..self.components.len() {
            self.repeat(index, |graph, nodes| {
                let mut has_moved = false;
                for &node in nodes {
                    let value = update(graph, node, values);
                    has_moved |= value - values[node as usize] > SETTLED * value;
                    values[node as usize] = value;
                }
                has_moved
            })?;
        }
        Ok(())
    }

    /// Runs `sweep` on a component until it returns false, or just once if the component has no cycle.
    pub(super) fn repeat(
        &mut self,
        component: usize,
        mut sweep: impl FnMut(&Graph, &[u32]) -> bool,
    ) -> Result<()> {
        let (nodes, mut sweeps) = (self.components.get(component), 0_u64);
        let is_cyclic = nodes.len() > 1 || self.graph.edges.of(nodes[0]).contains(&nodes[0]);
        while sweep(self.graph, nodes) && is_cyclic {
            self.graph.work += 3 * TERMS_PER_EDGE * nodes.len() as u64;
            if self.graph.work > self.most_work {
                return Err(too_large());
            }
            sweeps += 1;
            if sweeps.is_multiple_of(SWEEPS_PER_LOOK) {
                go_on(self.progress)?;
            }
        }
        Ok(())
    }

    /// Refuses a cycle within one turn that nothing leads out of.
    fn check_turns_end(&self, model: &Model) -> Result<()> {
        let (graph, numbers) = (&self.graph, self.components.numbers());
        let is_trapped = |&node: &u32| {
            let stays = |&target: &u32| numbers[target as usize] == numbers[node as usize];
            graph.rounds[node as usize][0] == 0
                && !graph.edges.of(node).is_empty()
                && graph.edges.of(node).iter().all(stays)
        };
        let Some(nodes) = self.components.iter().find(|nodes| nodes.iter().all(is_trapped)) else {
            return Ok(());
        };
        let mut state = model.start.clone();
        graph.states.restore(nodes[0] as usize, &mut state);
        Err(Play::new(model, None, Draws::of_fight(0, 0), ()).endless_turn(&state))
    }

    /// Whether some play wins whatever the luck: almost-sure reachability, component by component.
    pub fn is_certain(&self) -> bool {
        let graph = &self.graph;
        let (mut is_safe, mut wins) = (vec![true; graph.kinds.len()], vec![false; graph.kinds.len()]);
        for nodes in self.components.iter() {
            loop {
                nodes.iter().for_each(|&node| wins[node as usize] = false);
                let mut has_grown = true;
                while std::mem::take(&mut has_grown) {
                    for &node in nodes.iter().filter(|&&node| is_safe[node as usize]) {
                        let (targets, kind) = (
                            graph.edges.of(node).iter().map(|&target| target as usize),
                            graph.kinds[node as usize],
                        );
                        let stays_safe =
                            kind != Kind::Chance || targets.clone().all(|target| is_safe[target]);
                        let can_win =
                            kind == Kind::Won || (stays_safe && targets.clone().any(|target| wins[target]));
                        has_grown |= can_win && !std::mem::replace(&mut wins[node as usize], true);
                    }
                }
                if nodes.iter().all(|&node| is_safe[node as usize] == wins[node as usize]) {
                    break;
                }
                nodes.iter().for_each(|&node| is_safe[node as usize] = wins[node as usize]);
            }
        }
        wins[0]
    }
}
