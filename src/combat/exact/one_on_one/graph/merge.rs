//! One value table for all the nodes that must have equal values.
//!
//! Components of nodes are taken from the end of the battle back. Each is spelt out in terms of the value tables
//! already made, and components that are spelt alike share their value tables. So a counter that only settles who
//! goes first, or that is set again before it is read, costs nothing.

use super::explore::{Choice, Graph, NOWHERE};
use super::kernel::Kernel;
use crate::combat::exact::components::{Components, Links};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

pub struct ValueTable {
    /// Their targets are value tables.
    pub choices: Vec<Choice>,
    pub is_players_turn: bool,
}

pub struct StateGraph {
    pub graph: Graph,
    /// Of the graph's nodes.
    pub components: Components,
    /// By node.
    pub table_of: Vec<u32>,
    pub tables: Vec<ValueTable>,
    /// Value tables that all lead to each other. A group comes after every group that it leads to.
    pub groups: Vec<Range<u32>>,
    pub kernels: Vec<Arc<Kernel>>,
    /// The most hp on each axis.
    pub size: [i64; 2],
}

/// In a spelling, a target within the component. Value tables are far fewer than this.
const INSIDE: u32 = 1 << 31;
/// A node's value table before it has one.
const UNPLACED: u32 = u32::MAX - 1;

impl StateGraph {
    pub fn new(graph: Graph, kernels: Vec<Arc<Kernel>>, size: [i64; 2]) -> Self {
        let mut links = Links::default();
        for node in &graph.nodes {
            links.push(
                node.choices
                    .iter()
                    .flat_map(|choice| choice.targets.iter().copied())
                    .filter(|&to| to != NOWHERE),
            );
        }
        let (components, mut table_of) = (links.components(), vec![UNPLACED; graph.nodes.len()]);
        let (mut tables, mut groups, mut known) =
            (Vec::new(), Vec::new(), FxHashMap::<Vec<u32>, u32>::default());
        for members in components.iter() {
            // Equal components must start from equal nodes, whatever order they were found in.
            let look = |&node: &u32| {
                let mut hasher = FxHasher::default();
                spell(&graph, node, &table_of).for_each(|letter| hasher.write_u32(letter));
                hasher.finish()
            };
            let mut order = vec![members.iter().copied().min_by_key(look).expect("a component has a node")];
            table_of[order[0] as usize] = INSIDE;
            let mut spelling = Vec::new();
            for done in 0..members.len() {
                for &next in links.of(order[done]) {
                    if table_of[next as usize] == UNPLACED {
                        table_of[next as usize] = INSIDE + order.len() as u32;
                        order.push(next);
                    }
                }
                spelling.extend(spell(&graph, order[done], &table_of));
            }
            let first = *known.entry(spelling).or_insert(tables.len() as u32);
            order.iter().zip(first..).for_each(|(&node, table)| table_of[node as usize] = table);
            if first as usize == tables.len() {
                tables.extend(order.iter().map(|&node| table(&graph, node, &table_of)));
                groups.push(first..tables.len() as u32);
            }
        }
        Self { graph, components, table_of, tables, groups, kernels, size }
    }

    pub fn kernel(&self, choice: &Choice) -> &Kernel {
        &self.kernels[choice.kernel as usize]
    }
}

fn placed(target: u32, table_of: &[u32]) -> u32 {
    if target == NOWHERE { NOWHERE } else { table_of[target as usize] }
}

fn spell<'a>(graph: &'a Graph, node: u32, table_of: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
    let node = &graph.nodes[node as usize];
    let choices = node.choices.iter().flat_map(|choice| {
        [choice.label.into(), choice.kernel]
            .into_iter()
            .chain(choice.targets.iter().map(|&to| placed(to, table_of)))
    });
    [node.state.place.is_players_turn().into(), node.choices.len() as u32].into_iter().chain(choices)
}

fn table(graph: &Graph, node: u32, table_of: &[u32]) -> ValueTable {
    let node = &graph.nodes[node as usize];
    let choice = |choice: &Choice| Choice {
        targets: choice.targets.iter().map(|&to| placed(to, table_of)).collect(),
        ..*choice
    };
    ValueTable {
        choices: node.choices.iter().map(choice).collect(),
        is_players_turn: node.state.place.is_players_turn(),
    }
}
