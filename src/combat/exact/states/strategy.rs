//! The best play itself, and what it comes to on average.
//!
//! Of options whose chances tie, it takes the one whose wins are shortest, and then the first. So it never waits for ever.

use super::graph::{Graph, Kind};
use super::values::Solution;
use crate::combat::model::Model;
use crate::error::Result;

/// Chances tie when they are this close, and this share of each other.
const TIE: [f64; 2] = [1e-9, 1e-6];
/// What a decision counts for against a round, so that a free move is not made again and again.
const LENGTH_OF_DECISION: f64 = 1e-3;
/// Odds below this share of the chance are not followed.
const NEGLIGIBLE: f64 = 1e-15;

/// All but `uses` are over the fights won, and 0 if none is.
#[derive(Debug, Clone, Default)]
pub struct Means {
    pub length: f64,
    /// By field.
    pub last: Vec<f64>,
    /// By member, and then by move of the game: in a fight, while there is hope.
    pub uses: Vec<Vec<f64>>,
}

fn tied(graph: &Graph, node: u32, values: &[f64]) -> impl Iterator<Item = usize> {
    let best = values[node as usize];
    graph
        .edges_of(node)
        .map(|(target, _)| target)
        .filter(move |&target| best - values[target] <= TIE[0].min(TIE[1] * best))
}

impl Solution<'_> {
    /// `moves` is how many the game has.
    pub fn means(&mut self, model: &Model, moves: usize) -> Result<Means> {
        let (values, chance) = (self.values.clone(), self.chance());
        let mut means = Means {
            length: 0.0,
            last: vec![0.0; model.start.fields.len()],
            uses: vec![vec![0.0; moves]; model.layout.members.size()],
        };
        if chance == 0.0 {
            return Ok(means);
        }
        // By node: the length of what is to come in the fights won, times their odds.
        let mut lengths = vec![0.0; values.len()];
        self.settle(&mut lengths, |graph, node, lengths| match graph.kinds[node as usize] {
            Kind::Decision => {
                let shortest =
                    tied(graph, node, &values).map(|target| lengths[target]).fold(f64::INFINITY, f64::min);
                LENGTH_OF_DECISION * values[node as usize] + shortest
            }
            _ => {
                let own = f64::from(graph.rounds[node as usize][1]) * values[node as usize];
                own + graph.edges_of(node).map(|(target, odds)| odds * lengths[target]).sum::<f64>()
            }
        })?;
        let (mut arriving, mut state) = (vec![0.0; values.len()], model.start.clone());
        arriving[0] = 1.0;
        for component in (0..self.components.len()).rev() {
            self.repeat(component, |graph, nodes| {
                let mut is_live = false;
                for &node in nodes.iter().rev() {
                    let (odds, value) = (std::mem::take(&mut arriving[node as usize]), values[node as usize]);
                    if odds <= NEGLIGIBLE * chance || value == 0.0 {
                        continue;
                    }
                    is_live = true;
                    means.length += odds * value * f64::from(graph.rounds[node as usize][1]) / chance;
                    graph.moves.of(node).iter().for_each(|&made| {
                        means.uses[(made >> 16) as usize][usize::from(made as u16)] += odds
                    });
                    match graph.kinds[node as usize] {
                        Kind::Decision => {
                            let is_shorter = |best: usize, target: usize| {
                                if lengths[target] < lengths[best] * (1.0 - TIE[0]) { target } else { best }
                            };
                            tied(graph, node, &values)
                                .reduce(is_shorter)
                                .into_iter()
                                .for_each(|target| arriving[target] += odds);
                        }
                        Kind::Won => {
                            graph.states.restore(node as usize, &mut state);
                            means
                                .last
                                .iter_mut()
                                .zip(&state.fields)
                                .for_each(|(mean, &field)| *mean += odds * field as f64 / chance);
                        }
                        _ => graph.edges_of(node).for_each(|(target, more)| arriving[target] += odds * more),
                    }
                }
                is_live
            })?;
        }
        Ok(means)
    }
}
