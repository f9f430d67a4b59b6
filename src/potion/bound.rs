//! An upper bound on what the rest of a plan can gain.
//!
//! Put any price of zero or more on each inequality, charge attacks for the room they take, and hand
//! back the price of the room there is: no legal plan scores less that way. Without the inequalities,
//! what remains is a knapsack over the potions left. The linear relaxation's dual suggests the
//! prices. It is solved in floats, but poor prices only loosen the bound, which is itself exact.

use super::{knapsack::Knapsack, planner::Problem};
use std::cmp::Ordering;

/// Prices are fixed-point numbers with this many binary places.
const SCALE: u32 = 32;
const TOLERANCE: f64 = 1e-11;

/// What one set of prices makes of the attacks up to some size.
#[derive(Clone, Copy, Default)]
struct Pricing {
    /// The sums, over the inequalities `j` below this size, of price times `outside[j]`, 1 and `j`.
    room: [i128; 3],
    /// This size's gain, net of charges.
    net: i128,
    /// No size up to this one nets more for each potion.
    net_per_potion: i128,
}

impl Pricing {
    /// By size. Prices that are left out are zero.
    fn all(problem: &Problem, prices: &[i128]) -> Vec<Self> {
        let mut all = vec![Self { net_per_potion: i128::MIN, ..Self::default() }];
        for size in 1..=problem.largest() {
            let (j, Self { room: [outside, sum, weighted], net_per_potion, .. }) = (size - 1, all[size - 1]);
            let price = prices.get(j).copied().unwrap_or(0);
            let room =
                [outside + price * i128::from(problem.outside[j]), sum + price, weighted + price * j as i128];
            let net = (i128::from(problem.gains[size]) << SCALE) - (room[1] * size as i128 - room[2]);
            all.push(Self {
                room,
                net,
                net_per_potion: net_per_potion.max(-(-net).div_euclid(size as i128)),
            });
        }
        all
    }

    fn room_left(&self, attacks: i64, spent: i64) -> i128 {
        self.room[0] - self.room[1] * i128::from(spent) + self.room[2] * i128::from(attacks)
    }

    /// The bound without a knapsack: each of the `left` potions nets the most that any can.
    fn loose_rest(&self, attacks: i64, spent: i64, left: i64) -> i128 {
        (self.room_left(attacks, spent) + self.net_per_potion * i128::from(left)) >> SCALE
    }
}

pub struct Bound<'a> {
    problem: &'a Problem,
    /// By size, at the prices for the whole problem.
    pricing: Vec<Pricing>,
    /// By largest size allowed, from 1: the best net gains at those prices.
    knapsacks: Vec<Knapsack>,
    /// Further prices, found where the search lingered. They go without a knapsack.
    cuts: Vec<Vec<Pricing>>,
}

impl<'a> Bound<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let pricing = Pricing::all(problem, &dual_prices(problem));
        let mut knapsacks = vec![Knapsack::of_singles(pricing[1].net)];
        for size in 2..=problem.largest() {
            knapsacks.push(knapsacks[size - 2].with(size, pricing[size].net));
        }
        Self { problem, pricing, knapsacks, cuts: Vec::new() }
    }

    /// The most that attacks of up to `size` can add, once `attacks` no smaller have spent `spent` potions.
    /// It stops looking for a lower bound once it has one under `needed`.
    pub fn rest(&self, size: usize, attacks: i64, spent: i64, needed: i128) -> i128 {
        let left = self.problem.potions() - spent;
        let mut least = (self.pricing[size].room_left(attacks, spent)
            + self.knapsacks[size - 1].best(left as usize))
            >> SCALE;
        for cut in self.cuts.iter().rev() {
            if least < needed {
                break;
            }
            least = least.min(cut[size].loose_rest(attacks, spent, left));
        }
        least
    }

    /// Adds the prices that suit what remains at this state, which then bound the states like it too.
    /// Every set slows [`Self::rest`], so one that gains nothing here is dropped.
    pub fn cut(&mut self, size: usize, attacks: i64, spent: i64) {
        let outside = (0..size).map(|j| self.problem.room(j, attacks, spent)).collect();
        let remainder = Problem { gains: self.problem.gains[..=size].into(), outside };
        let cut = Pricing::all(self.problem, &dual_prices(&remainder));
        let left = self.problem.potions() - spent;
        if cut[size].loose_rest(attacks, spent, left) < self.rest(size, attacks, spent, i128::MIN) {
            self.cuts.push(cut);
        }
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
