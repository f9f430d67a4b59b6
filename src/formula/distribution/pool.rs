//! The distributions of several rolls: dice, and the functions `sum`, `highest`, `lowest` and `explode`.

use super::runs::{Allowance, Distribution};
use crate::formula::syntax::term::{Cause, Gather, Operator};
use crate::formula::{Dice, Number};

impl Distribution {
    pub(in crate::formula) fn thrown(
        number: Number,
        dice: &[Dice],
        allowance: &mut Allowance,
    ) -> Result<Self, Cause> {
        let mut total = Self::from(number);
        for &Dice { sides, count } in dice {
            let die = Self::roll(&Number::ONE, &i64::from(sides).into())?;
            total = total.with_rolls(&die, count as usize, allowance)?;
        }
        Ok(total)
    }

    /// The total of several rolls of this.
    pub(in crate::formula) fn pooled(
        &self,
        gather: Gather,
        counts: &[i64],
        allowance: &mut Allowance,
    ) -> Result<Self, Cause> {
        let (added, rolls) = (gather.most_added(counts), counts[counts.len() - 1].max(0));
        let outcomes = self.outcomes();
        if added == 0 || outcomes.len() == 1 {
            return Ok(Operator::Multiply.apply(&outcomes[0].0, &added.into())?.into());
        }
        allowance.spend_exact(outcomes.len().saturating_mul(added as usize) / 4)?;
        match gather {
            Gather::Explode => exploded(outcomes, rolls, allowance),
            _ if added == rolls => {
                Self::from(Number::ZERO).with_rolls(&self.clone().joined(), rolls as usize, allowance)
            }
            Gather::Lowest => first_few(&outcomes, added, rolls, allowance),
            _ => first_few(&outcomes.into_iter().rev().collect::<Vec<_>>(), added, rolls, allowance),
        }
    }

    fn with_rolls(mut self, roll: &Self, count: usize, allowance: &mut Allowance) -> Result<Self, Cause> {
        allowance.spend_exact(count)?;
        for _ in 0..count {
            self = self.combine(Operator::Add, roll.clone(), allowance)?;
        }
        Ok(self)
    }

    /// With `value` added `times` over.
    fn raised(&self, value: &Number, times: i64, allowance: &mut Allowance) -> Result<Self, Cause> {
        self.clone().combine(Operator::Add, value.times(&times.into()).into(), allowance)
    }
}

/// `outcomes` ascend.
fn exploded(
    outcomes: Vec<(Number, f64)>,
    further_rolls: i64,
    allowance: &mut Allowance,
) -> Result<Distribution, Cause> {
    let (greatest, odds_of_greatest) = outcomes[outcomes.len() - 1].clone();
    let lesser = Distribution::from_outcomes(outcomes[..outcomes.len() - 1].to_vec())?;
    let any = Distribution::from_outcomes(outcomes)?;
    let (mut total, mut odds) = (Distribution::empty(), 1.0);
    for explosions in 0..=further_rolls {
        let last_roll = if explosions < further_rolls { &lesser } else { &any };
        total.mix(last_roll.raised(&greatest, explosions, allowance)?, odds, allowance)?;
        odds *= odds_of_greatest;
    }
    total.tidied(allowance)
}

/// The total of the `kept` of `rolls` rolls that come first in the order of `outcomes`.
///
/// It takes the values in that order, and asks how many of the rolls not yet placed have each. With the 2 highest
/// of 3d6: none, one, or more are sixes; if one is, then of the other two, which are d5s, none or some are fives; and so on.
fn first_few(
    outcomes: &[(Number, f64)],
    kept: i64,
    rolls: i64,
    allowance: &mut Allowance,
) -> Result<Distribution, Cause> {
    let mut odds_from = vec![0.0; outcomes.len() + 1];
    for (index, (_, odds)) in outcomes.iter().enumerate().rev() {
        odds_from[index] = odds_from[index + 1] + odds;
    }
    // By the number of rolls placed: their total, weighted by the odds of getting there.
    let (mut totals, mut finished) = (vec![Distribution::from(Number::ZERO)], Distribution::empty());
    for (index, (value, odds)) in outcomes.iter().enumerate() {
        let is_last = index + 1 == outcomes.len();
        let share =
            if odds_from[index] > 0.0 { (odds / odds_from[index]).min(1.0 - f64::EPSILON) } else { 0.0 };
        let mut next = vec![Distribution::empty(); kept as usize];
        for (placed, total) in (0..).zip(&totals) {
            let (unplaced, mut odds_of_enough) = ((rolls - placed) as f64, 1.0);
            // As a logarithm, since the odds that none of thousands has the value can be too small for a float.
            let mut log_odds = unplaced * (-share).ln_1p();
            for equal in (0..kept - placed).take_while(|_| !is_last) {
                next[(placed + equal) as usize].mix(
                    total.raised(value, equal, allowance)?,
                    log_odds.exp(),
                    allowance,
                )?;
                odds_of_enough -= log_odds.exp();
                log_odds += ((unplaced - equal as f64) / (equal + 1) as f64 * share / (1.0 - share)).ln();
            }
            finished.mix(
                total.raised(value, kept - placed, allowance)?,
                odds_of_enough.max(0.0),
                allowance,
            )?;
        }
        totals = next.into_iter().map(|total| total.joined().tidied(allowance)).collect::<Result<_, _>>()?;
    }
    finished.joined().tidied(allowance)
}
