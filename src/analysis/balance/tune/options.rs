//! What a tuning aims at.

use super::fit::Reached;
use crate::combat::Figure;
use crate::error::{Result, error};
use crate::game::{Decimal, checked_name};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// What [`Query::tune_with`](crate::Query::tune_with) may change, and what it aims at.
///
/// With one stat and nothing else, each boss gets the greatest value at which a win costs at most the share of its
/// budget. With two stats, turns or prices, a boss is on target if its cheapest win costs from three quarters of the
/// share up to the share, and lasts that long. One that is on target is left alone, and the rest get round numbers.
///
/// ```
/// use lootsweep::{Bosses, Enemy, Format, Game, Query, Solver, Tuning};
///
/// let solver = Solver::new(&Game::classic().with_budget("100")?)?;
/// let roster = Bosses::roster([Enemy::new("Ogre", 500)?.with_stat("damage", 8)?.with_stat("armor", 2)?]);
/// let tuning = Tuning::of(["hp", "damage"])?.with_share("0.8".parse()?).with_turns(5..=10)?;
/// let mut csv = Vec::new();
/// Query::tune_with(&solver, &roster, tuning).columns(["field"]).write(Format::Csv, &mut csv)?;
/// assert_eq!(csv, b"field\nhp\ndamage\n");
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Tuning {
    /// One or two, spelt as formulas do.
    pub(crate) stats: Vec<String>,
    pub(crate) share: Decimal,
    pub(crate) turns: Option<RangeInclusive<u32>>,
    pub(crate) prices: bool,
}

impl Tuning {
    /// Changes one or two stats of the bosses, so that a win takes the whole budget.
    pub fn of<S: AsRef<str>>(stats: impl IntoIterator<Item = S>) -> Result<Self> {
        let stats: Vec<_> = stats.into_iter().map(|stat| checked_name(stat.as_ref())).try_collect()?;
        if !(1..=2).contains(&stats.len()) || !stats.iter().all_unique() {
            return Err(
                error!("one stat is tuned, or two that differ; name them like hp,damage").flags("--stat")
            );
        }
        Ok(Self { stats, share: Decimal::ONE, turns: None, prices: false })
    }

    /// The same, with a win that takes at most this share of the budget.
    #[must_use]
    pub fn with_share(self, share: Decimal) -> Self {
        Self { share, ..self }
    }

    /// The same, with a cheapest win that lasts this many of the player's turns or, with a party, rounds.
    pub fn with_turns(self, turns: RangeInclusive<u32>) -> Result<Self> {
        if turns.is_empty() || *turns.end() == 0 {
            return Err(error!(
                "no fight lasts {} to {} turns; write the least and then the most, like 5..20",
                turns.start(),
                turns.end()
            )
            .flags("--turns"));
        }
        Ok(Self { turns: Some(turns), ..self })
    }

    /// The same, changing items' costs too, until none is dead or a must-have.
    #[must_use]
    pub fn with_prices(self) -> Self {
        Self { prices: true, ..self }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.stats.len() == 1 && self.turns.is_none() && !self.prices
    }

    pub(super) fn least_share(&self) -> Decimal {
        Decimal::from_micros(self.share.micros() / 4 * 3)
    }

    /// The logarithm of how many times too little a win costs, or 0.
    pub(super) fn cheapness(&self, Reached { cost, budget, .. }: &Reached) -> f64 {
        let least = i128::from(budget.micros()) * i128::from(self.least_share().micros());
        match i128::from(cost.micros()) * i128::from(Decimal::ONE.micros()) {
            cost if cost >= least => 0.0,
            cost => libm::log(least as f64 / cost.max(least / 100).max(1) as f64),
        }
    }

    /// The logarithm of how many times too long a fight is; negative if it is too short, and 0 if neither.
    pub(super) fn lean(&self, turns: Figure) -> f64 {
        let Some(range) = &self.turns else { return 0.0 };
        let (least, most, turns) =
            (f64::from(*range.start()), f64::from(*range.end()), turns.to_f64().max(0.5));
        // A mean is never just one number.
        let slack = if least == most { 0.49 } else { 0.0 };
        libm::log(turns / turns.clamp(least - slack, most + slack))
    }

    pub(super) fn misfit(&self, reached: &Reached) -> f64 {
        self.cheapness(reached) + self.lean(reached.turns).abs()
    }
}
