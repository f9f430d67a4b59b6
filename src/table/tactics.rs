//! The table of a battle's plan.

use super::kinds::CHANCE;
use super::{Cell, Columns, Kind, Listed, Value};
use crate::combat::{Advice, Basis, StatePlan};
use crate::error::Result;
use crate::game::{Bosses, Game, SIDES, Side, Tactic};
use crate::run::Progress;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Field {
    Foe,
    Hp(Side),
    /// By its place among that side's.
    Counter(Side, usize),
    Order,
    Move,
    Chance,
    Others,
    Basis,
}

pub struct PlanRow {
    tactics: Arc<StatePlan>,
    situation: u32,
    decision: u32,
}

fn cell(row: &PlanRow, field: Field) -> Cell<'_> {
    let situation = &row.tactics.situations[row.situation as usize];
    let decision = &situation.decisions[row.decision as usize];
    match field {
        Field::Foe => Cell::Text(&situation.foe),
        Field::Hp(side) => Cell::Whole(decision.hp[side as usize]),
        Field::Counter(side, index) => Cell::Whole(situation.counters[side as usize][index]),
        Field::Order => Cell::Text(if situation.goes_first { "first" } else { "second" }),
        Field::Move => Cell::Text(&row.tactics.moves[usize::from(decision.action)]),
        Field::Chance => Cell::Amount(decision.chance),
        Field::Basis => Cell::Text(Basis::Exact.name()),
        Field::Others => Cell::text_or_empty(&situation.others),
    }
}

/// A row for each state, against the first of `bosses`.
pub fn states_table<'a>(
    game: &Game,
    bosses: &Bosses,
    chosen: &[String],
    plan: StatePlan,
) -> Result<Listed<'a, Field, PlanRow>> {
    let is_encounter = bosses.enemies().iter().any(|enemy| !enemy.foes.is_empty());
    let mut usual = Vec::from_iter(is_encounter.then(|| (Field::Foe, "foe".to_string(), Kind::Text)));
    usual.extend(SIDES.map(|side| (Field::Hp(side), format!("{}_hp", side.name()), Kind::Whole)));
    for side in SIDES {
        let counters = game.rules.counters(side).into_iter().enumerate();
        usual.extend(counters.map(|(index, name)| {
            (Field::Counter(side, index), format!("{}_{name}", side.name()), Kind::Whole)
        }));
    }
    let last = [
        (Field::Order, "order", Kind::Text),
        (Field::Move, "move", Kind::Text),
        (Field::Chance, "chance", CHANCE),
        (Field::Basis, "basis", Kind::Text),
    ];
    usual.extend(last.map(|(field, name, kind)| (field, name.into(), kind)));
    let extra = is_encounter.then_some((Field::Others, "others", Kind::Text));
    let columns = Columns::new(usual).with_extra(extra).choose(chosen)?;
    let tactics = Arc::new(plan);
    let work = Box::new(move |_: &dyn Progress| {
        let mut rows = Vec::new();
        for (own, situation) in tactics.situations.iter().zip(0..) {
            rows.extend((0..own.decisions.len() as u32).map(|decision| PlanRow {
                tactics: tactics.clone(),
                situation,
                decision,
            }));
        }
        Ok(rows)
    });
    Ok(Listed { name: "tactics", columns, row_count: None, work, cell })
}

/// The sheet that `--tactics` reads, with what the rows win as extra columns.
pub fn rules_table<'a>(chosen: &[String], advice: Advice) -> Result<Listed<'a, usize, Vec<Value>>> {
    let usual = ["member", "move", "target", "when", "prefer", "basis"].map(|name| (name, Kind::Text));
    let mut all = usual
        .into_iter()
        .chain([("chance", CHANCE), ("margin", CHANCE)])
        .enumerate()
        .map(|(place, (name, kind))| (place, name, kind));
    let columns = Columns::new(all.by_ref().take(6).collect::<Vec<_>>()).with_extra(all).choose(chosen)?;
    let work = Box::new(move |_: &dyn Progress| {
        let text = |text: &str| if text.is_empty() { Value::Empty } else { Value::Text(text.into()) };
        let figures = [advice.chance.value, advice.chance.margin].map(Value::Decimal);
        let row = |row: &Tactic| {
            row.cells()
                .into_iter()
                .chain([advice.chance.basis.name()])
                .map(text)
                .chain(figures.clone())
                .collect()
        };
        Ok(advice.rows.iter().map(row).collect())
    });
    Ok(Listed { name: "tactics", columns, row_count: None, work, cell: |row, place| row[place].cell() })
}
