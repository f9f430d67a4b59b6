//! One side of a duel: what its turn deals, and how often it comes.

use super::odds::Odds;
use crate::combat::memo::Latest;
use crate::combat::strikes::check_turn;
use crate::error::{ErrorKind, Result};
use crate::formula::{FixedParts, Formula, Input, Number};
use crate::game::{Role, Schema};
use crate::limits;
use crate::words::grouped;
use rustc_hash::FxHashMap;

/// Entries of [`Striker::distributions`] that are kept before starting afresh.
const MOST_SPREADS: usize = 1 << 16;

/// A formula's result, rounded down and never below zero.
pub(super) enum Amount {
    Fixed(i64),
    Rolled {
        outcomes: Vec<(i64, f64)>,
        /// Whether its widest rolls were taken in steps.
        is_coarse: bool,
    },
}

fn rolled(formula: &Formula, inputs: &[Input], odds: &Odds) -> Result<Amount> {
    let (distribution, is_coarse) = match formula.distribution(inputs) {
        Err(error) if error.kind() == ErrorKind::Limit && odds.may_coarsen() => {
            (formula.coarse_distribution(inputs).ok_or(error)?, true)
        }
        distribution => (distribution?, false),
    };
    Ok(Amount::Rolled { outcomes: distribution.whole_outcomes(), is_coarse })
}

fn amount(formula: &Formula, inputs: &[Input], odds: Option<&Odds>) -> Result<Amount> {
    let amount = match odds {
        Some(odds) => rolled(formula, inputs, odds)?,
        None => Amount::Fixed(formula.value(inputs)?.floor_capped().max(0)),
    };
    if amount.most() > limits::HIT {
        let problem = format!("is too large, past the limit of {}; scale it down", grouped(limits::HIT));
        return Err(formula.complaint(inputs, &problem));
    }
    Ok(amount)
}

impl Amount {
    pub fn most(&self) -> i64 {
        match self {
            Self::Fixed(value) => *value,
            Self::Rolled { outcomes, .. } => outcomes[outcomes.len() - 1].0,
        }
    }
}

/// One side's formulas.
pub(super) struct Striker<'a> {
    pub hit: Latest<'a, Amount>,
    pub strikes: Latest<'a, Amount>,
    pub delay: Latest<'a, Number>,
    /// Of the hit and of the strikes.
    fixed_parts: [FixedParts; 2],
    /// The number of a turn's distribution, by the values of those parts. It serves every boss, until the odds are cleared.
    pub distributions: FxHashMap<[Vec<Number>; 2], i64>,
}

impl<'a> Striker<'a> {
    pub fn new([hit, strikes, delay]: [Role<'a>; 3], schema: &'a Schema) -> Self {
        Self {
            hit: Latest::new(hit, schema),
            strikes: Latest::new(strikes, schema),
            delay: Latest::new(delay, schema),
            fixed_parts: [hit, strikes].map(|role| FixedParts::of(role.formula)),
            distributions: FxHashMap::default(),
        }
    }

    /// The hit and the strikes.
    pub fn amounts(&mut self, totals: &[i64], odds: Option<&Odds>) -> Result<[&Amount; 2]> {
        let work = |formula: &Formula, inputs: &[Input]| amount(formula, inputs, odds);
        Ok([self.hit.get(totals, work)?, self.strikes.get(totals, work)?])
    }

    pub fn delay(&mut self, totals: &[i64]) -> Result<&Number> {
        self.delay.get(totals, |formula, inputs| match formula.value(inputs)? {
            delay if delay > Number::ZERO => Ok(delay),
            delay => Err(formula.complaint(
                inputs,
                &format!("gives {delay}, and a delay must be above 0; guard it, as in max(1, ...)"),
            )),
        })
    }

    /// The damage of a turn or, with chance, the number of its distribution.
    pub fn blow(&mut self, totals: &[i64], odds: Option<&mut Odds>) -> Result<i64> {
        let Some(values) = odds.as_ref().and_then(|_| self.fixed_values(totals)) else {
            return self.work_out_blow(totals, odds);
        };
        if let Some(&blow) = self.distributions.get(&values) {
            return Ok(blow);
        }
        let blow = self.work_out_blow(totals, odds)?;
        if self.distributions.len() >= MOST_SPREADS {
            self.distributions.clear();
        }
        self.distributions.insert(values, blow);
        Ok(blow)
    }

    fn fixed_values(&mut self, totals: &[i64]) -> Option<[Vec<Number>; 2]> {
        let [of_hit, of_strikes] = &self.fixed_parts;
        Some([of_hit.values(self.hit.inputs(totals))?, of_strikes.values(self.strikes.inputs(totals))?])
    }

    fn work_out_blow(&mut self, totals: &[i64], odds: Option<&mut Odds>) -> Result<i64> {
        let [hit, strikes] = self.amounts(totals, odds.as_deref())?;
        check_turn(hit.most(), strikes.most())?;
        match (hit, strikes, odds) {
            (
                Amount::Rolled { outcomes: hit, is_coarse },
                Amount::Rolled { outcomes: strikes, is_coarse: are_coarse },
                Some(odds),
            ) => odds.blow(hit, strikes, *is_coarse || *are_coarse),
            _ => Ok(hit.most() * strikes.most()),
        }
    }
}
