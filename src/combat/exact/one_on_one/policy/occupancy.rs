//! How often the best play makes each move, and what it has left when it wins.
//!
//! The odds of being at each state are pushed forward from the start, through one component after another.

use super::following::Policy;
use crate::combat::exact::one_on_one::graph::{PASS, To};
use crate::combat::exact::one_on_one::layout::{StateLayout, Who};
use crate::error::{Result, bail};
use crate::game::{Rules, Side};
use crate::run::{Progress, go_on};
use itertools::Itertools;

/// Odds below this share of the chance are not followed.
const NEGLIGIBLE: f64 = 1e-13;
/// States that may be passed through, as a multiple of all that there are and at the least.
const MOST_PASSES: u64 = 20;
const LEAST_VISITS: u64 = 20_000_000;

#[derive(Default)]
pub struct Occupancy {
    /// By move of the game: its mean uses in a fight, while there is hope.
    pub uses: Vec<f64>,
    /// By counter of the player's: its mean at the end of the fights won.
    pub left: Vec<f64>,
}

struct Flow<'a> {
    policy: &'a Policy<'a>,
    rules: &'a Rules,
    layout: &'a StateLayout,
    chance: f64,
    /// By node and cell. A node that nothing has come to has none.
    odds: Vec<Vec<f64>>,
    totals: Occupancy,
    visits_left: u64,
}

pub fn occupancy(
    policy: &Policy,
    rules: &Rules,
    layout: &StateLayout,
    chance: f64,
    progress: &dyn Progress,
) -> Result<Occupancy> {
    let nodes = policy.state_graph.graph.nodes.len();
    let totals =
        Occupancy { uses: vec![0.0; rules.move_names().count()], left: vec![0.0; layout.names[0].len() - 1] };
    let visits_left = LEAST_VISITS.max(MOST_PASSES * (nodes * policy.cells()) as u64);
    let mut flow = Flow { policy, rules, layout, chance, odds: vec![Vec::new(); nodes], totals, visits_left };
    flow.add(policy.start.0, policy.start.1, 1.0);
    for component in components_from_start(policy) {
        flow.drain(component)?;
        go_on(progress)?;
    }
    Ok(flow.totals)
}

/// Each after all that lead to it, and the nearest to the start first, so that few hold odds at once.
fn components_from_start<'a>(policy: &Policy<'a>) -> impl Iterator<Item = &'a [u32]> + use<'a> {
    let (state_graph, numbers) = (policy.state_graph, policy.state_graph.components.numbers());
    let components = state_graph.components.iter().collect_vec();
    let mut depths = vec![0; components.len()];
    for (number, members) in components.iter().enumerate().rev() {
        let choices = members.iter().flat_map(|&node| &state_graph.graph.nodes[node as usize].choices);
        for &next in
            choices.flat_map(|choice| &choice.targets).filter_map(|&target| numbers.get(target as usize))
        {
            if next as usize != number {
                depths[next as usize] = depths[next as usize].max(depths[number] + 1);
            }
        }
    }
    components.into_iter().zip(depths).sorted_by_key(|(_, depth)| *depth).map(|(members, _)| members)
}

impl Flow<'_> {
    #[inline]
    fn add(&mut self, node: u32, hp: [i64; 2], odds: f64) {
        let cells = &mut self.odds[node as usize];
        if cells.is_empty() {
            *cells = vec![0.0; self.policy.cells()];
        }
        cells[self.policy.cell(hp)] += odds;
    }

    /// Pushes a component's odds on until none are left in it.
    fn drain(&mut self, component: &[u32]) -> Result<()> {
        let least = NEGLIGIBLE * self.chance;
        let mut is_live = component.iter().any(|&node| !self.odds[node as usize].is_empty());
        while std::mem::take(&mut is_live) {
            for cell in (0..self.policy.cells()).rev() {
                while let Some(&node) = component
                    .iter()
                    .find(|&&node| self.odds[node as usize].get(cell).is_some_and(|&odds| odds > least))
                {
                    let Some(left) = self.visits_left.checked_sub(1) else {
                        bail!(Limit: "the battle goes round in cycles for too long to follow; simulate it with --odds simulated");
                    };
                    (self.visits_left, is_live) = (left, true);
                    self.visit(node, cell);
                }
            }
        }
        component.iter().for_each(|&node| self.odds[node as usize] = Vec::new());
        Ok(())
    }

    fn visit(&mut self, node: u32, cell: usize) {
        let (policy, odds) = (self.policy, std::mem::take(&mut self.odds[node as usize][cell]));
        let hp = policy.hp(cell);
        let step = policy.step(node, hp);
        if step.entry.is_some_and(|entry| !entry.has_hope()) {
            return;
        }
        let made = Some(usize::from(step.choice.label)).filter(|_| step.choice.label != PASS);
        made.into_iter().for_each(|index| self.totals.uses[index] += odds);
        let mut won = 0.0;
        for term in policy.terms(step.choice, hp) {
            match term.to {
                To::Exit(exit) => {
                    self.add(step.choice.targets[exit as usize], term.target(hp), odds * term.odds)
                }
                To::Won => won += term.odds,
                To::Lost => {}
            }
        }
        if won == 0.0 {
            return;
        }
        let paid =
            made.and_then(|index| self.rules.moves(Side::Player).get(index)).map_or(&[][..], |own| &own.uses);
        let wins = policy.state_graph.kernel(step.choice).wins.iter().filter(|(area, ..)| area.contains(hp));
        for (left, field) in self.totals.left.iter_mut().zip(self.layout.fields_of(Who::Player).skip(1)) {
            let price = paid
                .iter()
                .find(|(name, _)| name == self.layout.owner_and_name(field).1)
                .map_or(0, |(_, amount)| *amount);
            let usual = policy.state_graph.graph.nodes[node as usize].state.fields[field] - price;
            let changed = wins.clone().filter_map(|(_, changes, odds)| {
                changes
                    .iter()
                    .find(|(changed, _)| *changed == field)
                    .map(|(_, value)| (value - usual) as f64 * odds)
            });
            *left += odds / self.chance * (won * usual as f64 + changed.sum::<f64>());
        }
    }
}
