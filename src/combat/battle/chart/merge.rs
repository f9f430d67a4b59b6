//! One plane for all the nodes that must have equal values.
//!
//! Circles of nodes are taken from the end of the battle back. Each is spelt out in terms of the planes
//! already made, and circles that are spelt alike share their planes. So a counter that only settles who
//! goes first, or that is set again before it is read, costs nothing.

use super::explore::{Choice, Graph, NOWHERE};
use super::shape::Shape;
use crate::combat::battle::circles::{Circles, Links};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

pub struct Plane {
    /// Their targets are planes.
    pub choices: Vec<Choice>,
    pub is_players_turn: bool,
}

pub struct Chart {
    pub graph: Graph,
    /// Of the graph's nodes.
    pub circles: Circles,
    /// By node.
    pub plane_of: Vec<u32>,
    pub planes: Vec<Plane>,
    /// Planes that all lead to each other. A group comes after every group that it leads to.
    pub groups: Vec<Range<u32>>,
    pub shapes: Vec<Arc<Shape>>,
    /// The most hp on each axis.
    pub size: [i64; 2],
}

/// In a spelling, a target within the circle. Planes are far fewer than this.
const INSIDE: u32 = 1 << 31;
/// A node's plane before it has one.
const UNPLACED: u32 = u32::MAX - 1;

impl Chart {
    pub fn new(graph: Graph, shapes: Vec<Arc<Shape>>, size: [i64; 2]) -> Self {
        let mut links = Links::default();
        for node in &graph.nodes {
            links.push(
                node.choices
                    .iter()
                    .flat_map(|choice| choice.targets.iter().copied())
                    .filter(|&to| to != NOWHERE),
            );
        }
        let (circles, mut plane_of) = (links.circles(), vec![UNPLACED; graph.nodes.len()]);
        let (mut planes, mut groups, mut known) =
            (Vec::new(), Vec::new(), FxHashMap::<Vec<u32>, u32>::default());
        for members in circles.iter() {
            // Equal circles must start from equal nodes, whatever order they were found in.
            let look = |&node: &u32| {
                let mut hasher = FxHasher::default();
                spell(&graph, node, &plane_of).for_each(|letter| hasher.write_u32(letter));
                hasher.finish()
            };
            let mut order = vec![members.iter().copied().min_by_key(look).expect("a circle has a node")];
            plane_of[order[0] as usize] = INSIDE;
            let mut spelling = Vec::new();
            for done in 0..members.len() {
                for &next in links.of(order[done]) {
                    if plane_of[next as usize] == UNPLACED {
                        plane_of[next as usize] = INSIDE + order.len() as u32;
                        order.push(next);
                    }
                }
                spelling.extend(spell(&graph, order[done], &plane_of));
            }
            let first = *known.entry(spelling).or_insert(planes.len() as u32);
            order.iter().zip(first..).for_each(|(&node, plane)| plane_of[node as usize] = plane);
            if first as usize == planes.len() {
                planes.extend(order.iter().map(|&node| plane(&graph, node, &plane_of)));
                groups.push(first..planes.len() as u32);
            }
        }
        Self { graph, circles, plane_of, planes, groups, shapes, size }
    }

    pub fn shape(&self, choice: &Choice) -> &Shape {
        &self.shapes[choice.shape as usize]
    }
}

fn placed(target: u32, plane_of: &[u32]) -> u32 {
    if target == NOWHERE { NOWHERE } else { plane_of[target as usize] }
}

fn spell<'a>(graph: &'a Graph, node: u32, plane_of: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
    let node = &graph.nodes[node as usize];
    let choices = node.choices.iter().flat_map(|choice| {
        [choice.label.into(), choice.shape]
            .into_iter()
            .chain(choice.targets.iter().map(|&to| placed(to, plane_of)))
    });
    [node.state.place.is_players_turn().into(), node.choices.len() as u32].into_iter().chain(choices)
}

fn plane(graph: &Graph, node: u32, plane_of: &[u32]) -> Plane {
    let node = &graph.nodes[node as usize];
    let choice = |choice: &Choice| Choice {
        targets: choice.targets.iter().map(|&to| placed(to, plane_of)).collect(),
        ..*choice
    };
    Plane {
        choices: node.choices.iter().map(choice).collect(),
        is_players_turn: node.state.place.is_players_turn(),
    }
}
