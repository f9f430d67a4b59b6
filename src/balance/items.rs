//! What each item is worth: the cheapest win with it against the cheapest without it, over all bosses.

use super::choices::{Choice, each_choice};
use super::curve::{Curve, NO_WIN, Tracer, together};
use crate::analysis::Lineup;
use crate::duel::{Solver, Staircase};
use crate::error::Result;
use crate::game::{Bosses, Decimal, Item, Slot};
use crate::run::{Progress, in_order, pieces};
use crate::table::{Cell, Columns, Kind, Listed, cost_kind};
use itertools::Itertools;
use std::sync::OnceLock;

/// Candidates gathered, at 24 bytes each, before a pass over the bosses. More mean fewer passes.
const CANDIDATES_PER_PASS: usize = if cfg!(test) { 12 } else { 4_000_000 };
/// Lines in one job: a line costs about as much for each item as a sweep's does in all.
const LINES_PER_JOB: u64 = 8;

#[derive(Clone, Copy)]
pub enum Field {
    Slot,
    Item,
    Cost,
    BestFor,
    NeededFor,
    OnlyWayFor,
    BreakEvenCost,
    DominatedBy,
    Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Dead,
    Viable,
    MustHave,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Worth {
    pub best_for: u64,
    pub needed_for: u64,
    pub only_way_for: u64,
    /// The most that having the item saves, its own cost included, in millionths.
    pub saving: Option<i64>,
}

impl Worth {
    fn add(&mut self, other: Self) {
        self.best_for += other.best_for;
        self.needed_for += other.needed_for;
        self.only_way_for += other.only_way_for;
        self.saving = self.saving.max(other.saving);
    }

    /// For winnable bosses with these cheapest wins.
    fn of(bosses: u64, with: i64, without: i64) -> Self {
        Self {
            best_for: bosses * u64::from(with <= without),
            needed_for: bosses * u64::from(with < without),
            only_way_for: bosses * u64::from(without == NO_WIN),
            saving: (with.max(without) < NO_WIN).then(|| without - with),
        }
    }
}

#[derive(Debug, Clone)]
pub struct ItemRow<'a> {
    pub slot: &'a Slot,
    pub item: &'a Item,
    pub worth: Worth,
    /// Worked out as the row is written, because all of them together are quadratic in the slot.
    dominated_by: OnceLock<String>,
    pub verdict: Verdict,
}

#[derive(Clone, Default)]
struct Findings {
    winnable: u64,
    /// By position in the shop.
    worths: Vec<Worth>,
}

#[derive(Default)]
struct Scratch {
    staircase: Staircase,
    curves: Vec<Curve<i64>>,
}

fn score_line(
    lineup: &Lineup,
    tracer: &Tracer,
    choices: &[Choice],
    index: u64,
    scratch: &mut Scratch,
    found: &mut Findings,
) -> Result<()> {
    let (line, Scratch { staircase, curves }) = (lineup.line(index), scratch);
    lineup.climb(&line, staircase)?;
    staircase.hits.update(&lineup.solver.game.rules, &lineup.solver.gear, &line.matchup)?;
    let Some(winnable) = staircase.steps.iter().rfind(|step| step.wins > 0).map(|step| step.end) else {
        return Ok(());
    };
    found.winnable += winnable;
    for choice in choices {
        curves.resize(choice.len().max(curves.len()), Curve::new());
        // Without a branch, the best is the lowest of all or, where that is its own, the second lowest.
        let mut two_lowest = vec![(winnable, (NO_WIN, NO_WIN))];
        for (branch, curve) in choice.iter().zip(&mut *curves) {
            tracer.trace(branch, &line, staircase, winnable, curve);
            let merged = together(&two_lowest, curve)
                .map(|(end, (lowest, second), cost)| (end, (lowest.min(cost), second.min(lowest.max(cost)))));
            two_lowest = merged
                .coalesce(
                    |earlier, later| if earlier.1 == later.1 { Ok(later) } else { Err((earlier, later)) },
                )
                .collect();
        }
        for (position, curve) in
            choice.iter().zip(&*curves).filter_map(|(branch, curve)| Some((branch.position?, curve)))
        {
            let mut start = 0;
            for (end, (lowest, second), with) in together(&two_lowest, curve) {
                found.worths[position].add(Worth::of(
                    end - start,
                    with,
                    if with == lowest { second } else { lowest },
                ));
                start = end;
            }
        }
    }
    Ok(())
}

/// One pass over the bosses.
fn score(lineup: &Lineup, choices: &[Choice], total: &mut Findings, progress: &dyn Progress) -> Result<()> {
    let (tracer, empty) = (
        Tracer::new(lineup.solver),
        Findings { winnable: 0, worths: vec![Worth::default(); total.worths.len()] },
    );
    total.winnable = 0;
    progress.start(lineup.boss_count().into(), "bosses");
    in_order(
        pieces(0..lineup.lines, lineup.lines_per_job(LINES_PER_JOB, 1)),
        &empty,
        |mut job, scratch, outlet| {
            let bosses = (job.end - job.start) * lineup.bosses_per_line;
            job.try_for_each(|index| {
                score_line(lineup, &tracer, choices, index, scratch, &mut outlet.block)
            })?;
            progress.advance(bosses);
            Ok(())
        },
        |found| {
            total.winnable += std::mem::take(&mut found.winnable);
            total
                .worths
                .iter_mut()
                .zip(&mut found.worths)
                .for_each(|(total, found)| total.add(std::mem::take(found)));
            Ok(())
        },
    )
}

fn dominated_by(slot: &Slot, item: &Item) -> String {
    let dominates = |other: &&Item| {
        other.cost <= item.cost
            && other.bonus.covers(item.bonus)
            && (other.cost, other.bonus) != (item.cost, item.bonus)
    };
    let better = slot.items.iter().filter(dominates).map(|other| other.name.as_str()).collect_vec();
    if better.len() >= slot.max { better.join(" | ") } else { String::new() }
}

/// A row for each item, and how many of the bosses are winnable.
pub fn item_rows<'a>(
    solver: &'a Solver,
    bosses: &Bosses,
    progress: &dyn Progress,
) -> Result<(Vec<ItemRow<'a>>, u64)> {
    let (lineup, shop) = (Lineup::new(solver, bosses)?, &solver.game.shop);
    let mut found = Findings { winnable: 0, worths: vec![Worth::default(); shop.items().count()] };
    let (mut choices, mut candidates) = (Vec::new(), 0);
    each_choice(shop, |choice, size| {
        if candidates > CANDIDATES_PER_PASS {
            score(&lineup, &std::mem::take(&mut choices), &mut found, progress)?;
            candidates = 0;
        }
        choices.push(choice);
        candidates += size;
        Ok(())
    })?;
    score(&lineup, &choices, &mut found, progress)?;

    let items = shop.slots.iter().flat_map(|slot| slot.items.iter().map(move |item| (slot, item)));
    let row = |((slot, item), worth): ((&'a Slot, &'a Item), Worth)| {
        let worth = if item.required { Worth::of(found.winnable, 0, NO_WIN) } else { worth };
        let verdict = match worth {
            Worth { best_for: 0, .. } => Verdict::Dead,
            Worth { needed_for, .. } if 2 * needed_for > found.winnable => Verdict::MustHave,
            _ => Verdict::Viable,
        };
        ItemRow { slot, item, worth, dominated_by: OnceLock::new(), verdict }
    };
    Ok((items.zip(found.worths.iter().copied()).map(row).collect(), found.winnable))
}

fn cell<'r>(row: &'r ItemRow<'_>, field: Field) -> Cell<'r> {
    match field {
        Field::Slot => Cell::Text(&row.slot.name),
        Field::Item => Cell::Text(&row.item.name),
        Field::Cost => Cell::Amount(row.item.cost),
        Field::BestFor => Cell::Whole(row.worth.best_for as i64),
        Field::NeededFor => Cell::Whole(row.worth.needed_for as i64),
        Field::OnlyWayFor => Cell::Whole(row.worth.only_way_for as i64),
        Field::BreakEvenCost => row.worth.saving.map_or(Cell::Empty, |saving| {
            Cell::Amount(Decimal::from_micros(row.item.cost.micros() + saving))
        }),
        Field::DominatedBy => {
            Cell::text_or_empty(row.dominated_by.get_or_init(|| dominated_by(row.slot, row.item)))
        }
        Field::Verdict => Cell::Text(match row.verdict {
            Verdict::Dead => "dead",
            Verdict::Viable => "viable",
            Verdict::MustHave => "must-have",
        }),
    }
}

/// The table of the rows that `work` gives.
pub fn item_table<'a>(
    solver: &'a Solver,
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<ItemRow<'a>>> + Sync + 'a,
) -> Result<Listed<'a, Field, ItemRow<'a>>> {
    let cost = cost_kind(&solver.game);
    let columns = Columns::new([
        (Field::Slot, "slot", Kind::Text),
        (Field::Item, "item", Kind::Text),
        (Field::Cost, "cost", cost),
        (Field::BestFor, "best_for", Kind::Whole),
        (Field::NeededFor, "needed_for", Kind::Whole),
        (Field::OnlyWayFor, "only_way_for", Kind::Whole),
        (Field::BreakEvenCost, "break_even_cost", cost),
        (Field::DominatedBy, "dominated_by", Kind::Text),
        (Field::Verdict, "verdict", Kind::Text),
    ]);
    let row_count = Some(solver.game.shop.items().count() as u128);
    Ok(Listed { name: "items", columns: columns.choose(chosen)?, row_count, work: Box::new(work), cell })
}
