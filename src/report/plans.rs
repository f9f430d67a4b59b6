//! Potion answers held in memory for the findings, the chart and the page.

use super::largest_max;
use crate::error::Result;
use crate::game::{Decimal, Potions};
use crate::potion::{Assigner, Inventories, Lattice, Scores, Shapes};
use itertools::Itertools;

/// Shapes that the page may embed with five colours, at about 60 bytes each; fewer with more colours.
const MOST_EMBEDDED: u128 = 9_000;

#[derive(Clone)]
pub struct Solved {
    pub shape: Vec<u32>,
    pub total: Decimal,
    pub greedy: Decimal,
}

impl Solved {
    pub fn gap(&self) -> Decimal {
        Decimal::from_micros((self.total.micros() - self.greedy.micros()).abs())
    }
}

pub struct Plans {
    pub max: u32,
    pub shapes: u64,
    pub greedy_misses: u64,
    /// By number of potions: the first shape where greedy falls furthest behind.
    pub widest_gaps: Vec<Solved>,
    pub embedded_max: u32,
    /// Each with its attacks: how often, and the places of the shape that they use.
    pub embedded: Vec<(Solved, Vec<(u32, u64)>)>,
}

impl Plans {
    pub fn new(potions: &Potions, max: u32) -> Result<Self> {
        let colors = potions.colors.len();
        let shapes = Shapes::new(Inventories::up_to(max), colors)?;
        let scores = Scores::new(potions, shapes.most_potions().into())?;
        let mut lattice = Lattice::new(&shapes, &scores, true)?;
        let embedded_max = largest_max(colors, max, MOST_EMBEDDED * 5 / colors.max(5) as u128);
        let mut plans = Self {
            max,
            shapes: shapes.len(),
            greedy_misses: 0,
            widest_gaps: Vec::new(),
            embedded_max,
            embedded: Vec::new(),
        };

        let (packing, mut assigner) = (lattice.packing.clone(), Assigner::default());
        let mut solved = Solved { shape: vec![0; colors], total: 0.into(), greedy: 0.into() };
        lattice.solve_until(shapes.len(), |packed| {
            for plan in packed.chunks_exact(packing.words) {
                (solved.total, solved.greedy) =
                    (scores.total(packing.gain(plan)), scores.total(scores.greedy(&solved.shape)));
                plans.greedy_misses += u64::from(solved.total != solved.greedy);
                // In rank order, each number of potions first appears after all smaller ones.
                match plans.widest_gaps.get_mut(solved.shape.iter().sum::<u32>() as usize) {
                    Some(widest) if widest.gap() < solved.gap() => *widest = solved.clone(),
                    Some(_) => {}
                    None => plans.widest_gaps.push(solved.clone()),
                }
                if solved.shape[0] <= embedded_max {
                    let sizes = (1..=scores.gains.len())
                        .map(|size| packing.attacks_of(size)(plan) as u32)
                        .collect_vec();
                    let mut attacks = Vec::new();
                    assigner.assign(&solved.shape, &sizes, |times, places| attacks.push((times, places)));
                    plans.embedded.push((solved.clone(), attacks));
                }
                shapes.advance(&mut solved.shape);
            }
        });
        Ok(plans)
    }
}
