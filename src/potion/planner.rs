//! The best plan for one inventory.

use super::{Assigner, Scores, attack_colors, plenty_order, problem::Problem, search};
use crate::error::{Result, bail};
use crate::game::{Decimal, Potions};
use crate::limits;
use crate::words::{counted, grouped, quoted};

/// The potions of all colours together.
pub fn potions_in(counts: &[u32]) -> u64 {
    counts.iter().map(|&count| u64::from(count)).sum()
}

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
    /// Fails with more counts than colours, more than 1,000,000,000 potions of one colour, or a total that
    /// could pass the largest [`Decimal`]. A rare table of dozens of tied sizes can also take too many steps.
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
        if let Some((&count, color)) =
            counts.iter().zip(&self.colors).find(|(count, _)| **count > limits::PLAN_POTIONS)
        {
            bail!(
                Limit: "{} potions of {} are past the limit of {} for one colour; plan fewer",
                grouped(count),
                quoted(color),
                grouped(limits::PLAN_POTIONS)
            );
        }
        let potions = potions_in(counts);
        let scores = Scores::new(self, potions)?;
        let mut order = Vec::new();
        plenty_order(counts, &mut order);
        let shape: Vec<u32> = order.iter().map(|&color| counts[color]).collect();

        let problem = Problem::new(&scores.gains, &shape);
        let steps = if potions > limits::SMALL_PLAN_POTIONS { limits::PLAN_STEPS } else { usize::MAX };
        let Some(sizes) = search::solve(&problem, steps) else {
            bail!(
                Limit: "this table has so many plans of nearly equal worth that the search is past the limit of {} steps; shorten the table, or plan fewer potions",
                grouped(limits::PLAN_STEPS)
            );
        };
        let gain = sizes.iter().zip(&scores.gains).map(|(&times, gain)| times as i64 * gain).sum();

        let mut attacks = Vec::new();
        Assigner::default().assign(&shape, &sizes, |times, places| {
            let colors: Vec<_> =
                attack_colors(places, &order).map(|color| self.colors[color].clone()).collect();
            attacks.push(Attack { times, damage: self.table[colors.len() - 1], colors });
        });
        Ok(Plan { total: scores.total(gain), greedy_total: scores.total(scores.greedy(&shape)), attacks })
    }
}
