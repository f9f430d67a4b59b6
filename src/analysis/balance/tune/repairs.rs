//! Changes of price for what the bosses' stats, and an item's own price, cannot mend alone.

use super::dial::spend;
use super::fit::{Fit, Miss};
use super::prices::Draft;
use super::roster::Bench;
use super::round::{rounded_down, rounded_up};
use crate::analysis::balance::edge::NoEdge;
use crate::error::Result;
use crate::game::Decimal;
use crate::search::Solver;
use itertools::Itertools;

/// A repaired win costs this much of the share, which leaves room for rounding either way.
const AIM: f64 = 0.88;
const ROUNDING: i64 = 5;
/// A weak item is tried at these parts of its slot's lowest price.
const PARTS: [i64; 3] = [2, 5, 20];
/// Bosses that are tried for it at each price.
const MOST_BOSSES: usize = 12;

/// New prices by position in the shop, and perhaps a fit to start one boss from, by its index among the fitted.
#[derive(Default)]
pub struct Repair {
    pub prices: Vec<(usize, Decimal)>,
    pub fit: Option<(usize, Fit)>,
}

impl Repair {
    pub fn of_prices(prices: Vec<(usize, Decimal)>) -> Self {
        Self { prices, fit: None }
    }
}

/// For a boss whose share buys nothing, cheaper items. For one whose share is more than there is to buy, a dearer one.
pub fn of_boss(bench: &Bench, draft: &Draft, index: usize, places: u32) -> Result<Vec<Repair>> {
    let fitter = bench.fitter(&draft.solver, draft.fitted[index].subject, &draft.fitted[..index])?;
    let aim = (AIM * spend(&fitter.opponent, bench.tuning.share)?.units(places) as f64) as i64;
    let units = |position: usize| draft.price(position).units(places);
    Ok(match &draft.fitted[index].fit {
        Ok(fit) if bench.tuning.cheapness(&fit.reached) > 0.0 => {
            let lacking = aim - fit.reached.cost.units(places);
            let held = fit.loadout.positions.iter().dedup_with_count();
            let least_used =
                held.sorted_by_key(|&(_, &position)| (draft.items[position].best_for, -units(position)));
            let dearer = |(copies, &position): (usize, &usize)| {
                let price = rounded_up(units(position) + lacking / copies as i64, ROUNDING);
                Repair::of_prices(vec![(position, Decimal::from_units(price, places))])
            };
            least_used.take(2).map(dearer).collect()
        }
        Err(Miss::NoEdge(NoEdge::NeverWins)) => {
            let least = fitter.opponent.clone().at_hp(1).cheapest_win(Decimal::MAX)?.buy;
            let Some(least) = least.filter(|buy| aim > 0 && buy.cost.units(places) > aim) else {
                return Ok(Vec::new());
            };
            let cheaper = |&position: &usize| {
                let price = units(position) as f64 * aim as f64 / least.cost.units(places) as f64;
                (position, Decimal::from_units(rounded_down(price as i64, 2 * ROUNDING), places))
            };
            vec![Repair::of_prices(least.loadout.positions.iter().unique().map(cheaper).collect())]
        }
        _ => Vec::new(),
    })
}

/// For an item that no win gains by as the bosses stand: a low price, and a boss whose hp is moved to where a win does.
pub fn of_weak_item(bench: &Bench, draft: &Draft, position: usize, places: u32) -> Result<Option<Repair>> {
    let slot = draft.solver.game.shop.slot_at(position);
    let lowest =
        slot.items.iter().map(|item| item.cost.units(places)).filter(|&cost| cost > 0).min().unwrap_or(1);
    let fits =
        draft.fitted.iter().enumerate().filter_map(|(index, boss)| Some((index, boss.fit.as_ref().ok()?)));
    let item = draft.solver.game.shop.items().nth(position).expect("it is in the shop");
    let enemy = |index: usize| &bench.lineup.bosses.enemies()[draft.fitted[index].subject.place];
    let fits = fits.filter(|&(index, _)| draft.solver.is_on_sale(&item.stats, &enemy(index).stats));
    let poorest = fits.sorted_by_key(|(_, fit)| fit.reached.cost).take(MOST_BOSSES).collect_vec();
    for price in PARTS.map(|part| rounded_down(lowest / part, 2 * ROUNDING).max(1)).into_iter().dedup() {
        let prices = vec![(position, Decimal::from_units(price, places))];
        let solver = Solver::new(&draft.with_prices(&prices))?;
        for &(index, fit) in &poorest {
            let fitter = bench.fitter(&solver, draft.fitted[index].subject, &draft.fitted[..index])?;
            if let Some(fit) = fitter.needing(fit, position)? {
                return Ok(Some(Repair { prices, fit: Some((index, fit)) }));
            }
        }
    }
    Ok(None)
}
