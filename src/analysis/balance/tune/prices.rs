//! Prices at which no item is dead or a must-have.
//!
//! Prices go up first: each must-have's, until most bosses can do as well without it, and the bosses are then fitted
//! anew. Then they come down. At its break-even cost a dead item ties for a cheapest win, which changes no boss's
//! cost and displaces nothing, so that step is nearly always safe. A round price a little lower is tried before it,
//! since that gives the item a use of its own. What is left goes to `repairs`.
//! A cut or a repair is kept only if the whole game is better for it.

use super::fit::Fit;
use super::repairs::{self, Repair};
use super::roster::{Bench, Fitted};
use super::round::{rounded_down, rounded_up};
use crate::analysis::balance::opponent::{Opponent, unless_too_large};
use crate::analysis::{ItemFindings, Lineup, Verdict};
use crate::combat::Basis;
use crate::error::Result;
use crate::game::{Bosses, Decimal, Game, Item};
use crate::search::Solver;
use itertools::Itertools;
use rayon::prelude::*;

/// Games that may be tried, where fights are exact and where they are simulated.
const MOST_DRAFTS: [usize; 2] = [120, 3];
const MOST_ROUNDS: usize = 4;
const MOST_RISES: usize = 6;
/// How far a price may be rounded, in percent.
const ROUNDING: i64 = 10;

/// What is said of one item.
#[derive(Debug, Clone, Copy)]
pub struct Judged {
    pub verdict: Verdict,
    pub break_even: Option<Decimal>,
    pub best_for: u64,
}

/// The game under one list of prices.
pub struct Draft<'a> {
    pub solver: Solver,
    pub fitted: Vec<Fitted<'a>>,
    bosses: Bosses,
    /// By position in the shop.
    pub items: Vec<Judged>,
}

impl<'a> Draft<'a> {
    fn new(bench: &Bench<'a>, game: &Game, earlier: &[Option<Fit>]) -> Result<Self> {
        let solver = Solver::new(game)?;
        let fitted = bench.fit(&solver, earlier)?;
        let bosses = bench.patched(&fitted)?;
        let findings = ItemFindings::new(&Lineup::new(&solver, &bosses)?, bench.progress)?;
        let items = findings.rows.iter().map(|row| Judged {
            verdict: row.verdict,
            break_even: row.break_even_cost(),
            best_for: row.worth.best_for,
        });
        let items = items.collect();
        Ok(Self { solver, fitted, bosses, items })
    }

    /// The positions of the items with this verdict whose price has a say in it.
    fn with_verdict(&self, verdict: Verdict) -> Vec<usize> {
        let has_it = |(item, judged): (&Item, &Judged)| {
            judged.verdict == verdict && item.is_for_sale && !item.required
        };
        self.solver.game.shop.items().zip(&self.items).positions(has_it).collect()
    }

    fn misfits(&self) -> usize {
        self.fitted.iter().filter(|boss| !boss.fit.as_ref().is_ok_and(|fit| fit.misfit == 0.0)).count()
    }

    /// Lower is better. A boss that misses its target counts as two items.
    fn faults(&self) -> usize {
        2 * self.misfits()
            + self.with_verdict(Verdict::Dead).len()
            + self.with_verdict(Verdict::MustHave).len()
    }

    pub fn price(&self, position: usize) -> Decimal {
        self.solver.game.shop.items().nth(position).expect("it is in the shop").cost
    }

    pub fn with_prices(&self, prices: &[(usize, Decimal)]) -> Game {
        let mut game = self.solver.game.clone();
        prices.iter().for_each(|&(position, price)| game.set_price(position, price));
        game
    }
}

struct Pricer<'p, 'a> {
    bench: &'p Bench<'a>,
    /// Of the shop's own prices, which new ones keep to.
    places: u32,
    drafts_left: usize,
    is_rough: bool,
}

/// The best game that was found.
pub fn reprice<'a>(bench: &Bench<'a>) -> Result<Draft<'a>> {
    let game = &bench.lineup.solver.game;
    let mut best = Draft::new(bench, game, &[])?;
    let is_rough = best.fitted.iter().flat_map(|boss| &boss.fit).any(|fit| fit.reached.basis != Basis::Exact);
    let drafts_left = MOST_DRAFTS[usize::from(is_rough)];
    let mut pricer = Pricer { bench, places: game.cost_places(), drafts_left, is_rough };
    for round in 0..MOST_ROUNDS {
        let faults = best.faults();
        best = pricer.mend_bosses(best)?;
        let raised = pricer.raise(&best)?.map(|raised| pricer.cut(raised, round > 0)).transpose()?;
        best = match raised {
            Some(raised) if raised.faults() < faults => raised,
            _ => pricer.cut(best, round > 0)?,
        };
        best = pricer.mend_items(best)?;
        if best.faults() == 0 || (best.faults() == faults && round > 0) {
            break;
        }
    }
    pricer.undo(best)
}

impl<'a> Pricer<'_, 'a> {
    fn draft(&mut self, from: &Draft, prices: &[(usize, Decimal)]) -> Result<Option<Draft<'a>>> {
        self.repaired(from, Repair::of_prices(prices.to_vec()))
    }

    /// `None` once the work is spent.
    fn repaired(&mut self, from: &Draft, Repair { prices, fit }: Repair) -> Result<Option<Draft<'a>>> {
        if prices.is_empty() || self.drafts_left == 0 {
            return Ok(None);
        }
        self.drafts_left -= 1;
        let mut earlier = from.fitted.iter().map(|boss| boss.fit.as_ref().ok().cloned()).collect_vec();
        fit.into_iter().for_each(|(index, fit)| earlier[index] = Some(fit));
        Draft::new(self.bench, &from.with_prices(&prices), &earlier).map(Some)
    }

    fn mend_bosses(&mut self, mut best: Draft<'a>) -> Result<Draft<'a>> {
        for index in 0..if self.is_rough { 0 } else { best.fitted.len() } {
            let repairs = unless_too_large(repairs::of_boss(self.bench, &best, index, self.places))?;
            for repair in repairs.into_iter().flatten() {
                // The items that this unsettles are seen to next.
                if let Some(draft) =
                    self.repaired(&best, repair)?.filter(|draft| draft.misfits() < best.misfits())
                {
                    best = draft;
                    break;
                }
            }
        }
        Ok(best)
    }

    fn mend_items(&mut self, mut best: Draft<'a>) -> Result<Draft<'a>> {
        for position in if self.is_rough { Vec::new() } else { best.with_verdict(Verdict::Dead) } {
            if best.items[position].verdict == Verdict::Dead
                && self.drafts_left > 0
                && let Some(Some(repair)) =
                    unless_too_large(repairs::of_weak_item(self.bench, &best, position, self.places))?
                && let Some(draft) =
                    self.repaired(&best, repair)?.filter(|draft| draft.faults() < best.faults())
            {
                best = draft;
            }
        }
        Ok(best)
    }

    /// `None` if no price can go up to any purpose.
    fn raise(&mut self, from: &Draft) -> Result<Option<Draft<'a>>> {
        let mut raised = None;
        for _ in 0..if self.is_rough { 1 } else { MOST_RISES } {
            let latest = raised.as_ref().unwrap_or(from);
            let mut prices = Vec::new();
            for position in latest.with_verdict(Verdict::MustHave) {
                prices.extend(self.raised_price(latest, position)?.map(|price| (position, price)));
            }
            let Some(draft) = self.draft(latest, &prices)? else { break };
            raised = Some(draft);
        }
        Ok(raised)
    }

    /// The price at which about two in five bosses need the item; `None` if most have no win without it.
    fn raised_price(&self, draft: &Draft, position: usize) -> Result<Option<Decimal>> {
        let (game, progress) = (&draft.solver.game, self.bench.progress);
        let name = &game.shop.items().nth(position).expect("it is in the shop").name;
        let Ok(without) = game.clone().banning(name).and_then(|game| Solver::new(&game)) else {
            return Ok(None);
        };
        let lineup = Lineup::new(&draft.solver, &draft.bosses)?;
        let saving = |index: u64| {
            let opponent = Opponent::new(&lineup, (index, lineup.line(index)), progress);
            let cost = |opponent: &Opponent| -> Result<_> {
                let found = unless_too_large(opponent.cheapest_win(Decimal::MAX))?;
                Ok(found.and_then(|found| found.buy).map(|buy| buy.cost.units(self.places)))
            };
            let Some(with) = cost(&opponent)? else { return Ok(None) };
            Ok(Some(cost(&opponent.in_game(&without))?.map_or(i64::MAX, |without| without - with)))
        };
        let savings: Vec<Result<_>> = (0..lineup.lines).into_par_iter().map(saving).collect();
        let mut savings: Vec<i64> = savings.into_iter().flatten_ok().try_collect()?;
        savings.sort_unstable_by(|a, b| b.cmp(a));
        // One that costs its owner nothing saves the same at any price.
        let is_owned = game.starting_gear().iter().any(|owned| owned.item == *name);
        let rises = savings.get(savings.len() * 2 / 5..=savings.len() / 2).unwrap_or_default();
        let rise = rises.iter().find(|&&rise| rise < i64::MAX).filter(|_| !is_owned);
        let price =
            |rise: &i64| rounded_up(draft.price(position).units(self.places) + rise.max(&1), ROUNDING);
        Ok(rise.map(|rise| Decimal::from_units(price(rise), self.places)))
    }

    /// The items of a slot seldom share a loadout, so at first they are cut together, which takes fewer drafts.
    fn cut(&mut self, mut best: Draft<'a>, is_one_by_one: bool) -> Result<Draft<'a>> {
        let dead = best.with_verdict(Verdict::Dead);
        let slot_of = |position: &usize| {
            best.solver.game.shop.placed_slots().filter(|(first, _)| first <= position).count()
        };
        let batch_of = |position: &usize| match is_one_by_one {
            _ if self.is_rough => 0,
            true => *position,
            false => slot_of(position),
        };
        let batches = dead
            .into_iter()
            .chunk_by(batch_of)
            .into_iter()
            .map(|(_, batch)| batch.collect_vec())
            .collect_vec();
        for batch in batches {
            let tie = |&position: &usize| {
                let Judged { verdict, break_even, .. } = best.items[position];
                Some((position, break_even.filter(|_| verdict == Verdict::Dead)?.units(self.places)))
            };
            let ties = batch.iter().filter_map(tie).filter(|(_, price)| *price > 0).collect_vec();
            let round = ties.iter().map(|&(position, tie)| {
                // A tie between simulated wins would not be found again.
                let under = if self.is_rough { tie - tie * ROUNDING / 100 } else { tie };
                (position, rounded_down(under, ROUNDING))
            });
            let (goal, mut better) = (best.faults().saturating_sub(ties.len()), None::<Draft>);
            for prices in [round.collect_vec(), ties].into_iter().dedup() {
                let prices = prices
                    .iter()
                    .map(|&(position, price)| (position, Decimal::from_units(price, self.places)));
                let draft = self.draft(&best, &prices.collect_vec())?;
                better = draft
                    .filter(|draft| draft.faults() < better.as_ref().unwrap_or(&best).faults())
                    .or(better);
                if better.as_ref().is_some_and(|draft| draft.faults() <= goal || self.is_rough) {
                    break;
                }
            }
            best = better.unwrap_or(best);
        }
        Ok(best)
    }

    /// Takes back each rise that later changes have made needless.
    fn undo(&mut self, mut best: Draft<'a>) -> Result<Draft<'a>> {
        let edits = |draft: &Draft| draft.fitted.iter().map(|boss| boss.edits.len()).sum::<usize>();
        for (position, item) in self.bench.lineup.solver.game.shop.items().enumerate() {
            if !self.is_rough
                && best.price(position) > item.cost
                && let Some(draft) = self.draft(&best, &[(position, item.cost)])?
                && (draft.faults(), edits(&draft)) <= (best.faults(), edits(&best))
            {
                best = draft;
            }
        }
        Ok(best)
    }
}
