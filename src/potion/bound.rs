//! An upper bound on what the rest of a plan can gain.
//!
//! Put any price of zero or more on each inequality, charge attacks for the room they take, and hand
//! back the price of the room there is: no legal plan scores less that way. Without the inequalities,
//! what remains is a knapsack over the potions left. The linear relaxation's dual suggests the
//! prices. It is solved in floats, but poor prices only loosen the bound, which is itself exact.

use super::planner::Problem;
use std::cmp::Ordering;

/// Prices are fixed-point numbers with this many binary places.
const SCALE: u32 = 32;
const TOLERANCE: f64 = 1e-11;

pub struct Bound {
    /// By largest size allowed: the sums over the inequalities `j` below it of price times `[outside[j], 1, j]`.
    room: Vec<[i128; 3]>,
    /// By largest size allowed, then by potions left: the best gain net of charges.
    knapsack: Vec<Vec<i128>>,
}

impl Bound {
    pub fn new(problem: &Problem) -> Self {
        let prices = dual_prices(problem);
        let mut bound = Self { room: vec![[0; 3]], knapsack: vec![Vec::new()] };
        for size in 1..=problem.largest() {
            let (j, [outside, all, weighted]) = (size - 1, bound.room[size - 1]);
            let room = [
                outside + prices[j] * i128::from(problem.outside[j]),
                all + prices[j],
                weighted + prices[j] * j as i128,
            ];
            let net = (i128::from(problem.gains[size]) << SCALE) - (room[1] * size as i128 - room[2]);
            let mut best = match size {
                1 => (0..=problem.potions()).map(|left| net * i128::from(left)).collect(),
                _ => bound.knapsack[size - 1].clone(),
            };
            for left in size..best.len() {
                best[left] = best[left].max(best[left - size] + net);
            }
            bound.room.push(room);
            bound.knapsack.push(best);
        }
        bound
    }

    /// The most that attacks of up to `size` can add, once `attacks` no smaller have spent `spent` potions.
    pub fn rest(&self, size: usize, attacks: i64, spent: i64) -> i128 {
        let ([outside, all, weighted], best) = (self.room[size], &self.knapsack[size]);
        (outside - all * i128::from(spent)
            + weighted * i128::from(attacks)
            + best[best.len() - 1 - spent as usize])
            >> SCALE
    }
}

/// A price for each inequality, by the simplex method with Bland's rule.
///
/// Singles take up whatever is left, so the variables are the attacks of size 2 and more, and having
/// none is a feasible start. Row 0 caps the potions spent; the knapsack keeps that one exactly.
fn dual_prices(problem: &Problem) -> Vec<i128> {
    let rows = problem.largest();
    let sizes = 2..=rows;
    let over_singles =
        sizes.clone().map(|size| problem.gains[size] as f64 - size as f64 * problem.gains[1] as f64);
    let scale = over_singles.clone().fold(1.0, |scale: f64, gain| scale.max(gain.abs()));
    let mut objective: Vec<f64> = over_singles.map(|gain| -gain / scale).chain(vec![0.0; rows + 1]).collect();
    let mut tableau: Vec<Vec<f64>> = (0..rows)
        .map(|j| {
            let taken = sizes.clone().map(|size| size.saturating_sub(j) as f64);
            taken
                .chain((0..rows).map(|slack| f64::from(slack == j)))
                .chain([problem.outside[j] as f64])
                .collect()
        })
        .collect();
    let (first_slack, limit) = (rows - 1, 2 * rows - 1);
    let mut basis: Vec<usize> = (first_slack..limit).collect();

    // Rounding could make the method cycle, and any prices will do.
    for _ in 0..20 * rows * rows {
        let Some(column) = objective[..limit].iter().position(|&cost| cost < -TOLERANCE) else { break };
        let ratio = |row: usize| (tableau[row][limit] / tableau[row][column], basis[row]);
        let candidates = (0..rows).filter(|&row| tableau[row][column] > TOLERANCE);
        let Some(row) =
            candidates.min_by(|&a, &b| ratio(a).partial_cmp(&ratio(b)).unwrap_or(Ordering::Equal))
        else {
            break;
        };
        let pivot: Vec<f64> = tableau[row].iter().map(|value| value / tableau[row][column]).collect();
        for other in tableau.iter_mut().chain([&mut objective]) {
            let factor = other[column];
            other.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        (tableau[row], basis[row]) = (pivot, column);
    }
    // The cap keeps every sum of prices inside i128, whatever the floats did.
    let fixed = |price: f64| ((price * scale * 2_f64.powi(SCALE as i32)) as i128).clamp(0, 1 << 100);
    (0..rows).map(|j| if j == 0 { 0 } else { fixed(objective[first_slack + j]) }).collect()
}
