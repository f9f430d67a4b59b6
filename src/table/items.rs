//! The table of what each item is worth.

use super::kinds::{FIGURE, cost_kind};
use super::{BasisColumn, Cell, Columns, Kind, Listed};
use crate::analysis::ItemFindings;
use crate::error::Result;
use crate::game::Bosses;
use crate::run::{Progress, Shard};
use crate::search::Solver;
use crate::words::position_of;
use itertools::Itertools;
use std::sync::{Arc, OnceLock};

const DISPLACES: &str = "displaces";
const MAX_AFFORDABLE_COST: &str = "max_affordable_cost";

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
    Doubt,
    Displaces,
    MaxAffordableCost,
    Basis,
}

pub struct ItemCells<'a> {
    findings: Arc<ItemFindings<'a>>,
    index: usize,
    doubt: String,
    displaces: String,
    /// Written only when its row is, and dropped with it.
    dominated_by: OnceLock<String>,
}

fn cell<'r>(cells: &'r ItemCells<'_>, field: Field) -> Cell<'r> {
    let row = &cells.findings.rows[cells.index];
    match field {
        Field::Slot => Cell::Text(&row.slot.name),
        Field::Item => Cell::Text(&row.item.name),
        Field::Cost => Cell::Amount(row.item.cost),
        Field::BestFor => Cell::Whole(row.worth.best_for as i64),
        Field::NeededFor => Cell::Whole(row.worth.needed_for as i64),
        Field::OnlyWayFor => Cell::Whole(row.worth.only_way_for as i64),
        Field::BreakEvenCost => row.break_even_cost().map_or(Cell::Empty, Cell::Amount),
        Field::DominatedBy => Cell::text_or_empty(
            cells
                .dominated_by
                .get_or_init(|| cells.findings.dominators(row).iter().map(|item| &item.name).join(" | ")),
        ),
        Field::Verdict => Cell::Text(row.verdict.name()),
        Field::Basis => Cell::Text(row.basis().name()),
        Field::Doubt => Cell::text_or_empty(&cells.doubt),
        Field::Displaces => Cell::text_or_empty(&cells.displaces),
        Field::MaxAffordableCost => {
            let found = cells.findings.what_ifs.as_ref().map(|found| &found[cells.index]);
            found.and_then(|found| found.max_affordable_cost).map_or(Cell::Empty, Cell::Amount)
        }
    }
}

fn displaced_names(findings: &ItemFindings, index: usize) -> String {
    let displaced = findings.what_ifs.iter().flat_map(|found| &found[index].displaces);
    displaced.map(|displaced| &displaced.name).join(" | ")
}

/// Whether one of these columns takes trying out each item's price.
pub fn needs_price_trials(chosen: &[String]) -> bool {
    chosen.iter().any(|name| position_of(name, [DISPLACES, MAX_AFFORDABLE_COST].into_iter()).is_some())
}

/// The table of the findings that `work` gives.
pub fn items_table<'a>(
    solver: &'a Solver,
    (bosses, shard): (&Bosses, Shard),
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Arc<ItemFindings<'a>>> + Sync + 'a,
) -> Result<Listed<'a, Field, ItemCells<'a>>> {
    let cost = cost_kind(&solver.game);
    let basis = BasisColumn::new(solver, bosses, chosen);
    let usual = [
        (Field::Slot, "slot", Kind::Text),
        (Field::Item, "item", Kind::Text),
        (Field::Cost, "cost", cost),
        (Field::BestFor, "best_for", Kind::Whole),
        (Field::NeededFor, "needed_for", Kind::Whole),
        (Field::OnlyWayFor, "only_way_for", Kind::Whole),
        (Field::BreakEvenCost, "break_even_cost", cost),
        (Field::DominatedBy, "dominated_by", Kind::Text),
        (Field::Verdict, "verdict", Kind::Text),
        (Field::Doubt, "doubt", Kind::Text),
    ];
    let columns = Columns::new(usual.into_iter().chain(basis.usual(Field::Basis)))
        .with_extra(basis.extra(Field::Basis))
        .with_extra([
            (Field::Displaces, DISPLACES, Kind::Text),
            (Field::MaxAffordableCost, MAX_AFFORDABLE_COST, FIGURE),
        ])
        .choose(chosen)?;
    let work = Box::new(move |progress: &dyn Progress| {
        let findings = work(progress)?;
        basis.heed(findings.basis());
        let row = |(index, doubt)| ItemCells {
            findings: findings.clone(),
            index,
            doubt,
            displaces: displaced_names(&findings, index),
            dominated_by: OnceLock::new(),
        };
        Ok(findings.doubts().into_iter().enumerate().map(row).collect())
    });
    Ok(Listed {
        name: "items",
        columns,
        row_count: Some(shard.of(solver.game.shop.items().count() as u64).count() as u128),
        work,
        cell,
    })
}
