//! The loadouts near one that a regression expects most of: a knapsack, relaxed by a price on strength.

use super::regression::Regression;
use crate::error::Result;
use crate::search::Loadout;
use crate::search::shop::racks::{Change, Racks};
use itertools::Itertools;

/// Rates of exchange between gold and strength that are tried.
const RATES: usize = 14;
/// Changes that one proposal may make. The regression holds only nearby.
const MOST_CHANGES: usize = 8;
/// Changes that are tried in pairs, so that one can pay for another.
const PAIRED: usize = 24;

/// What a loadout must be, beside legal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Demand {
    Nothing,
    With(usize),
    Without(usize),
}

impl Demand {
    pub fn is_met_by(self, loadout: &Loadout) -> bool {
        match self {
            Self::Nothing => true,
            Self::With(position) => loadout.positions.contains(&position),
            Self::Without(position) => !loadout.positions.contains(&position),
        }
    }
}

pub struct Proposal {
    pub loadout: Loadout,
    /// In millionths.
    pub cost: i64,
    /// Over the loadout that it was made from.
    pub gain: f64,
}

pub struct Proposer<'r, 'a> {
    pub racks: &'r mut Racks<'a>,
    pub regression: &'r Regression,
    pub demand: Demand,
}

impl Proposer<'_, '_> {
    /// What each change adds to the strength, and to the cost.
    fn priced(&self, loadout: &Loadout) -> Vec<(Change, f64, f64)> {
        let priced = |change: Change| {
            let owner = self.racks.racks[change.rack].owner;
            let part = |position: Option<usize>, more: usize| {
                position.map_or([0.0; 2], |position| {
                    let (copy, catalog) = ((owner, position), &self.racks.catalog);
                    let count = loadout.copies().filter(|&own| own == copy).count() + more;
                    [
                        self.regression.gain(copy),
                        (catalog.price_of(copy, count) - catalog.price_of(copy, count - 1)) as f64,
                    ]
                })
            };
            let (taken, dropped) = (part(change.taken, 1), part(change.dropped, 0));
            (change, taken[0] - dropped[0], taken[1] - dropped[1])
        };
        self.racks.changes(loadout).into_iter().map(priced).collect()
    }

    fn allowed(&mut self, loadout: &Loadout, change: Change) -> Result<Option<Loadout>> {
        let next = self.racks.changed(loadout, change);
        Ok((self.demand.is_met_by(&next) && self.racks.is_legal(&next)?).then_some(next))
    }

    /// The changes that pay best at this much strength for a millionth, the best first.
    fn best_changes(&self, loadout: &Loadout, rate: f64) -> impl Iterator<Item = (Change, f64)> + use<> {
        let profits =
            self.priced(loadout).into_iter().map(|(change, gain, cost)| (change, gain - rate * cost));
        profits.sorted_by(|a, b| b.1.total_cmp(&a.1))
    }

    /// Cheapest first.
    pub fn proposals(&mut self, from: &Loadout) -> Result<Vec<Proposal>> {
        let priced = self.priced(from);
        let rates = priced
            .iter()
            .map(|&(_, gain, cost)| gain / cost)
            .filter(|rate| rate.is_finite() && *rate > 0.0)
            .sorted_by(f64::total_cmp)
            .collect_vec();
        let spread = (0..RATES)
            .filter_map(|index| rates.get(index * rates.len().saturating_sub(1) / (RATES - 1)).copied())
            .dedup();
        let mut found = Vec::new();
        for rate in spread.chain([0.0, 2.0 * rates.last().unwrap_or(&1.0)]) {
            let mut loadout = from.clone();
            for _ in 0..MOST_CHANGES {
                let mut changes = self.best_changes(&loadout, rate).take_while(|(_, profit)| *profit > 0.0);
                let Some(next) =
                    changes.find_map(|(change, _)| self.allowed(&loadout, change).transpose()).transpose()?
                else {
                    break;
                };
                found.push(next.clone());
                loadout = next;
            }
        }
        for &(change, ..) in &priced {
            found.extend(self.allowed(from, change)?);
        }
        for (change, _) in
            self.best_changes(from, rates.get(rates.len() / 2).copied().unwrap_or(0.0)).take(PAIRED)
        {
            let between = self.racks.changed(from, change);
            for (second, _) in
                self.best_changes(&between, rates.get(rates.len() / 2).copied().unwrap_or(0.0)).take(PAIRED)
            {
                found.extend(self.allowed(&between, second)?);
            }
        }
        let strength = self.regression.strength(from);
        let proposal = |loadout: Loadout| Proposal {
            cost: self.racks.catalog.cost(&loadout).micros(),
            gain: self.regression.strength(&loadout) - strength,
            loadout,
        };
        Ok(found
            .into_iter()
            .unique()
            .filter(|loadout| loadout != from)
            .map(proposal)
            .sorted_by_key(|proposal| proposal.cost)
            .collect())
    }

    /// The strongest of the cheaper loadouts that make one saving, or drop two items, and then any one change.
    pub fn cheaper_neighbours(&mut self, from: &Loadout, most: usize) -> Result<Vec<Loadout>> {
        let savings = self.priced(from).into_iter().filter(|&(.., cost)| cost < 0.0);
        let savings = savings.k_largest_by(2 * PAIRED, |a, b| a.1.total_cmp(&b.1)).collect_vec();
        let drops = self.priced(from).into_iter().filter(|(change, ..)| change.taken.is_none()).take(PAIRED);
        let saved = |made: Vec<(Change, f64, f64)>| {
            made.into_iter().fold(from.clone(), |at, (change, ..)| self.racks.changed(&at, change))
        };
        let betweens =
            savings.into_iter().map(|one| vec![one]).chain(drops.combinations(2)).map(saved).collect_vec();
        let (cost_of, mut found) = (|loadout| self.racks.catalog.cost(loadout).micros() as f64, Vec::new());
        for between in &betweens {
            let (strength, saving) = (self.regression.strength(between), cost_of(from) - cost_of(between));
            let changes = self.priced(between).into_iter().filter(|&(.., cost)| cost < saving);
            found.extend(
                changes
                    .map(|(change, gain, _)| (strength + gain, between, Some(change)))
                    .chain([(strength, between, None)]),
            );
        }
        let strongest = found.into_iter().k_largest_by(2 * most, |a, b| a.0.total_cmp(&b.0));
        let loadouts = strongest.map(|(_, between, change)| {
            change.map_or_else(|| between.clone(), |change| self.racks.changed(between, change))
        });
        let mut legal = Vec::new();
        for loadout in loadouts.unique().take(most).collect_vec() {
            legal.extend(self.racks.is_legal(&loadout)?.then_some(loadout));
        }
        Ok(legal)
    }

    /// The nearest loadout that meets the demand.
    pub fn mended(&mut self, from: &Loadout) -> Result<Option<Loadout>> {
        let mut loadout = from.clone();
        while !self.demand.is_met_by(&loadout) {
            let serves = |change: &Change| match self.demand {
                Demand::With(position) => change.taken == Some(position),
                Demand::Without(position) => change.dropped == Some(position),
                Demand::Nothing => false,
            };
            let changes = self.priced(&loadout).into_iter().filter(|(change, ..)| serves(change));
            let rate = self.regression.strength(from).abs().max(1.0)
                / (self.racks.catalog.cost(from).micros() as f64).max(1.0);
            let by_profit = changes
                .sorted_by(|a, b| (b.1 - rate * b.2).total_cmp(&(a.1 - rate * a.2)))
                .map(|(change, ..)| self.racks.changed(&loadout, change));
            let Some(next) = self.racks.first_legal(by_profit.collect_vec())? else { return Ok(None) };
            loadout = next;
        }
        Ok(Some(loadout))
    }
}
