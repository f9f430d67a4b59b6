//! The best plan for one inventory.

use super::{Assigner, Scores, attack_colors, exhaustive, plenty_order, search};
use crate::error::{Result, bail};
use crate::game::{Decimal, Potions};
use crate::limits;
use crate::words::{counted, grouped};
use num_integer::Integer;

/// States the search may visit before the full table takes over. Most plans need a few thousand.
const SEARCH_BUDGET: usize = 400_000;

/// The best way to spend an inventory.
#[derive(Debug, Clone)]
pub struct Plan {
    total: Decimal,
    greedy_total: Decimal,
    attacks: Vec<Attack>,
}

/// Equal attacks of a [`Plan`].
#[derive(Debug, Clone)]
pub struct Attack {
    times: u32,
    colors: Vec<String>,
    damage: Decimal,
}

impl Plan {
    /// The damage of all attacks together, or their cost when minimising.
    pub fn total(&self) -> Decimal {
        self.total
    }

    /// The total from taking one potion of every colour left, round by round.
    pub fn greedy_total(&self) -> Decimal {
        self.greedy_total
    }

    /// The attacks, largest first.
    pub fn attacks(&self) -> &[Attack] {
        &self.attacks
    }
}

impl Attack {
    /// How often the attack is made.
    pub fn times(&self) -> u32 {
        self.times
    }

    /// The colours that it uses, one potion of each.
    pub fn colors(&self) -> &[String] {
        &self.colors
    }

    /// The table's value for one such attack.
    pub fn damage(&self) -> Decimal {
        self.damage
    }
}

impl Potions {
    /// The best plan for `counts`, in colour order; colours left out have no potions.
    ///
    /// Fails with more counts than colours, or more than 20,000 potions.
    ///
    /// ```
    /// let plan = lootsweep::Potions::classic().plan(&[2, 2, 2, 1, 1])?;
    /// assert_eq!((plan.total(), plan.greedy_total()), (40.into(), 35.into()));
    /// assert_eq!(plan.attacks()[1].colors(), ["red", "blue", "green", "gray"]);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn plan(&self, counts: &[u32]) -> Result<Plan> {
        if counts.len() > self.colors.len() {
            bail!(
                "there are {} for {}; add colours or drop counts",
                counted(counts.len(), "count"),
                counted(self.colors.len(), "colour")
            );
        }
        let potions: u64 = counts.iter().map(|&count| u64::from(count)).sum();
        if potions > limits::PLAN_POTIONS {
            bail!(
                "{} potions are past the limit of {} in one plan; plan fewer",
                grouped(potions),
                grouped(limits::PLAN_POTIONS)
            );
        }
        let scores = Scores::new(self, potions)?;
        let mut order = Vec::new();
        plenty_order(counts, &mut order);
        let shape: Vec<u32> = order.iter().map(|&color| counts[color]).collect();

        let problem = Problem::new(&scores.gains, &shape);
        let sizes = search::solve(&problem, SEARCH_BUDGET).unwrap_or_else(|| exhaustive::solve(&problem));
        let gain = sizes.iter().zip(&scores.gains).map(|(&times, gain)| i64::from(times) * gain).sum();

        let mut attacks = Vec::new();
        Assigner::default().assign(&shape, &sizes, |times, places| {
            let colors: Vec<_> =
                attack_colors(places, &order).map(|color| self.colors[color].clone()).collect();
            attacks.push(Attack { times, damage: self.table[colors.len() - 1], colors });
        });
        Ok(Plan { total: scores.total(gain), greedy_total: scores.total(scores.greedy(&shape)), attacks })
    }
}

/// One inventory as a partition under inequalities. A solution is the number of attacks of each size from 1.
pub(super) struct Problem {
    /// By size; size 0 gains nothing. They have no common divisor, so that bounds round down as far as they can.
    pub gains: Vec<i64>,
    /// `outside[j]` is the number of potions outside the `j` most plentiful colours.
    pub outside: Vec<i64>,
}

impl Problem {
    pub fn new(gains: &[i64], shape: &[u32]) -> Self {
        let colors = shape.iter().filter(|&&count| count > 0).count();
        let gains = &gains[..gains.len().min(colors.max(1))];
        let divisor = gains.iter().fold(0, |divisor, gain| gain.gcd(&divisor)).max(1);
        let outside = (0..gains.len()).map(|j| shape.iter().skip(j).map(|&count| i64::from(count)).sum());
        Self {
            gains: [0].iter().chain(gains).map(|gain| gain / divisor).collect(),
            outside: outside.collect(),
        }
    }

    pub fn largest(&self) -> usize {
        self.gains.len() - 1
    }

    /// What inequality `j` still allows, once `attacks` larger than `j` have spent `spent` potions.
    pub fn room(&self, j: usize, attacks: i64, spent: i64) -> i64 {
        self.outside[j] - (spent - j as i64 * attacks)
    }

    pub fn potions(&self) -> i64 {
        self.outside[0]
    }
}
