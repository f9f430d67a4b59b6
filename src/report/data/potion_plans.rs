//! Potion answers held in memory for the findings and the chart.

use crate::error::Result;
use crate::game::{Decimal, Potions, binomial};
use crate::limits;
use crate::potion::{Inventories, Lattice, Scores, Shapes};

const USUAL_MAX: u32 = 10;

/// The most potions of each colour, where the user does not say: fewer with many colours.
pub fn usual_max(potions: &Potions) -> u32 {
    let colors = potions.colors.len() as u128;
    let fits = |max: &u32| {
        binomial(u128::from(*max) + colors, colors)
            .is_some_and(|shapes| shapes <= limits::REPORT_UNASKED_ROWS)
    };
    (0..=USUAL_MAX).take_while(fits).last().unwrap_or(0)
}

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

pub struct PotionPlans {
    pub max: u32,
    pub shapes: u64,
    pub greedy_misses: u64,
    /// By number of potions: the first shape where greedy falls furthest behind.
    pub widest_gaps: Vec<Solved>,
}

impl PotionPlans {
    pub fn new(potions: &Potions, max: u32) -> Result<Self> {
        let colors = potions.colors.len();
        let shapes = Shapes::new(Inventories::up_to(max), colors)?;
        let scores = Scores::new(potions, shapes.most_potions().into())?;
        let mut lattice = Lattice::new(&shapes, &scores, true)?;
        let mut plans = Self { max, shapes: shapes.len(), greedy_misses: 0, widest_gaps: Vec::new() };

        let packing = lattice.packing.clone();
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
                shapes.advance(&mut solved.shape);
            }
        });
        Ok(plans)
    }
}
