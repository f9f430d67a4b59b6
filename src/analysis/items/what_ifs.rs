//! Trying out what an item's row suggests: its break-even price, and its verdict at a slightly different confidence.
//!
//! Each trial is a sweep of a changed game, so they are made unasked only where they are quick.

use super::verdicts::{Displaced, WhatIfs};
use super::{ItemFindings, ItemRow, Verdict};
use crate::analysis::{Answerer, Asked, Lineup};
use crate::combat::Basis;
use crate::error::{ErrorKind, Result, bail};
use crate::game::{Decimal, Game};
use crate::run::{Hushed, Progress, Shard, go_on};
use crate::search::{Budget, Needs, SearchPlan, Searcher, Solver};
use crate::words::grouped;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Every line's cheapest wins are held in memory.
const MOST_LINES: u64 = 100_000;
/// How far the confidence is moved each way, in millionths.
const CONFIDENCE_STEP: i64 = 50_000;

/// The cheapest win for a run of hp values, which starts where the one before ends.
struct WinRun {
    end: u64,
    /// With the shop positions of its items.
    win: Option<(Decimal, Vec<usize>)>,
}

/// For each of `lines`, in a game that differs from the lineup's only in its shop. An unanswered line has no runs.
fn cheapest_wins(
    solver: &Solver,
    lineup: &Lineup,
    lines: &[u64],
    progress: &dyn Progress,
) -> Result<Vec<Vec<WinRun>>> {
    let plan = SearchPlan::new(solver, lineup.bosses, Needs::default(), progress)?;
    let mut searcher = Searcher::new(&plan);
    let of_line = |&index: &u64| {
        go_on(progress)?;
        let line = lineup.line(index);
        searcher.meet(&line.setting)?;
        searcher.find_steps(&line.hp)?;
        if searcher.standing().wins == Basis::None {
            return Ok(Vec::new());
        }
        let runs = searcher.steps.iter().map(|step| WinRun {
            end: step.end,
            win: step.win.map(|pick| (pick.cost(), searcher.loadout(pick).positions)),
        });
        Ok(runs.collect())
    };
    lines.iter().map(of_line).collect()
}

/// Each run over which neither changes: how many bosses it has, and both wins.
fn side_by_side<'r>(
    mut old: &'r [WinRun],
    mut new: &'r [WinRun],
) -> impl Iterator<Item = (u64, &'r WinRun, &'r WinRun)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (was, now) = old.first().zip(new.first())?;
        let end = was.end.min(now.end);
        (old, new) = (&old[usize::from(was.end == end)..], &new[usize::from(now.end == end)..]);
        Some((end - std::mem::replace(&mut start, end), was, now))
    })
}

struct PriceTrials<'a> {
    lineup: &'a Lineup<'a>,
    rows: &'a [ItemRow<'a>],
    /// By line.
    wins: Vec<Vec<WinRun>>,
    budgets: Vec<Option<Decimal>>,
    progress: &'a dyn Progress,
}

impl PriceTrials<'_> {
    fn at_price(&self, position: usize, price: Decimal, lines: &[u64]) -> Result<Vec<Vec<WinRun>>> {
        let mut game = self.lineup.solver.game.clone();
        game.shop
            .slots
            .iter_mut()
            .flat_map(|slot| &mut slot.items)
            .skip(position)
            .take(1)
            .for_each(|item| item.cost = price);
        cheapest_wins(&Solver::new(&game)?, self.lineup, lines, self.progress)
    }

    fn displaced(&self, position: usize) -> Result<Vec<Displaced>> {
        let row = &self.rows[position];
        let is_cut = |price: &Decimal| row.verdict == Verdict::Dead && *price > Decimal::default();
        let Some(price) = row.break_even_cost().filter(is_cut) else { return Ok(Vec::new()) };
        let lines = (0..self.lineup.lines).collect_vec();
        let cheaper = self.at_price(position, Decimal::from_micros(price.micros() - 1), &lines)?;
        let mut losses = BTreeMap::<usize, u64>::new();
        for (bosses, was, now) in self.wins.iter().zip(&cheaper).flat_map(|(old, new)| side_by_side(old, new))
        {
            let (Some((_, before)), Some((_, after))) = (&was.win, &now.win) else { continue };
            for &other in
                before.iter().dedup().filter(|other| after.contains(&position) && !after.contains(other))
            {
                *losses.entry(other).or_default() += bosses;
            }
        }
        Ok(losses
            .into_iter()
            .map(|(position, bosses)| Displaced {
                name: self.rows[position].item.name.clone(),
                loses_every_use: bosses >= self.rows[position].worth.best_for,
            })
            .collect())
    }

    /// For each run of affordable bosses that the budget cannot beat without the item: how many they are,
    /// and the highest price at which their cheapest win stays affordable.
    fn ceilings(&self, position: usize) -> Result<Vec<(u64, Decimal)>> {
        let copies = |run: &WinRun, budget: Option<Decimal>| match &run.win {
            Some((cost, held)) if Some(*cost) <= budget => {
                held.iter().filter(|&&held| held == position).count() as i64
            }
            _ => 0,
        };
        let relies = |&line: &u64| {
            self.wins[line as usize].iter().any(|run| copies(run, self.budgets[line as usize]) > 0)
        };
        let lines = (0..self.lineup.lines).filter(relies).collect_vec();
        let Some(richest) = lines.iter().filter_map(|&line| self.budgets[line as usize]).max() else {
            return Ok(Vec::new());
        };
        let out_of_reach = self.at_price(position, Decimal::from_micros(richest.micros() + 1), &lines)?;
        let mut ceilings = Vec::new();
        for (&line, dearer) in lines.iter().zip(&out_of_reach) {
            let budget = self.budgets[line as usize];
            for (bosses, was, now) in side_by_side(&self.wins[line as usize], dearer) {
                let has_other_way = now.win.as_ref().is_some_and(|(cost, _)| Some(*cost) <= budget);
                if let (Some((cost, _)), Some(budget), copies @ 1.., false) =
                    (&was.win, budget, copies(was, budget), has_other_way)
                {
                    let price =
                        self.rows[position].item.cost.micros() + (budget.micros() - cost.micros()) / copies;
                    ceilings.push((bosses, Decimal::from_micros(price)));
                }
            }
        }
        Ok(ceilings)
    }

    fn of_item(&self, position: usize) -> Result<WhatIfs> {
        let (ceilings, break_even) = (self.ceilings(position)?, self.rows[position].break_even_cost());
        let passed = ceilings.iter().filter(|(_, ceiling)| Some(*ceiling) < break_even);
        let places = self.lineup.solver.game.cost_places();
        let lowest = ceilings.iter().map(|(_, ceiling)| ceiling).min();
        Ok(WhatIfs {
            displaces: self.displaced(position)?,
            max_affordable_cost: lowest.map(|price| Decimal::from_units(price.units(places), places)),
            priced_out: passed.map(|(bosses, _)| bosses).sum(),
            ..WhatIfs::default()
        })
    }
}

fn try_prices(lineup: &Lineup, rows: &[ItemRow], progress: &dyn Progress) -> Result<Vec<WhatIfs>> {
    if lineup.lines > MOST_LINES {
        bail!(Limit: "apart from hp, there are more than the limit of {} bosses to try prices on; narrow the ranges", grouped(MOST_LINES));
    }
    let (lines, mut budget) = ((0..lineup.lines).collect_vec(), Budget::of(lineup.solver));
    let hushed = Hushed(progress);
    let trials = PriceTrials {
        lineup,
        rows,
        wins: cheapest_wins(lineup.solver, lineup, &lines, &hushed)?,
        budgets: lines
            .iter()
            .map(|&index| budget.against(&lineup.line(index).setting.matchup))
            .try_collect()?,
        progress: &hushed,
    };
    progress.start(rows.len() as u128, "items");
    let of_item = |position| trials.of_item(position).inspect(|_| progress.advance(1));
    (0..rows.len()).into_par_iter().map(of_item).collect::<Vec<_>>().into_iter().collect()
}

/// By shop position: the bosses of a roster against which the item is in the best build that the budget buys.
fn best_buys(lineup: &Lineup, plan: &SearchPlan) -> Result<BTreeMap<usize, Vec<String>>> {
    let asked = Asked { budget_chance: true, budget_loadout: true, ..Asked::default() };
    let (mut answerer, names) = (Answerer::new(plan, asked), lineup.bosses.distinct_names());
    let mut bosses = BTreeMap::<usize, Vec<String>>::new();
    for index in 0..lineup.lines {
        let line = lineup.line(index);
        answerer.each_run((index, &line), 0..1, |run, answer, searcher| {
            let best = answer.budget_loadout.filter(|_| answer.budget_chance > Some(Decimal::default()));
            for position in best.into_iter().flat_map(|pick| searcher.loadout(pick).positions).dedup() {
                bosses.entry(position).or_default().push(lineup.describe(
                    (index, &line),
                    run.clone(),
                    &names,
                ));
            }
            Ok(())
        })?;
    }
    Ok(bosses)
}

/// With chance, a dead item may be a hair from a cheapest win, or worth having beyond one.
fn try_dead(lineup: &Lineup, rows: &[ItemRow], found: &mut [WhatIfs], progress: &dyn Progress) -> Result<()> {
    let game = &lineup.solver.game;
    let dead = rows.iter().positions(|row| row.verdict == Verdict::Dead).collect_vec();
    if dead.is_empty() {
        return Ok(());
    }
    if game.rules.budget.is_some() && lineup.bosses_per_line == 1 {
        let mut bosses =
            best_buys(lineup, &SearchPlan::new(lineup.solver, lineup.bosses, Needs::default(), progress)?)?;
        dead.iter().for_each(|&position| {
            found[position].best_buy_for = bosses.remove(&position).unwrap_or_default()
        });
    }
    let nearby = [-CONFIDENCE_STEP, CONFIDENCE_STEP]
        .map(|step| Decimal::from_micros(game.rules.confidence.micros() + step));
    for confidence in
        nearby.into_iter().filter(|&confidence| confidence > Decimal::default() && confidence < Decimal::ONE)
    {
        let mut other: Game = game.clone();
        other.rules.confidence = confidence;
        let solver = Solver::new(&other)?;
        let there = ItemFindings::new(&Lineup::new(&solver, lineup.bosses)?.at_levels_of(lineup), progress)?;
        let alive = dead.iter().filter(|&&position| there.rows[position].worth.best_for > 0);
        alive.for_each(|&position| found[position].alive_at.push(confidence));
    }
    Ok(())
}

impl<'a> ItemFindings<'a> {
    /// One shard of the rows of [`Self::tried_out`]. Trials need every row, so only without them is work spared.
    pub fn of_shard(
        lineup: &Lineup<'a>,
        shard: Shard,
        insists: bool,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let part = shard.of(lineup.solver.game.shop.items().count() as u64);
        let part = part.start as usize..part.end as usize;
        if !insists && !lineup.is_quick_to_judge() {
            return Self::of_part(lineup, part, progress);
        }
        let whole = Self::tried_out(lineup, insists, progress)?;
        let (rows, what_ifs) = (whole.rows[part.clone()].into(), whole.what_ifs.map(|all| all[part].into()));
        Ok(Self { rows, what_ifs, ..whole })
    }

    /// As [`Self::new`], with the trials if they are quick against a roster, or `insists`.
    pub fn tried_out(lineup: &Lineup<'a>, insists: bool, progress: &dyn Progress) -> Result<Self> {
        let mut findings = Self::new(lineup, progress)?;
        let is_quick = findings.basis() == Basis::Exact
            && lineup.bosses.hp_range().is_none()
            && lineup.is_quick_to_judge();
        if !(insists || is_quick) {
            return Ok(findings);
        }
        let trials = try_prices(lineup, &findings.rows, progress).and_then(|mut found| {
            if lineup.solver.game.has_chance(lineup.bosses) {
                try_dead(lineup, &findings.rows, &mut found, progress)?;
            }
            Ok(found)
        });
        match trials {
            Ok(found) => findings.what_ifs = Some(found),
            // A game that nobody asked about must not fail the one that was.
            Err(error) if !insists && error.kind() != ErrorKind::Stopped => {}
            Err(error) => return Err(error),
        }
        Ok(findings)
    }
}
